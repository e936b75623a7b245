//! What an enemy does with its body besides moving and attacking.

use skyholm_content::Attack;
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, Metres, Tick, Ticks};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Act;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::Enemy;
use crate::queries::spatial::enemies_within;
use crate::resources::Aftermath;
use crate::systems::combat::death::{eject_parasite, raise_corpse};
use crate::systems::combat::effects::{add_status, end_status};
use crate::systems::senses::stimuli::notify;
use crate::systems::vehicles::seats::{dismount, help_to_right, mount_enemy};
use crate::world::World;

pub fn perform_act(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    act: Act,
) {
    let Some((body, enemy)) = world.enemy(id) else { return };
    let actor = ActorId::from(id);
    match act {
        Act::Block(lasts) => add_status(world, log, env, actor, Status::Blocking, env.now + lasts),
        Act::SwapStance if body.statuses.has(Status::Bolstered, env.now) => {
            end_status(world, log, env.now, actor, Status::Bolstered);
        }
        Act::SwapStance => add_status(world, log, env, actor, Status::Bolstered, Tick::NEVER),
        Act::Hasten(by) => cut_cooldowns(world, env, id, by, |attack| attack.escalates),
        Act::Rally(range) => rally(world, env, id, body.at, range),
        Act::JoinSquad(squad) => {
            world.edit(id, |enemy: &mut Enemy| enemy.squad = squad);
            log.push(EventKind::Enlisted { id, squad });
        }
        Act::Mount(vehicle) => mount_enemy(world, terrain, log, env, id, vehicle),
        Act::Heave(vehicle) => help_to_right(world, terrain, env.now, id, vehicle),
        Act::Dismount => dismount(world, terrain, log, env, actor),
        Act::Eject => eject_parasite(world, terrain, aftermath, log, env, id, body, enemy),
        Act::Raise(host) => {
            raise_corpse(world, terrain, &mut aftermath.corpses, log, env, id, host);
        }
        Act::Potshot(at) => log.push(EventKind::Potshot { id, at }),
    }
}

fn rally(world: &mut World, env: Env<'_>, id: EnemyId, at: Cell, range: Metres) {
    for (ally, _) in enemies_within(world, range, at) {
        if ally != id {
            cut_cooldowns(world, env, ally, Ticks(u32::MAX), |_| true);
            notify(world, ally, Stimulus::Rallied);
        }
    }
}

fn cut_cooldowns(
    world: &mut World,
    env: Env<'_>,
    id: EnemyId,
    by: Ticks,
    is_cut: fn(&Attack) -> bool,
) {
    let Some(enemy) = world.get_mut::<Enemy>(id) else { return };
    for (ready, attack) in enemy.ready.iter_mut().zip(&env.content[enemy.kind].attacks) {
        if is_cut(attack) {
            *ready = env.now + (ready.since(env.now) - by);
        }
    }
}
