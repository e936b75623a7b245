//! What each sensor reports.

use skyholm_core::{Cell, PlayerId};
use skyholm_protocol::decision::Sensor;
use skyholm_protocol::percept::Stimulus;

/// The evidence in a stimulus, if there is any.
pub(super) fn observation(stimulus: &Stimulus) -> Option<(Sensor, PlayerId, Cell)> {
    match *stimulus {
        Stimulus::Heard { player, around, .. } => Some((Sensor::Hearing, player, around)),
        Stimulus::Lured { player, at } => Some((Sensor::Decoy, player, at)),
        Stimulus::Hurt { player, from, .. } => Some((Sensor::Damage, player, from)),
        Stimulus::Sensed { player, at } => Some((Sensor::SixthSense, player, at)),
        Stimulus::Taunted { player, at, .. }
        | Stimulus::Scripted { player, at, .. }
        | Stimulus::Ambush { player, at } => Some((Sensor::Script, player, at)),
        Stimulus::Born { .. }
        | Stimulus::Witnessed { .. }
        | Stimulus::Ordered(_)
        | Stimulus::FoundBody
        | Stimulus::NearMiss
        | Stimulus::Stuck
        | Stimulus::AllyFell { .. }
        | Stimulus::Rallied
        | Stimulus::Attacked { .. }
        | Stimulus::Landed { .. }
        | Stimulus::Displaced
        | Stimulus::FlippedOut(_) => None,
    }
}
