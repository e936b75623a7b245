//! The debug pane. It shows everything, and shows the very records that decisions were made from.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Widget};
use skyholm_content::Content;
use skyholm_core::{Cell, Tick, capitalised};
use skyholm_lab::sentence;
use skyholm_protocol::snapshot::EnemyView;
use skyholm_protocol::view::PartyView;
use strum::VariantArray;

use crate::tui::play::debug_pane::{DebugPane, PanePage};
use crate::tui::shared::keymap::Keymap;
use crate::tui::shared::list::first_shown;
use crate::tui::shared::map::actors::enemy_glyphs;
use crate::tui::shared::map::canvas::Canvas;
use crate::tui::shared::map::vehicles;
use crate::tui::shared::palette::bold;
use crate::tui::shared::readout::format::fact;
use crate::tui::shared::readout::wrap::wrapped;
use crate::tui::shared::readout::{encounter, enemy_table, mind, scores};
use crate::tui::shared::{palette, text};

/// The columns that one page needs. With room for two, the table always has the first.
const PAGE_WIDTH: u16 = 80;

pub fn draw(pane: &DebugPane, content: &Content, keys: &Keymap, area: Rect, screen: &mut Buffer) {
    let why = why(pane, keys, area);
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(why.len() as u16)];
    let [tabs, body, sentence] = Layout::vertical(rows).areas(area);
    draw_tabs(pane, keys, tabs, screen);
    text::lines(why, sentence, screen);
    let details = if body.width >= 2 * PAGE_WIDTH {
        let halves = [Constraint::Fill(1), Constraint::Length(PAGE_WIDTH + 1)];
        let [left, right] = Layout::horizontal(halves).areas(body);
        draw_table(pane, content, left, screen);
        let rule =
            Block::new().borders(Borders::LEFT).border_style(Style::new().fg(palette::FAINT));
        (&rule).render(right, screen);
        rule.inner(right)
    } else if pane.page == PanePage::Enemies {
        return draw_table(pane, content, body, screen);
    } else {
        body
    };
    let lines = page(pane, content).iter().flat_map(|line| wrapped(line, details.width)).collect();
    text::scrolled(lines, &pane.scroll, &keys.expand("{scroll_down}"), details, screen);
}

/// The selected enemy's last switch in words, under the table.
fn why(pane: &DebugPane, keys: &Keymap, area: Rect) -> Vec<Line<'static>> {
    let has_table = pane.page == PanePage::Enemies || area.width >= 2 * PAGE_WIDTH;
    let switch =
        pane.selected().and_then(|enemy| Some((enemy.body.id, enemy.mind.last_switch.as_ref()?)));
    let Some((id, (tick, selection))) = switch.filter(|_| has_table) else { return Vec::new() };
    let sentence = capitalised(&pane.named(&sentence(id, *tick, selection)))
        + &keys.expand(" {inspect} rewinds.");
    let rows = text::wrapped(&sentence, usize::from(area.width).saturating_sub(1), 3);
    rows.into_iter().map(|row| format!(" {row}").fg(palette::DEBUG).into()).collect()
}

fn page(pane: &DebugPane, content: &Content) -> Vec<Line<'static>> {
    let now = pane.snapshot.now;
    let scores = |enemy| scores::lines(enemy, now);
    let mind = |enemy| {
        [mind::seat(enemy, &pane.snapshot, content, true), mind::lines(enemy, content, now)]
            .concat()
    };
    let (enemy, lines) = match (pane.page, pane.selected()) {
        (PanePage::Feed, _) => return feed(pane),
        (PanePage::Tokens, _) => return named(pane, encounter::tokens(&pane.snapshot)),
        (PanePage::Director, _) => return encounter::director(&pane.snapshot),
        (_, None) => return vec!["There are no enemies.".into()],
        (PanePage::Enemies, Some(enemy)) => (enemy, [scores(enemy), mind(enemy)].concat()),
        (PanePage::Scores, Some(enemy)) => (enemy, scores(enemy)),
        (PanePage::Mind, Some(enemy)) => (enemy, mind(enemy)),
    };
    [vec![mind::heading(enemy, pane.letter(enemy.body.id), content)], named(pane, lines)].concat()
}

/// Only in sentences, since a longer name would push a table's columns apart.
fn named(pane: &DebugPane, mut lines: Vec<Line<'static>>) -> Vec<Line<'static>> {
    for sentence in lines.iter_mut().filter_map(|line| match &mut line.spans[..] {
        [_label, sentence] => Some(sentence),
        _ => None,
    }) {
        sentence.content = pane.named(&sentence.content).into();
    }
    lines
}

fn feed(pane: &DebugPane) -> Vec<Line<'static>> {
    let line = |(tick, sentence): &(Tick, String)| {
        fact(&format!("-{}", pane.snapshot.now.since(*tick)), pane.named(sentence))
    };
    if pane.feed.is_empty() {
        vec!["No enemy has changed its target yet.".into()]
    } else {
        pane.feed.iter().map(line).collect()
    }
}

fn draw_tabs(pane: &DebugPane, keys: &Keymap, area: Rect, screen: &mut Buffer) {
    let tab = |page: PanePage| {
        if page == pane.page {
            format!(" [{page}]").bold()
        } else {
            format!(" {page}").fg(palette::DIM)
        }
    };
    let mut tabs: Line<'_> = PanePage::VARIANTS.iter().copied().map(tab).collect();
    tabs.spans.insert(0, " Debug ".fg(palette::DEBUG).bold().reversed());
    let room = area.width.saturating_sub(tabs.width() as u16);
    let pairs =
        [("{next_page}", "page"), ("{previous_enemy} {next_enemy}", "enemy"), ("{pane}", "close")];
    let hints = text::hint_line(&pairs, keys, room);
    screen.set_style(area, Style::new().bg(palette::PANEL));
    hints.right_aligned().render(area, screen);
    tabs.render(area, screen);
}

/// Adds to the map the enemies and vehicles out of sight, and the selected one's route and beliefs.
pub fn overlay(
    pane: &DebugPane,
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

fn draw_table(pane: &DebugPane, content: &Content, area: Rect, screen: &mut Buffer) {
    let rows = pane.rows();
    let selected = pane.selected().map(|enemy| enemy.body.id);
    let index = rows.iter().position(|enemy| Some(enemy.body.id) == selected).unwrap_or(0);
    let room = usize::from(area.height.saturating_sub(1));
    let first = first_shown(index, rows.len(), room);
    let mut lines = vec![enemy_table::heading(Some(index), rows.len())];
    for enemy in rows.into_iter().skip(first).take(room) {
        let line = enemy_table::row(
            (enemy, pane.letter(enemy.body.id)),
            content,
            pane.snapshot.now,
            Some(enemy.body.id) == selected,
        );
        lines.push(line);
    }
    text::lines(lines, area, screen);
}
