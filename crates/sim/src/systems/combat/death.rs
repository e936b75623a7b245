//! What an enemy's death leaves: a corpse, children, a parasite, and news for those nearby.

use skyholm_content::{Class, EnemySpec};
use skyholm_core::terrain::Terrain;
use skyholm_core::{EnemyId, PlayerId};
use skyholm_protocol::body::Corpse;
use skyholm_protocol::event::{Arrival, Departure};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::{Body, Enemy};
use crate::queries::spatial::{enemies_within, free_cells, nearest_free_cell};
use crate::resources::Aftermath;
use crate::systems::enemies::tokens::freeze_tokens;
use crate::systems::senses::stimuli::notify;
use crate::systems::stage::spawning::{despawn_enemy, spawn_enemy};
use crate::world::World;

pub fn kill_enemy(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    why: Departure,
    killer: Option<PlayerId>,
) {
    let Some((body, enemy)) = world.enemy(id) else { return };
    let (kind, rules) = (&env.content[enemy.kind], &env.content.rules);
    let reward = if enemy.secondhand { 0 } else { kind.reward };
    aftermath.score = aftermath.score.saturating_add(reward);
    despawn_enemy(world, terrain, log, env, id, why, reward);
    if kind.flies {
        return;
    }
    if kind.split.is_none() {
        let raisable = kind.parasite.is_some() && !enemy.secondhand && why == Departure::Killed;
        let corpse =
            Corpse { id, kind: enemy.kind, at: body.at, fell: env.now, raisable, is_found: false };
        aftermath.corpses.push(corpse);
    }
    for (ally, at) in enemies_within(world, rules.conduct.comrades, body.at) {
        let is_mate = world.get::<Enemy>(ally).is_some_and(|ally| ally.squad == enemy.squad);
        if is_mate || terrain.sees(at, body.at) {
            notify(world, ally, Stimulus::AllyFell { kind: enemy.kind, squad: enemy.squad });
        }
    }
    split(world, terrain, log, env, id, body, enemy);
    if let Some(player) = killer.filter(|_| kind.class >= Class::Elite) {
        freeze_tokens(world, env, player);
    }
}

/// Children take the free ground nearest to where the parent fell. With no room there are fewer.
fn split(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    parent: EnemyId,
    body: Body,
    enemy: Enemy,
) {
    let Some(split) = &env.content[enemy.kind].split else { return };
    let Ok(kind) = env.content.kind_named(&split.into) else { return };
    let room = free_cells(world, terrain, body.at, split.count.into());
    for at in room.into_iter().filter(|cell| cell.steps(body.at) <= 2) {
        let spec = EnemySpec { at, facing: body.facing, ..EnemySpec::default() };
        spawn_enemy(world, log, env, kind, &spec, enemy.squad, Arrival::Split, Some(parent));
    }
}

pub fn eject_parasite(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    host: EnemyId,
    body: Body,
    enemy: Enemy,
) {
    let Some(parasite) = &env.content[enemy.kind].parasite else { return };
    let Ok(kind) = env.content.kind_named(&parasite.kind) else { return };
    kill_enemy(world, terrain, aftermath, log, env, host, Departure::Collapsed, None);
    if let Some(at) = nearest_free_cell(world, terrain, body.at) {
        let spec = EnemySpec { at, facing: body.facing, ..EnemySpec::default() };
        spawn_enemy(world, log, env, kind, &spec, enemy.squad, Arrival::Ejected, Some(host));
    }
}

/// The host gets up where the parasite stood, which is sure to be free.
pub fn raise_corpse(
    world: &mut World,
    terrain: &Terrain,
    corpses: &mut Vec<Corpse>,
    log: &mut Log,
    env: Env<'_>,
    parasite: EnemyId,
    host: EnemyId,
) {
    let Some((body, enemy)) = world.enemy(parasite) else { return };
    let is_host =
        |corpse: &Corpse| corpse.id == host && corpse.raisable && corpse.at.steps(body.at) <= 1;
    let Some(place) = corpses.iter().position(is_host) else { return };
    let kind = corpses.remove(place).kind;
    despawn_enemy(world, terrain, log, env, parasite, Departure::Merged, 0);
    let spec = EnemySpec { at: body.at, facing: body.facing, ..EnemySpec::default() };
    spawn_enemy(world, log, env, kind, &spec, enemy.squad, Arrival::Raised, Some(parasite));
}

pub fn clear_corpses(corpses: &mut Vec<Corpse>, env: Env<'_>) {
    corpses.retain(|corpse| env.now.since(corpse.fell) < env.content.rules.combat.corpse);
}
