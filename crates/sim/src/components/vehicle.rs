//! What does not show of a vehicle. What does is its [`skyholm_protocol::vehicle::Vehicle`]
//! component.

use serde::{Deserialize, Serialize};
use skyholm_core::{Tick, Ticks};
use skyholm_protocol::vehicle::Helm;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Steering {
    /// What a player at the wheel has asked for.
    pub helm: Helm,
    pub helm_until: Tick,
    pub turn_ready: Tick,
}

/// How far along enemies are with putting a flipped vehicle back on its wheels.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Righting {
    /// How many lift it on this tick.
    pub lifters: u8,
    /// How long enough of them have.
    pub lifted_for: Ticks,
}
