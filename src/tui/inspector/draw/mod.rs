//! The inspector's screen: a header, the map, a page, the timeline and a row of buttons.

mod axis;
mod bars;
mod changes;
mod events;
mod layers;
mod map;
mod overlays;
mod pages;
mod plots;
mod table;
mod timeline;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, Borders, Widget};

use super::action::{Arrangement, Page};
use super::state::Inspector;
use crate::tui::shared::palette;

/// The columns that a page needs.
const PAGE_WIDTH: u16 = 80;
/// With this many, the map and the timeline stand beside the page rather than over and under it.
const WIDE: u16 = 130;

/// Any of these may be empty.
#[derive(Default)]
struct Parts {
    map: Rect,
    table: Rect,
    page: Rect,
    plots: Rect,
    timeline: Rect,
}

pub fn draw(inspector: &Inspector, screen: &mut Buffer) {
    inspector.zones.borrow_mut().clear();
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
    let [header, body, footer] = Layout::vertical(rows).areas(screen.area);
    let rows = inspector.transport.rows();
    let parts = arrange(inspector, rows.len().min(99) as u16, body, screen);

    bars::header(inspector, header, screen);
    map::draw(inspector, parts.map, screen);
    table::draw(inspector, &rows, parts.table, screen);
    pages::draw(inspector, &rows, parts.page, screen);
    plots::draw(inspector, parts.plots, screen);
    timeline::draw(inspector, &rows, parts.timeline, screen);
    bars::footer(inspector, footer, screen);
    overlays::draw(inspector, if parts.map.height > 5 { parts.map } else { body }, body, screen);
}

fn arrange(inspector: &Inspector, enemies: u16, body: Rect, screen: &mut Buffer) -> Parts {
    let over = |area: Rect, below: u16| {
        Layout::vertical([Constraint::Fill(1), Constraint::Length(below)]).areas(area)
    };
    let bands = |most: u16| (enemies + 1).clamp(2, most.max(2));
    match inspector.panels.arrangement {
        Arrangement::Timeline => Parts { timeline: body, ..Parts::default() },
        Arrangement::Map => {
            let [map, timeline] = over(body, bands(body.height / 8));
            Parts { map, timeline, ..Parts::default() }
        }
        Arrangement::Page => {
            let [page, timeline] = over(body, 2);
            Parts { page, timeline, ..Parts::default() }
        }
        Arrangement::All if body.width < WIDE => {
            let [rest, timeline] = over(body, bands(body.height / 5));
            let [map, page] = over(rest, rest.height * 3 / 5 + 1);
            Parts { map, page, timeline, ..Parts::default() }
        }
        Arrangement::All => {
            let halves = [Constraint::Fill(1), Constraint::Length(PAGE_WIDTH + 1)];
            let [left, right] = Layout::horizontal(halves).areas(body);
            let rule =
                Block::new().borders(Borders::LEFT).border_style(Style::new().fg(palette::FAINT));
            (&rule).render(right, screen);
            let [map, timeline] = over(left, bands(left.height / 3));
            let table_height =
                if inspector.panels.page == Page::Enemies { 0 } else { bands(right.height / 5) };
            let [page, table] = over(rule.inner(right), table_height);
            let has_room = inspector.panels.page == Page::Why && page.height >= 30;
            let [page, plots] = over(page, if has_room { (page.height - 22).min(20) } else { 0 });
            Parts { map, table, page, plots, timeline }
        }
    }
}
