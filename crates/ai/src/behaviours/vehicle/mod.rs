//! Vehicles: going for one on foot, and what a crew does in place of its kind's own list.

mod assail;
mod crew;
mod defence;
mod entry;
mod offence;

pub use assail::{Board, Grapple};
pub use crew::{Cruise, Dismount, Pickup, Ride};
pub use defence::{Turtle, VehicleAvoid, VehicleCover};
pub use entry::{EnterVehicle, RightVehicle};
pub use offence::{Ram, VehicleCharge, VehicleFight};
