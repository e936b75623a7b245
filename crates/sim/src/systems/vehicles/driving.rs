//! Momentum. A vehicle goes the way that it faces, and takes time to turn, speed up and stop.

use skyholm_content::{Content, Model, Role};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, Speed, Tick, Ticks, VehicleId};
use skyholm_protocol::event::Gait;
use skyholm_protocol::intent::Intent;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Sound;
use skyholm_protocol::vehicle::{Attitude, Helm, Vehicle, VehicleChange};

use crate::Env;
use crate::components::{Enemy, Player, Righting, Steering};
use crate::resources::Aftermath;
use crate::systems::combat::damage::Hit;
use crate::systems::combat::effects::is_immovable;
use crate::systems::enemies::attacks::cancel_attack;
use crate::systems::enemies::execution::intent_of;
use crate::systems::movement::{carry_actor, displace, note_move};
use crate::systems::players::perks::hit_enemy;
use crate::systems::players::weapons::Attacker;
use crate::systems::senses::stimuli::make_noise;
use crate::systems::vehicles::seats::put_first_of_crew_in_front;
use crate::systems::vehicles::{report, set_attitude, stop_dead};
use crate::world::World;

pub fn drive_vehicles(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    intents: &[(EnemyId, Intent)],
) {
    for id in world.vehicle_ids() {
        advance_righting(world, log, env.content, id);
        drive(world, terrain, aftermath, log, env, id, intents);
    }
}

/// A player at the wheel asks this of their vehicle for a while. Says whether they are at one.
pub fn steer(world: &mut World, id: PlayerId, helm: Helm, until: Tick) -> bool {
    let seat = world.seat_of(id).filter(|seat| seat.role == Role::Driver);
    let Some(steering) = seat.and_then(|seat| world.get_mut::<Steering>(seat.vehicle)) else {
        return false;
    };
    (steering.helm, steering.helm_until) = (helm, until);
    true
}

fn advance_righting(world: &mut World, log: &mut Log, content: &Content, id: VehicleId) {
    let Some((vehicle, righting)) = world.query_one::<(&Vehicle, &mut Righting)>(id) else {
        return;
    };
    let is_rising = std::mem::take(&mut righting.lifters) >= content.model(vehicle.model).lifters
        && vehicle.attitude == Attitude::Flipped;
    righting.lifted_for = if is_rising { righting.lifted_for + Ticks::ONE } else { Ticks::ZERO };
    if is_rising && righting.lifted_for >= content.rules.vehicles.righting {
        set_attitude(world, log, content, id, Attitude::Upright);
    }
}

fn drive(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: VehicleId,
    intents: &[(EnemyId, Intent)],
) {
    let (Some(vehicle), Some(steering)) = (world.vehicle(id), world.cloned::<Steering>(id)) else {
        return;
    };
    let (model, now) = (env.content.model(vehicle.model), env.now);
    let driver = vehicle.sitter(Role::Driver);
    let body = driver.and_then(|id| world.body(id)).filter(|body| !body.statuses.is_held(now));
    let intent = driver.and_then(ActorId::enemy).and_then(|id| intent_of(intents, id));
    let helm = match (body, intent) {
        (None, _) => Helm::Brake,
        (_, Some(intent)) => intent.helm,
        _ if now < steering.helm_until => steering.helm,
        _ => Helm::Coast,
    };
    if vehicle.attitude != Attitude::Flipped {
        let turtles = helm == Helm::Turtle && model.turtle.is_some();
        let attitude = if turtles { Attitude::Turtled } else { Attitude::Upright };
        set_attitude(world, log, env.content, id, attitude);
    }
    let top = Speed(model.speed.0 * body.map_or(1.0, |body| body.pace(&env.content.rules, now)));
    let Some(to) = turn_and_roll(world, now, id, model, helm, top) else { return };
    let is_barred = intent.is_some_and(|intent| intent.keeps_off.contains(&to));
    if terrain.roads().joins(vehicle.at, to)
        && !is_barred
        && clear_the_way(world, terrain, aftermath, log, env, id, to)
    {
        move_vehicle(world, log, env, id, to, Gait::Drive);
    } else {
        world.edit(id, stop_dead);
    }
}

/// One tick of it. Returns the cell that the vehicle has now come far enough to enter.
fn turn_and_roll(
    world: &mut World,
    now: Tick,
    id: VehicleId,
    model: &Model,
    helm: Helm,
    top: Speed,
) -> Option<Cell> {
    let (vehicle, steering) = world.query_one::<(&mut Vehicle, &mut Steering)>(id)?;
    if let Helm::Ahead(heading) | Helm::Pivot(heading) = helm
        && vehicle.facing != heading
        && now >= steering.turn_ready
    {
        vehicle.facing = vehicle.facing.turned(vehicle.facing.turn_to(heading).signum());
        steering.turn_ready = now + model.turn;
    }
    vehicle.roll(model, helm, top)
}

/// An enemy driver hurts nobody without a marked ram, and only shoulders its allies aside.
fn clear_the_way(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: VehicleId,
    to: Cell,
) -> bool {
    let (Some(blocker), Some(vehicle)) = (world.occupant(to), world.vehicle(id)) else {
        return world.is_vacant(to);
    };
    match (vehicle.sitter(Role::Driver), blocker) {
        (Some(ActorId::Player(driver)), ActorId::Enemy(enemy)) if vehicle.is_fast(env.content) => {
            run_down(world, terrain, aftermath, log, env, driver, &vehicle, enemy);
        }
        (Some(ActorId::Enemy(driver)), ActorId::Player(player)) => {
            world.edit(driver, |enemy: &mut Enemy| enemy.bumped = Some(player));
            return false;
        }
        (Some(ActorId::Enemy(_)), ActorId::Enemy(_))
        | (Some(ActorId::Player(_)), ActorId::Player(_)) => {}
        _ => return false,
    }
    let is_loose = world.body(blocker).is_some_and(|body| !body.statuses.is_held(env.now))
        && !is_immovable(world, env.content, blocker);
    let is_free = |cell: &Cell| terrain.melee_clear(to, *cell) && world.is_vacant(*cell);
    let sides = [2, -2, 1, -1, 3, -3].map(|turn| to.step(vehicle.facing.turned(turn)));
    if let Some(aside) = sides.into_iter().find(is_free).filter(|_| is_loose) {
        displace(world, log, env, blocker, aside, Gait::Knockback);
    }
    // Thorns or a dying enemy's last act may have emptied it meanwhile.
    world.is_vacant(to) && world.vehicle(id).is_some_and(|after| after.crew == vehicle.crew)
}

fn run_down(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    driver: PlayerId,
    vehicle: &Vehicle,
    enemy: EnemyId,
) {
    let Some(player) = world.cloned::<Player>(driver) else { return };
    let (ram, at) = (&env.content.model(vehicle.model).ram, vehicle.at);
    let by = Attacker { id: driver, at, kit: player.kit(env.content) };
    let hit = Hit::new(driver.into(), at, ram.damage, ram.kind);
    hit_enemy(world, terrain, aftermath, log, env, by, enemy, &hit);
}

/// With all its crew. An empty vehicle in the way changes places with it.
pub fn move_vehicle(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: VehicleId,
    to: Cell,
    how: Gait,
) {
    let Some(Vehicle { at: from, crew, .. }) = world.vehicle(id) else { return };
    let other = world.vehicles().find(|other| other.at == to).map(|other| (other.id, from));
    for (id, at) in other.into_iter().chain([(id, to)]) {
        world.edit(id, |vehicle: &mut Vehicle| vehicle.at = at);
        report(world, log, env.content, id, VehicleChange::Moved);
    }
    for (role, rider) in crew {
        // Nobody holds their aim through a ram.
        if let Some(enemy) = rider.enemy().filter(|_| how == Gait::Charge && role != Role::Driver) {
            cancel_attack(world, log, env, enemy);
        }
        carry_actor(world, log, env.now, rider, to, how);
        if let Some(driver) = rider.player().filter(|_| role == Role::Driver) {
            note_move(world, env.now, driver, from, to);
            make_noise(world, log, env.content, driver, Sound::Engine);
        }
    }
    put_first_of_crew_in_front(world, id);
}
