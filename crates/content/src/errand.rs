//! What a stage asks of the party besides its boss.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Metres, Ticks, words};

words! {
    /// What must be done before the beacon can be lit.
    pub enum ErrandKind {
        /// Fetch it. Whoever carries it is heard at every pulse.
        Ember,
        /// Light each. The flare is heard far off.
        Braziers,
        /// Kill the enemy that holds the key.
        Hunt,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Errand {
    pub kind: ErrandKind,
    /// In the order in which the party is pointed to them. A hunt's are where its quarry is placed.
    pub sites: Vec<Cell>,
}

/// The ground round a lit beacon, which must be held before it opens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    pub radius: Metres,
    pub lasts: Ticks,
}
