//! The inspector: a place in a run, an enemy, and what has been asked about them.
//!
//! `keys` and the zones that drawing leaves turn a key or a click into an [`Action`]. The
//! `transport` moves through a recording, which looking never changes; `experiments` make another.

mod action;
mod branches;
mod clock;
mod command;
mod dispatch;
mod draw;
mod experiments;
mod findings;
mod input;
mod intervention;
mod keys;
mod menu;
mod opening;
mod panels;
mod recall;
mod roster;
mod state;
#[cfg(test)]
mod tests;
mod transport;

pub use draw::draw;
pub use experiments::Takeover;
pub use opening::{open, open_on_play};
pub use state::{Exit, Inspector};
