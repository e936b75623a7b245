//! Figures for the generated stages of a run.

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::generate::Shape;
use skyholm_core::{Metres, Text, Ticks};

use super::{defaulted, parameters};
use crate::Look;
use crate::errand::{ErrandKind, Hold};

parameters! {
    pub struct StageRules {
        gull: Text,
        castaway: Text,
        stages: Vec<StageRecipe>,
        #[serde(default)]
        hold: Option<Hold>,
        #[serde(default)]
        routes: Vec<Route>,
        #[serde(default)]
        places: PlaceRules,
    }

    pub struct Route {
        name: Text,
        danger: Text,
        reward: Text,
        #[serde(default)]
        errand: Option<ErrandKind>,
        #[serde(default)]
        vaults: u8,
        #[serde(default)]
        reinforcements: Vec<Text>,
        #[serde(default)]
        sleepless: bool,
    }

    pub struct StageRecipe {
        name: Text,
        about: Text,
        look: Look,
        shape: Shape,
        garrisons: Vec<GarrisonRecipe>,
motor_pools: Vec<MotorPool>,
        #[serde(default)]
        vaults: u8,
}

pub struct MotorPool { vehicle: Text, kinds: Vec<Text> }

    pub struct GarrisonRecipe { duty: Duty, kinds: Vec<Text> }
}

defaulted! {
    pub struct PlaceRules {
        vault_guard: Metres = Metres(20.0),
        braziers: u8 = 2,
        flare: Metres = Metres(40.0),
        ember_noise: Metres = Metres(24.0),
        ember_pulse: Ticks = Ticks(30),
    }
}

/// A garrison's orders, without the cells that only a map can give them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Duty {
    Wander(Metres),
    Patrol,
    Doze(Ticks),
    Alert,
    /// The first member plants its turret, and all stand alert.
    Deploy,
    /// They stand alert, and fight only those who come this near to their post.
    Hold(Metres),
    /// They patrol, and shadow the first player that they meet for this long before they attack.
    Shadow(Ticks),
    /// They stand alert. Once it has a target, the first member runs to the lookout to fight from there.
    Lookout,
}
