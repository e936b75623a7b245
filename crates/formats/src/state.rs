//! The stored form of a game's state, which saves and traces share.
//!
//! It is the state's JSON with [names in place of positions](crate::names). An older format is
//! [migrated](crate::migrate) on the JSON tree, before any Rust type sees it.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skyholm_content::Content;
use skyholm_core::{from_tree, to_tree};
use skyholm_game::Game;

use crate::migrate::migrate;
use crate::names::{Direction, translate};
use crate::tree::first_unknown;

/// What a trace stores: a save's state, without the seats and the story.
#[derive(Serialize, Deserialize)]
pub struct GameOnly<'a> {
    pub game: Cow<'a, Game>,
}

/// `state` is a record with a `game`, which is played by `content`.
pub fn write<T: Serialize>(state: &T, content: &Content) -> Result<Value, String> {
    let mut tree = to_tree(state);
    translate(&mut tree, content, Direction::ToNames)?;
    Ok(tree)
}

/// A field that would be dropped is refused, so that a renamed one cannot be lost in silence.
pub fn read<T: Serialize + DeserializeOwned>(mut tree: Value, format: u32) -> Result<T, String> {
    migrate(&mut tree, format)?;
    let content = Content::from_tree(&tree["game"]["content"])?;
    translate(&mut tree, &content, Direction::ToPositions)?;
    let state = from_tree(&tree)?;
    match first_unknown(&tree, &to_tree(&state)) {
        Some(path) => Err(format!("unknown field `{path}`")),
        None => Ok(state),
    }
}
