//! A mind, and the little that is read of it on every tick.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, EnemyId, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::encounter::Report;
use skyholm_protocol::intent::Intent;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept};

use super::cached_intent::CachedIntent;
use super::packed_memory::PackedMemory;
use crate::allies::Outward;
use crate::context::Surroundings;
use crate::crowd::Place;
use crate::knowledge::is_forgotten;
use crate::knowledge::sharing::News;
use crate::mind::Mind;
use crate::navigation::{FlowFieldCache, Planner};
use crate::tactics::ambush::Readiness;
use crate::targeting::TargetingContext;

/// A mind is over a kilobyte, so a horde of them does not fit in a processor's cache. Agents do,
/// and one with a [`CachedIntent`] gets through most ticks without touching its mind.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Stored")]
// In this order, a pass that leaves the packed memory alone reads only the start of each.
#[repr(C)]
pub struct Agent {
    id: EnemyId,
    cached_intent: Option<CachedIntent>,
    /// Read off the mind when it last changed.
    outward: Outward,
    /// It has just been told something that could change its target.
    is_stirred: bool,
    /// Private, since its knowledge may be behind `packed`.
    mind: Box<Mind>,
    packed: Option<PackedMemory>,
}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    mind: Cow<'a, Mind>,
    cached_intent: Option<CachedIntent>,
}

impl Agent {
    pub fn new(mind: Mind) -> Self {
        let (id, outward, mind) = (mind.id, mind.outward(), Box::new(mind));
        Self { id, mind, cached_intent: None, outward, is_stirred: false, packed: None }
    }

    // The phases of a tick.

    #[inline]
    pub fn sense(&mut self, world: AiContext<'_>, percept: &Percept, log: &mut Log) {
        if self.cached_intent.as_ref().is_some_and(|cached| cached.holds(percept, world)) {
            return;
        }
        self.wake(world.now);
        self.packed.take_if(|_| !percept.is_blank());
        self.mind.sense(world, percept, log);
    }

    /// When its scream starts. One with a cached intent has none coming.
    pub fn scream_starts(&self) -> Option<Tick> {
        if self.cached_intent.is_some() { None } else { self.mind.voice.starts() }
    }

    pub fn leave_scream_to_mate(&mut self, cooldown: Ticks) {
        self.mind.voice.leave_to_mate(cooldown);
    }

    pub fn hear(
        &mut self,
        world: AiContext<'_>,
        at: Cell,
        of: PlayerId,
        news: News,
        log: &mut Log,
    ) {
        if let Some(latest) = news.latest {
            let is_stranger = self.mind.knowledge.record(of).is_none();
            self.consider_news(world, at, of, latest.at, is_stranger);
        }
        for evidence in news.latest.iter().chain(&news.sighting) {
            self.wake_to_forget(world, evidence.observed);
        }
        news.tell(self.id, of, &mut self.mind.knowledge, log);
    }

    #[inline]
    pub fn select_target(
        &mut self,
        context: TargetingContext<'_>,
        percept: &Percept,
        flow_fields: &mut FlowFieldCache,
        log: &mut Log,
    ) {
        let (rules, now) = (&context.world.content.rules, context.world.now);
        let is_routine = now.is_every(rules.aggro.period, self.id.0);
        if self.take_stirred() || is_routine || self.cached_intent.is_none() {
            self.catch_up();
            let will_forget =
                |mind: &Mind| mind.knowledge.next_change(rules.perception.memory) <= now;
            self.packed.take_if(|_| will_forget(&self.mind));
            self.mind.select_target(context, percept, flow_fields, log);
            let before = std::mem::replace(&mut self.outward, self.mind.outward());
            if self.outward.target != before.target {
                self.wake(now);
            }
        }
        if let Some(trace) = log.decision_trace_of(self.id) {
            let mind = self.mind();
            mind.targeting
                .explain_rivals(&mut mind.scorer(context, &percept.body, flow_fields), trace);
        }
    }

    #[inline]
    pub fn decide(
        &mut self,
        surroundings: Surroundings<'_>,
        place: Place,
        percept: &Percept,
        planner: &mut Planner,
        log: &mut Log,
    ) -> Intent {
        if let Some(cached) = &self.cached_intent {
            if log.watched() == Some(self.id) {
                self.rehearse(surroundings, place, percept, planner, log);
            }
            return cached.intent(percept);
        }
        let decision = self.mind.decide(surroundings, place, percept, planner, log);
        self.cached_intent = CachedIntent::of(&self.mind, percept, &decision, surroundings.world);
        self.outward = self.mind.outward();
        decision.intent
    }

    /// It has nothing to decide, but the inspector is watching, so a copy of it decides instead.
    #[cold]
    fn rehearse(
        &self,
        surroundings: Surroundings<'_>,
        place: Place,
        percept: &Percept,
        planner: &mut Planner,
        log: &mut Log,
    ) {
        let mut twin = self.clone();
        twin.wake(surroundings.world.now);
        planner.rehearse(surroundings.world, |planner| {
            log.rehearse(|log| drop(twin.mind.decide(surroundings, place, percept, planner, log)));
        });
    }

    // Waking.

    fn wake(&mut self, now: Tick) {
        self.catch_up();
        if let Some(cached) = self.cached_intent.take() {
            cached.end(&mut self.mind, now);
        }
    }

    pub fn notice_party_change(&mut self, now: Tick) {
        self.wake(now);
        self.packed = None;
    }

    /// Word of a player at `believed` calls for a selection at once, if they are new to it or may
    /// have gone where it cannot follow.
    pub(super) fn consider_news(
        &mut self,
        world: AiContext<'_>,
        at: Cell,
        of: PlayerId,
        believed: Cell,
        is_stranger: bool,
    ) {
        let Outward { target, has_domain, .. } = self.outward;
        self.is_stirred |= is_stranger
            || (target == Some(of) && (has_domain || !world.terrain.is_joined(at, believed)));
    }

    pub(super) fn take_stirred(&mut self) -> bool {
        std::mem::take(&mut self.is_stirred)
    }

    /// It must be awake when something observed then is due to be forgotten.
    pub(super) fn wake_to_forget(&mut self, world: AiContext<'_>, observed: Tick) {
        if let Some(cached) = &mut self.cached_intent {
            cached.cut_short(observed + world.content.rules.perception.memory);
        }
    }

    pub fn forget_plans(&mut self) {
        self.unpacked();
        self.mind.forget_plans();
        (self.cached_intent, self.outward) = (None, self.mind.outward());
    }

    // Packed memory.

    #[inline]
    pub(super) fn packed(&mut self, world: AiContext<'_>) -> &mut PackedMemory {
        self.packed
            .get_or_insert_with(|| PackedMemory::of(&self.mind.knowledge, world.party, world.now))
    }

    pub(super) fn unpacked(&mut self) -> &Mind {
        self.catch_up();
        self.packed = None;
        &self.mind
    }

    /// Lets the mind read what it has been told.
    fn catch_up(&mut self) {
        if let Some(packed) = &mut self.packed {
            packed.unpack_into(&mut self.mind.knowledge);
        }
    }

    /// A bit for each player whose record is too old to pass on, and whether it is screaming. A
    /// cached intent ends before there is anything to forget or to scream.
    #[inline]
    pub(super) fn speech(&self, world: AiContext<'_>) -> (u16, bool) {
        if self.cached_intent.is_some() {
            return (0, false);
        }
        let records = world.party.iter().map(|player| self.mind.knowledge.record(player.id));
        let forgotten =
            records.map(|record| record.is_some_and(|record| is_forgotten(record, world)));
        let bits = forgotten.rfold(0, |bits, is_forgotten| bits << 1 | u16::from(is_forgotten));
        (bits, self.mind.voice.is_screaming(world.now))
    }

    // What others read of it.

    pub fn id(&self) -> EnemyId {
        self.id
    }

    /// With all that it has been told.
    pub fn mind(&self) -> Cow<'_, Mind> {
        let mut mind = Cow::Borrowed(&*self.mind);
        if let Some(packed) = self.packed.as_ref().filter(|packed| packed.has_unread()) {
            packed.clone().unpack_into(&mut mind.to_mut().knowledge);
        }
        mind
    }

    pub fn outward(&self) -> &Outward {
        &self.outward
    }

    #[inline]
    pub fn readiness(&self, world: AiContext<'_>, body: &EnemyBody) -> Option<Readiness> {
        let mind = self.outward.is_ambushing.then(|| self.mind())?;
        Some(Readiness::of(world, body, &mind.knowledge, mind.blackboard.ambush?))
    }

    pub fn demeanour(&self, now: Tick) -> Demeanour {
        self.mind.demeanour(now)
    }

    pub fn report(&self) -> Report {
        let Outward { presses, on_guard, stranded, tidings, .. } = self.outward;
        Report {
            id: self.id,
            target: presses,
            on_guard,
            stranded,
            sensed: tidings.sensed,
            tidings: tidings.latest,
        }
    }
}

impl From<Stored<'_>> for Agent {
    fn from(Stored { mind, cached_intent }: Stored<'_>) -> Self {
        Self { cached_intent, ..Self::new(mind.into_owned()) }
    }
}

impl Serialize for Agent {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Stored { mind: self.mind(), cached_intent: self.cached_intent }.serialize(to)
    }
}
