//! Scenarios for tests, written inline.

use std::path::Path;

use skyholm_content::{InputError, Source};

use super::Trial;

pub fn source(text: &str) -> Source {
    Source::of_bytes(Path::new("test.ron"), text.as_bytes()).unwrap()
}

pub fn trial(text: &str) -> Result<Trial, InputError> {
    Trial::load(source(text), &skyholm_content::shipped().content().unwrap(), &[])
}
