//! A trial: a scenario with a goal, which a person plays to learn one mechanism of the AI.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, EnemyId, Facing, Text, Ticks};

use super::Expect;
use crate::AbilitySlot;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    /// In one line.
    pub goal: Text,
    pub par: Ticks,
    /// It is won on the first tick on which all of these hold.
    pub wins: Vec<Expect>,
    /// It is lost, for that reason, as soon as one of these holds. So it is when a seat's player
    /// falls, and when the scenario's time is up.
    #[serde(default)]
    pub loses: Vec<(Text, Expect)>,
    /// From the gentlest.
    #[serde(default)]
    pub hints: Vec<Text>,
    /// What it shows about the AI, for afterwards.
    #[serde(default)]
    pub lesson: Text,
    /// The enemy whose side of it is told.
    #[serde(default = "first_enemy")]
    pub studies: EnemyId,
    /// A list of moves for each seat. The seats are the first so many of the scenario's players.
    pub solution: Vec<Vec<Move>>,
    /// Changes to the content that switch the mechanism off, under which the solution must fail.
    #[serde(default)]
    pub without: Vec<String>,
}

fn first_enemy() -> EnemyId {
    EnemyId(1)
}

/// Something that a person could do from the keyboard. Each begins when the one before has ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    // Standing orders, which sidestep marks.
    Go(Cell),
    Wait(Ticks),
    Hold(Ticks),

    /// So many bursts, with any reload that they need.
    Shoot(EnemyId, u8),
    /// The class's ability at that place from 0, aimed at the enemy.
    Use(AbilitySlot, EnemyId),
    Brace(Ticks),
    Strike(Facing),
    Dash(Facing),
    Decoy(Cell),
    Sneak,
    Stand,
}
