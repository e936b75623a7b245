//! What each sensor reports, and how reports rank.

use skyholm_core::{Cell, PlayerId};
use skyholm_protocol::decision::{Evidence, Sensor};
use skyholm_protocol::percept::Stimulus;

/// The evidence in a stimulus, if there is any.
pub(super) fn observation(stimulus: &Stimulus) -> Option<(Sensor, PlayerId, Cell)> {
    match *stimulus {
        Stimulus::Heard { player, around } => Some((Sensor::Hearing, player, around)),
        Stimulus::Hurt { player, from, .. } => Some((Sensor::Damage, player, from)),
        Stimulus::Sensed { player, at } => Some((Sensor::SixthSense, player, at)),
        Stimulus::Taunted { player, at, .. }
        | Stimulus::Scripted { player, at, .. }
        | Stimulus::Ambush { player, at } => Some((Sensor::Script, player, at)),
        Stimulus::Born { .. }
        | Stimulus::Witnessed { .. }
        | Stimulus::Ordered(_)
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

/// Least exact first. A gist has room for eight.
pub(super) const BY_EXACTNESS: [Sensor; 5] =
    [Sensor::Hearing, Sensor::Damage, Sensor::Script, Sensor::SixthSense, Sensor::Vision];

pub(super) fn exactness(sensor: Sensor) -> u8 {
    BY_EXACTNESS.iter().position(|it| *it == sensor).unwrap_or(0) as u8
}

/// Newer, then exact, then first-hand.
pub(super) fn quality(evidence: &Evidence) -> impl Ord + use<> {
    (evidence.observed, evidence.is_exact(), evidence.relay.is_none(), exactness(evidence.origin))
}
