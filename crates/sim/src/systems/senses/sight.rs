//! Line of sight. It is symmetric, so it is cast from each player, once per move, and an enemy
//! only tests a bit, its range and its cone.

use skyholm_core::terrain::Terrain;
use skyholm_protocol::body::{EnemyBody, Posture, Status};

use crate::Env;
use crate::components::Body;
use crate::resources::FogOfWar;
use crate::world::World;

/// Brings the players' field of view, and their memory of the ground, up to date.
pub fn update_fog_of_war(world: &World, terrain: &Terrain, fog: &mut FogOfWar, env: Env<'_>) {
    let rules = &env.content.rules;
    let eyes: Vec<_> = world.player_ids().into_iter().filter_map(|id| world.cell_of(id)).collect();
    fog.explore_from(terrain, &eyes, rules.party.sight);
    fog.note_viewpoints(&eyes, env.now, rules.pursuit.retirement.unseen);
}

pub fn enemy_sees(
    terrain: &Terrain,
    fog: &FogOfWar,
    env: Env<'_>,
    enemy: &EnemyBody,
    player: &Body,
) -> bool {
    let rules = &env.content.rules;
    let distance = enemy.at.distance(player.at);
    let in_line = || match fog.cached_viewshed(terrain, player.at, rules.party.sight) {
        Some(cells) if distance <= rules.party.sight => cells.contains(enemy.at),
        _ => terrain.sees(enemy.at, player.at),
    };
    let has = |status| player.statuses.has(status, env.now);
    distance <= env.content[enemy.kind].sight(rules)
        && rules.perception.is_in_view(enemy.at, enemy.facing, player.at)
        && in_line()
        && (!(has(Status::Cloaked) || enemy.posture == Posture::Asleep)
            || enemy.at.is_beside(player.at))
        && !(enemy.posture == Posture::Crouched && terrain.cover_hides(enemy.at, player.at))
        && !(has(Status::Braced) && terrain.cover_hides(player.at, enemy.at))
}
