//! How a kind chooses its target: its mode, what it weighs, and how firmly it holds on.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use skyholm_aggro::selection::{Consideration, Curve, Input, Temperament};
use skyholm_core::{Hp, Metres, Share, Ticks, Weight, words};

use crate::{AggroRules, Kind, Power};

/// There is no default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Utility(Profile),
    Nearest,
    DamageTable,
    Scripted,
    None,
}

words! {
    pub enum Profile {
        Default,
        Melee,
        Power,
    }
}

/// What a kind changes of the shared stickiness.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StickinessOverride {
    pub hold: Option<Ticks>,
    pub fade: Option<Ticks>,
    pub rival: Option<Share>,
}

/// What a kind changes of the weights of priority.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PriorityOverride {
    pub aggressiveness: Option<Weight>,
    pub contribution: Option<Weight>,
}

/// How a kind chooses in one of its phases.
#[derive(Clone, Copy)]
pub struct Choosing<'a> {
    pub mode: Mode,
    /// In place of its profile's.
    pub considerations: Option<&'a [Consideration]>,
}

impl Kind {
    /// What a phase changes holds until a later one changes it again.
    #[inline]
    pub fn choosing(&self, health: Hp) -> Choosing<'_> {
        let own = Choosing { mode: self.selection, considerations: self.considerations.as_deref() };
        self.phases_so_far(health).fold(own, |before, phase| {
            match (phase.selection, phase.considerations.as_deref()) {
                (None, None) => before,
                (mode, considerations) => {
                    Choosing { mode: mode.unwrap_or(before.mode), considerations }
                }
            }
        })
    }
}

/// What each profile weighs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profiles {
    pub default: Vec<Consideration>,
    pub melee: Vec<Consideration>,
    /// These are multiplied, where the others are averaged.
    pub power: Vec<Consideration>,
}

impl Default for Profiles {
    fn default() -> Self {
        use skyholm_aggro::selection::{Mode, Profile};
        let of =
            |profile| <Temperament<'_>>::new(Mode::Utility(profile), &[]).considerations.to_vec();
        Self {
            default: of(Profile::Default),
            melee: of(Profile::Default),
            power: of(Profile::Power),
        }
    }
}

impl Profiles {
    #[inline]
    pub fn of(&self, profile: Profile) -> &[Consideration] {
        match profile {
            Profile::Default => &self.default,
            Profile::Melee => &self.melee,
            Profile::Power => &self.power,
        }
    }
}

/// Shorthand for the power profile's two curves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerSplines {
    pub floor: Share,
    pub full_distance: Metres,
}

impl Default for PowerSplines {
    fn default() -> Self {
        Self { floor: Share(0.1), full_distance: Metres(80.0) }
    }
}

impl AggroRules {
    /// The profiles, with the figures that files from before there were lists give in their own way.
    #[inline]
    pub fn resolved_profiles(&self) -> Cow<'_, Profiles> {
        let (mut profiles, parts) = (Cow::Borrowed(&self.profiles), &self.aggressiveness);
        let weights = [
            (Input::Nearness, parts.nearness),
            (Input::Exposure, parts.exposure),
            (Input::Grudge, parts.ledger),
            (Input::TopDamage, parts.top_damage),
        ];
        for (input, weight) in
            weights.into_iter().filter_map(|(input, weight)| Some((input, weight?)))
        {
            let Profiles { default, melee, .. } = profiles.to_mut();
            default
                .iter_mut()
                .chain(melee)
                .filter(|one| one.input == input)
                .for_each(|one| one.weight = weight.0);
        }
        let (splines, usual) = (self.power, PowerSplines::default());
        if (splines.floor, splines.full_distance) != (usual.floor, usual.full_distance) {
            for one in &mut profiles.to_mut().power {
                let full = match one.input {
                    Input::Power => Power::FULL.0,
                    Input::Distance => splines.full_distance.0,
                    _ => continue,
                };
                one.curve = Curve::new(vec![(0.0, splines.floor.0), (full, 1.0)]).ok();
            }
        }
        profiles
    }
}
