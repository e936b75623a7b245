//! Line of sight. It is symmetric, so it is cast from each player, once per move, and an enemy
//! only tests a bit, its range and its cone.

use skyholm_content::Class;
use skyholm_core::terrain::Terrain;
use skyholm_core::{EnemyId, PlayerId};
use skyholm_protocol::body::{Decoy, EnemyBody, Posture, Stance, Status, Statuses};
use skyholm_referee::VisionCone;
use smallvec::SmallVec;

use crate::Env;
use crate::components::{Body, Player};
use crate::resources::FogOfWar;
use crate::world::World;

/// Brings the players' field of view, and their memory of the ground, up to date.
pub fn update_fog_of_war(world: &World, terrain: &Terrain, fog: &mut FogOfWar, env: Env<'_>) {
    let rules = &env.content.rules;
    let eyes: SmallVec<[_; 4]> = world.player_cells().collect();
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
    let &EnemyBody { kind, at, facing, posture, .. } = enemy;
    VisionCone { kind: &env.content[kind], at, facing, posture }.holds(
        rules,
        player.at,
        player.stance,
    ) && in_line()
        && (!has(Status::Cloaked) || enemy.at.is_beside(player.at))
        && !(enemy.posture == Posture::Crouched && terrain.cover_hides(enemy.at, player.at))
        && !(has(Status::Braced) && terrain.cover_hides(player.at, enemy.at))
}

/// A decoy that has not run out.
pub struct Lure {
    pub decoy: Decoy,
    undeceived: Vec<EnemyId>,
}

impl Lure {
    /// The one that enemies would take for this player: their own, or else a downed ally's.
    pub fn of(world: &World, env: Env<'_>, id: PlayerId) -> Option<Self> {
        let thrown_by = |thrower| {
            let player = world.get::<Player>(thrower)?;
            let decoy = player.decoy.filter(|decoy| decoy.is_live(env.content, env.now))?;
            Some(Self { decoy, undeceived: player.undeceived.clone() })
        };
        thrown_by(id).or_else(|| world.downed().find_map(thrown_by))
    }

    /// Whether an enemy takes it for its thrower. Of two that it sees, it goes by the nearer.
    pub fn fools(
        &self,
        terrain: &Terrain,
        fog: &FogOfWar,
        env: Env<'_>,
        enemy: &EnemyBody,
        thrower: &Body,
        sees_thrower: bool,
    ) -> bool {
        let effigy = Body {
            at: self.decoy.at,
            stance: Stance::Upright,
            statuses: Statuses::default(),
            ..*thrower
        };
        env.content[enemy.kind].class != Class::Boss
            && !self.undeceived.contains(&enemy.id)
            && !(sees_thrower && enemy.at.gap(thrower.at) < enemy.at.gap(effigy.at))
            && enemy_sees(terrain, fog, env, enemy, &effigy)
    }
}
