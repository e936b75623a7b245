//! Watches any run for what the game promises never to do.
//!
//! Each check keeps its own books from the events and the content's figures, and trusts nothing
//! that the code under audit says about its own conduct.

mod attacks;
mod movement;
mod presence;
mod standing;
#[cfg(test)]
mod tests;
mod tokens;
mod vehicles;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, Tick};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::snapshot::Snapshot;

use super::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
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
            Self::Seats => "a stale or impossible seat",
            Self::Dithering => "stepping to and fro",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    tick: Tick,
    rule: Rule,
    detail: String,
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
struct AuditContext<'a> {
    moment: &'a Moment<'a>,
    /// Where those who have moved or arrived on this tick now are.
    moved: BTreeMap<ActorId, Cell>,
    /// With only the crates that have broken so far.
    terrain: Arc<Terrain>,
    findings: &'a mut Findings,
}

impl<'a> Deref for AuditContext<'a> {
    type Target = Moment<'a>;

    fn deref(&self) -> &Moment<'a> {
        self.moment
    }
}

impl AuditContext<'_> {
    fn cell_of(&self, id: impl Into<ActorId>) -> Option<Cell> {
        let id = id.into();
        self.moved.get(&id).copied().or_else(|| self.before.cell_of(id))
    }

    fn report(&mut self, rule: Rule, detail: String) {
        self.findings.total += 1;
        if self.findings.first.len() < Findings::KEPT {
            self.findings.first.push(Finding { tick: self.moment.now, rule, detail });
        }
    }
}

trait Check {
    fn start_of_tick(&mut self, _: &mut AuditContext) {}

    /// The scene is as it was just before `what`.
    fn event(&mut self, _: &mut AuditContext, _: &EventKind) {}

    fn end_of_tick(&mut self, _: &mut AuditContext) {}
}

pub struct Audit {
    checks: Vec<Box<dyn Check>>,
    pub findings: Findings,
}

impl Audit {
    /// Starts from the world as it is, which may be in the middle of a fight.
    pub fn new(world: &Snapshot) -> Self {
        Self { checks: checks(world), findings: Findings::default() }
    }

    pub fn watch(&mut self, moment: &Moment) {
        let (moved, terrain) = (BTreeMap::new(), moment.before.terrain.clone());
        let context = &mut AuditContext { moment, moved, terrain, findings: &mut self.findings };
        if moment.events.iter().any(|event| matches!(event.kind, EventKind::Stage { .. })) {
            // The tick spans two maps, so only what it leaves behind can be judged.
            self.checks = checks(moment.after);
            presence::Crowding.end_of_tick(context);
            presence::Leftovers.end_of_tick(context);
            return;
        }
        self.checks.iter_mut().for_each(|check| check.start_of_tick(context));
        for event in moment.events {
            self.checks.iter_mut().for_each(|check| check.event(context, &event.kind));
            match event.kind {
                EventKind::Move { id, to: at, .. } | EventKind::Spawn { id, at, .. } => {
                    context.moved.insert(id, at);
                }
                EventKind::CrateBroken { at } => {
                    Arc::make_mut(&mut context.terrain).break_crate(at)
                }
                _ => {}
            }
        }
        self.checks.iter_mut().for_each(|check| check.end_of_tick(context));
    }
}

fn checks(world: &Snapshot) -> Vec<Box<dyn Check>> {
    vec![
        Box::new(movement::Footing),
        Box::new(movement::Speed::default()),
        Box::new(movement::Dithering::default()),
        Box::new(attacks::OwnSight::new(world)),
        Box::new(attacks::Rock),
        Box::new(attacks::Warning::default()),
        Box::new(tokens::Tokens::new(world)),
        Box::new(presence::Crowding),
        Box::new(vehicles::Vehicles::new(world)),
        Box::new(presence::Comings::default()),
        Box::new(presence::Leftovers),
        Box::new(standing::Standing::default()),
    ]
}
