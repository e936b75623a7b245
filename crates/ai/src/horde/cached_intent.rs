//! AI level of detail: an enemy with no new stimuli reuses its last intent, if it is in mid-step or
//! knows of nobody and is idling.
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

/// Allies may call on an idler in ways that its senses do not report, so it looks up this often.
const LONGEST_IDLE: Ticks = Ticks(5);

/// A step, or a wait, that it means to go on with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CachedIntent {
    decided: Tick,
    until: Tick,
    from: Cell,
    /// The same as `from` if it stands aside.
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
    /// `None` unless this is a plain step or wait, and nothing in the mind is counting down before `until`.
    pub fn of(
        mind: &Mind,
        percept: &Percept,
        &Decision { ref intent, chased, idle_until, .. }: &Decision,
        world: AiContext<'_>,
    ) -> Option<Self> {
        let (rules, now, body) = (&world.content.rules, world.now, &percept.body);
        let Intent { face, attack: None, act: None, blinking: None, posture, alert, .. } = *intent
        else {
            return None;
        };
        let idle_until = idle_until.filter(|_| mind.knowledge.is_empty());
        let next = match (intent.motion, intent.gives_way) {
            (Motion::Step(next), false) => next,
            (Motion::Stand, true) if idle_until.is_some() => body.at,
            _ => return None,
        };
        let is_calm = is_uneventful(percept, now)
            && intent.links == body.links
            && mind.blackboard.is_calm(now)
            && mind.targeting.is_idle()
            && mind.voice.is_silent();
        if !is_calm {
            return None;
        }
        let plans_last = match idle_until {
            Some(until) => {
                let hold = mind.navigation.hold.map_or(Tick::NEVER, |(_, ends)| ends);
                until.min(hold).min(now + LONGEST_IDLE)
            }
            None => mind.navigation.next_change(&rules.positioning, now)?,
        };
        // These kinds look their allies over at each routine selection.
        let kind = &world.content[body.kind];
        let review = if kind.links.is_some() || kind.bands.is_some() {
            now.next_every(rules.aggro.period, body.id.0).min(now + Ticks::SECOND)
        } else {
            now + rules.positioning.reassess
        };
        let until = review
            .min(plans_last)
            .min(mind.blackboard.chases.next_change(chased, &rules.pursuit, now)?)
            .min(mind.knowledge.next_change(rules.perception.memory));
        Some(Self {
            decided: now,
            until,
            from: body.at,
            next,
            was_open: world.occupants.get(next).is_none(),
            face,
            posture,
            alert,
            links: body.links.len() as u8,
            chased,
        })
    }

    fn is_wait(&self) -> bool {
        self.next == self.from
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
        let gives_way = self.is_wait();
        let motion = if gives_way { Motion::Stand } else { Motion::Step(next) };
        Intent { face, motion, posture, alert, links, gives_way, ..Intent::default() }
    }

    /// Counts the ticks since it decided, as it would have one by one.
    pub fn end(self, mind: &mut Mind, now: Tick) {
        let skipped = now.since(self.decided) - Ticks::ONE;
        if let Some(player) = self.chased {
            mind.blackboard.chases.catch_up(player, skipped, mind.navigation.is_on_detour());
        }
        if !self.is_wait() {
            mind.navigation.keep_pressing(skipped, self.was_open);
        }
    }
}

#[inline]
fn is_uneventful(percept: &Percept, now: Tick) -> bool {
    percept.is_blank() && !percept.body.is_busy(now) && !percept.body.statuses.is_held(now)
}
