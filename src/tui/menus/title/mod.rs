//! The title menu.

mod draw;
mod state;

pub use draw::draw;
pub use state::{Item, Title};
