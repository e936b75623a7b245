//! Health and damage.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

/// Health or damage, from 0 to a billion points. It is held in millionths of a point, so that small
/// hits add up to a threshold exactly. Sums and differences stop at the ends of that range.
///
/// ```
/// use skyholm_aggro::Hp;
///
/// let scratches: Hp = (0..20).map(|_| Hp::of(0.1)).sum();
/// assert_eq!(scratches, Hp::of(2.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "f64", into = "f64")
)]
pub struct Hp(u64);

/// A number that is negative, not finite, or too large for an [`Hp`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HpOutOfRange(f64);

impl Hp {
    /// None at all.
    pub const ZERO: Self = Self(0);
    const POINT: f64 = 1_000_000.0;
    const MOST: f64 = 1_000_000_000.0;

    /// The nearest amount in range. `try_from` refuses a number that is out of range.
    #[inline]
    pub fn of(points: f32) -> Self {
        Self(Self::POINT as u64).times(points)
    }

    /// Scaled, to the nearest millionth.
    #[inline]
    pub fn times(self, factor: f32) -> Self {
        Self::ZERO + Self((self.0 as f64 * f64::from(factor)).round().min(1e18) as u64)
    }

    /// As a plain number.
    #[inline]
    pub fn points(self) -> f32 {
        f64::from(self) as f32
    }

    /// How much of `whole` this is, from 0 to 1.
    #[inline]
    pub fn share_of(self, whole: Self) -> f32 {
        if self >= whole { 1.0 } else { self.points() / whole.points() }
    }
}

impl TryFrom<f64> for Hp {
    type Error = HpOutOfRange;

    fn try_from(points: f64) -> Result<Self, HpOutOfRange> {
        let is_in_range = (0.0..=Self::MOST).contains(&points);
        is_in_range.then(|| Self((points * Self::POINT).round() as u64)).ok_or(HpOutOfRange(points))
    }
}

impl From<Hp> for f64 {
    fn from(hp: Hp) -> Self {
        hp.0 as f64 / Hp::POINT
    }
}

impl Add for Hp {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self((self.0 + other.0).min((Self::MOST * Self::POINT) as u64))
    }
}

impl AddAssign for Hp {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Hp {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Hp {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Hp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}", f64::from(*self)))
    }
}

impl fmt::Display for HpOutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "health or damage must be from 0 to {}, not {:?}", Hp::MOST, self.0)
    }
}

impl std::error::Error for HpOutOfRange {}
