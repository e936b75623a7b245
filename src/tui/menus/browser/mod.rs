//! The list of shipped scenarios.

mod draw;
mod state;

pub use draw::draw;
pub use state::{Browser, Pick};
