//! Each enemy's target through time, as a band in that player's colour.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use skyholm_core::{Tick, Ticks};
use skyholm_lab::{Life, Mark};

use super::View;
use crate::tui::draw::{palette, text};
use crate::tui::inspector::{Action, Row, Zone, offset};
use crate::tui::list::first_shown;

/// The columns to the left of a band or a plot.
pub const MARGIN: u16 = 8;
const KEY: &str = " ! threat  r recovery  * attack ";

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

impl View<'_> {
    pub(super) fn axis(&self, area: Rect) -> Axis {
        let (from, span) = self.inspector.window();
        let margin = MARGIN.min(area.width);
        Axis { strip: Rect { x: area.x + margin, width: area.width - margin, ..area }, from, span }
    }

    pub(super) fn timeline(&mut self, rows: &[Row<'_>], area: Rect) {
        let (axis, mut strips) = (self.axis(area), area.rows());
        let Some(ruler) = strips.next() else { return };
        self.ruler(axis, ruler);
        let watched = self.inspector.frame().watched;
        let place = rows.iter().position(|row| Some(row.id) == watched).unwrap_or(0);
        let first = first_shown(place, rows.len(), usize::from(area.height) - 1);
        for (row, strip) in rows.iter().skip(first).zip(strips) {
            let glyph = row.life.kind.chars().next().unwrap_or(' ');
            let glyph =
                row.view.map_or(glyph, |enemy| text::glyph(&self.inspector.frame().content[enemy.body.kind]));
            let pointer = if Some(row.id) == watched { '▶' } else { ' ' };
            let label = text::fitted(&format!("{pointer}{} {glyph}", row.id), MARGIN.into());
            let label = if row.view.is_some() { label.into() } else { label.fg(palette::DIM) };
            let band = band(row.life, axis, self.inspector.reel().last());
            std::iter::once(label).chain(band).collect::<Line<'_>>().render(strip, self.screen);
            self.zone(strip, Zone::Button(Action::Enemy(row.id)));
            self.zone(
                axis.strip.intersection(strip),
                Zone::Time(axis.from, axis.span, Some(row.id)),
            );
        }
        self.cursor(axis, area);
    }

    fn ruler(&mut self, axis: Axis, area: Rect) {
        self.screen.set_style(area, Style::new().fg(palette::DIM).bg(palette::PANEL));
        " w zoom".render(area, self.screen);
        let strip = axis.strip.intersection(area);
        Line::from(format!(" {}", axis.from)).render(strip, self.screen);
        Line::from(format!("{} ", axis.from + axis.span))
            .right_aligned()
            .render(strip, self.screen);
        if usize::from(strip.width) > KEY.len() + 20 {
            Line::from(KEY).centered().render(strip, self.screen);
        }
        self.zone(area, Zone::Button(Action::Span));
        self.zone(strip, Zone::Time(axis.from, axis.span, None));
    }

    /// Inverts the column of the tick that is shown.
    pub(super) fn cursor(&mut self, axis: Axis, area: Rect) {
        if let Some(column) = axis.column_of(self.inspector.tick()) {
            let line = Rect { x: axis.strip.x + column, width: 1, ..area };
            self.screen.set_style(line, Style::new().add_modifier(Modifier::REVERSED));
        }
    }
}

/// A band starts with its player's number, and repeats it, so that it can be read without colour.
fn band(life: &Life, axis: Axis, last: Tick) -> Vec<Span<'static>> {
    let gone = life.fate.as_ref().map_or(Tick::NEVER, |fate| fate.tick);
    let (mut named, mut since_named, mut marked_until) = (None, 0, Tick(0));
    let column = |column| {
        let (start, end) = axis.ticks(column);
        let target = life.switch_by(Tick(end.0 - 1)).and_then(|switch| switch.target);
        let marks = life.marks_in(start.max(std::mem::replace(&mut marked_until, end)), end);
        let sign = marks.iter().map(|(_, mark)| *mark).max().and_then(sign);
        let colour = target.map_or(palette::FAINT, palette::player);
        since_named += 1;
        match (sign, target) {
            _ if end <= life.arrived || start > gone.min(last) => " ".into(),
            _ if gone < end => "†".fg(palette::DIM),
            (Some(sign), _) if named == target || sign != "*" => sign.fg(colour).bold(),
            (_, Some(player)) if named != target || since_named > 16 => {
                (named, since_named) = (target, 0);
                text::digit(player).to_string().fg(colour).bold()
            }
            (_, Some(_)) => "■".fg(colour),
            (_, None) => {
                named = None;
                "·".fg(colour)
            }
        }
    };
    (0..axis.strip.width).map(column).collect()
}

fn sign(mark: Mark) -> Option<&'static str> {
    match mark {
        Mark::Threat => Some("!"),
        Mark::Recovery => Some("r"),
        Mark::Stranded => Some("s"),
        Mark::Attack => Some("*"),
        Mark::Search | Mark::Attempt | Mark::Unstranded => None,
    }
}
