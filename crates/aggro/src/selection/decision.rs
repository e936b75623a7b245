//! What a selector answers. These are the very values that it decided by.

use super::{Facts, Weighed};
use crate::threat::Firing;
use crate::{Hp, Ticks};

/// All that came of one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Update<Id, Cause, Name = &'static str, Kind = ()> {
    /// The modules that fired, greatest amount first. Even one that changed no target is a good
    /// moment for the enemy to dodge or counter.
    pub threats: Vec<Threat<Id, Name, Kind>>,
    /// `None` on a tick without a selection.
    pub decision: Option<Decision<Id, Cause, Name, Kind>>,
}

/// A firing, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Threat<Id, Name = &'static str, Kind = ()> {
    /// Which module fired, for whom, and on what damage.
    pub firing: Firing<Id, Name, Kind>,
    /// Whether it turned the enemy.
    pub outcome: Outcome,
}

/// Whether a firing turned the enemy, and if not, why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Outcome {
    /// It turns on this tick.
    Override,
    /// It turns at its next selection.
    Deferred,
    /// The source is its target already.
    AlreadyTarget,
    /// Another override came too recently.
    LockedOut,
    /// The target pulled it, and has done at least as much damage over the module's window.
    OutDamaged,
    /// The source cannot be its target.
    Ineligible,
    /// A taunt holds it.
    Taunted,
    /// A script holds it.
    Scripted,
    /// It chooses no targets.
    Ignored,
}

/// One selection.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<Id, Cause, Name = &'static str, Kind = ()> {
    /// Whom it is after now.
    pub target: Option<Id>,
    /// Whom it was after.
    pub previous: Option<Id>,
    /// What decided it.
    pub reason: Reason<Name>,
    /// Every player that it knows of, in id order.
    pub candidates: Vec<Candidate<Id, Cause>>,
    /// How much longer the previous target was held against its rivals, or their scores capped.
    pub hold_left: Ticks,
    /// The share by which a rival had to beat it.
    pub margin: f32,
    /// The firing behind [`Reason::Threat`].
    pub threat: Option<Threat<Id, Name, Kind>>,
}

impl<Id: PartialEq, Cause, Name, Kind> Decision<Id, Cause, Name, Kind> {
    /// Whether the target changed.
    pub fn is_switch(&self) -> bool {
        self.target != self.previous
    }
}

/// What decided a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason<Name = &'static str> {
    /// It knew no target, and took the best.
    First,
    /// No rival beat the target by the margin.
    Kept,
    /// One did.
    Outscored,
    /// This threat module overrode the target.
    Threat(Name),
    /// A player taunted it.
    Taunt,
    /// A script named the player.
    Script,
    /// The player was in its way.
    Blocked,
    /// The previous target can no longer be one. Their candidate gives the cause.
    Ineligible,
    /// It has nobody to choose.
    Nobody,
}

/// One player, as a selection weighed them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<Id, Cause> {
    /// Who.
    pub id: Id,
    /// Why they cannot be the target, if they cannot. Their score is then 0.
    pub cause: Option<Cause>,
    /// Higher is better.
    pub score: f32,
    /// What it believed of them.
    pub facts: Facts,
    /// How the score came about.
    pub terms: Terms,
}

/// The parts of a score, by mode.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Terms {
    /// See [`Utility`].
    Utility(Utility),
    /// The score falls with [`Facts::distance`].
    Nearest,
    /// The score is the sum of the two.
    DamageTable {
        /// To this enemy, decaying.
        damage: Hp,
        /// That it has witnessed, decaying.
        support: Hp,
    },
    /// The mode scores nobody.
    Unscored,
}

/// The parts of a utility score. All but `ledger` and `density` run from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Utility {
    /// Caps the priority of a rival while the target is held.
    pub stickiness: f32,
    /// A weighted average of `aggressiveness` and `contribution`.
    pub priority: f32,
    /// Falls with stale or coarse evidence, with a long wait for a turn, and with `density`.
    pub desirability: f32,
    /// The blend of `considerations`, above a floor.
    pub aggressiveness: f32,
    /// In the temperament's order.
    pub considerations: Vec<Weighed>,
    /// The part of the priority that every player has. That of `contribution` is what this and the
    /// considerations leave.
    pub base: f32,
    /// They add up to what `desirability` lacks of 1.
    pub losses: Losses,
    /// Their share of the ledgers. It is inverted for the power profile.
    pub contribution: f32,
    /// Falls with distance, and is less for a player who cannot be reached.
    pub nearness: f32,
    /// 1 for a player who is in sight and reachable.
    pub exposure: f32,
    /// Raw damage from them, decaying.
    pub ledger: Hp,
    /// They have lately dealt it the most.
    pub is_top_dealer: bool,
    /// The threat density that counts against them. It is 0 for the target.
    pub density: f32,
}

impl Utility {
    /// `min(stickiness, priority) × desirability`
    pub fn score(&self) -> f32 {
        self.stickiness.min(self.priority) * self.desirability
    }
}

/// What has lessened a player's desirability.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Losses {
    /// The age of the evidence.
    pub staleness: f32,
    /// Evidence that is not exact.
    pub coarseness: f32,
    /// Allies who are on that player already.
    pub crowding: f32,
    /// A long wait for a turn.
    pub waiting: f32,
}
