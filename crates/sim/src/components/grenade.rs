//! The components of a player's grenade.

use serde::{Deserialize, Serialize};
use skyholm_content::Ability;
use skyholm_core::{Cell, EnemyId, Metres, PlayerId, Tick};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grenade {
    pub thrower: PlayerId,
    pub thrown_from: Cell,
    pub at: Cell,
    pub radius: Metres,
    pub ability: Ability,
}

/// When it goes off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fuse(pub Tick);

/// On a sticky grenade that goes where this enemy goes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StuckTo(pub EnemyId);
