//! Where a tick's events are gathered.

use skyholm_core::{EnemyId, Tick};

use crate::decision_trace::DecisionTrace;
use crate::event::{Event, EventKind};

/// Collects the events of one tick, in causal order.
#[derive(Debug)]
pub struct Log {
    now: Tick,
    events: Vec<Event>,
    account: Option<Box<DecisionTrace>>,
}

impl Log {
    pub fn new(now: Tick) -> Self {
        Self { now, events: Vec::new(), account: None }
    }

    /// A log that also takes down one enemy's deliberation.
    pub fn watching(now: Tick, enemy: EnemyId) -> Self {
        Self { account: Some(Box::new(DecisionTrace::new(enemy))), ..Self::new(now) }
    }

    #[inline]
    pub fn watched(&self) -> Option<EnemyId> {
        self.account.as_ref().map(|account| account.enemy)
    }

    /// `None` unless this is the enemy being watched.
    #[inline]
    pub fn decision_trace_of(&mut self, enemy: EnemyId) -> Option<&mut DecisionTrace> {
        self.account.as_deref_mut().filter(|account| account.enemy == enemy)
    }

    /// Keeps the notes that `act` takes, and none of its events.
    pub fn rehearse(&mut self, act: impl FnOnce(&mut Self)) {
        let real = self.events.len();
        act(self);
        self.events.truncate(real);
    }

    pub fn take_decision_trace(&mut self) -> Option<DecisionTrace> {
        self.account.take().map(|account| *account)
    }

    pub fn push(&mut self, kind: EventKind) {
        self.events.push(Event { tick: self.now, kind });
    }

    /// Those of this tick so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }
}
