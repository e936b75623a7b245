//! What lies over the rest: a notice, the help for a command being typed, and a menu.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Widget};
use skyholm_core::printable;

use crate::tui::inspector::action::{Menu, Zone};
use crate::tui::inspector::command::COMMANDS;
use crate::tui::inspector::menu;
use crate::tui::inspector::state::{Inspector, Mode};
use crate::tui::shared::list::first_shown;
use crate::tui::shared::{palette, text};

pub fn draw(inspector: &Inspector, quiet: Rect, body: Rect, screen: &mut Buffer) {
    let notice = inspector.notice.as_ref().map(|notice| match notice {
        Ok(news) => (news.clone(), palette::GOOD),
        Err(refusal) => (refusal.clone(), palette::DANGER),
    });
    let error = inspector
        .experiments
        .tuner
        .error
        .as_ref()
        .map(|error| (format!("The old values stay. {error}"), palette::DANGER));
    if let Some((text, colour)) = notice.or(error) {
        banner(&text, colour, quiet, screen);
    }
    match &inspector.mode {
        Mode::Type => banner(&usage(inspector.command_line.text()), palette::DIM, body, screen),
        Mode::Choose(menu, place) => draw_menu(inspector, *menu, *place, body, screen),
        Mode::Watch | Mode::Mark => {}
    }
}

/// Along the bottom of `area`.
fn banner(text: &str, colour: Color, area: Rect, screen: &mut Buffer) {
    let rows = text::wrapped(&printable(text), usize::from(area.width).saturating_sub(2), 4);
    let height = area.height.min(rows.len() as u16);
    let area = Rect { y: area.bottom() - height, height, ..area };
    blank(area, screen);
    text::lines(
        rows.into_iter().map(|row| format!(" {row}").fg(colour).into()).collect(),
        area,
        screen,
    );
}

fn blank(area: Rect, screen: &mut Buffer) {
    Clear.render(area, screen);
    screen.set_style(area, Style::new().fg(palette::TEXT).bg(palette::PANEL));
}

fn draw_menu(inspector: &Inspector, menu: Menu, place: usize, body: Rect, screen: &mut Buffer) {
    let entries = menu::entries(menu, inspector);
    let widest = |width: fn(&str, &str) -> usize| {
        entries.iter().map(|entry| width(&entry.label, &entry.about)).max()
    };
    let labels = widest(|label, _| label.chars().count()).unwrap_or(0);
    let width = (labels + widest(|_, about| about.chars().count()).unwrap_or(0) + 7).max(40);
    let height = body.height.min(entries.len() as u16 + 2);
    // At the bottom, so that a layer can be seen to change.
    let area = Rect {
        y: body.bottom() - height,
        height,
        ..body.centered_horizontally(Constraint::Max(width as u16))
    };
    let title = format!(" {} ", menu::title(menu)).fg(palette::GOLD);
    let count = Line::from(format!(" {}/{} ", place + 1, entries.len())).right_aligned();
    let frame = Block::bordered()
        .title(title)
        .title_bottom(count)
        .border_style(Style::new().fg(palette::DIM));
    let inside = frame.inner(area);
    blank(area, screen);
    frame.render(area, screen);
    let first = first_shown(place, entries.len(), inside.height.into());
    for ((index, entry), row) in entries.iter().enumerate().skip(first).zip(inside.rows()) {
        let label = format!(
            "{} {}  ",
            if index == place { '▶' } else { ' ' },
            text::fit(&entry.label, labels)
        );
        let line = Line::from(vec![label.fg(palette::GOLD), entry.about.as_str().into()]);
        (if index == place { line.bold() } else { line }).render(row, screen);
        inspector.add_zone(row, Zone::Entry(index));
    }
}

/// How the command being typed is used, or else the names that it might still become.
fn usage(line: &str) -> String {
    let typed = line.split_whitespace().next().unwrap_or_default();
    let possible: Vec<_> = COMMANDS.iter().filter(|(name, _)| name.starts_with(typed)).collect();
    match possible[..] {
        [(_, usage)] => (*usage).to_owned(),
        [] => "No command starts so.".to_owned(),
        _ => possible.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" "),
    }
}
