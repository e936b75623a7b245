//! What every system may read, and none can change.

use skyholm_content::{Content, Difficulty};
use skyholm_core::{Seed, Tick};

/// The fixed facts of one tick.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub content: &'a Content,
    pub now: Tick,
    pub seed: Seed,
    pub difficulty: Difficulty,
    /// From 1.
    pub stage: u32,
}
