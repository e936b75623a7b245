//! Vehicles. A crew shares its vehicle's cell, and the first of them stands for all in the way of
//! others and of their shots.

mod driving;
mod hull;
mod seats;

use serde::{Deserialize, Serialize};
use skyholm_content::VehicleSpec;
use skyholm_core::{ActorId, Hp, Metres, Speed, Tick, Ticks, VehicleId};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::vehicle::{Attitude, Helm, Seat, Vehicle, VehicleChange};

use super::{Sim, Turn};

/// A vehicle, and what does not show of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Machine {
    pub vehicle: Vehicle,
    turn_ready: Tick,
    /// What a player at the wheel has asked for, and until when.
    pub helm: (Helm, Tick),
    /// The enemies who lift it on this tick, and how long enough of them have.
    pub lifting: (u8, Ticks),
}

impl Sim {
    pub fn vehicles(&self) -> impl Iterator<Item = &Vehicle> {
        self.machines.iter().map(|machine| &machine.vehicle)
    }

    pub(super) fn vehicle(&self, id: VehicleId) -> Option<&Vehicle> {
        self.vehicles().find(|vehicle| vehicle.id == id)
    }

    pub(super) fn seat_of(&self, who: impl Into<ActorId>) -> Option<Seat> {
        let who = who.into();
        self.vehicles().find_map(|vehicle| vehicle.seat_of(who))
    }

    pub(super) fn machine(&mut self, id: VehicleId) -> Option<&mut Machine> {
        self.machines.iter_mut().find(|machine| machine.vehicle.id == id)
    }
}

impl Turn<'_> {
    pub fn park(&mut self, specs: &[VehicleSpec]) -> Result<(), String> {
        VehicleSpec::check_all(specs, self.content, &self.sim.terrain)
            .map_err(|(_, cause)| cause)?;
        for spec in specs {
            self.sim.tally.vehicles += 1;
            let (id, model) =
                (VehicleId(self.sim.tally.vehicles), self.content.model_named(&spec.kind)?);
            let vehicle = Vehicle {
                id,
                model,
                at: spec.at,
                facing: spec.facing,
                health: self.content.model(model).health,
                speed: Speed(0.0),
                progress: Metres(0.0),
                attitude: if spec.flipped { Attitude::Flipped } else { Attitude::Upright },
                crew: smallvec::SmallVec::new(),
                gun_ready: self.now,
                bruises: (Hp::ZERO, self.now),
                struck_behind: None,
            };
            let (helm, lifting) = Default::default();
            self.sim.machines.push(Machine { vehicle, turn_ready: self.now, helm, lifting });
            self.report(id, VehicleChange::Placed);
            if spec.flipped {
                self.report(id, VehicleChange::Flipped);
            }
        }
        Ok(())
    }

    fn report(&mut self, id: VehicleId, change: VehicleChange) {
        if let Some(&Vehicle { model, at, facing, health, .. }) = self.sim.vehicle(id) {
            let kind = self.content.model(model).name.clone();
            self.log.push(EventKind::Vehicle { id, kind, change, at, facing, health });
        }
    }

    fn set_attitude(&mut self, id: VehicleId, attitude: Attitude) {
        let Some(machine) = self.sim.machine(id) else { return };
        let change = match (std::mem::replace(&mut machine.vehicle.attitude, attitude), attitude) {
            (before, after) if before == after => return,
            (_, Attitude::Flipped) => VehicleChange::Flipped,
            (_, Attitude::Turtled) => VehicleChange::Turtled,
            (Attitude::Flipped, _) => VehicleChange::Righted,
            _ => VehicleChange::Unturtled,
        };
        machine.stop();
        self.report(id, change);
    }
}

impl Machine {
    fn stop(&mut self) {
        (self.vehicle.speed, self.vehicle.progress) = (Speed(0.0), Metres(0.0));
    }
}
