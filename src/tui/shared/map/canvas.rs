//! Painting on the map by cell.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};
use skyholm_core::Cell;

use super::camera::Camera;
use crate::tui::shared::{palette, wording};

#[derive(Clone, Copy)]
pub enum Half {
    Left,
    Right,
}

pub struct Canvas<'a> {
    pub camera: Camera,
    pub screen: &'a mut Buffer,
}

impl Canvas<'_> {
    /// Keeps whatever colours the style leaves unsaid.
    pub fn paint(&mut self, cell: Cell, glyphs: [char; 2], style: Style) {
        self.paint_two(cell, glyphs, [style; 2]);
    }

    pub fn paint_two(&mut self, cell: Cell, glyphs: [char; 2], styles: [Style; 2]) {
        self.put(cell, 0, glyphs[0], styles[0]);
        if self.camera.is_close() {
            self.put(cell, 1, glyphs[1], styles[1]);
        }
    }

    /// One of a cell's two columns, which leaves the other as it is. Zoomed out, nothing.
    pub fn paint_half(&mut self, cell: Cell, half: Half, glyph: char, style: Style) {
        if self.camera.is_close() {
            self.put(cell, half as i16, glyph, style);
        }
    }

    /// A glyph on each side of a cell.
    pub fn bracket(&mut self, cell: Cell, [left, right]: [char; 2], style: Style) {
        self.put(cell, -1, left, style);
        self.put(cell, if self.camera.is_close() { 2 } else { 1 }, right, style);
    }

    /// If `to` is off screen, shows its glyph at the edge with an arrow that points the way.
    pub fn point_to(&mut self, from: Cell, to: Cell, glyph: char, style: Style) {
        if self.camera.place(to).is_none()
            && let Some(edge) = self.camera.edge_towards(from, to)
            && let Some(way) = from.bearing(to)
        {
            let arrow = wording::arrow(way);
            let leftward = way.offset().0 < 0 && self.camera.is_close();
            let glyphs = if leftward { [arrow, glyph] } else { [glyph, arrow] };
            self.paint(edge, glyphs, style.bg(palette::NIGHT));
        }
    }

    /// Changes a cell's style, and leaves its glyphs.
    pub fn tint(&mut self, cell: Cell, style: Style) {
        for column in 0..=i16::from(self.camera.is_close()) {
            if let Some(spot) = self.spot(cell, column) {
                spot.set_style(style);
            }
        }
    }

    /// The same, and also puts a glyph in the cell's right half if that is blank.
    pub fn hatch(&mut self, cell: Cell, glyph: char, ink: Style, paper: Style) {
        self.tint(cell, paper);
        let is_close = self.camera.is_close();
        if let Some(spot) = self.spot(cell, 1).filter(|spot| is_close && spot.symbol() == " ") {
            spot.set_char(glyph).set_style(ink);
        }
    }

    pub fn invert(&mut self, cell: Cell) {
        let columns = if self.camera.is_close() { 0..2 } else { 0..1 };
        for column in columns {
            if let Some(spot) = self.spot(cell, column) {
                spot.modifier.toggle(Modifier::REVERSED);
            }
        }
    }

    fn put(&mut self, cell: Cell, column: i16, glyph: char, style: Style) {
        if let Some(spot) = self.spot(cell, column) {
            spot.modifier = Modifier::empty();
            spot.set_char(glyph).set_style(style);
        }
    }

    fn spot(&mut self, cell: Cell, column: i16) -> Option<&mut ratatui::buffer::Cell> {
        let place = self.camera.place(cell)?;
        let place = Position::new(place.x.checked_add_signed(column)?, place.y);
        self.screen.cell_mut(place).filter(|_| self.camera.window().contains(place))
    }
}
