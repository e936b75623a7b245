//! What the command line asks of the screen, and how that can fail.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use skyholm_content::{Content, Difficulty, InputError, Layer, Map, Source, Style};
use skyholm_core::Seed;
use skyholm_formats::{SaveDir, Settings};
use skyholm_game::Admissions;
use skyholm_net::{Address, JoinError};

pub struct Launch {
    pub content: Arc<Content>,
    /// To lay over a loaded save's own content.
    pub overlay: Option<Layer>,
    pub start: Start,
    /// Whether play begins with the debug pane open.
    pub debug: bool,
    pub saves: SaveDir,
    pub settings: Settings,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a program makes only a few")]
pub enum Start {
    Title,
    /// With no map, the stages are generated from the seed.
    New {
        map: Option<Map>,
        people: usize,
        bots: usize,
        classes: Vec<String>,
        /// None, one for all the bots, or one for each.
        styles: Vec<Style>,
        seed: Seed,
        difficulty: Difficulty,
        admissions: Admissions,
    },
    Tutorial,
    /// And the file to record it in.
    Trial(Source, Option<PathBuf>),
    Load(PathBuf),
    Inspect(Subject),
}

/// What the inspector can be opened on.
#[derive(Clone)]
pub enum Subject {
    Scenario(Source),
    Save(PathBuf),
    Trace(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the game cannot start: {0}")]
    Setup(String),
    #[error("this needs a terminal; `skyholm auto` and `skyholm sim` run without one")]
    NoTerminal,
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    #[error("{0}: {1}")]
    Join(Address, JoinError),
    #[error("{0} To come back: {1}")]
    /// Why, and the command that joins again.
    Dropped(String, String),
}

/// Short enough to read out to a friend.
pub fn fresh_seed() -> Seed {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Seed((now.as_micros() % 1_000_000) as u64)
}

/// The same for everyone on one day in UTC, and clear of those that [`fresh_seed`] gives.
pub fn daily_seed(now: SystemTime) -> Seed {
    const DAY: u64 = 24 * 60 * 60;
    Seed(1_000_000 + now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / DAY)
}
