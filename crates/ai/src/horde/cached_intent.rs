//! AI level of detail: an enemy in mid-step with no new stimuli reuses its last intent.
//!
//! The rule is the same at any distance. It goes on sensing, passing records on and selecting its
//! target. It decides afresh when it arrives, when anything reaches its senses, when its target
//! changes, and when its hold runs out.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Facing, PlayerId, Tick, Ticks};
use skyholm_protocol::body::{Linked, Posture};
use skyholm_protocol::intent::{Intent, Motion};
use skyholm_protocol::percept::{AiContext, Percept};

use crate::decision::Decision;
use crate::mind::Mind;

/// A step that it means to go on with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CachedIntent {
    decided: Tick,
    until: Tick,
    from: Cell,
    next: Cell,
    was_open: bool,
    face: Option<Facing>,
    posture: Posture,
    alert: bool,
    links: u8,
    /// Whose allowance pays for it.
    chased: Option<PlayerId>,
}

impl CachedIntent {
    /// `None` unless this is a plain step, and nothing in the mind is counting down before `until`.
    pub fn of(
        mind: &Mind,
        percept: &Percept,
        &Decision { ref intent, chased, .. }: &Decision,
        world: AiContext<'_>,
    ) -> Option<Self> {
        let (rules, now, body) = (&world.content.rules, world.now, &percept.body);
        let Intent {
            face,
            motion: Motion::Step(next),
            attack: None,
            act: None,
            blinking: None,
            gives_way: false,
            posture,
            alert,
            ..
        } = *intent
        else {
            return None;
        };
        let is_calm = is_uneventful(percept, now)
            && intent.links == body.links
            && mind.blackboard.is_calm(now)
            && mind.targeting.is_idle()
            && mind.voice.is_silent();
        let period = rules.aggro.period.0.max(1);
        let routine = now + Ticks(period - (now.0 + period - body.id.0 % period) % period);
        // These kinds look their allies over at each routine selection.
        let kind = &world.content[body.kind];
        let review = if kind.links.is_some() || kind.bands.is_some() {
            routine.min(now + Ticks::SECOND)
        } else {
            now + rules.positioning.reassess
        };
        let until = is_calm
            .then_some(review)?
            .min(mind.navigation.next_change(&rules.positioning, now)?)
            .min(mind.blackboard.chases.next_change(chased, &rules.pursuit, now)?)
            .min(mind.knowledge.next_change(rules.perception.memory));
        let (was_open, links) = (world.occupants.get(next).is_none(), body.links.len() as u8);
        Some(Self {
            decided: now,
            until,
            from: body.at,
            next,
            was_open,
            face,
            posture,
            alert,
            links,
            chased,
        })
    }

    #[inline]
    pub fn holds(&self, percept: &Percept, world: AiContext<'_>) -> bool {
        world.now < self.until
            && percept.body.at == self.from
            && percept.body.links.len() == usize::from(self.links)
            && is_uneventful(percept, world.now)
            && (!self.was_open || world.occupants.get(self.next).is_none())
    }

    pub fn cut_short(&mut self, by: Tick) {
        self.until = self.until.min(by);
    }

    #[inline]
    pub fn intent(&self, percept: &Percept) -> Intent {
        let Self { face, posture, alert, next, .. } = *self;
        let links = Linked::from_slice(&percept.body.links);
        Intent { face, motion: Motion::Step(next), posture, alert, links, ..Intent::default() }
    }

    /// Counts the ticks since it decided, as it would have one by one.
    pub fn end(self, mind: &mut Mind, now: Tick) {
        let skipped = now.since(self.decided) - Ticks::ONE;
        if let Some(player) = self.chased {
            mind.blackboard.chases.catch_up(player, skipped, mind.navigation.is_on_detour());
        }
        mind.navigation.keep_pressing(skipped, self.was_open);
    }
}

#[inline]
fn is_uneventful(percept: &Percept, now: Tick) -> bool {
    percept.is_blank() && !percept.body.is_busy(now) && !percept.body.statuses.is_held(now)
}
