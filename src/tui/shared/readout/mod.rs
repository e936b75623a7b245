//! The state of the AI as lines of text, for the debug pane and the inspector alike.

mod bars;
pub mod encounter;
pub mod enemy_table;
pub mod format;
pub mod mind;
pub mod scores;
pub mod wrap;
