//! A game that is simulated on this machine.

mod autosave;
mod game;
mod opening;
pub mod requests;
mod trace_buffer;

pub use game::LocalGame;
pub use opening::{open_experiment, open_game, reopen_trial};
