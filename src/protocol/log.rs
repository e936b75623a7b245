//! Where a tick's events are gathered.

use super::{Account, Event, What};
use crate::base::{EnemyId, Tick};

/// Collects the events of one tick, in causal order.
#[derive(Debug)]
pub struct Log {
    now: Tick,
    events: Vec<Event>,
    account: Option<Box<Account>>,
}

impl Log {
    pub fn new(now: Tick) -> Self {
        Self { now, events: Vec::new(), account: None }
    }

    /// A log that also takes down one enemy's deliberation.
    pub fn watching(now: Tick, enemy: EnemyId) -> Self {
        Self { account: Some(Box::new(Account::new(enemy))), ..Self::new(now) }
    }

    pub fn watched(&self) -> Option<EnemyId> {
        self.account.as_ref().map(|account| account.enemy)
    }

    /// `None` unless this is the enemy being watched.
    pub fn account_of(&mut self, enemy: EnemyId) -> Option<&mut Account> {
        self.account.as_deref_mut().filter(|account| account.enemy == enemy)
    }

    /// Keeps the notes that `act` takes, and none of its events.
    pub fn rehearse(&mut self, act: impl FnOnce(&mut Self)) {
        let real = self.events.len();
        act(self);
        self.events.truncate(real);
    }

    pub fn take_account(&mut self) -> Option<Account> {
        self.account.take().map(|account| *account)
    }

    pub fn push(&mut self, what: What) {
        self.events.push(Event { tick: self.now, what });
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }
}
