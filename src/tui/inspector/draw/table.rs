//! The pane's table of enemies, sorted, filtered, and with the departed below it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use skyholm_core::printable;
use skyholm_lab::TimelineFrame;

use super::changes;
use crate::tui::inspector::action::{Action, Column, Zone};
use crate::tui::inspector::roster::Row;
use crate::tui::inspector::state::Inspector;
use crate::tui::shared::list::first_shown;
use crate::tui::shared::readout::enemy_table;
use crate::tui::shared::{palette, text};

/// What a click on the heading sorts by, from each column on.
const HEADS: [(u16, Column); 7] = [
    (0, Column::Id),
    (6, Column::Kind),
    (15, Column::Target),
    (22, Column::Score),
    (56, Column::Reason),
    (74, Column::Age),
    (80, Column::Doing),
];

pub fn draw(inspector: &Inspector, rows: &[Row<'_>], area: Rect, screen: &mut Buffer) {
    let mut strips = area.rows();
    let place = rows.iter().position(|row| Some(row.id) == inspector.frame().watched);
    let Some(heading) = strips.next() else { return };
    enemy_table::heading(place, rows.len()).render(heading, screen);
    screen.set_style(heading, Style::new().underlined());
    for (x, column) in HEADS.into_iter().filter(|(x, _)| *x < area.width) {
        let from_here = Rect { x: area.x + x, width: area.width - x, ..heading };
        inspector.add_zone(from_here, Zone::Button(Action::Sort(column)));
    }
    let roster = &inspector.transport.roster;
    if (roster.column != Column::Interest || roster.is_reversed || !roster.words.is_empty())
        && let Some(strip) = strips.next()
    {
        let reversed = if roster.is_reversed { ", reversed" } else { "" };
        let filter =
            if roster.words.is_empty() { "all".to_owned() } else { roster.words.join(" ") };
        let terms = format!(" by {}{reversed}; showing {filter}", roster.column);
        printable(&terms).fg(palette::AMBER).render(strip, screen);
    }
    let first = first_shown(place.unwrap_or(0), rows.len(), strips.size_hint().0);
    for (row, strip) in rows.iter().skip(first).zip(strips) {
        let before =
            inspector.transport.playhead.previous.iter().filter_map(|frame| line(row, frame));
        let shown =
            line(row, inspector.frame()).unwrap_or_else(|| departed(row, inspector.frame()));
        changes::marked(&shown, &changes::Before::of(&before.collect::<Vec<_>>()))
            .render(strip, screen);
        inspector.add_zone(strip, Zone::Button(Action::Enemy(row.id)));
    }
}

fn line(row: &Row<'_>, frame: &TimelineFrame) -> Option<Line<'static>> {
    let enemy = frame.snapshot.enemy(row.id)?;
    Some(enemy_table::row(
        (enemy, None),
        &frame.content,
        frame.tick(),
        frame.watched == Some(row.id),
    ))
}

fn departed(row: &Row<'_>, frame: &TimelineFrame) -> Line<'static> {
    let pointer = if frame.watched == Some(row.id) { '▶' } else { ' ' };
    let fate = row.life.fate.as_ref().map(|fate| format!("{} at {}", fate.word(), fate.tick));
    let kind = text::fit(&row.life.kind, 13);
    format!("{pointer}{:<4} {kind}† {}", row.id, fate.unwrap_or_default()).fg(palette::DIM).into()
}
