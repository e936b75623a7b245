//! Time, counted in ticks of whatever fixed length the game has.

use std::ops::{Add, AddAssign, Sub};

/// A moment: the number of ticks since the game began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Tick(pub u32);

/// A length of time. Sums stop at the greatest value, and differences at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Ticks(pub u32);

/// The length of a tick.
///
/// ```
/// use skyholm_aggro::{TickRate, Ticks};
///
/// assert_eq!(TickRate::per_second(60).ticks(1.5), Ticks(90));
/// assert_eq!(TickRate::per_second(10).ticks(1.5), Ticks(15));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TickRate(u32);

impl TickRate {
    /// This many ticks a second. Zero counts as one.
    pub const fn per_second(ticks: u32) -> Self {
        Self(if ticks == 0 { 1 } else { ticks })
    }

    /// The ticks in one second.
    pub const fn second(self) -> Ticks {
        Ticks(self.0)
    }

    /// To the nearest tick.
    #[inline]
    pub fn ticks(self, seconds: f32) -> Ticks {
        Ticks((seconds * self.0 as f32).round() as u32)
    }

    /// The inverse of [`Self::ticks`].
    pub fn seconds(self, ticks: Ticks) -> f32 {
        ticks.0 as f32 / self.0 as f32
    }
}

impl Tick {
    /// Later than any game lasts.
    pub const NEVER: Self = Self(u32::MAX);

    /// The time since `earlier`, or zero if that is still to come.
    pub fn since(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }

    /// True once in each `period`. Different `stagger`s spread periodic work over the ticks.
    #[inline]
    pub fn is_every(self, period: Ticks, stagger: u32) -> bool {
        let period = period.0.max(1);
        self.0 % period == stagger % period
    }
}

impl Ticks {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// One tick.
    pub const ONE: Self = Self(1);

    /// How far through `whole` this is, from 0 to 1.
    #[inline]
    pub fn share_of(self, whole: Self) -> f32 {
        if self >= whole { 1.0 } else { self.0 as f32 / whole.0 as f32 }
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, span: Ticks) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
