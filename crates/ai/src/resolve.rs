//! An enemy in the middle of a step, with nothing new before it, has nothing to decide.
//!
//! The rule is the same at any distance. It goes on sensing, passing records on and selecting its
//! target. It decides afresh when it arrives, when anything reaches its senses, when its target
//! changes, and when its hold runs out.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Facing, PlayerId, Tick, Ticks};
use skyholm_protocol::body::{Linked, Posture};
use skyholm_protocol::intent::{Intent, Motion};
use skyholm_protocol::percept::{AiContext, Percept};

use super::mind::Mind;

/// A step that it means to go on with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Resolve {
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

impl Resolve {
    /// `None` unless this is a plain step, and nothing in the mind is counting down before `until`.
    pub fn of(
        mind: &Mind,
        percept: &Percept,
        intent: &Intent,
        chased: Option<PlayerId>,
        context: AiContext<'_>,
    ) -> Option<Self> {
        let (rules, now, body) = (&context.content.rules, context.now, &percept.body);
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
            && mind.conduct.is_calm(now)
            && mind.aggro.is_calm()
            && mind.voice.is_silent()
            && mind.stranding.is_free();
        let period = rules.aggro.period.0.max(1);
        let routine = now + Ticks(period - (now.0 + period - body.id.0 % period) % period);
        // These kinds look their allies over at each routine selection.
        let kind = &context.content[body.kind];
        let review = if kind.links.is_some() || kind.bands.is_some() {
            routine.min(now + Ticks::SECOND)
        } else {
            now + rules.positioning.reassess
        };
        let until = is_calm
            .then_some(review)?
            .min(mind.legs.next_change(&rules.positioning, now)?)
            .min(mind.pursuit.next_change(chased, &rules.pursuit, now)?)
            .min(mind.knowledge.next_change(rules.perception.memory));
        let (was_open, links) = (context.occupants.get(next).is_none(), body.links.len() as u8);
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
    pub fn holds(&self, percept: &Percept, context: AiContext<'_>) -> bool {
        context.now < self.until
            && percept.body.at == self.from
            && percept.body.links.len() == usize::from(self.links)
            && is_uneventful(percept, context.now)
            && (!self.was_open || context.occupants.get(self.next).is_none())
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
            mind.pursuit.keep_spending(player, skipped, &mind.legs);
        }
        mind.legs.keep_pressing(skipped, self.was_open);
    }
}

#[inline]
fn is_uneventful(percept: &Percept, now: Tick) -> bool {
    percept.is_blank() && !percept.body.is_busy(now) && !percept.body.statuses.is_held(now)
}
