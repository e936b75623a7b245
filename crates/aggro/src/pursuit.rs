//! Bounded pursuit, also called leashing: an enemy that cannot catch a player gives up for a while.
//!
//! The allowance belongs to an enemy and a player, not to a behaviour or an order. So nothing that
//! merely relabels a chase renews it, and a player cannot lead an enemy in circles for ever.
//!
//! ```
//! use skyholm_aggro::pursuit::{Chase, Expiry, Pursuit, PursuitRules};
//! use skyholm_aggro::{Tick, TickRate};
//!
//! let rules = PursuitRules::new(TickRate::per_second(10));
//! let mut pursuit: Pursuit<&str> = Pursuit::default();
//!
//! // Ada stays 8 m ahead.
//! let mut chase = |now| pursuit.spend("Ada", Chase::new(8.0), Tick(now), &rules);
//! let end = (0..).find_map(|now| Some((now, chase(now)?)));
//! assert_eq!(end, Some((120, Expiry::NoProgress)));
//! assert!(pursuit.is_barred("Ada", Tick(199)) && !pursuit.is_barred("Ada", Tick(200)));
//! ```

use crate::id_map::IdMap;
use crate::{Tick, TickRate, Ticks};

/// The limits of a chase.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PursuitRules {
    /// It expires after this long without getting nearer than it has been. 12 s.
    pub without_progress: Ticks,
    /// Or after this long in all. 30 s.
    pub total: Ticks,
    /// What an attack gives back, even if it misses. 2 s.
    pub miss_refund: Ticks,
    /// How long it may not close on that player afterwards. 8 s.
    pub bar: Ticks,
}

impl PursuitRules {
    /// The figures that each field names.
    #[inline]
    pub fn new(rate: TickRate) -> Self {
        Self {
            without_progress: rate.ticks(12.0),
            total: rate.ticks(30.0),
            miss_refund: rate.ticks(2.0),
            bar: rate.ticks(8.0),
        }
    }
}

/// One tick of chasing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chase<Distance = f32, Side = ()> {
    /// What is left of the way to where it believes the player to be.
    pub remaining: Distance,
    /// It is going round a blockage, which is progress even if `remaining` grows.
    pub is_detour: bool,
    /// The side of the player that it is on. See [`Allowance::failed_side`].
    pub side: Option<Side>,
    /// False puts an expiry off, for a moment at which giving up would look wrong.
    pub may_expire: bool,
}

impl<Distance, Side> Chase<Distance, Side> {
    /// A plain step, with this far still to go.
    #[inline]
    pub fn new(remaining: Distance) -> Self {
        Self { remaining, is_detour: false, side: None, may_expire: true }
    }
}

/// Why a chase ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expiry {
    /// See [`PursuitRules::without_progress`].
    NoProgress,
    /// See [`PursuitRules::total`].
    TooLong,
}

/// How the chase of one player stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Allowance<Distance = f32, Side = ()> {
    /// Time spent chasing.
    pub spent: Ticks,
    /// The part of that since it was last nearer than ever.
    pub without_progress: Ticks,
    /// The nearest that it has been.
    pub best: Option<Distance>,
    /// It may not close on the player before this.
    pub barred_until: Tick,
    /// The side on which the last chase gave out, so that the next can come by another.
    pub failed_side: Option<Side>,
}

impl<Distance, Side> Allowance<Distance, Side> {
    fn full(barred_until: Tick, failed_side: Option<Side>) -> Self {
        let (spent, without_progress) = (Ticks::ZERO, Ticks::ZERO);
        Self { spent, without_progress, best: None, barred_until, failed_side }
    }

    /// The least time for which the chase can go on.
    pub fn left(&self, rules: &PursuitRules) -> Ticks {
        (rules.total - self.spent).min(rules.without_progress - self.without_progress)
    }
}

/// One enemy's allowances.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Pursuit<Id, Distance = f32, Side = ()>(IdMap<Id, Allowance<Distance, Side>>);

impl<Id, Distance, Side> Default for Pursuit<Id, Distance, Side> {
    fn default() -> Self {
        Self(IdMap::default())
    }
}

impl<Id: Copy + Ord, Distance: Copy + PartialOrd, Side: Copy> Pursuit<Id, Distance, Side> {
    /// Call on each tick that it moves on the player, and not while it is in attack position or
    /// waiting. On expiry the chase is barred, and the next starts with a full allowance.
    pub fn spend(
        &mut self,
        player: Id,
        chase: Chase<Distance, Side>,
        now: Tick,
        rules: &PursuitRules,
    ) -> Option<Expiry> {
        let allowance = self.0.get_or(player, || Allowance::full(Tick(0), None));
        allowance.spent += Ticks::ONE;
        if chase.is_detour || allowance.best.is_none_or(|best| chase.remaining < best) {
            (allowance.best, allowance.without_progress) = (Some(chase.remaining), Ticks::ZERO);
        } else {
            allowance.without_progress += Ticks::ONE;
        }
        if allowance.left(rules) > Ticks::ZERO || !chase.may_expire {
            return None;
        }
        let expiry =
            if allowance.spent >= rules.total { Expiry::TooLong } else { Expiry::NoProgress };
        *allowance = Allowance::full(now + rules.bar, chase.side);
        Some(expiry)
    }

    /// Counts ticks that an enemy spent on the same step without thinking, for games with AI level
    /// of detail. It must think again before [`Allowance::left`] has passed.
    pub fn catch_up(&mut self, player: Id, ticks: Ticks, is_detour: bool) {
        if let Some(allowance) = self.0.get_mut(player) {
            allowance.spent += ticks;
            if !is_detour {
                allowance.without_progress += ticks;
            }
        }
    }

    /// A hit on the player refills the allowance, but lifts no bar.
    pub fn refill(&mut self, player: Id) {
        if let Some(allowance) = self.0.get_mut(player) {
            *allowance = Allowance::full(allowance.barred_until, None);
        }
    }

    /// Call when it attacks the player. Reporting only misses would tell it where a hidden one is not.
    pub fn refund(&mut self, player: Id, rules: &PursuitRules) {
        if let Some(allowance) = self.0.get_mut(player) {
            allowance.spent = allowance.spent - rules.miss_refund;
            allowance.without_progress = allowance.without_progress - rules.miss_refund;
        }
    }

    /// As for a taunt.
    pub fn lift_bar(&mut self, player: Id) {
        if let Some(allowance) = self.0.get_mut(player) {
            (allowance.barred_until, allowance.failed_side) = (Tick(0), None);
        }
    }

    /// The next chase has come by another side, or there is no other.
    pub fn clear_failed_side(&mut self, player: Id) {
        if let Some(allowance) = self.0.get_mut(player) {
            allowance.failed_side = None;
        }
    }

    /// Whether it may not close on this player now.
    pub fn is_barred(&self, player: Id, now: Tick) -> bool {
        self.allowance(player).is_some_and(|allowance| now < allowance.barred_until)
    }

    /// Every player that it may not close on now.
    pub fn barred(&self, now: Tick) -> impl Iterator<Item = Id> {
        let barred = self.0.iter().filter(move |(_, allowance)| now < allowance.barred_until);
        barred.map(|(player, _)| player)
    }

    /// `None` for a player that it has never chased.
    pub fn allowance(&self, player: Id) -> Option<&Allowance<Distance, Side>> {
        self.0.get(player)
    }

    /// In id order.
    pub fn allowances(&self) -> impl Iterator<Item = (Id, &Allowance<Distance, Side>)> {
        self.0.iter()
    }

    /// Drops the allowances of the other players. Keep those of players who are merely forgotten,
    /// or hiding would renew a chase.
    pub fn retain(&mut self, mut keep: impl FnMut(Id) -> bool) {
        self.0.retain(|player, _| keep(player));
    }
}
