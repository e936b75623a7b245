//! The score table: a line of JSON for each finished run. It is only ever added to, so two games
//! at once, or a damaged line, lose nothing.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use skyholm_content::{Difficulty, InputError};
use skyholm_core::{Seed, Text, Tick, to_tree};
use skyholm_protocol::event::Outcome;

use super::make_folder_for;

/// Of a line in the table, which does not change with that of saves.
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 16 << 20;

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
        let append = || -> io::Result<()> {
            make_folder_for(path)?;
            let mut line = to_tree(self);
            line["format"] = FORMAT.into();
            // Starting on a fresh line keeps it apart from one that was cut off.
            OpenOptions::new()
                .create(true)
                .append(true)
                .open(path)?
                .write_all(format!("\n{line}").as_bytes())
        };
        append().map_err(|error| InputError::unwritable(path, &error))
    }

    /// Best first, without the lines that cannot be read.
    pub fn table(path: &Path) -> Vec<Self> {
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)).ok();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
        let mut table: Vec<Self> =
            lines.filter_map(|line| serde_json::from_str(line).ok()).collect();
        table.sort_by_key(|entry| (std::cmp::Reverse(entry.score), entry.ticks));
        table
    }
}
