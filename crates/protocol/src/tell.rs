//! What the party could work out about the mind of an enemy in sight, by counting its own hits and
//! the seconds of a chase. The play screen spares it the counting.

use serde::{Deserialize, Serialize};
use skyholm_content::{Module, Response};
use skyholm_core::{EnemyId, Hp, PlayerId, Tick, Ticks};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tell {
    pub id: EnemyId,
    /// For each player, and each of its threat modules.
    pub provocations: Vec<Provocation>,
    /// How long it will still chase its target, once it has begun to.
    pub chase_left: Option<Ticks>,
}

/// What it would take for one player to fire one threat module.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provocation {
    pub player: PlayerId,
    pub module: Module,
    /// Beyond what the module has counted already.
    pub amount: Hp,
    /// The time that must lie between the first hit and the last.
    pub spread: Ticks,
    /// From when it would turn the enemy. `None` for its target, and for a kind that nothing turns.
    pub turns_from: Option<Tick>,
    /// `None` if it has no recovery, or that is on cooldown.
    pub response: Option<Response>,
}
