//! Obeying the encounter's order to ambush: get in place, wait for the pack, and pounce as one.

use serde::{Deserialize, Serialize};
use skyholm_content::{Usage, Via};
use skyholm_core::{PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::intent::AttackOrder;
use skyholm_protocol::percept::AiContext;

use super::aim::{aimed, is_facing};
use super::thought::Quarry;
use super::{Behaviour, Flow, Thought};
use crate::mind::Mind;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ambush {
    player: PlayerId,
    ordered: Tick,
    /// When it first could have pounced.
    in_place_since: Option<Tick>,
}

impl Ambush {
    pub fn on(player: PlayerId, now: Tick) -> Self {
        Self { player, ordered: now, in_place_since: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    NotYet,
    Ready,
    /// Ready, and has waited long enough for the rest.
    Impatient,
}

impl Readiness {
    /// `None` for an enemy under no order to ambush. Nobody is ready while the target is protected.
    pub fn of(mind: &Mind, body: &EnemyBody, context: AiContext<'_>) -> Option<Self> {
        let ambush = mind.conduct.ambush?;
        let is_protected = context
            .status_of(ambush.player)
            .is_none_or(|status| context.now < status.protected_until);
        let patience = context.content.rules.positioning.ambush_patience;
        Some(
            if is_protected
                || !pounce(mind, body, context).is_some_and(|order| is_facing(body, order.aim))
            {
                Self::NotYet
            } else if ambush
                .in_place_since
                .is_some_and(|since| context.now.since(since) >= patience)
            {
                Self::Impatient
            } else {
                Self::Ready
            },
        )
    }
}

fn pounce(mind: &Mind, body: &EnemyBody, context: AiContext<'_>) -> Option<AttackOrder> {
    let player = mind
        .conduct
        .ambush
        .filter(|_| !body.is_busy(context.now) && !body.statuses.is_held(context.now))?
        .player;
    let record = mind.knowledge.record(player)?;
    let order = context.content[body.kind]
        .kit(Usage::Ambush)
        .find_map(|(slot, _)| aimed(context, body, slot, player, record))?;
    Some(AttackOrder { via: Via::Script, ..order })
}

impl Thought<'_, '_> {
    /// Calls the ambush off once its target is lost, or as stale as a forgotten record.
    pub(super) fn review_ambush(&mut self) {
        let Some(ambush) = self.mind.conduct.ambush else { return };
        let has_trail =
            |quarry: &Quarry| quarry.player == ambush.player && quarry.record.is_lead(self.context);
        if !self.reachable_quarry().as_ref().is_some_and(has_trail)
            || self.now().since(ambush.ordered) >= self.rules().perception.memory
        {
            self.end_ambush();
        }
    }

    fn end_ambush(&mut self) {
        if self.mind.conduct.ambush.take().is_some() {
            self.mind.aggro.end_script(self.context.now);
        }
    }
}

pub(super) struct Obey;

impl Behaviour for Obey {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Obey]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.conduct.ambush.is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (Some(quarry), now) = (it.quarry, it.now()) else { return Flow::Running };
        let order = pounce(it.mind, it.body, it.context);
        it.face(quarry.at());
        if it.allies.is_springing(it.body.squad) {
            it.intent.attack = order;
            it.end_ambush();
        }
        if let (Some(ambush), Some(_)) = (&mut it.mind.conduct.ambush, order) {
            ambush.in_place_since.get_or_insert(now);
        }
        if order.is_some()
            || (quarry.is_in_sight() && it.context.terrain.melee_clear(it.body.at, quarry.at()))
        {
            it.hold(HoldPurpose::Ambush);
        } else if !quarry.is_in_sight() && it.body.at.steps(quarry.at()) <= 1 {
            // The player has moved on since the order was given.
            return Flow::Over(Ticks::ZERO);
        } else {
            it.close_in(&quarry);
        }
        Flow::Running
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.end_ambush();
    }
}
