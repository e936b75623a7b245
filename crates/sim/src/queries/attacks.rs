//! Who is attacking, and who is free to.

use skyholm_content::{Attack, Content};
use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::body::Windup;

use crate::components::{ActiveAttack, Body, Enemy};
use crate::env::Env;
use crate::world::World;

/// The attack that an enemy has under way.
pub fn attack_of<'a>(
    world: &World,
    content: &'a Content,
    id: EnemyId,
) -> Option<(&'a Attack, Windup)> {
    let windup = world.get::<ActiveAttack>(id)?.windup;
    Some((content.attack(world.get::<Enemy>(id)?.kind, windup.slot), windup))
}

/// Neither attacking, recovering nor stunned.
pub fn is_free_to_act(world: &World, now: Tick, id: EnemyId, body: &Body, enemy: &Enemy) -> bool {
    enemy.is_free(body, now) && world.get::<ActiveAttack>(id).is_none()
}

/// What enemies' hits on the party are multiplied by.
pub fn harm_scale(world: &World, env: Env<'_>, source: Option<EnemyId>) -> f32 {
    let (rules, allies) = (&env.content.rules.party, world.player_count().saturating_sub(1) as f32);
    let by_stage = (rules.harm_per_stage.0 + rules.harm_per_ally.0 * allies)
        * env.stage.saturating_sub(1) as f32;
    let is_called =
        source.and_then(|id| world.get::<Enemy>(id)).is_some_and(|enemy| enemy.is_called);
    let least = if is_called { rules.boss_harm.0 * allies } else { 0.0 };
    rules.harm.at(env.difficulty).0 * (1.0 + by_stage.max(least))
}
