//! Scenarios for tests, written inline.

use std::path::Path;

use skyholm_content::{InputError, Source};

use super::ScenarioTest;

pub fn source(text: &str) -> Source {
    Source::of_bytes(Path::new("test.ron"), text.as_bytes()).unwrap()
}

pub fn test(text: &str) -> Result<ScenarioTest, InputError> {
    ScenarioTest::load(source(text), &skyholm_content::shipped().content().unwrap(), &[])
}
