//! What a game tells a selector.

use std::collections::BTreeMap;

use super::Rules;
use super::consideration::{Blend, Consideration, DEFAULT, POWER};
use crate::threat::{Hit, ThreatModule};
use crate::{Hp, Tick, Ticks};

/// How a kind of enemy scores the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// By a blend of many inputs: see [`Utility`](super::Utility).
    Utility(Profile),
    /// By distance alone.
    Nearest,
    /// By the damage and support in its ledgers, as a classic threat table does.
    DamageTable,
    /// It has a target only while a script or a taunt names one.
    Scripted,
    /// It never has a target.
    None,
}

/// What a utility score favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profile {
    /// The near, the exposed, and those who hurt it. Give a melee enemy distances by route.
    Default,
    /// The mighty and the distant, who have been left alone.
    Power,
}

/// What sets one kind of enemy apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Temperament<'a, Name = &'static str, Kind = ()> {
    /// How it scores.
    pub mode: Mode,
    /// What a utility score weighs.
    pub considerations: &'a [Consideration],
    /// How those are combined.
    pub blend: Blend,
    /// What turns it.
    pub modules: &'a [ThreatModule<'a, Name, Kind>],
    /// An override waits for its next selection, rather than turning it at once.
    pub defers_overrides: bool,
}

impl<'a, Name, Kind> Temperament<'a, Name, Kind> {
    /// One that weighs what its profile does, and that an override turns at once.
    pub fn new(mode: Mode, modules: &'a [ThreatModule<'a, Name, Kind>]) -> Self {
        let (considerations, blend) = match mode {
            Mode::Utility(Profile::Power) => (&POWER[..], Blend::Product),
            _ => (&DEFAULT[..], Blend::Average),
        };
        Self { mode, considerations, blend, modules, defers_overrides: false }
    }

    /// The same, but it goes by the average of these.
    #[must_use]
    pub fn weighing(self, considerations: &'a [Consideration]) -> Self {
        Self { considerations, blend: Blend::Average, ..self }
    }
}

/// One enemy's circumstances on one tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Context<'a, Name = &'static str, Kind = ()> {
    /// The tick that is being played.
    pub now: Tick,
    /// What all enemies select by.
    pub rules: &'a Rules,
    /// What this one's kind selects by.
    pub temperament: &'a Temperament<'a, Name, Kind>,
    /// Spreads the routine selections of many enemies over the ticks. An enemy's id will do.
    pub stagger: u32,
}

impl<'a, Name, Kind> Context<'a, Name, Kind> {
    /// With a `stagger` of 0.
    pub fn new(now: Tick, rules: &'a Rules, temperament: &'a Temperament<'a, Name, Kind>) -> Self {
        Self { now, rules, temperament, stagger: 0 }
    }

    /// How long it keeps a new target, whatever the scores.
    pub fn hold(&self) -> Ticks {
        match self.temperament.mode {
            Mode::Utility(_) => self.rules.stickiness.hold,
            Mode::Nearest | Mode::DamageTable => self.rules.plain_hold,
            Mode::Scripted | Mode::None => Ticks::ZERO,
        }
    }

    /// How long after a change of target its rivals' scores count in full again.
    pub(super) fn cap(&self) -> Ticks {
        match self.temperament.mode {
            Mode::Utility(_) => self.hold() + self.rules.stickiness.fade,
            _ => self.hold(),
        }
    }

    /// Whether its mode holds by a timer. A utility profile's hold is in its scores.
    pub(super) fn is_holding(&self, held_for: Ticks) -> bool {
        !matches!(self.temperament.mode, Mode::Utility(_)) && held_for < self.hold()
    }
}

/// What an enemy believes of one player. Fill it in from what the enemy has perceived, and never
/// from where the player really is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Facts {
    /// To where it believes them to be.
    pub distance: f32,
    /// The same in a straight line, where `distance` is measured some other way.
    pub straight_distance: Option<f32>,
    /// The same on foot, where `distance` is measured some other way.
    pub route_distance: Option<f32>,
    /// It sees them now.
    pub is_in_sight: bool,
    /// It can get to somewhere that it could attack them from.
    pub is_reachable: bool,
    /// The time since they were last perceived.
    pub evidence_age: Ticks,
    /// That evidence gave only a rough place.
    pub is_coarse: bool,
    /// How mighty they look.
    pub power: f32,
    /// The share of their health that is left.
    pub health: f32,
    /// How far they are from the nearest other player.
    pub isolation: f32,
    /// They are reloading or reviving.
    pub is_busy: bool,
    /// They have their back to it.
    pub is_facing_away: bool,
    /// Threat density: the weight of the enemies that have them as target.
    pub density: f32,
    /// What it adds to that itself, while they are its target.
    pub own_weight: f32,
    /// How long it has been kept waiting for its turn at them, such as for an attack token.
    pub waited: Ticks,
}

impl Facts {
    /// Of a player in plain sight at this distance.
    pub fn at(distance: f32) -> Self {
        Self {
            distance,
            is_in_sight: true,
            is_reachable: true,
            evidence_age: Ticks::ZERO,
            is_coarse: false,
            straight_distance: None,
            route_distance: None,
            power: 0.0,
            health: 1.0,
            isolation: 0.0,
            is_busy: false,
            is_facing_away: false,
            density: 0.0,
            own_weight: 0.0,
            waited: Ticks::ZERO,
        }
    }
}

/// The questions that a selector asks of an enemy. It asks only when it has to, so an answer may
/// be costly. A `BTreeMap` of [`Facts`] will do where none is.
pub trait Beliefs<Id> {
    /// Your game's reasons why a player cannot be a target, such as being downed or cloaked.
    type Cause: Copy;

    /// The players that it knows of, in id order.
    fn players(&self) -> Vec<Id>;

    /// Why this player cannot be the target, if they cannot. One that it does not know of cannot.
    fn ineligibility(&mut self, player: Id) -> Option<Self::Cause>;

    /// It is asked only about [`Self::players`].
    fn facts(&mut self, player: Id) -> Facts;

    /// Whether the player may count as its top damage dealer.
    fn is_active(&mut self, player: Id) -> bool {
        self.ineligibility(player).is_none()
    }
}

/// Why a player who is missing from a map of [`Facts`] cannot be the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unknown;

impl<Id: Copy + Ord> Beliefs<Id> for BTreeMap<Id, Facts> {
    type Cause = Unknown;

    fn players(&self) -> Vec<Id> {
        self.keys().copied().collect()
    }

    fn ineligibility(&mut self, player: Id) -> Option<Unknown> {
        (!self.contains_key(&player)).then_some(Unknown)
    }

    fn facts(&mut self, player: Id) -> Facts {
        self.get(&player).copied().unwrap_or(Facts::at(f32::INFINITY))
    }
}

/// Something that has happened to an enemy since its last update.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stimulus<Id, Kind = ()> {
    /// It has learned of a player, and selects at once.
    Detected,
    /// A player has hurt it.
    Hit(Hit<Id, Kind>),
    /// It saw a player hurt one of its allies, or help another player.
    Witnessed {
        /// Who did.
        player: Id,
        /// To its ally.
        damage: Hp,
        /// What the help was worth.
        support: Hp,
    },
    /// This player has taunted it, until then.
    Taunted(Id, Tick),
    /// A script has named this player, until then.
    Scripted(Id, Tick),
    /// This player has blocked its way for too long.
    Blocked(Id),
}
