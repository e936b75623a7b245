//! The figures that all enemies select by.

use crate::{Hp, TickRate, Ticks};

/// The figures that all enemies select by. Each field names its default; the distances among those
/// are metres. A utility score is `min(stickiness, priority) × desirability`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The length of a tick.
    pub rate: TickRate,
    /// Between routine selections. 1 s.
    pub period: Ticks,
    /// A rival must beat the target by this share. 0.1.
    pub margin: f32,
    /// Scores are compared in steps of this size, so that rounding errors decide nothing. 0.001.
    pub quantum: f32,
    /// How a utility profile holds its target.
    pub stickiness: Stickiness,
    /// How long the other modes hold theirs. 2 s.
    pub plain_hold: Ticks,
    /// After an override, further ones are dropped for this long. 3 s.
    pub lockout: Ticks,
    /// Priority is a weighted average of aggressiveness and contribution. 10.
    pub aggressiveness_weight: f32,
    /// The weight of a player's share of all the damage and support that it knows of. 1.
    pub contribution_weight: f32,
    /// How much it wants to attack a player.
    pub aggressiveness: Aggressiveness,

    /// What makes a player less worth going for.
    pub desirability: Desirability,
    /// The share of each ledger that is lost each second. 0.1.
    pub ledger_decay: f32,
    /// How often the top damage dealer is found. 0.2 s.
    pub top_damage_period: Ticks,
    /// Over how long. 1 s.
    pub top_damage_window: Ticks,
    /// To [`Mode::Nearest`](super::Mode::Nearest), all who are within this are equally near. 2.
    pub point_blank: f32,
}

/// Hysteresis: a cap on the priority of the target's rivals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stickiness {
    /// The cap, just after a change of target. 0.05.
    pub rival: f32,
    /// How long it stays there. 7 s.
    pub hold: Ticks,
    /// How long it then takes to rise to 1. 3 s.
    pub fade: Ticks,
}

/// A blend of [considerations](super::Consideration), scaled to run from `floor` to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aggressiveness {
    /// The least that it can be. 0.2.
    pub floor: f32,

    /// Nearness is one half at this distance. 16.
    pub half_distance: f32,
    /// A grudge is one half at this much damage. 6.
    pub half_ledger: Hp,
    /// The share of nearness that is left to a player who cannot be reached. 0.25.
    pub unreachable: f32,
}

/// The product of four penalties, scaled to run from `floor` to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Desirability {
    /// The least that it can be. 0.5.
    pub floor: f32,
    /// The share that is lost to evidence as old as `memory`. 0.7.
    pub staleness: f32,
    /// The age at which evidence is forgotten. 30 s.
    pub memory: Ticks,
    /// The share that is lost to evidence that is not exact. 0.3.
    pub coarseness: f32,
    /// The most that is lost to allies being on that player already. 0.4.
    pub crowding: f32,
    /// Half of that is lost at this threat density. 2.
    pub half_density: f32,
    /// All of it is lost by waiting this long for a turn, so the surplus tries other players. 4 s.
    pub patience: Ticks,
}

impl Rules {
    /// The figures that each field names.
    pub fn new(rate: TickRate) -> Self {
        Self {
            rate,
            period: rate.second(),
            margin: 0.1,
            quantum: 0.001,
            stickiness: Stickiness { rival: 0.05, hold: rate.ticks(7.0), fade: rate.ticks(3.0) },
            plain_hold: rate.ticks(2.0),
            lockout: rate.ticks(3.0),
            aggressiveness_weight: 10.0,
            contribution_weight: 1.0,
            aggressiveness: Aggressiveness {
                floor: 0.2,

                half_distance: 16.0,
                half_ledger: Hp::of(6.0),
                unreachable: 0.25,
            },

            desirability: Desirability {
                floor: 0.5,
                staleness: 0.7,
                memory: rate.ticks(30.0),
                coarseness: 0.3,
                crowding: 0.4,
                half_density: 2.0,
                patience: rate.ticks(4.0),
            },
            ledger_decay: 0.1,
            top_damage_period: rate.ticks(0.2),
            top_damage_window: rate.second(),
            point_blank: 2.0,
        }
    }
}
