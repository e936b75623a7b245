//! Game time. Files speak in seconds; everything inside counts ticks.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};
use skyholm_aggro::TickRate;

/// A moment: the number of ticks since the run began.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tick(pub u32);

/// A length of time, written in seconds and rounded to the nearest tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Ticks(pub u32);

impl Tick {
    /// Later than any run lasts.
    pub const NEVER: Self = Self(u32::MAX);

    /// Time since `earlier`, or zero if that is still to come.
    pub fn since(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }

    /// Whether players decide on this tick.
    pub fn is_beat(self) -> bool {
        self.is_every(Ticks::BEAT, 0)
    }

    /// True once per `period`. Different `phase`s spread periodic work over the ticks.
    #[inline]
    pub fn is_every(self, period: Ticks, phase: u32) -> bool {
        let period = period.0.max(1);
        self.0 % period == phase % period
    }

    /// The first later tick of which [`Self::is_every`] holds.
    #[inline]
    pub fn next_every(self, period: Ticks, phase: u32) -> Self {
        let period = period.0.max(1);
        self + Ticks(period - (self.0 % period + period - phase % period) % period)
    }

    pub fn seconds(self) -> f64 {
        Ticks(self.0).seconds()
    }
}

impl Ticks {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    /// The players' shared decision interval.
    pub const BEAT: Self = Self(4);
    pub const SECOND: Self = Self(10);
    pub const RATE: TickRate = TickRate::per_second(Self::SECOND.0);
    /// The longest time that a file or a flag may name.
    pub const MAX_SECONDS: f64 = 1_000_000.0;

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(Self::SECOND.0)
    }

    /// To the nearest tick.
    pub fn times(self, factor: f32) -> Self {
        Self((self.0 as f32 * factor).round() as u32)
    }

    /// How far through `whole` this is, from 0 to 1.
    #[inline]
    pub fn share_of(self, whole: Self) -> f32 {
        if self >= whole { 1.0 } else { self.0 as f32 / whole.0 as f32 }
    }
}

impl TryFrom<f64> for Ticks {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let seconds = super::units::within(seconds, Self::MAX_SECONDS, "a time in seconds")?;
        Ok(Self((seconds * f64::from(Self::SECOND.0)).round() as u32))
    }
}

impl From<Ticks> for f64 {
    fn from(ticks: Ticks) -> Self {
        ticks.seconds()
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

/// Stops at zero.
impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Ticks {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ticks(self.0).fmt(f)
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1} s", self.seconds()))
    }
}

/// `skyholm-aggro` counts the same ticks, but does not know that ours are written as seconds.
macro_rules! same_in_aggro {
    ($($name:ident),+) => {$(
        impl From<$name> for skyholm_aggro::$name {
            fn from(ours: $name) -> Self {
                Self(ours.0)
            }
        }

        impl From<skyholm_aggro::$name> for $name {
            fn from(theirs: skyholm_aggro::$name) -> Self {
                Self(theirs.0)
            }
        }
    )+};
}
same_in_aggro!(Tick, Ticks);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn next_every_finds_the_first_later_tick_in_step() {
        for (period, phase) in [(Ticks(1), 0), (Ticks(4), 3), (Ticks(10), 27)] {
            for now in 0..30 {
                let first = (now + 1..50).map(Tick).find(|tick| tick.is_every(period, phase));
                assert_eq!(Some(Tick(now).next_every(period, phase)), first);
            }
        }
    }
}
