//! A mind, and the little that is read of it on every tick.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use skyholm_core::{EnemyId, PerPlayer, Tick};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::encounter::Report;
use skyholm_protocol::intent::Intent;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, PlayerStatus};

use super::behaviour::{Surroundings, Thought};
use super::crowd::Place;
use super::knowledge::Gist;
use super::mind::Mind;
use super::positioning::{Atlas, Legs, Planner};
use super::resolve::Resolve;
use super::squad::Outward;

/// A mind is over a kilobyte, so a horde of them does not fit in a processor's cache. These do.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Saved")]
pub(super) struct Slot {
    pub id: EnemyId,
    /// Private, since its knowledge may be behind the gist.
    mind: Box<Mind>,
    pub resolve: Option<Resolve>,
    /// Read off the mind when it last changed.
    outward: Outward,
    pub gist: Option<Gist>,
}

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    id: EnemyId,
    mind: Cow<'a, Mind>,
    resolve: Option<Resolve>,
}

impl Slot {
    pub fn new(mind: Mind) -> Self {
        let (id, outward) = (mind.id, Outward::of(&mind));
        Self { id, mind: Box::new(mind), resolve: None, outward, gist: None }
    }

    /// With all that it has been told.
    pub fn mind(&self) -> Cow<'_, Mind> {
        let mut mind = Cow::Borrowed(&*self.mind);
        if let Some(gist) = self.gist.as_ref().filter(|gist| gist.has_unread()) {
            gist.clone().brief(&mut mind.to_mut().knowledge);
        }
        mind
    }

    pub fn legs(&self) -> &Legs {
        &self.mind.legs
    }

    pub fn demeanour(&self, now: Tick) -> Demeanour {
        self.mind.demeanour(now)
    }

    pub fn outward(&self) -> &Outward {
        &self.outward
    }

    #[inline]
    pub fn gist(&mut self, party: &[PlayerStatus], now: Tick) -> &mut Gist {
        self.gist.get_or_insert_with(|| Gist::of(&self.mind.knowledge, party, now))
    }

    pub fn drop_gist(&mut self) {
        self.read_gist();
        self.gist = None;
    }

    fn read_gist(&mut self) {
        if let Some(gist) = &mut self.gist {
            gist.brief(&mut self.mind.knowledge);
        }
    }

    /// Which records it keeps to itself, and whether it screams the rest. A resolve ends before
    /// there is anything to forget or to scream.
    #[inline]
    pub fn reticence(&self, party: &[PlayerStatus], context: AiContext<'_>) -> (u16, bool) {
        if self.resolve.is_some() {
            return (0, false);
        }
        (self.mind.knowledge.forgotten(party, context), self.mind.voice.is_screaming(context.now))
    }

    pub fn wake(&mut self, now: Tick) {
        self.read_gist();
        if let Some(resolve) = self.resolve.take() {
            resolve.end(&mut self.mind, now);
        }
    }

    pub fn sense(&mut self, context: AiContext<'_>, percept: &Percept, log: &mut Log) {
        self.wake(context.now);
        if !percept.is_blank() {
            self.gist = None;
        }
        self.mind.sense(context, percept, log);
    }

    pub fn choose_target(
        &mut self,
        context: AiContext<'_>,
        percept: &Percept,
        density: &PerPlayer<f32>,
        atlas: &mut Atlas,
        log: &mut Log,
    ) {
        self.read_gist();
        let will_forget =
            self.mind.knowledge.next_change(context.content.rules.perception.memory) <= context.now;
        self.gist.take_if(|_| will_forget);
        self.mind.choose_target(context, percept, density, atlas, log);
        let before = std::mem::replace(&mut self.outward, Outward::of(&self.mind));
        if self.outward.target != before.target {
            self.wake(context.now);
        }
    }

    pub fn decide(
        &mut self,
        surroundings: Surroundings<'_>,
        percept: (Place, &Percept),
        planner: &mut Planner<'_>,
        log: &mut Log,
    ) -> Intent {
        let context = surroundings.context;
        let (intent, chased) =
            Thought::new(surroundings, percept, &mut self.mind, planner, log).decide();
        self.resolve = Resolve::of(&self.mind, percept.1, &intent, chased, context);
        self.outward = Outward::of(&self.mind);

        intent
    }

    pub fn report(&self) -> Report {
        let Outward { target, on_guard, stranded, .. } = self.outward;
        Report { id: self.id, target, on_guard, stranded }
    }

    pub fn forget_plans(&mut self) {
        self.drop_gist();
        self.mind.forget_plans();
        (self.resolve, self.outward) = (None, Outward::of(&self.mind));
    }
}

impl From<Saved<'_>> for Slot {
    fn from(saved: Saved<'_>) -> Self {
        Self { id: saved.id, resolve: saved.resolve, ..Self::new(saved.mind.into_owned()) }
    }
}

impl Serialize for Slot {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Saved { id: self.id, mind: self.mind(), resolve: self.resolve }.serialize(to)
    }
}
