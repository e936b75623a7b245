//! An ordered ambush: when each of a pack is ready, and when all of it pounces.

use skyholm_content::{Usage, Via};
use skyholm_core::SquadId;
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::intent::AttackOrder;
use skyholm_protocol::percept::AiContext;

use super::aim::{aim_at, is_facing};
use crate::blackboard::{Ambush, Blackboard};
use crate::context::BehaviourContext;
use crate::knowledge::Knowledge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    NotYet,
    Ready,
    /// Ready, and has waited long enough for the rest.
    Impatient,
}

impl Readiness {
    /// Nobody is ready while the target is protected.
    pub fn of(
        world: AiContext<'_>,
        body: &EnemyBody,
        knowledge: &Knowledge,
        ambush: Ambush,
    ) -> Self {
        let is_protected =
            world.status_of(ambush.player).is_none_or(|player| world.now < player.protected_until);
        let patience = world.content.rules.positioning.ambush_patience;
        let order = pounce(world, body, knowledge, ambush);
        if is_protected || !order.is_some_and(|order| is_facing(body, order.aim)) {
            Self::NotYet
        } else if ambush.in_place_since.is_some_and(|since| world.now.since(since) >= patience) {
            Self::Impatient
        } else {
            Self::Ready
        }
    }
}

/// The squads that pounce on this tick: all of one are ready, or one of it has waited long enough.
pub fn springing_squads(mut ambushers: Vec<(SquadId, Readiness)>) -> Vec<SquadId> {
    ambushers.sort_unstable_by_key(|(squad, _)| *squad);
    let springs = |pack: &&[(SquadId, Readiness)]| {
        pack.iter().any(|(_, member)| *member == Readiness::Impatient)
            || pack.iter().all(|(_, member)| *member == Readiness::Ready)
    };
    ambushers.chunk_by(|a, b| a.0 == b.0).filter(springs).map(|pack| pack[0].0).collect()
}

/// The attack that it would spring with, if it could now.
pub fn pounce(
    world: AiContext<'_>,
    body: &EnemyBody,
    knowledge: &Knowledge,
    ambush: Ambush,
) -> Option<AttackOrder> {
    let is_free = !body.is_busy(world.now) && !body.statuses.is_held(world.now);
    let record = knowledge.record(ambush.player).filter(|_| is_free)?;
    let mut attacks = world.content[body.kind].kit(Usage::Ambush);
    let order =
        attacks.find_map(|(slot, _)| aim_at(world, body, slot, ambush.player, record).ok())?;
    Some(AttackOrder { via: Via::Script, ..order })
}

/// Calls the ambush off once its target is lost, or as stale as a forgotten record.
pub fn review_ambush(context: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
    blackboard.ambush.take_if(|ambush| {
        !context.trailed_target().is_ok_and(|target| target.player == ambush.player)
            || context.now.since(ambush.ordered) >= context.rules.perception.memory
    });
}
