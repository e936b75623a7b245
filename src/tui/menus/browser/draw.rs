//! The list of shipped scenarios, and what the chosen one is about.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Widget, Wrap};
use skyholm_content::{Expect, Scenario};
use skyholm_core::printable;

use super::state::{Browser, Pick};
use crate::tui::shared::list::first_shown;
use crate::tui::shared::{palette, text};

pub fn draw(browser: &Browser, screen: &mut Buffer) {
    let about_height = Constraint::Length((screen.area.height / 3).min(12));
    let rows = [Constraint::Length(1), Constraint::Fill(1), about_height, Constraint::Length(1)];
    let [header, list, about, footer] = Layout::vertical(rows).areas(screen.area);
    let (listed, mut zones) = (browser.listed(), Vec::new());

    let search = match browser.search.text() {
        "" => "type to search".fg(palette::DIM),
        typed => printable(typed).fg(palette::GOLD),
    };
    let count = format!("{}/{}  ", listed.len().min(browser.place + 1), listed.len());
    screen.set_style(header, Style::new().bg(palette::PANEL));
    Line::from(vec![" Scenarios ".fg(palette::DEBUG).bold(), count.into(), search])
        .render(header, screen);

    let first = first_shown(browser.place, listed.len(), list.height.into());
    for ((place, (source, scenario)), row) in listed.iter().enumerate().skip(first).zip(list.rows())
    {
        let is_chosen = place == browser.place;
        let file =
            format!("{} {} ", if is_chosen { '▶' } else { ' ' }, text::fit(&source.stem(), 30));
        let line = Line::from(vec![file.fg(palette::DIM), scenario.name.to_string().into()]);
        (if is_chosen { line.fg(palette::GOLD).bold() } else { line }).render(row, screen);
        zones.push((row, Pick::Row(place)));
    }

    let notice = browser.notice.iter().map(|notice| printable(notice).fg(palette::AMBER).into());
    let lines: Vec<_> = notice
        .chain(browser.chosen().into_iter().flat_map(|(_, scenario)| summary(scenario)))
        .collect();
    let rule = Block::new().borders(Borders::TOP).border_style(Style::new().fg(palette::FAINT));
    Paragraph::new(lines).wrap(Wrap { trim: true }).block(rule).render(about, screen);

    let buttons = [
        ("Enter", "watch".to_owned(), Pick::Watch),
        ("Tab", format!("take {}'s seat", browser.seat()), Pick::Sit),
        ("←→", "another seat".to_owned(), Pick::NextSeat),
        ("Esc", "back".to_owned(), Pick::Close),
    ];
    screen.set_style(footer, Style::new().bg(palette::PANEL));
    let mut x = footer.x;
    for (key, meaning, pick) in buttons {
        let line = Line::from(vec![
            format!(" {key}").fg(palette::GOLD),
            format!(" {meaning} ").fg(palette::DIM),
        ]);
        let area = Rect { x, width: line.width() as u16, ..footer }.intersection(footer);
        x += line.width() as u16;
        line.render(area, screen);
        zones.push((area, pick));
    }
    browser.zones.replace(zones);
}

fn summary(scenario: &Scenario) -> Vec<Line<'static>> {
    let (players, enemies) = (scenario.players.len(), scenario.enemies.len());
    let cast = format!("{}; players {players}, enemies {enemies}. ", scenario.seconds);
    let claims = scenario.expect.iter().filter_map(|expect| match expect {
        Expect::That(claim, _) => Some(format!("· {claim}").fg(palette::DIM).into()),
        _ => None,
    });
    std::iter::once(vec![cast.fg(palette::DEBUG), scenario.about.to_string().into()].into())
        .chain(claims)
        .collect()
}
