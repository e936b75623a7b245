//! The score table, with a line for each finished run, and the record of trials won.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use skyholm_content::{Difficulty, InputError};
use skyholm_core::{Seed, Text, Tick, to_tree};
use skyholm_protocol::event::Outcome;

use crate::json_lines;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: u32,
    pub outcome: Outcome,
    pub stage: u32,
    pub ticks: Tick,
    pub seed: Seed,
    pub difficulty: Difficulty,
    /// The classes, in seat order.
    pub party: Vec<Text>,
    /// The debug pane was used.
    pub inspected: bool,
}

impl Score {
    pub fn enter(&self, path: &Path) -> Result<(), InputError> {
        let mut line = to_tree(self);
        line["seed_text"] = self.seed.0.to_string().into();
        json_lines::append(path, line)
    }

    /// Best first.
    pub fn table(path: &Path) -> Vec<Self> {
        let mut table: Vec<Self> = json_lines::read(path);
        table.sort_by_key(|entry| (std::cmp::Reverse(entry.score), entry.ticks));
        table
    }
}

/// One winning of a trial.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrialRecord {
    pub trial: String,
    pub ticks: Tick,
}

impl TrialRecord {
    pub fn enter(&self, path: &Path) -> Result<(), InputError> {
        json_lines::append(path, to_tree(self))
    }

    /// The least time for each trial that has been won.
    pub fn best(path: &Path) -> BTreeMap<String, Tick> {
        let mut records: Vec<Self> = json_lines::read(path);
        records.sort_by_key(|record| std::cmp::Reverse(record.ticks));
        records.into_iter().map(|record| (record.trial, record.ticks)).collect()
    }
}
