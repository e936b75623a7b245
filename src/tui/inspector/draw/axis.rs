//! The time axis that the timeline and the plots share.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use skyholm_core::{Tick, Ticks};

use crate::tui::inspector::action::offset;
use crate::tui::inspector::state::Inspector;

/// The columns to the left of a band or a plot.
pub const MARGIN: u16 = 8;

/// The stretch of time that a strip of columns stands for.
#[derive(Clone, Copy)]
pub struct Axis {
    pub strip: Rect,
    pub from: Tick,
    pub span: Ticks,
}

impl Axis {
    /// A column's first tick, and the one after its last. Several columns may share a tick.
    pub fn ticks(self, column: u16) -> (Tick, Tick) {
        let [start, end] =
            [column, column + 1].map(|edge| self.from + offset(self.strip, edge, self.span));
        (start, end.max(start + Ticks::ONE))
    }

    fn column_of(self, tick: Tick) -> Option<u16> {
        (0..self.strip.width)
            .find(|column| tick < self.ticks(*column).1)
            .filter(|_| tick >= self.from)
    }
}

pub fn axis(inspector: &Inspector, area: Rect) -> Axis {
    let (from, span) = inspector.window();
    let margin = MARGIN.min(area.width);
    Axis { strip: Rect { x: area.x + margin, width: area.width - margin, ..area }, from, span }
}

/// Inverts the column of the tick that is shown.
pub fn cursor(inspector: &Inspector, axis: Axis, area: Rect, screen: &mut Buffer) {
    if let Some(column) = axis.column_of(inspector.tick()) {
        let line = Rect { x: axis.strip.x + column, width: 1, ..area };
        screen.set_style(line, Style::new().add_modifier(Modifier::REVERSED));
    }
}
