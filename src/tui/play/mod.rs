//! The play screen.
//!
//! A key goes through `input` to the `controls`, which turn it into wishes for the session.
//! `draw` shows the state, and changes none of it.

mod commands;
mod controls;
mod debug_pane;
mod draw;
mod figures;
mod held_key;
mod input;
mod lobby;
mod mode;
mod orders;
mod situation;
mod state;

pub use draw::draw;
pub use figures::sheet;
#[cfg(test)]
pub use mode::keyed_slots;
#[cfg(test)]
pub use state::FRAMES;
pub use state::Play;
