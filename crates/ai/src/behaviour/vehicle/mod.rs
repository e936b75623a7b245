//! Vehicles: going for one on foot, and what a crew does in place of its kind's own list.

mod assail;
mod crew;
mod drive;
mod entry;
mod tactics;

pub(super) use assail::Assail;
pub(super) use entry::{Enter, Flip};
use serde::{Deserialize, Serialize};
use skyholm_content::{Model, Role};
use skyholm_core::{Cell, Tick, VehicleId};
use skyholm_protocol::vehicle::Vehicle;

use super::{Behaviour, Thought};

/// In order of priority.
pub(super) const CREW: [&dyn Behaviour; 10] = [
    &tactics::Turtle,
    &tactics::Avoid,
    &tactics::Cover,
    &crew::Pickup,
    &tactics::Ram,
    &tactics::Charge,
    &tactics::Fight,
    &crew::Cruise,
    &crew::Ride,
    &crew::Dismount,
];

/// A vehicle that it is going for, and where it last saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    pub vehicle: VehicleId,
    pub at: Cell,
    pub is_flipped: bool,
}

/// What it remembers of vehicles.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Crewing {
    pub errand: Option<Errand>,
    pub flipped_out: Option<(VehicleId, Tick)>,
    /// It wants no vehicle before this.
    wary_until: Tick,
    /// When its vehicle's damage last drove it to cover, or to turtle.
    shaken: Option<Tick>,
    is_leaving: bool,
}

impl<'a> Thought<'a, '_> {
    fn vehicle(&self, id: VehicleId) -> Option<&'a Vehicle> {
        self.vehicles.iter().find(|vehicle| vehicle.id == id)
    }

    /// The vehicle that it sits in.
    fn mount(&self) -> Option<(&'a Vehicle, &'a Model)> {
        let seat = self.body.seat?;
        Some((self.vehicle(seat.vehicle)?, self.context.content.model(seat.model)))
    }

    /// The same, if it drives it and means to go on.
    fn driven(&self) -> Option<(&'a Vehicle, &'a Model)> {
        self.mount().filter(|_| self.is_driver() && !self.mind.conduct.crewing.is_leaving)
    }

    pub(super) fn is_driver(&self) -> bool {
        self.body.seat.is_some_and(|seat| seat.role == Role::Driver)
    }
}
