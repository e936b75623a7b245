//! Brings the state of an older format up to date, one format at a time.
//!
//! A migration works on the JSON tree and names no type of the game, so it stays true however those
//! change. What has the wrong shape is left as it is, for the reader to refuse.

mod minds;
mod world;

use serde_json::Value;

use crate::FORMAT;
use crate::tree::each;

type Migration = fn(&mut Value) -> Result<(), String>;

/// The first leads from format 1 to format 2, and so on.
const MIGRATIONS: [Migration; FORMAT as usize - 1] = [from_format_1];

/// `state` is a save's, or a record that holds only a trace's `game`.
pub fn migrate(state: &mut Value, format: u32) -> Result<(), String> {
    MIGRATIONS.iter().skip(format.saturating_sub(1) as usize).try_for_each(|step| step(state))
}

fn from_format_1(state: &mut Value) -> Result<(), String> {
    for game in each(state, "game") {
        minds::from_format_1(game)?;
    }
    world::from_format_1(state);
    Ok(())
}
