//! What happens to an enemy between two percepts, and waits in its [`Inbox`] for the next.

use skyholm_content::Content;
use skyholm_core::{EnemyId, Metres, PlayerId};
use skyholm_protocol::body::Stance;
use skyholm_protocol::event::{Deed, EventKind};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Sound, Stimulus};

use crate::components::{Body, Inbox, Player};
use crate::queries::spatial::enemies_within;
use crate::world::World;

pub fn notify(world: &mut World, id: EnemyId, stimulus: Stimulus) {
    world.edit(id, |inbox: &mut Inbox| inbox.0.push(stimulus));
}

/// Sound passes through anything, and gives away only its block. All but a step end sneaking.
pub fn make_noise(
    world: &mut World,
    log: &mut Log,
    content: &Content,
    player: PlayerId,
    sound: Sound,
) {
    let range = earshot(world, content, player, sound);
    make_noise_within(world, log, content, player, sound, range);
}

pub fn make_noise_within(
    world: &mut World,
    log: &mut Log,
    content: &Content,
    player: PlayerId,
    sound: Sound,
    range: Metres,
) {
    let Some(at) = world.cell_of(player) else { return };
    let around = at.block(content.rules.perception.hearing.block).centre();
    for (id, _) in enemies_within(world, range, at) {
        notify(world, id, Stimulus::Heard { player, around, sound });
    }
    if sound != Sound::Step {
        stand_up(world, log, player);
    }
}

/// How far a sound carries when this player makes it.
pub fn earshot(world: &World, content: &Content, id: PlayerId, sound: Sound) -> Metres {
    let (Some(body), Some(player)) = (world.body(id), world.get::<Player>(id)) else {
        return Metres(0.0);
    };
    skyholm_referee::earshot(&content.rules, player.kit(content), body.stance, sound)
}

pub fn stand_up(world: &mut World, log: &mut Log, id: PlayerId) {
    set_stance(world, log, id, Stance::Upright);
}

pub fn set_stance(world: &mut World, log: &mut Log, id: PlayerId, stance: Stance) {
    if world
        .get_mut::<Body>(id)
        .is_some_and(|body| std::mem::replace(&mut body.stance, stance) != stance)
    {
        let deed = if stance == Stance::Sneaking { Deed::Sneak } else { Deed::Stand };
        log.push(EventKind::Deed { id, deed });
    }
}

/// `None` where class and upgrades leave a player's threat alone, so that thresholds are met exactly.
pub fn threat_multiplier(world: &World, content: &Content, id: PlayerId) -> Option<f32> {
    let threat = world.get::<Player>(id)?.kit(content).threat();
    ((threat - 1.0).abs() > f32::EPSILON).then_some(threat)
}
