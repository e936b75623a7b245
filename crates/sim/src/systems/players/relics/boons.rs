//! What a relic does for its holder.

use skyholm_content::{AbilitySlot, Boon, DamageKind};
use skyholm_core::terrain::Terrain;
use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::log::Log;

use super::triggers::stepped_from;
use crate::Env;
use crate::components::Player;
use crate::resources::Aftermath;
use crate::systems::combat::damage::Hit;
use crate::systems::combat::effects::apply_effect;
use crate::systems::players::abilities::throw_decoy;
use crate::systems::players::health::heal;
use crate::systems::players::perks::hit_enemy;
use crate::systems::players::weapons::Attacker;
use crate::world::World;

/// A boon that would change nothing is not announced.
pub fn would_act(
    world: &World,
    log: &Log,
    env: Env<'_>,
    by: Attacker<'_>,
    enemy: Option<EnemyId>,
    boon: Boon,
) -> bool {
    let (Some(body), Some(player)) = (world.body(by.id), world.get::<Player>(by.id)) else {
        return false;
    };
    match boon {
        Boon::Afflict(_) | Boon::Damage(_) => enemy.is_some_and(|id| world.body(id).is_some()),
        Boon::Heal(_) => body.health < player.max_health,
        Boon::Reload => player.ammo < by.kit.bursts(),
        Boon::Refresh => {
            player.ready.iter().chain([&player.dash_ready]).any(|ready| *ready > env.now)
        }
        Boon::Decoy => {
            player.decoy.is_none_or(|decoy| env.now >= decoy.next_ready(env.content, by.kit))
                && stepped_from(log.events(), by.id).is_some()
        }
    }
}

pub fn grant(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    enemy: Option<EnemyId>,
    boon: Boon,
) {
    match (boon, enemy) {
        (Boon::Afflict(effect), Some(enemy)) => {
            apply_effect(world, terrain, log, env, enemy.into(), effect, by.at);
        }
        (Boon::Damage(amount), Some(enemy)) => {
            let hit =
                Hit { traced: false, ..Hit::new(by.id.into(), by.at, amount, DamageKind::Perk) };
            hit_enemy(world, terrain, aftermath, log, env, by, enemy, &hit);
        }
        (Boon::Afflict(_) | Boon::Damage(_), None) => {}
        (Boon::Heal(amount), _) => heal(world, aftermath, log, by.id, by.id, amount),
        (Boon::Reload, _) => {
            world.edit(by.id, |player: &mut Player| player.ammo = by.kit.bursts());
        }
        (Boon::Refresh, _) => {
            world.edit(by.id, |player: &mut Player| {
                (player.dash_ready, player.ready) = (Tick(0), [Tick(0); AbilitySlot::COUNT]);
            });
        }
        (Boon::Decoy, _) => {
            if let Some(at) = stepped_from(log.events(), by.id) {
                throw_decoy(world, log, env, by, at);
            }
        }
    }
}
