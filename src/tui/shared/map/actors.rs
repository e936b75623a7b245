//! An enemy as the debugging views show it.

use ratatui::style::Style;
use skyholm_content::Kind;
use skyholm_core::{Cell, PlayerId};

use super::canvas::Canvas;
use crate::tui::shared::{palette, text};

/// Its letter, and the number of the player that it is after.
pub fn enemy_glyphs(
    kind: &Kind,
    at: Cell,
    after: Option<PlayerId>,
    style: Style,
    canvas: &mut Canvas<'_>,
) {
    let glyphs = [text::glyph(kind), after.map_or(' ', text::digit)];
    let colours = [palette::enemy(kind.class), after.map_or(palette::TEXT, palette::player)];
    canvas.paint_two(at, glyphs, colours.map(|colour| style.fg(colour)));
}
