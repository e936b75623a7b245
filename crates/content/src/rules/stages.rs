//! Figures for the generated stages of a run.

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::generate::Shape;
use skyholm_core::{Metres, Text, Ticks};

use super::parameters;
use crate::Look;

parameters! {
    pub struct StageRules { gull: Text,
 castaway: Text, stages: Vec<StageRecipe> }

    pub struct StageRecipe {
        name: Text,
        about: Text,
        look: Look,
        shape: Shape,
        garrisons: Vec<GarrisonRecipe>,
motor_pools: Vec<MotorPool>,
}

pub struct MotorPool { vehicle: Text, kinds: Vec<Text> }

    pub struct GarrisonRecipe { duty: Duty, kinds: Vec<Text> }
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
