//! What happens to an enemy between two percepts, and waits in its [`Inbox`] for the next.

use skyholm_content::{Content, Stat};
use skyholm_core::{EnemyId, Metres, PlayerId};
use skyholm_protocol::percept::Stimulus;

use crate::components::{Inbox, Player};
use crate::queries::spatial::enemies_within;
use crate::world::World;

pub fn notify(world: &mut World, id: EnemyId, stimulus: Stimulus) {
    world.edit(id, |inbox: &mut Inbox| inbox.0.push(stimulus));
}

/// Sound passes through anything, and gives away only its block.
pub fn make_noise(world: &mut World, content: &Content, player: PlayerId, loudness: Metres) {
    let Some(at) = world.cell_of(player) else { return };
    let around = at.block(content.rules.perception.hearing.block).centre();
    for (id, _) in enemies_within(world, earshot(world, content, player, loudness), at) {
        notify(world, id, Stimulus::Heard { player, around });
    }
}

/// How far a sound carries when this player makes it.
pub fn earshot(world: &World, content: &Content, id: PlayerId, loudness: Metres) -> Metres {
    let player = world.get::<Player>(id);
    Metres(loudness.0 / player.map_or(1.0, |player| player.kit(content).factor(Stat::Quiet)))
}
