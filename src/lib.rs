//! Skyholm: a terminal roguelike whose enemies know only what they have perceived.
//!
//! The library is the `skyholm` program. `docs/architecture.md` is the guide to its source.

mod built_in;
mod cli;
mod tui;

pub use cli::run;
