//! Measured quantities. Each refuses negative, non-finite and absurd figures as it is read.

use std::fmt;
use std::ops::Mul;

use serde::{Deserialize, Serialize};
use skyholm_aggro::Hp;

use super::Ticks;

pub(super) fn within(value: f64, most: f64, what: &str) -> Result<f64, String> {
    if (0.0..=most).contains(&value) {
        Ok(value)
    } else {
        Err(format!("{what} must be from 0 to {most}, not {value:?}"))
    }
}

macro_rules! quantity {
    ($(#[$meta:meta])* $name:ident, $what:literal, at most $most:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub f32);

        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                within(value, $most, $what).map(|value| Self(value as f32))
            }
        }
    };
}

quantity!(
    /// A distance. A cell is two of them across.
    Metres, "a distance in metres", at most 10_000_000.0
);
quantity!(
    /// Metres a second.
    Speed, "a speed in metres a second", at most 10_000.0
);
quantity!(
    /// A part of a whole.
    Share, "a share", at most 1.0
);
quantity!(
    /// A tuning figure with no unit: a weight, a rate or a cost.
    Weight, "this figure", at most 1_000_000.0
);
quantity!(
    /// The full width of a cone.
    Degrees, "an angle in degrees", at most 360.0
);

impl Metres {
    pub const CELL: Self = Self(2.0);

    /// The whole cells that fit in this distance.
    pub fn cells(self) -> i32 {
        (self.0 / Self::CELL.0) as i32
    }

    /// In a disc of this radius, the cells to each side of the middle of the row that is `rows`
    /// from its centre.
    #[inline]
    pub(crate) fn half_chord(self, rows: i32) -> i32 {
        let gap = (self.0 * self.0 / (Self::CELL.0 * Self::CELL.0)) as i64;
        ((gap - i64::from(rows).pow(2)) as f32).sqrt() as i32
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

impl fmt::Display for Metres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.0} m", self.0))
    }
}

impl Speed {
    pub fn per_tick(self) -> Metres {
        Metres(self.0 / Ticks::SECOND.0 as f32)
    }
}

impl Degrees {
    /// The cosine of half the angle, by its series: `f32::cos` differs between platforms.
    pub(super) fn half_cosine(self) -> f32 {
        let half = self.0 * std::f32::consts::PI / 360.0;
        [16.0, 14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0_f32]
            .map(|power| half * half / (power * (power - 1.0)))
            .into_iter()
            .fold(1.0, |rest, term| 1.0 - rest * term)
    }
}

impl Mul<Share> for Hp {
    type Output = Self;

    #[inline]
    fn mul(self, share: Share) -> Self {
        self.times(share.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_hits_add_up_to_a_threshold_exactly() {
        let total: Hp = (0..20).map(|_| Hp::try_from(0.1).unwrap()).sum();
        assert_eq!(total, Hp::try_from(2.0).unwrap());
    }

    #[test]
    fn bad_figures_are_refused() {
        for bad in [-1.0, f64::NAN, f64::INFINITY, 1e30] {
            assert!(Hp::try_from(bad).is_err() && Metres::try_from(bad).is_err());
            assert!(Ticks::try_from(bad).is_err());
        }
    }

    #[test]
    fn the_series_matches_the_library_cosine() {
        for degrees in [0.0_f32, 90.0, 160.0, 270.0, 360.0] {
            let exact = (degrees / 2.0).to_radians().cos();
            assert!((Degrees(degrees).half_cosine() - exact).abs() < 1e-5, "{degrees}");
        }
    }
}
