//! Who is attacking, and who is free to.

use skyholm_content::{Attack, Content};
use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::body::Windup;

use crate::components::{ActiveAttack, Body, Enemy};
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
