//! What every check is shown, and how it reports.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, Tick};
use skyholm_protocol::event::EventKind;

use crate::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Footing,
    Speed,
    Crowding,
    OwnSight,
    Rock,
    Tokens,
    Warning,
    Unseen,
    Retirement,
    Leftovers,
    Purpose,
    HoldLimit,
    Queue,
    Dithering,
    Seats,
}

impl Rule {
    fn offence(self) -> &'static str {
        match self {
            Self::Footing => "a move over unsupported ground",
            Self::Speed => "a move faster than the kind's speed",
            Self::Crowding => "two actors in a cell",
            Self::OwnSight => "aimed fire without own sight",
            Self::Rock => "damage through rock",
            Self::Tokens => "a broken token rule",
            Self::Warning => "too short a warning",
            Self::Unseen => "a visible admission or retirement",
            Self::Retirement => "a wrongful retirement",
            Self::Leftovers => "something that outlives its owner",
            Self::Purpose => "standing with no purpose",
            Self::HoldLimit => "standing past the limit on holds",
            Self::Queue => "queuing behind no ally",
            Self::Seats => "a stale or impossible seat",
            Self::Dithering => "stepping to and fro",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    tick: Tick,
    pub(super) rule: Rule,
    pub(super) detail: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: {}: {}", self.tick.0, self.rule.offence(), self.detail)
    }
}

/// The first few findings, and how many there were in all.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub first: Vec<Finding>,
    pub total: usize,
}

impl Findings {
    const KEPT: usize = 20;

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }
}

/// A tick part of the way through its events.
pub(super) struct AuditContext<'a> {
    pub moment: &'a Moment<'a>,
    /// Where those who have moved or arrived on this tick now are.
    pub moved: BTreeMap<ActorId, Cell>,
    /// With only the crates that have broken so far.
    pub terrain: Arc<Terrain>,
    pub findings: &'a mut Findings,
}

impl<'a> Deref for AuditContext<'a> {
    type Target = Moment<'a>;

    fn deref(&self) -> &Moment<'a> {
        self.moment
    }
}

impl AuditContext<'_> {
    pub fn cell_of(&self, id: impl Into<ActorId>) -> Option<Cell> {
        let id = id.into();
        self.moved.get(&id).copied().or_else(|| self.before.cell_of(id))
    }

    pub fn report(&mut self, rule: Rule, detail: String) {
        self.findings.total += 1;
        if self.findings.first.len() < Findings::KEPT {
            self.findings.first.push(Finding { tick: self.moment.now, rule, detail });
        }
    }
}

pub(super) trait Check {
    fn start_of_tick(&mut self, _: &mut AuditContext) {}

    /// The context is as it was just before the event.
    fn event(&mut self, _: &mut AuditContext, _: &EventKind) {}

    fn end_of_tick(&mut self, _: &mut AuditContext) {}
}
