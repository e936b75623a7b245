//! The screens outside play: the title menu, the scenario browser, and pages of text.

pub mod browser;
mod reader;
mod scores;
pub mod title;

pub use browser::{Browser, Pick};
pub use reader::{Document, Reader};
pub use scores::score_table;
pub use title::{Item, Title};
