//! What the inspector says is held to what the game then does.

mod claims;
mod passed_over;
mod recaps;
mod timelines;
mod vehicles;
mod why_not;

use std::sync::LazyLock;

use skyholm_content::{Content, Source};
use skyholm_core::Tick;

use super::{Recording, ScenarioTest};

static CONTENT: LazyLock<Content> = LazyLock::new(|| skyholm_content::shipped().content().unwrap());

/// The shipped scenarios whose file names start so.
fn shipped(start: &str) -> Vec<Source> {
    let mut sources = skyholm_content::shipped().sources("scenarios").unwrap();
    sources.retain(|source| source.stem().starts_with(start));
    assert!(!sources.is_empty(), "no scenario starts with {start}");
    sources
}

fn played(source: Source) -> Recording {
    let mut recording =
        Recording::of_scenario(&ScenarioTest::load(source, &CONTENT, &[]).unwrap()).unwrap();
    recording.load_through(Tick::NEVER);
    recording
}
