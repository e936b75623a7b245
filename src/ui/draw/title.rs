//! The title screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{palette, text};
use crate::ui::title::{Item, Title};

const ISLANDS: [&str; 8] = [
    r"                      \ | /                         ",
    r"    ~~~~             -- & --       ██         ~~~   ",
    r"              ██    ▁▁▁▁▁▁▁▁▁▁   ▁████              ",
    r"   ▁@▁@▁▁   ▁████▁▁▁▒▒▒▒▒▒▒▒▒▒▁▁▁▒▒▒▒▒▁▁     ▁▁f▁▁  ",
    r"   ▒▒▒▒▒▒===▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒=====▒▒▒▒▒  ",
    r"    ░▒▒░      ░░▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒░░        ░▒░   ",
    r"     ░           ░░░▒▒▒▒▒▒▒▒▒▒░░░░      ~~~~   ░    ",
    r"         ~~~~~       ░░░▒▒░░░                       ",
];

fn paint(glyph: char) -> Color {
    match glyph {
        '▒' | '░' => palette::CLIFF,
        '▁' => palette::GOOD,
        '█' => palette::ROCK,
        '=' => palette::TIMBER,
        '~' => palette::CLOUD,
        '@' => palette::TEXT,
        'f' => palette::AMBER,
        _ => palette::GOLD,
    }
}

pub fn draw(title: &Title, screen: &mut Buffer) {
    let [body, keys] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(screen.area);
    let art_height = if body.height >= 23 { ISLANDS.len() as u16 + 1 } else { 0 };
    let [art, name, menu, note] = Layout::vertical([art_height, 3, 9, 2].map(Constraint::Length))
        .areas(body.centered_vertically(Constraint::Max(art_height + 14)));

    screen.set_style(art, Style::new().bg(palette::SKY));
    let row = |row: &str| {
        row.chars().map(|glyph| glyph.to_string().fg(paint(glyph))).collect::<Line<'_>>()
    };
    Paragraph::new(ISLANDS.map(row).to_vec()).centered().render(art, screen);
    let heading = vec![
        Line::default(),
        "S K Y H O L M".fg(palette::GOLD).bold().into(),
        "They know only what they have seen and heard.".fg(palette::DIM).into(),
    ];
    Paragraph::new(heading).centered().render(name, screen);
    let items = title.items().iter().map(|item| entry(title, *item));
    let items = std::iter::once(Line::default()).chain(items).collect();
    text::lines(items, menu.centered_horizontally(Constraint::Max(30)), screen);
    let about = title
        .map()
        .map_or("New islands at every stage, from the seed.", |map| &map.about)
        .to_owned()
        .fg(palette::DIM);
    let said = title.notice.clone().map_or(about, |notice| notice.fg(palette::DANGER));
    let note = note.centered_horizontally(Constraint::Max(76));
    Paragraph::new(said).centered().wrap(Wrap { trim: true }).render(note, screen);
    screen.set_style(keys, Style::new().bg(palette::PANEL));
    let pairs = [("↓↑", "choose"), ("←→", "change"), ("Enter", "go"), ("q", "quit")];
    text::hints(&pairs, keys.width).render(keys, screen);
}

fn entry(title: &Title, item: Item) -> Line<'static> {
    let setting = |name: &str, value: String| format!("  {name:<11}‹ {value} ›");
    let label = match item {
        Item::Continue => "Continue (c)".to_owned(),
        Item::NewGame => "New game (n)".to_owned(),
        Item::People => setting("People", title.people.to_string()),
        Item::Bots => setting("Bots", title.bots.to_string()),
        Item::Map => setting("Map", title.map().map_or("generated", |map| &map.name).to_owned()),
        Item::Difficulty => setting("Difficulty", title.difficulty.to_string()),
        Item::Help => "Help (?)".to_owned(),
        Item::Quit => "Quit (q)".to_owned(),
    };
    if item == title.selected {
        format!("▶ {label}").fg(palette::GOLD).bold().into()
    } else {
        Span::raw(format!("  {label}")).into()
    }
}
