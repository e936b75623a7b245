//! Where play keeps its files.

use std::path::PathBuf;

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

    /// The recording of the latest game played.
    pub fn trace(&self) -> PathBuf {
        self.0.join("latest.jsonl.gz")
    }
}
