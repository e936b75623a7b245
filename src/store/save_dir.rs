//! Where play keeps its files.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use super::unwritable;
use crate::base::Seed;
use crate::content::InputError;

/// The folder need not exist: it is made when something is first written there.
#[derive(Clone, Debug)]
pub struct SaveDir(PathBuf);

impl SaveDir {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// The `chosen` folder, or else `SKYHOLM_SAVE_DIR`, or else the platform's data folder.
    pub fn locate(chosen: Option<PathBuf>) -> Self {
        let named = || std::env::var_os("SKYHOLM_SAVE_DIR").filter(|name| !name.is_empty());
        let usual = || directories::ProjectDirs::from("", "", "skyholm");
        let folder = chosen
            .or_else(|| named().map(PathBuf::from))
            .or_else(|| usual().map(|dirs| dirs.data_dir().to_owned()));
        Self::new(folder.unwrap_or_else(|| ".skyholm".into()))
    }

    /// The save that "continue" opens.
    pub fn current(&self) -> PathBuf {
        self.0.join("current.save")
    }

    /// The trace of the inspector's latest experiment.
    pub fn experiment(&self) -> PathBuf {
        self.trace().with_file_name("experiment.jsonl.gz")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }

    pub fn scores(&self) -> PathBuf {
        self.0.join("scores.jsonl")
    }

    /// Writes a finished run's summary under a name that no other has.
    pub fn keep_summary(&self, seed: Seed, text: &str) -> Result<PathBuf, InputError> {
        let folder = self.0.join("runs");
        let write = || {
            std::fs::create_dir_all(&folder)?;
            let mut number = 1;
            loop {
                let path = folder.join(format!("seed-{}-{number}.txt", seed.0));
                match File::create_new(&path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                    file => return file?.write_all(text.as_bytes()).map(|()| path),
                }
            }
        };
        write().map_err(|error| unwritable(&folder, &error))
    }

    /// The recording of the latest game played.
    pub fn trace(&self) -> PathBuf {
        self.0.join("latest.jsonl.gz")
    }
}
