//! The links by which one enemy, the keeper, shields others, its wards. They never stack.

use std::cell::LazyCell;

use skyholm_core::EnemyId;
use skyholm_core::terrain::Terrain;
use skyholm_protocol::body::{Linked, Status};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{Body, Enemy, ShieldLinks};
use crate::world::World;

/// Makes the keeper's links those of `wanted` that are valid.
pub fn set_links(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    keeper: EnemyId,
    wanted: &[EnemyId],
) {
    let is_valid = |ward: &EnemyId| may_link(terrain, env, keeper, *ward, &|id| world.enemy(id));
    let valid: Linked = wanted.iter().copied().filter(is_valid).collect();
    replace_links(world, log, keeper, &valid);
}

/// Drops the links that this tick's moves have broken.
pub fn drop_broken_links(world: &mut World, terrain: &Terrain, log: &mut Log, env: Env<'_>) {
    for keeper in keepers_with_a_broken_link(world, terrain, env) {
        let ShieldLinks(wards) = world.cloned(keeper).unwrap_or_default();
        set_links(world, terrain, log, env, keeper, &wards);
    }
}

/// Both the links that it holds and the one that it is under.
pub fn cut_links(world: &mut World, terrain: &Terrain, log: &mut Log, env: Env<'_>, id: EnemyId) {
    replace_links(world, log, id, &[]);
    if let Some(keeper) = world.enemy(id).and_then(|(_, enemy)| enemy.shielded_by) {
        let ShieldLinks(mut rest) = world.cloned(keeper).unwrap_or_default();
        rest.retain(|ward| *ward != id);
        set_links(world, terrain, log, env, keeper, &rest);
    }
}

pub fn keepers_with_a_broken_link(world: &World, terrain: &Terrain, env: Env<'_>) -> Vec<EnemyId> {
    let find = LazyCell::new(|| world.enemy_finder());
    world.enemies_where::<&ShieldLinks>(|keeper, ShieldLinks(wards)| {
        wards.iter().any(|ward| !may_link(terrain, env, keeper, *ward, &*find))
    })
}

fn replace_links(world: &mut World, log: &mut Log, keeper: EnemyId, new: &[EnemyId]) {
    let Some(links) = world.get_mut::<ShieldLinks>(keeper) else { return };
    let old = std::mem::replace(&mut links.0, Linked::from_slice(new));
    for (these, but_not, linked) in [(&old[..], new, false), (new, &old[..], true)] {
        for &to in these.iter().filter(|ward| !but_not.contains(ward)) {
            world.edit(to, |ward: &mut Enemy| ward.shielded_by = linked.then_some(keeper));
            log.push(EventKind::Link { id: keeper, to, linked });
        }
    }
}

fn may_link(
    terrain: &Terrain,
    env: Env<'_>,
    keeper: EnemyId,
    ward: EnemyId,
    find: &dyn Fn(EnemyId) -> Option<(Body, Enemy)>,
) -> bool {
    let (Some((own, enemy)), Some((theirs, other))) = (find(keeper), find(ward)) else {
        return false;
    };
    let kind = &env.content[enemy.kind];
    kind.links.is_some_and(|links| links.spans(terrain, own.at, theirs.at))
        && kind.may_shield(&env.content[other.kind])
        && other.shielded_by.is_none_or(|by| by == keeper)
        && !own.statuses.has(Status::Bolstered, env.now)
        && !own.statuses.has(Status::Stunned, env.now)
}
