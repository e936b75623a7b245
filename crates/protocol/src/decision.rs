//! The records that decisions are made from. What is shown is these very values.

use serde::{Deserialize, Serialize};
use skyholm_aggro::selection::{Losses, Weighed};
use skyholm_content::{DamageKind, Module, Profile};
use skyholm_core::{Cell, EnemyId, Hp, Metres, PlayerId, Tick, Ticks, words};

/// Where an enemy believes a player to be, and how it came to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub at: Cell,
    /// Passing a record on never refreshes this.
    pub observed: Tick,
    pub observer: EnemyId,
    /// The observer's sensor; never `Ally`.
    pub origin: Sensor,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relay: Option<Relay>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relay {
    pub by: EnemyId,
    pub channel: Channel,
    pub told: Tick,
}

impl Evidence {
    pub fn sensor(&self) -> Sensor {
        if self.relay.is_some() { Sensor::Ally } else { self.origin }
    }

    /// Whether `at` is the player's own cell, not the centre of a block.
    pub fn is_exact(&self) -> bool {
        self.origin != Sensor::Hearing
    }
}

impl skyholm_aggro::memory::Evidence for Evidence {
    #[inline]
    fn observed(&self) -> skyholm_aggro::Tick {
        self.observed.into()
    }

    #[inline]
    fn is_exact(&self) -> bool {
        Self::is_exact(self)
    }

    #[inline]
    fn is_first_hand(&self) -> bool {
        self.relay.is_none()
    }

    #[inline]
    fn sensor_rank(&self) -> u8 {
        self.origin.exactness()
    }
}

impl Sensor {
    /// An enemy's own sensors, least exact first. A packed memory has room for eight.
    pub const BY_EXACTNESS: [Self; 6] =
        [Self::Hearing, Self::Decoy, Self::Damage, Self::Script, Self::SixthSense, Self::Vision];

    #[inline]
    pub fn exactness(self) -> u8 {
        Self::BY_EXACTNESS.iter().position(|sensor| *sensor == self).unwrap_or(0) as u8
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub id: PlayerId,
    pub eligible: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Ineligible>,
    pub score: f32,
    #[serde(flatten)]
    pub components: Components,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "mode", rename_all = "snake_case")]
pub enum Components {
    Utility(Utility),
    Nearest {
        distance: Metres,
    },
    DamageTable {
        damage: Hp,
        support: Hp,
    },
    /// The modes `Scripted` and `None`, which score nobody.
    Unscored,
}

/// `score = min(stickiness, priority) × desirability`, and everything that went into those.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Utility {
    pub profile: Profile,
    pub stickiness: f32,
    pub priority: f32,
    pub desirability: f32,

    pub aggressiveness: f32,
    /// Already inverted for the power profile.
    pub contribution: f32,
    /// To the believed cell; by route for the melee profile.
    pub distance: Metres,
    /// It has no route to anywhere that it could attack this player from, which lessens nearness.
    pub unreachable: bool,
    pub nearness: f32,
    pub exposure: f32,
    /// Raw damage taken from this player, decaying.
    pub ledger: Hp,
    pub top_damage: bool,
    pub power: f32,

    pub evidence_age: Ticks,
    pub coarse: bool,
    /// The threat that allies put on this player. Zero for the current target.
    pub density: f32,
    /// How long it has waited for its turn at this player, while another was under far less threat.
    #[serde(default)]
    pub waited: Ticks,
    /// What its aggressiveness was made of.
    #[serde(default)]
    pub considerations: Vec<Weighed>,
    /// The part of the priority that every player has.
    #[serde(default)]
    pub base: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub losses: Losses,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub target: Option<PlayerId>,
    pub previous: Option<PlayerId>,
    pub reason: Reason,
    /// In id order.
    pub candidates: Vec<Candidate>,
    /// How much longer the previous target was held against its rivals, or their scores capped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold_left: Ticks,
    /// The share by which a rival had to beat it.
    #[serde(default)]
    pub margin: f32,
    /// The firing behind a threat reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub firing: Option<Firing>,
    /// What it knew of the target when it chose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}

impl Selection {
    pub fn candidate(&self, id: PlayerId) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.id == id)
    }

    pub fn is_switch(&self) -> bool {
        self.target != self.previous
    }
}

/// A threat module reaching its threshold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Firing {
    pub module: Module,
    pub source: PlayerId,
    pub amount: Hp,
    pub threshold: Hp,
    pub outcome: ThreatOutcome,
    /// From the first counted hit to the last.
    pub span: Ticks,
    /// Of the last hit, as is `distance`.
    pub kind: DamageKind,
    pub distance: Metres,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WardTerms {
    pub worth: f32,
    pub wounds: f32,
    pub nearness: f32,
    /// For having the link already.
    pub loyalty: f32,
}

/// How a keeper ranked one ally.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ward {
    pub id: EnemyId,
    pub score: f32,
    /// Its class weight.
    pub worth: f32,
    /// The share of its health that is gone.
    pub wounds: f32,
    pub distance: Metres,
    pub linked: bool,
    /// What each term adds to the score.
    #[serde(default)]
    pub adds: WardTerms,
}

words! {
    pub enum Sensor {
        Vision,
        Hearing,
        Damage,
        Script,
        SixthSense,
        Ally,
        /// It saw or heard a decoy. Only those who watch it know that.
        Decoy,
    }
}

words! {
    /// How one enemy passed a record to another.
    pub enum Channel {
        Squad,
        Scream,
        Ambient,
    }
}

words! {
    /// What decided a selection.
    pub enum Reason {
        First,
        Kept,
        Outscored,
        RangeThreat,
        RangeFarThreat,
        MeleeThreat,
        Taunt,
        Script,
        Blocked,
        Ineligible,
        PursuitLimit,
        None,
    }
}

words! {
    /// Why a known player cannot be the target.
    pub enum Ineligible {
        Downed,
        Gone,
        Forgotten,
        Cloaked,
        OutsideDomain,
        ChaseBarred,
        NoRoute,
    }
}

words! {
    /// What came of a threat module's firing.
    pub enum ThreatOutcome {
        Override,
        /// A kind with no recovery takes it at its next selection.
        Deferred,
        AlreadyTarget,
        LockedOut,
        /// The target did at least as much damage over the module's window, or heads its damage table.
        OutDamaged,
        Ineligible,
        Taunted,
        Scripted,
        /// The kind chooses no targets.
        Ignored,
    }
}

words! {
    /// The rule by which a distributor refused a bid.
    pub enum TokenRule {
        Protection,
        Precision,
        ParallelForced,
        RewardFreeze,
        Pool,
        Gap,
        Bank,
        /// The distributor is saving up for a bid that has waited longer.
        Saving,
    }
}
