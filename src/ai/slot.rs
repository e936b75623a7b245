//! A mind, and the little that is read of it on every tick.

use serde::{Deserialize, Serialize};

use super::behaviour::{Surroundings, Thought};
use super::crowd::Place;
use super::knowledge::Ranks;
use super::mind::Mind;
use super::positioning::{Atlas, Planner};
use super::resolve::Resolve;
use super::squad::Outward;
use crate::base::{EnemyId, PerPlayer, Tick};
use crate::protocol::{Common, Intent, Log, Percept, Report};

/// A mind is over a kilobyte, so a horde of them does not fit in a processor's cache. These do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Slot {
    pub id: EnemyId,
    pub mind: Box<Mind>,
    pub resolve: Option<Resolve>,
    /// Read off the mind when it last changed.
    #[serde(skip)]
    outward: Option<Outward>,
    /// Read off the mind as of the last tick, while it has a resolve.
    #[serde(skip)]
    pub ranks: Option<Ranks>,
    /// An ally has just told it something that could change its target at once.
    #[serde(skip)]
    pub is_stirred: bool,
}

impl Slot {
    pub fn new(mind: Mind) -> Self {
        Self {
            id: mind.id,
            mind: Box::new(mind),
            resolve: None,
            outward: None,
            ranks: None,
            is_stirred: false,
        }
    }

    #[inline]
    pub fn outward(&self) -> Outward {
        self.outward.unwrap_or_else(|| Outward::of(&self.mind))
    }

    /// To be called whenever the mind may have changed.
    fn refresh(&mut self) {
        self.outward = Some(Outward::of(&self.mind));
    }

    pub fn wake(&mut self, now: Tick) {
        if let Some(resolve) = self.resolve.take() {
            resolve.end(&mut self.mind, now);
            self.ranks = None;
        }
    }

    pub fn choose_target(
        &mut self,
        common: Common<'_>,
        percept: &Percept,
        density: &PerPlayer<f32>,
        atlas: &mut Atlas,
        log: &mut Log,
    ) {
        let before = self.outward().target;
        self.mind.choose_target(common, percept, density, atlas, log);
        self.refresh();
        if self.outward().target != before {
            self.wake(common.now);
        }
    }

    pub fn decide(
        &mut self,
        surroundings: Surroundings<'_>,
        percept: (Place, &Percept),
        planner: &mut Planner<'_>,
        log: &mut Log,
    ) -> Intent {
        let (intent, chased) =
            Thought::new(surroundings, percept, &mut self.mind, planner, log).decide();
        self.resolve = Resolve::of(&self.mind, percept.1, &intent, chased, surroundings.common);
        self.refresh();
        intent
    }

    pub fn report(&self) -> Report {
        let Outward { target, on_guard, stranded, .. } = self.outward();
        Report { id: self.id, target, on_guard, stranded }
    }

    pub fn forget_plans(&mut self) {
        self.mind.forget_plans();
        (self.resolve, self.outward, self.ranks) = (None, None, None);
    }
}
