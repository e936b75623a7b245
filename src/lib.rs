//! Skyholm: a terminal roguelike whose enemies know only what they have perceived.
//!
//! The library is the `skyholm` program. `docs/architecture.md` is the guide to its source.

mod ai;
mod base;
mod cli;
mod content;
mod director;
mod game;
mod lab;
mod net;
mod protocol;
mod seats;
mod sim;
mod store;
mod terrain;
mod ui;

pub use cli::run;
