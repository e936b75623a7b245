//! The screens outside play: the title menu, the trials, the scenario browser, and pages of text.

pub mod browser;
mod reader;
mod scores;
pub mod title;
mod trials;

pub use browser::{Browser, Pick};
pub use reader::{Document, Reader};
pub use scores::score_table;
pub use title::{Item, Title};
pub use trials::TrialList;
