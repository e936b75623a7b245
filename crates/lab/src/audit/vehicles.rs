//! Who sits where, and how vehicles move.

use std::collections::BTreeMap;

use skyholm_core::{ActorId, Cell, VehicleId};
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::snapshot::Snapshot;
use skyholm_protocol::vehicle::{Attitude, VehicleChange};

use super::check::{AuditContext, Check, Rule};
use super::movement::DIAGONAL;

pub(super) struct Vehicles {
    /// By the `seat` lines alone.
    seated: BTreeMap<ActorId, VehicleId>,
    /// Where each is, and the ground that it has covered and not yet paid for in time.
    driven: BTreeMap<VehicleId, (Cell, f32)>,
}

impl Vehicles {
    pub(super) fn new(world: &Snapshot) -> Self {
        let crews = world
            .vehicles
            .iter()
            .flat_map(|vehicle| vehicle.crew.iter().map(|(_, sitter)| (*sitter, vehicle.id)));
        Self {
            seated: crews.collect(),
            driven: world.vehicles.iter().map(|vehicle| (vehicle.id, (vehicle.at, 0.0))).collect(),
        }
    }
}

impl Check for Vehicles {
    fn start_of_tick(&mut self, context: &mut AuditContext) {
        for vehicle in &context.moment.before.vehicles {
            if let Some((_, owed)) = self.driven.get_mut(&vehicle.id) {
                *owed = (*owed - context.content.model(vehicle.model).speed.per_tick().0).max(0.0);
            }
        }
    }

    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        match *event_kind {
            EventKind::Seat { id, vehicle, role: Some(_) } => drop(self.seated.insert(id, vehicle)),
            EventKind::Seat { id, role: None, .. } => drop(self.seated.remove(&id)),
            EventKind::Vehicle { id, change: VehicleChange::Moved, at, .. } => {
                let (from, _) = self.driven.entry(id).or_insert((at, 0.0));
                if !context.after.terrain.roads().joins(std::mem::replace(from, at), at) {
                    context.report(Rule::Footing, format!("{id} left the road to reach {at}"));
                }
            }
            EventKind::Move { id, from, to, how: Gait::Drive } => {
                let Some(vehicle) = self.seated.get(&id) else {
                    return context.report(Rule::Seats, format!("{id} drove to {to} with no seat"));
                };
                let is_first = self
                    .seated
                    .iter()
                    .find(|(_, ridden)| *ridden == vehicle)
                    .map(|(first, _)| *first)
                    == Some(id);
                if let Some((_, owed)) = self.driven.get_mut(vehicle).filter(|_| is_first) {
                    *owed += from.distance(to).0;
                    // A step is taken whole, and what is left of a tick carries over.
                    if *owed > 2.0 * DIAGONAL.0 {
                        *owed = 0.0;
                        context.report(Rule::Speed, format!("{vehicle} reached {to} too soon"));
                    }
                }
            }
            _ => {}
        }
    }

    fn end_of_tick(&mut self, context: &mut AuditContext) {
        let world = context.moment.after;
        let truth = Self::new(world).seated;
        if self.seated != truth {
            context.report(
                Rule::Seats,
                format!("the lines seat {:?}, and the world {truth:?}", self.seated),
            );
            self.seated = truth;
        }
        let occupants: Vec<_> =
            if self.seated.is_empty() { Vec::new() } else { world.occupants().collect() };
        for (place, vehicle) in world.vehicles.iter().enumerate() {
            let is_aboard =
                vehicle.crew.iter().all(|(_, sitter)| occupants.contains(&(vehicle.at, *sitter)));
            let faults = [
                (!is_aboard, "has a sitter who is elsewhere, down or gone"),
                (vehicle.has_players() && vehicle.has_enemies(), "seats both sides"),
                (
                    vehicle.attitude == Attitude::Flipped && !vehicle.crew.is_empty(),
                    "is flipped with its crew in",
                ),
                (
                    world.vehicles[..place].iter().any(|other| other.at == vehicle.at),
                    "stands on another",
                ),
            ];
            for (_, fault) in faults.into_iter().filter(|(holds, _)| *holds) {
                context.report(Rule::Seats, format!("{} {fault}", vehicle.id));
            }
        }
    }
}
