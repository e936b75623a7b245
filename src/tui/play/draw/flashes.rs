//! The last beat's shots and blasts: in motion at first, and then as traces until the next beat.

use ratatui::style::{Color, Style};
use skyholm_core::Cell;
use skyholm_core::terrain::Line;
use skyholm_protocol::view::PartyView;
use skyholm_seats::Flash;

use crate::tui::play::state::{FRAMES, Play};
use crate::tui::shared::map::canvas::Canvas;
use crate::tui::shared::palette;
use crate::tui::shared::palette::bold;

pub fn draw(play: &Play, canvas: &mut Canvas<'_>) {
    let view = play.view();
    for flash in &play.scene().journal.flashes {
        match (flash, play.frame) {
            (&Flash::Tracer { from, to }, None) => beam(view, from, to, palette::DIM, canvas),
            (&Flash::Tracer { from, to }, Some(frame)) => {
                let line = Line::both(from, to)[0];
                let head = line.at(line.steps() * i32::from(frame + 1) / i32::from(FRAMES));
                beam(view, from, head, palette::GOLD, canvas);
                if is_open(view, head) {
                    canvas.paint(head, ['•', ' '], bold(palette::TEXT));
                }
            }
            (&Flash::Scream { from, to }, _) => beam(view, from, to, palette::DANGER, canvas),
            (Flash::Blast(cells), frame) => {
                let (glyphs, style) = match frame {
                    Some(0 | 1) => (['*'; 2], bold(palette::NIGHT).bg(palette::GOLD)),
                    Some(2 | 3) => (['*', '\''], bold(palette::GOLD).bg(palette::WINDING_UP)),
                    _ => (['\'', ' '], Style::new().fg(palette::AMBER)),
                };
                let is_lit =
                    |cell: &&Cell| is_open(view, **cell) && view.terrain.is_walkable(**cell);
                for cell in cells.iter().filter(is_lit) {
                    canvas.paint(*cell, glyphs, style);
                }
            }
            // Not before the shot has got there.
            (Flash::Death(_), Some(frame)) if frame + 2 < FRAMES => {}
            (&Flash::Death(cell), _) => canvas.paint(cell, ['†', ' '], bold(palette::DANGER)),
        }
    }
}

/// Where shots are landing and enemies falling, for as long as they are in motion.
pub fn in_motion(play: &Play) -> impl Iterator<Item = Cell> {
    let flashes = play.scene().journal.flashes.iter().filter(|_| play.frame.is_some());
    flashes.filter_map(|flash| match *flash {
        Flash::Tracer { to: cell, .. } | Flash::Death(cell) => Some(cell),
        Flash::Blast(_) | Flash::Scream { .. } => None,
    })
}

/// Draws a line over the open ground and sky in sight.
pub fn beam(view: &PartyView, from: Cell, to: Cell, colour: Color, canvas: &mut Canvas<'_>) {
    let Some(way) = from.bearing(to) else { return };
    let glyphs = [['│', ' '], ['╱', ' '], ['─', '─'], ['╲', ' ']][way as usize % 4];
    for cell in Line::both(from, to)[0].between().filter(|cell| is_open(view, *cell)) {
        canvas.paint(cell, glyphs, Style::new().fg(colour));
    }
}

fn is_open(view: &PartyView, cell: Cell) -> bool {
    view.visible.contains(cell) && !view.terrain.tile(cell).surface.is_solid()
}
