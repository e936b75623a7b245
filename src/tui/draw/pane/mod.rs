//! The debug pane. It shows everything, and shows the very records that decisions were made from.

pub mod encounter;
pub mod mind;
pub mod scores;
pub mod table;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};
use skyholm_content::Content;
use skyholm_core::{Cell, PlayerId};
use skyholm_lab as lab;
use skyholm_protocol::snapshot::EnemyView;
use skyholm_protocol::view::PartyView;

use super::canvas::Canvas;
use super::map::{bold, enemy_glyphs};
use super::{palette, text, vehicles};
use crate::tui::keymap::Keymap;
use crate::tui::pane::{Page, Pane};
use crate::tui::wording;

/// The columns that one page needs. With room for two, the table always has the first.
const PAGE_WIDTH: u16 = 80;

pub fn draw(pane: &Pane, content: &Content, keys: &Keymap, area: Rect, screen: &mut Buffer) {
    let why = why(pane, keys, area);
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(why.len() as u16)];
    let [tabs, body, sentence] = Layout::vertical(rows).areas(area);
    draw_tabs(pane, keys, tabs, screen);
    text::lines(why, sentence, screen);
    let details = if body.width >= 2 * PAGE_WIDTH {
        let halves = [Constraint::Fill(1), Constraint::Length(PAGE_WIDTH + 1)];
        let [left, right] = Layout::horizontal(halves).areas(body);
        table::draw(pane, content, left, screen);
        let rule =
            Block::new().borders(Borders::LEFT).border_style(Style::new().fg(palette::FAINT));
        (&rule).render(right, screen);
        rule.inner(right)
    } else if pane.page == Page::Enemies {
        return table::draw(pane, content, body, screen);
    } else {
        body
    };
    text::scrolled(
        page(pane, content),
        &pane.scroll,
        &keys.spell("{scroll_down}"),
        details,
        screen,
    );
}

/// The selected enemy's last switch in words, under the table.
fn why(pane: &Pane, keys: &Keymap, area: Rect) -> Vec<Line<'static>> {
    let has_table = pane.page == Page::Enemies || area.width >= 2 * PAGE_WIDTH;
    let switch = pane.selected().and_then(|enemy| Some((enemy.body.id, enemy.mind.last_switch.as_ref()?)));
    let Some((id, (tick, selection))) = switch.filter(|_| has_table) else { return Vec::new() };
    let sentence = lab::sentence(id, *tick, selection) + &keys.spell(" {inspect} rewinds.");
    let rows = text::folded(&sentence, usize::from(area.width).saturating_sub(1), 3);
    rows.into_iter().map(|row| format!(" {row}").fg(palette::DEBUG).into()).collect()
}

fn page(pane: &Pane, content: &Content) -> Vec<Line<'static>> {
    let now = pane.snapshot.now;
    let scores = |enemy| scores::lines(enemy, now);
    let mind = |enemy| {
        [mind::seat(enemy, &pane.snapshot, content, true), mind::lines(enemy, content, now)].concat()
    };
    let (enemy, lines) = match (pane.page, pane.selected()) {
        (Page::Tokens, _) => return encounter::tokens(&pane.snapshot),
        (Page::Director, _) => return encounter::director(&pane.snapshot),
        (_, None) => return vec!["There are no enemies.".into()],
        (Page::Enemies, Some(enemy)) => (enemy, [scores(enemy), mind(enemy)].concat()),
        (Page::Scores, Some(enemy)) => (enemy, scores(enemy)),
        (Page::Mind, Some(enemy)) => (enemy, mind(enemy)),
    };
    [vec![heading(enemy, content)], lines].concat()
}

pub fn heading(EnemyView { body, mind }: &EnemyView, content: &Content) -> Line<'static> {
    let kind = &content[body.kind];
    let facts = format!(
        "  {}  at {} facing {}  health {}/{}  target ",
        body.squad,
        body.at,
        wording::compass(body.facing),
        body.health,
        kind.health
    );
    let name = format!("{} {}", body.id, kind.name).fg(palette::enemy(kind.class)).bold();
    Line::from(vec![name, facts.fg(palette::DIM), target(mind.target)])
}

fn draw_tabs(pane: &Pane, keys: &Keymap, area: Rect, screen: &mut Buffer) {
    let tab = |page: Page| {
        if page == pane.page {
            format!("[{page}]").bold()
        } else {
            format!(" {page} ").fg(palette::DIM)
        }
    };
    let mut tabs: Line<'_> = Page::ALL.map(tab).into_iter().collect();
    tabs.spans.insert(0, " Debug ".fg(palette::DEBUG).bold().reversed());
    let room = area.width.saturating_sub(tabs.width() as u16);
    let pairs =
        [("{next_page}", "page"), ("{previous_enemy} {next_enemy}", "enemy"), ("{pane}", "close")];
    let hints = text::hint_line(&pairs, keys, room);
    screen.set_style(area, Style::new().bg(palette::PANEL));
    hints.right_aligned().render(area, screen);
    tabs.render(area, screen);
}

fn target(player: Option<PlayerId>) -> Span<'static> {
    player.map_or_else(|| "– ".fg(palette::DIM), text::player)
}

/// One line under a label.
pub fn fact(label: &str, text: impl Into<String>) -> Line<'static> {
    Line::from(vec![format!("{label:<9}").fg(palette::DEBUG), text.into().into()])
}

/// Several lines under one label, or `otherwise` if there are none.
pub fn facts(
    label: &str,
    texts: impl IntoIterator<Item = String>,
    otherwise: &str,
) -> Vec<Line<'static>> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    let lines: Vec<_> = labels.zip(texts).map(|(label, text)| fact(label, text)).collect();
    if lines.is_empty() { vec![fact(label, otherwise)] } else { lines }
}

pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// Adds to the map the enemies and vehicles out of sight, and the selected one's route and beliefs.
pub fn overlay(
    pane: &Pane,
    content: &Content,
    view: &PartyView,
    from: Cell,
    canvas: &mut Canvas<'_>,
) {
    for cell in &pane.route {
        canvas.paint(*cell, ['+', ' '], Style::new().fg(palette::DEBUG));
    }
    if let Some(EnemyView { body, mind }) = pane.selected() {
        let style = bold(palette::DEBUG);
        for belief in &mind.beliefs {
            let (at, digit) = (belief.latest.at, text::digit(belief.player));
            // Where the belief is right, the player is drawn over it and only the mark beside shows.
            if view.player(belief.player).is_some_and(|player| player.at == at) {
                canvas.bracket(at, ['?', ' '], style);
            }
            canvas.paint(at, ['?', digit], style);
        }
        canvas.bracket(body.at, ['[', ']'], style.reversed());
        canvas.point_to(from, body.at, text::glyph(&content[body.kind]), style);
    }
    let is_marked = |at| view.is_marked(at);
    vehicles::under_actors(&pane.snapshot.vehicles, content, is_marked, canvas);
    for EnemyView { body, mind } in &pane.snapshot.enemies {
        let style = Style::new().italic().bg(palette::PANEL);
        enemy_glyphs(&content[body.kind], body.at, mind.target, style, canvas);
    }
    vehicles::over_actors(&pane.snapshot.vehicles, content, is_marked, canvas);
}
