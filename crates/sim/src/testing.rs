//! What the unit tests share.

use std::sync::LazyLock;

use skyholm_content::{Content, Difficulty};
use skyholm_core::{Seed, Tick};

use crate::{Env, Sim};

pub static CONTENT: LazyLock<Content> =
    LazyLock::new(|| skyholm_content::shipped().content().unwrap());

pub fn at_tick(now: u32) -> Env<'static> {
    Env {
        content: &CONTENT,
        now: Tick(now),
        seed: Seed(1),
        difficulty: Difficulty::Normal,
        stage: 1,
    }
}

/// A map of one row.
pub fn empty_stage(row: &str) -> Sim {
    let map = skyholm_content::Map::of_rows("row".into(), vec![row.into()]);
    Sim::new(map.terrain().unwrap(), &map)
}
