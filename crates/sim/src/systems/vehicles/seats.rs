//! Getting in and out. Every way out of a seat goes through [`unseat`].

use skyholm_content::Role;
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, Tick, VehicleId};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Sound, Stimulus};
use skyholm_protocol::vehicle::{Attitude, Seat, Vehicle};

use crate::Env;
use crate::components::{Enemy, Righting};
use crate::systems::combat::effects::{add_status, uncloak};
use crate::systems::enemies::attacks::cancel_attack;
use crate::systems::movement::{carry_actor, displace, move_actor};
use crate::systems::senses::stimuli::{make_noise, notify};
use crate::systems::vehicles::{set_attitude, stop_dead};
use crate::world::World;

/// The referee has allowed it.
pub fn mount_player(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
    vehicle: VehicleId,
) {
    let Some(vehicle) = world.vehicle(vehicle) else { return };
    if vehicle.attitude == Attitude::Flipped {
        return set_attitude(world, log, env.content, vehicle.id, Attitude::Upright);
    }
    // From a seat, on to the next free one after it.
    let current = vehicle.seat_of(id.into()).map(|seat| seat.role);
    let role = vehicle.free_seats(env.content).min_by_key(|role| Some(*role) <= current);
    if vehicle.has_enemies() {
        hijack(world, terrain, log, env, id.into(), vehicle.id);
    } else if let Some(role) = role {
        take_seat(world, log, env, id.into(), vehicle.id, role);
    }
    make_noise(world, log, env.content, id, Sound::Blow);
}

pub fn mount_enemy(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    vehicle: VehicleId,
) {
    let reached = within_reach(world, terrain, env.now, id, vehicle);
    let Some(vehicle) = reached.filter(|vehicle| vehicle.attitude != Attitude::Flipped) else {
        return;
    };
    match world.occupant(vehicle.at) {
        Some(ActorId::Player(player)) => {
            world.edit(id, |enemy: &mut Enemy| enemy.bumped = Some(player));
        }
        Some(other) if other != id.into() && vehicle.crew.is_empty() => {}
        _ => {
            if let Some(role) = vehicle.free_seats(env.content).next() {
                take_seat(world, log, env, id.into(), vehicle.id, role);
            }
        }
    }
}

/// Counts the enemy among those who lift a flipped vehicle on this tick.
pub fn help_to_right(
    world: &mut World,
    terrain: &Terrain,
    now: Tick,
    id: EnemyId,
    vehicle: VehicleId,
) {
    if within_reach(world, terrain, now, id, vehicle).is_some()
        && let Some(righting) = world.get_mut::<Righting>(vehicle)
    {
        righting.lifters = righting.lifters.saturating_add(1);
    }
}

/// The last one out stays where they are. With no step free, the others leap to the nearest room.
pub fn dismount(world: &mut World, terrain: &Terrain, log: &mut Log, env: Env<'_>, who: ActorId) {
    let Some(vehicle) = world.seat_of(who).and_then(|seat| world.vehicle(seat.vehicle)) else {
        return;
    };
    if vehicle.crew.len() == 1 {
        return unseat(world, log, env, who);
    }
    let ahead = vehicle.facing;
    let beside = terrain.steps(vehicle.at).filter(|(_, cell)| world.is_vacant(*cell));
    // By the side if they can, and by the front only as a last resort.
    let door = beside.min_by_key(|(way, _)| {
        (ahead.turn_to(*way).abs() - 2).abs() * 2 + i32::from(*way == ahead)
    });
    if let Some((_, to)) = door {
        move_actor(world, log, env, who, to, Gait::Dismount);
    } else if let Some(to) = room_around(world, terrain, vehicle.at) {
        move_actor(world, log, env, who, to, Gait::Thrown);
    }
}

/// Throws the crew out, and takes the wheel.
pub fn hijack(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    who: ActorId,
    vehicle: VehicleId,
) {
    let Some(Vehicle { at, crew, .. }) = world.vehicle(vehicle) else { return };
    for (_, rider) in crew {
        let Some(room) = room_around(world, terrain, at) else { return };
        throw_out(world, log, env, rider, Some(room));
    }
    set_attitude(world, log, env.content, vehicle, Attitude::Upright);
    take_seat(world, log, env, who, vehicle, Role::Driver);
}

/// The last of them stays on its cell.
pub fn throw_crew_out(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    vehicle: VehicleId,
) {
    let Some(Vehicle { at, crew, .. }) = world.vehicle(vehicle) else { return };
    for (place, (_, rider)) in crew.into_iter().enumerate().rev() {
        let to = if place == 0 { None } else { room_around(world, terrain, at) };
        throw_out(world, log, env, rider, to);
    }
}

/// Leaves them on the vehicle's cell, so whoever calls this moves them off it if others remain.
pub fn unseat(world: &mut World, log: &mut Log, env: Env<'_>, who: ActorId) {
    let Some(Seat { vehicle, .. }) = world.seat_of(who) else { return };
    if let Some(enemy) = who.enemy() {
        cancel_attack(world, log, env, enemy);
    }
    world.remove_from_crew(who);
    if let Some(left) = world.get_mut::<Vehicle>(vehicle).filter(|left| left.crew.is_empty()) {
        stop_dead(left);
    }
    log.push(EventKind::Seat { id: who, vehicle, role: None });
    put_first_of_crew_in_front(world, vehicle);
}

pub fn put_first_of_crew_in_front(world: &mut World, vehicle: VehicleId) {
    if let Some(first) = world.vehicle(vehicle).and_then(|vehicle| vehicle.crew.first()?.1.enemy())
    {
        world.bring_to_front(first);
    }
}

fn take_seat(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    who: ActorId,
    vehicle: VehicleId,
    role: Role,
) {
    unseat(world, log, env, who);
    uncloak(world, log, env.now, who);
    let Some(Vehicle { at, .. }) = world.vehicle(vehicle) else { return };
    world.add_to_crew(who, vehicle, role);
    log.push(EventKind::Seat { id: who, vehicle, role: Some(role) });
    if world.cell_of(who) != Some(at) {
        carry_actor(world, log, env.now, who, at, Gait::Mount);
    }
    put_first_of_crew_in_front(world, vehicle);
    if let Some(enemy) = who.enemy() {
        notify(world, enemy, Stimulus::Displaced);
    }
}

fn throw_out(world: &mut World, log: &mut Log, env: Env<'_>, who: ActorId, to: Option<Cell>) {
    match to {
        Some(to) => displace(world, log, env, who, to, Gait::Thrown),
        None => unseat(world, log, env, who),
    }
    // A dazed player could not dodge what is already marked.
    if who.enemy().is_some() {
        let until = env.now + env.content.rules.vehicles.daze;
        add_status(world, log, env, who, Status::Stunned, until);
    }
}

/// The nearest free ground: joined to it if there is any, and otherwise wherever.
fn room_around(world: &World, terrain: &Terrain, at: Cell) -> Option<Cell> {
    let is_free = |cell: &Cell| *cell != at && terrain.is_walkable(*cell) && world.is_vacant(*cell);
    let anywhere = || terrain.area().cells().filter(is_free).min_by_key(|cell| cell.gap(at));
    terrain.spread(at).find(is_free).or_else(anywhere)
}

/// The vehicle, if this enemy is on foot, free to move, and at it.
fn within_reach(
    world: &World,
    terrain: &Terrain,
    now: Tick,
    id: EnemyId,
    vehicle: VehicleId,
) -> Option<Vehicle> {
    let body = world.body(id).filter(|body| !body.statuses.is_held(now))?;
    let vehicle = world.vehicle(vehicle).filter(|_| world.seat_of(id).is_none())?;
    (vehicle.at == body.at || terrain.melee_clear(body.at, vehicle.at)).then_some(vehicle)
}
