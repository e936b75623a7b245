//! Considerations: what a utility score is made of. Each is an input, a response curve and a weight.

use std::borrow::Cow;
use std::fmt;

/// Something that an enemy believes of a player, as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Input {
    /// In a straight line.
    #[cfg_attr(feature = "serde", serde(alias = "Distance"))]
    Distance,
    /// On foot.
    #[cfg_attr(feature = "serde", serde(alias = "RouteDistance"))]
    RouteDistance,
    /// From 1 at no distance, falling towards 0. It is less for a player who cannot be reached.
    #[cfg_attr(feature = "serde", serde(alias = "Nearness"))]
    Nearness,
    /// 1 for a player who is in sight and reachable, and else 0.
    #[cfg_attr(feature = "serde", serde(alias = "Exposure"))]
    Exposure,
    /// Raw damage from them, decaying.
    #[cfg_attr(feature = "serde", serde(alias = "Damage"))]
    Damage,
    /// That damage, rising from 0 towards 1.
    #[cfg_attr(feature = "serde", serde(alias = "Grudge"))]
    Grudge,
    /// 1 for the player who has lately dealt it the most, and else 0.
    #[cfg_attr(feature = "serde", serde(alias = "TopDamage"))]
    TopDamage,
    /// The healing and other help that it has seen them give, decaying.
    #[cfg_attr(feature = "serde", serde(alias = "Healing"))]
    Healing,
    /// How mighty they look.
    #[cfg_attr(feature = "serde", serde(alias = "Power"))]
    Power,
    /// The share of their health that is left.
    #[cfg_attr(feature = "serde", serde(alias = "Health"))]
    Health,
    /// How far they are from the nearest other player.
    #[cfg_attr(feature = "serde", serde(alias = "Isolation"))]
    Isolation,
    /// 1 while they reload or revive, and else 0.
    #[cfg_attr(feature = "serde", serde(alias = "Busy"))]
    Busy,
    /// 1 while they have their back to it, and else 0.
    #[cfg_attr(feature = "serde", serde(alias = "FacingAway"))]
    FacingAway,
    /// The threat density that its allies put on them.
    #[cfg_attr(feature = "serde", serde(alias = "Allies"))]
    Allies,
}

/// A response curve. It joins its points with straight lines, and is level beyond its ends.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Vec<(f32, f32)>")
)]
pub struct Curve(Cow<'static, [(f32, f32)]>);

/// Why some points make no [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BadCurve {
    /// There are none.
    Empty,
    /// A figure is infinite, or not a number.
    NotFinite,
    /// The first of these inputs comes before the second, and is not less.
    Unsorted(f32, f32),
    /// This value is not from 0 to 1.
    OutOfRange(f32),
}

impl fmt::Display for BadCurve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the curve is empty: it needs at least one point"),
            Self::NotFinite => write!(f, "a curve's points must be finite numbers"),
            Self::Unsorted(first, second) => write!(
                f,
                "a curve's points must be sorted by rising input, but {second} follows {first}"
            ),
            Self::OutOfRange(value) => {
                write!(f, "a curve's values must be from 0 to 1, not {value}")
            }
        }
    }
}

impl std::error::Error for BadCurve {}

impl Curve {
    /// From `(input, value)` points.
    ///
    /// # Errors
    ///
    /// Unless there is a point, the inputs rise, and every value is from 0 to 1.
    pub fn new(points: Vec<(f32, f32)>) -> Result<Self, BadCurve> {
        if points.is_empty() {
            Err(BadCurve::Empty)
        } else if points.iter().any(|(input, value)| !(input.is_finite() && value.is_finite())) {
            Err(BadCurve::NotFinite)
        } else if let Some(pair) = points.windows(2).find(|pair| pair[0].0 >= pair[1].0) {
            Err(BadCurve::Unsorted(pair[0].0, pair[1].0))
        } else if let Some((_, value)) = points.iter().find(|point| !(0.0..=1.0).contains(&point.1))
        {
            Err(BadCurve::OutOfRange(*value))
        } else {
            Ok(Self(points.into()))
        }
    }

    /// Its value at this input.
    pub fn at(&self, input: f32) -> f32 {
        let next = self.0.partition_point(|point| point.0 < input);
        match (next.checked_sub(1).map(|last| self.0[last]), self.0.get(next)) {
            (Some((x0, y0)), Some(&(x1, y1))) => {
                // In f64, since the gap between two finite inputs may not fit in an f32.
                let along = (f64::from(input) - f64::from(x0)) / (f64::from(x1) - f64::from(x0));
                y0 + (y1 - y0) * along as f32
            }
            (Some((_, value)), None) | (None, Some(&(_, value))) => value,
            (None, None) => 0.0,
        }
    }
}

impl TryFrom<Vec<(f32, f32)>> for Curve {
    type Error = BadCurve;

    fn try_from(points: Vec<(f32, f32)>) -> Result<Self, BadCurve> {
        Self::new(points)
    }
}

/// One thing that an enemy weighs.
///
/// ```
/// use std::collections::BTreeMap;
///
/// use skyholm_aggro::selection::{Consideration, Context, Curve, Facts, Input, Mode, Profile, Rules};
/// use skyholm_aggro::selection::{TargetSelector, Temperament};
/// use skyholm_aggro::{Tick, TickRate};
///
/// // An assassin: the less health, the better.
/// let wounded = Curve::new(vec![(0.0, 1.0), (1.0, 0.0)])?;
/// let considerations = [Consideration::new(Input::Health, 1.0).shaped_by(wounded)];
/// let assassin: Temperament = Temperament::new(Mode::Utility(Profile::Default), &[]).weighing(&considerations);
///
/// let mut hurt = Facts::at(30.0);
/// hurt.health = 0.2;
/// let mut beliefs = BTreeMap::from([("Ada", Facts::at(2.0)), ("Bo", hurt)]);
/// let (rules, mut selector) = (Rules::new(TickRate::per_second(10)), TargetSelector::default());
/// selector.update(&Context::new(Tick(0), &rules, &assassin), &mut beliefs, []);
/// assert_eq!(selector.target(), Some("Bo"));
/// # Ok::<(), skyholm_aggro::selection::BadCurve>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Consideration {
    /// What it looks at.
    pub input: Input,
    /// How much it counts beside the others. It must not be negative.
    pub weight: f32,
    /// With none, the input is taken as it is, up to 1.
    #[cfg_attr(feature = "serde", serde(default))]
    pub curve: Option<Curve>,
}

impl Consideration {
    /// One with no curve.
    pub const fn new(input: Input, weight: f32) -> Self {
        Self { input, weight, curve: None }
    }

    /// The same with this curve.
    #[must_use]
    pub fn shaped_by(self, curve: Curve) -> Self {
        Self { curve: Some(curve), ..self }
    }

    pub(super) fn weigh(&self, input: f32) -> Weighed {
        let value = self.curve.as_ref().map_or(input.clamp(0.0, 1.0), |curve| curve.at(input));
        Weighed { name: self.input, input, value, weight: self.weight, adds: 0.0 }
    }
}

/// A consideration, as it came out for one player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Weighed {
    /// What it looked at.
    pub name: Input,
    /// What it found.
    pub input: f32,
    /// What the curve made of that, from 0 to 1.
    pub value: f32,
    /// As in the consideration.
    pub weight: f32,
    /// Its part of the player's priority.
    pub adds: f32,
}

/// How considerations make one figure from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// A weighted average, so that a player can win on any of them.
    Average,
    /// A product, so that a player needs all of them. A weight under 1 softens its factor.
    Product,
}

impl Blend {
    pub(super) fn of(self, all: &[Weighed]) -> f32 {
        let weights: f32 = all.iter().map(|one| one.weight).sum();
        match self {
            Self::Average if weights > 0.0 => {
                all.iter().map(|one| one.weight * one.value).sum::<f32>() / weights
            }
            Self::Average => 0.0,
            Self::Product => {
                let factor =
                    |one: &Weighed| one.value * one.weight.min(1.0) + (1.0 - one.weight.min(1.0));
                all.iter().map(factor).product()
            }
        }
    }
}

pub(super) static DEFAULT: [Consideration; 4] = [
    Consideration::new(Input::Nearness, 0.5),
    Consideration::new(Input::Exposure, 0.15),
    Consideration::new(Input::Grudge, 0.22),
    Consideration::new(Input::TopDamage, 0.13),
];

pub(super) static POWER: [Consideration; 2] = [
    Consideration {
        input: Input::Power,
        weight: 1.0,
        curve: Some(Curve(Cow::Borrowed(&[(0.0, 0.1), (100.0, 1.0)]))),
    },
    Consideration {
        input: Input::Distance,
        weight: 1.0,
        curve: Some(Curve(Cow::Borrowed(&[(0.0, 0.1), (80.0, 1.0)]))),
    },
];
