//! Checks each player's command with the referee, and hands it to the system that carries it out.

use skyholm_content::Stat;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, PlayerId, Ticks};
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::body::{Chore, Status};
use skyholm_protocol::command::Command;
use skyholm_protocol::event::{Deed, EventKind, Gait};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Sound;
use skyholm_protocol::vehicle::Helm;
use skyholm_protocol::view::Beacon;
use skyholm_referee::Referee;

use crate::Env;
use crate::components::{Body, Player};
use crate::resources::{Aftermath, Ground, Objective};
use crate::systems::combat::effects::add_status;
use crate::systems::movement::{move_actor, note_move};
use crate::systems::players::abilities::{dash, throw_decoy, use_ability};
use crate::systems::players::chores::{begin_chore, interrupt_chore};
use crate::systems::players::upgrades::choose_upgrade;
use crate::systems::players::weapons::{Attacker, fire_gun, swing_blade, wield};
use crate::systems::senses::stimuli::{make_noise, set_stance};
use crate::systems::stage::beacon::use_beacon;
use crate::systems::vehicles::driving::steer;
use crate::systems::vehicles::seats::{dismount, mount_player};
use crate::views::bodies::player_bodies;
use crate::world::World;

/// Commands count only on a beat, and only the first for each player.
pub fn run_commands(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    objective: &mut Objective,
    log: &mut Log,
    env: Env<'_>,
    commands: &[(PlayerId, Command)],
) {
    if !env.now.is_beat() {
        return;
    }
    for (place, &(id, command)) in commands.iter().enumerate() {
        if commands[..place].iter().all(|(earlier, _)| *earlier != id) {
            run_command(world, ground, aftermath, objective, log, env, id, command);
        }
    }
}

pub fn run_command(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    objective: &mut Objective,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
    command: Command,
) {
    let (Some(body), Some(player)) = (world.body(id), world.cloned::<Player>(id)) else { return };
    if carries_on(&player, command) {
        return;
    }
    let beacon = objective.beacon;
    let verdict =
        ask_referee(world, &ground.terrain, beacon, env, |referee| referee.check(id, command));
    if let Err(why) = verdict {
        return log.push(EventKind::Refused { id, why });
    }
    interrupt_chore(world, log, id);
    let (rules, now) = (&env.content.rules, env.now);
    let by = Attacker { id, at: body.at, kit: player.kit(env.content) };
    match command {
        Command::Wait => {}
        Command::Step(facing) if !body.is_standing() => {
            crawl(world, log, env, id, body.at.step(facing));
        }
        Command::Step(facing) if steer(world, id, Helm::Ahead(facing), now + Ticks::BEAT) => {}
        Command::Brace if steer(world, id, Helm::Turtle, now + Ticks::BEAT) => {}
        Command::Mount(vehicle) => mount_player(world, &ground.terrain, log, env, id, vehicle),
        Command::RideAlong(vehicle) => {
            log.push(EventKind::Impulse { id: id.into(), name: ImpulseName::EnterFriendlyVehicle });
            mount_player(world, &ground.terrain, log, env, id, vehicle);
        }
        Command::Dismount => dismount(world, &ground.terrain, log, env, id.into()),
        Command::Step(facing) => step_player(world, log, env, id, body, body.at.step(facing)),
        Command::Fire(aim) => fire_gun(world, ground, aftermath, log, env, by, aim),
        Command::Melee(facing) => swing_blade(world, ground, aftermath, log, env, by, facing),
        Command::Reload => begin_chore(world, log, id, Chore::Reload, now + by.kit.reload()),
        Command::Wield(place) => wield(world, log, env.content, id, place),
        Command::Dash(facing) => {
            dash(world, &ground.terrain, aftermath, beacon, log, env, by, facing);
        }
        Command::Brace => {
            log.push(EventKind::Deed { id, deed: Deed::Brace });
            add_status(world, log, env, id.into(), Status::Braced, now + Ticks::BEAT);
        }
        Command::Use(slot, aim) => match by.kit.class.abilities[slot.index()].windup {
            Ticks::ZERO => use_ability(world, ground, aftermath, log, env, by, slot, aim),
            windup => begin_chore(world, log, id, Chore::Ability(slot, aim), now + windup),
        },
        Command::Stance(stance) => set_stance(world, log, id, stance),
        Command::Decoy(at) => throw_decoy(world, log, env, by, at),
        Command::Choose(place) => choose_upgrade(world, log, env.content, id, place),
        Command::Revive(ally) => {
            let takes = rules.party.revive.time.times(1.0 / by.kit.factor(Stat::Rescue));
            begin_chore(world, log, id, Chore::Revive(ally), now + takes);
        }
        Command::UseBeacon => use_beacon(world, &ground.terrain, objective, log, env, id),
        Command::TakeRoute(place) => (objective.cleared, objective.route) = (true, place),
    }
}

/// Whether the command leaves the player doing what they are doing already.
fn carries_on(player: &Player, command: Command) -> bool {
    let asked = match command {
        Command::Wait => return true,
        Command::Reload => Chore::Reload,
        Command::Revive(ally) => Chore::Revive(ally),
        Command::UseBeacon => Chore::LightBeacon,
        _ => return false,
    };
    player.chore.is_some_and(|(chore, _)| chore == asked)
}

/// A step into an ally swaps places.
pub fn step_player(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
    body: Body,
    to: Cell,
) {
    let (rules, ally) = (&env.content.rules, world.occupant(to));
    move_actor(world, log, env, id.into(), to, Gait::Walk);
    if let Some(ally) = ally {
        move_actor(world, log, env, ally, body.at, Gait::Swap);
    }
    let pace = body.pace(rules, env.now).max(0.01);
    world.edit(id, |player: &mut Player| {
        // The wait for a beat is made up on the next step, so any pace holds on average.
        let is_in_stride = pace < 1.0 && env.now.since(player.step_ready) < Ticks::BEAT;
        let from = if is_in_stride { player.step_ready } else { env.now };
        player.step_ready = from + Ticks::BEAT.times(1.0 / pace);
    });
    note_move(world, env.now, id, body.at, to);
    make_noise(world, log, env.content, id, Sound::Step);
}

/// In silence, and under whoever stands there.
fn crawl(world: &mut World, log: &mut Log, env: Env<'_>, id: PlayerId, to: Cell) {
    let takes = env.content.rules.party.crawl.unwrap_or_default();
    world.edit(id, |player: &mut Player| player.step_ready = env.now + takes);
    move_actor(world, log, env, id.into(), to, Gait::Walk);
}

/// Puts a question to a referee who knows the whole truth.
pub fn ask_referee<T>(
    world: &World,
    terrain: &Terrain,
    beacon: Beacon,
    env: Env<'_>,
    ask: impl FnOnce(&Referee<'_>) -> T,
) -> T {
    ask(&Referee {
        content: env.content,
        terrain,
        now: env.now,
        party: &player_bodies(world),
        beacon,
        vehicles: &world.vehicles().collect::<Vec<_>>(),
        has_enemy: &|cell| world.enemy_at(cell).is_some(),
    })
}
