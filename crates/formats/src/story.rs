//! What is remembered of a run for its summary and its score.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skyholm_core::{PlayerId, Text, Tick, words};
use skyholm_seats::Journal;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Story {
    /// The debug pane has been open.
    pub inspected: bool,
    /// Each stage's name, and when it began.
    pub stages: Vec<(Text, Tick)>,
    /// By kind.
    pub kills: BTreeMap<String, u32>,
    /// The recap of each player's latest fall, oldest first.
    pub falls: Vec<Fall>,
    /// The log, as it stood when the run was saved.
    #[serde(default)]
    pub journal: Journal,
    /// The enemies that each was done to, by kind.
    #[serde(default)]
    pub exploits: BTreeMap<Exploit, BTreeMap<String, u32>>,
}

words! {
    /// A way of getting the better of an enemy's mind.
    pub enum Exploit {
        Fooled,
        Stolen,
        Surprised,
        ShakenOff,
        Stranded,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fall {
    pub player: PlayerId,
    pub lines: Vec<Text>,
}
