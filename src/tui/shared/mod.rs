//! What every screen is made of: keys, colours, text, the map and the terminal.
//!
//! Nothing here names a feature.

pub mod action;
pub mod display;
pub mod keymap;
pub mod line_editor;
pub mod list;
pub mod map;
pub mod palette;
pub mod readout;
pub mod reduce;
pub mod scroll;
pub mod terminal;
pub mod text;
pub mod theme;
pub mod wording;
