//! Watches any run for what the game promises never to do.
//!
//! Each check keeps its own books from the events and the content's figures, and trusts nothing
//! that the code under audit says about its own conduct.

mod attacks;
mod check;
mod movement;
mod presence;
mod standing;
#[cfg(test)]
mod tests;
mod tokens;
mod vehicles;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use check::Findings;
use check::{AuditContext, Check};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::snapshot::Snapshot;

use super::Moment;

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
                    Arc::make_mut(&mut context.terrain).break_crate(at);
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
        Box::new(standing::Queuing::default()),
    ]
}
