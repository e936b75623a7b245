//! What the inspector says is held to what the game then does.

mod reels;
mod vehicles;
mod why_not;

use std::sync::LazyLock;

use super::{Recording, Trial};
use crate::base::Tick;
use crate::content::{Content, Source};

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::built_in().unwrap());

/// The shipped scenarios whose file names start so.
fn shipped(start: &str) -> Vec<Source> {
    let mut sources = Content::built_in_sources("scenarios").unwrap();
    sources.retain(|source| source.stem().starts_with(start));
    assert!(!sources.is_empty(), "no scenario starts with {start}");
    sources
}

fn played(source: Source) -> Recording {
    let mut recording =
        Recording::of_scenario(&Trial::load(source, &CONTENT, &[]).unwrap()).unwrap();
    recording.load_through(Tick::NEVER);
    recording
}
