//! Each enemy's target through time, as a band in that player's colour.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use skyholm_core::Tick;
use skyholm_lab::{Life, Mark};

use super::axis::{Axis, MARGIN, axis, cursor};
use crate::tui::inspector::action::{Action, Zone};
use crate::tui::inspector::roster::Row;
use crate::tui::inspector::state::Inspector;
use crate::tui::shared::list::first_shown;
use crate::tui::shared::{palette, text};

const KEY: &str = " ! threat  r recovery  * attack ";

pub fn draw(inspector: &Inspector, rows: &[Row<'_>], area: Rect, screen: &mut Buffer) {
    let (axis, mut strips) = (axis(inspector, area), area.rows());
    let Some(ruler) = strips.next() else { return };
    draw_ruler(inspector, axis, ruler, screen);
    let watched = inspector.frame().watched;
    let place = rows.iter().position(|row| Some(row.id) == watched).unwrap_or(0);
    let first = first_shown(place, rows.len(), usize::from(area.height) - 1);
    for (row, strip) in rows.iter().skip(first).zip(strips) {
        let content = &inspector.frame().content;
        let glyph = content.kind_named(&row.life.kind).map_or_else(
            |_| row.life.kind.chars().next().unwrap_or(' '),
            |kind| text::glyph(&content[kind]),
        );
        let pointer = if Some(row.id) == watched { '▶' } else { ' ' };
        let label = text::fit(&format!("{pointer}{} {glyph}", row.id), MARGIN.into());
        let label = if row.view.is_some() { label.into() } else { label.fg(palette::DIM) };
        let band = band(row.life, axis, inspector.timeline().last());
        std::iter::once(label).chain(band).collect::<Line<'_>>().render(strip, screen);
        inspector.add_zone(strip, Zone::Button(Action::Enemy(row.id)));
        inspector.add_zone(
            axis.strip.intersection(strip),
            Zone::Time(axis.from, axis.span, Some(row.id)),
        );
    }
    cursor(inspector, axis, area, screen);
}

fn draw_ruler(inspector: &Inspector, axis: Axis, area: Rect, screen: &mut Buffer) {
    screen.set_style(area, Style::new().fg(palette::DIM).bg(palette::PANEL));
    " w zoom".render(area, screen);
    let strip = axis.strip.intersection(area);
    Line::from(format!(" {}", axis.from)).render(strip, screen);
    Line::from(format!("{} ", axis.from + axis.span)).right_aligned().render(strip, screen);
    if usize::from(strip.width) > KEY.len() + 20 {
        Line::from(KEY).centered().render(strip, screen);
    }
    inspector.add_zone(area, Zone::Button(Action::Span));
    inspector.add_zone(strip, Zone::Time(axis.from, axis.span, None));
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
