//! What an enemy remembers of vehicles.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Tick, VehicleId};
use skyholm_protocol::vehicle::{Attitude, Vehicle};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Crewing {
    pub errand: Option<Errand>,
    pub flipped_out: Option<(VehicleId, Tick)>,
    /// It wants no vehicle before this.
    pub wary_until: Tick,
    /// When its vehicle's damage last drove it to cover, or to turtle.
    pub shaken: Option<Tick>,
    pub is_leaving: bool,
}

/// A vehicle that it is going for, and where it last saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    pub vehicle: VehicleId,
    pub at: Cell,
    pub is_flipped: bool,
}

impl Errand {
    pub fn to(vehicle: &Vehicle) -> Self {
        Self {
            vehicle: vehicle.id,
            at: vehicle.at,
            is_flipped: vehicle.attitude == Attitude::Flipped,
        }
    }
}
