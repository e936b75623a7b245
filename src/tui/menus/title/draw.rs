//! The title screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use skyholm_core::printable;

use super::state::{Item, Title};
use crate::tui::shared::keymap::Keymap;
use crate::tui::shared::theme::MEADOW;
use crate::tui::shared::{palette, text};

const ISLANDS: [&str; 7] = [
    r"                      \ | /                         ",
    r"    ~~~~             -- & --       ██         ~~~   ",
    r"              ██    ▁▁▁▁▁▁▁▁▁▁   ▁████              ",
    r"   ▁@▁@▁▁   ▁████▁▁▁▒▒▒▒▒▒▒▒▒▒▁▁▁▒▒▒▒▒▁▁     ▁▁f▁▁  ",
    r"   ▒▒▒▒▒▒===▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒=====▒▒▒▒▒  ",
    r"    ░▒▒░      ░░▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒░░        ░▒░   ",
    r"     ░           ░░░▒▒▒▒▒▒▒▒▒▒░░░░      ~~~~   ░    ",
];

fn paint(glyph: char) -> Color {
    match glyph {
        '▒' | '░' => MEADOW.cliff,
        '▁' => palette::GOOD,
        '█' => MEADOW.rock,
        '=' => palette::TIMBER,
        '~' => MEADOW.cloud,
        '@' => palette::TEXT,
        'f' => palette::AMBER,
        _ => palette::GOLD,
    }
}

pub fn draw(title: &Title, keymap: &Keymap, screen: &mut Buffer) {
    let [body, keys] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(screen.area);
    let (menu_height, note_height) = if title.is_setting_up { (13, 6) } else { (11, 2) };
    let rest = 3 + menu_height + note_height;
    let art_height =
        Some(ISLANDS.len() as u16).filter(|art| body.height >= art + rest).unwrap_or(0);
    let heights = [art_height, 3, menu_height, note_height].map(Constraint::Length);
    let [art, name, menu, note] = Layout::vertical(heights)
        .areas(body.centered_vertically(Constraint::Max(art_height + rest)));

    screen.set_style(art, Style::new().bg(MEADOW.sky[0]));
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
    let items = title.items().into_iter().map(|item| entry(title, keymap, item));
    let items = std::iter::once(Line::default()).chain(items).collect();
    text::lines(
        items,
        menu.centered_horizontally(Constraint::Max(if title.is_setting_up { 40 } else { 24 })),
        screen,
    );
    let about = about(title).fg(palette::DIM);
    let said = title
        .notice
        .clone()
        .map_or(about, |notice| printable(&keymap.expand(&notice)).fg(palette::DANGER));
    let note = note.centered_horizontally(Constraint::Max(76));
    Paragraph::new(said).centered().wrap(Wrap { trim: true }).render(note, screen);
    let pairs = [
        ("{south}{north}", "choose"),
        ("{west}{east}", "change"),
        ("{confirm}", "go"),
        ("{quit}", "quit"),
    ];
    text::hints(&pairs, keymap, keys, screen);
}

fn about(title: &Title) -> String {
    match title.selected {
        Item::Class(seat) => {
            let class = title.class(seat);
            let dash = class.dash.iter().map(|dash| &*dash.name);
            let abilities: Vec<&str> =
                dash.chain(class.abilities.iter().map(|ability| &*ability.name)).collect();
            format!(
                "{} Health {:.0}; {}; {}.",
                class.about,
                class.health.points(),
                class.gun.name,
                abilities.join(", ")
            )
        }
        Item::Map => title
            .map()
            .map_or("New islands at every stage, from the seed.", |map| &map.about)
            .to_owned(),
        Item::People => "People take turns at this keyboard.".to_owned(),
        Item::Bots => {
            "A bot sees only what you see. With an ally, enemies have a choice to make.".to_owned()
        }
        Item::Difficulty => {
            "How many enemies come, how many may attack at once, and how hard they hit.".to_owned()
        }
        Item::Seed => {
            "Type a friend's seed for the same islands and the same upgrades on offer.".to_owned()
        }
        Item::Tutorial => {
            "Ten minutes: the keys, telegraphs, cover, stealth and the alarm.".to_owned()
        }
        Item::Trials => "Short puzzles, each won by using one mechanism of the AI.".to_owned(),
        Item::Scenarios => {
            "Watch a staged fight in the inspector, or take a seat in it.".to_owned()
        }
        Item::NewGame | Item::Daily if title.can_continue => {
            "The saved run will be kept as previous-current.save.".to_owned()
        }
        Item::Daily => {
            "The same islands and offers for everyone, until midnight in UTC.".to_owned()
        }
        Item::NewGame => {
            let party: Vec<&str> =
                (0..title.people + title.bots).map(|seat| &*title.class(seat).name).collect();
            format!("A run on {}, with: {}.", title.difficulty, party.join(", "))
        }
        _ => String::new(),
    }
}

fn entry(title: &Title, keymap: &Keymap, item: Item) -> Line<'static> {
    let setting = |name: &str, value: String| format!("  {name:<11}‹ {value} ›");
    let label = match item {
        Item::Continue if title.offers_previous => "Previous save (c)".to_owned(),
        Item::Continue => "Continue (c)".to_owned(),
        Item::NewGame => "New game (n)".to_owned(),
        Item::Daily => "Daily run (d)".to_owned(),
        Item::People => setting("People", title.people.to_string()),
        Item::Bots => setting("Bots", title.bots.to_string()),
        Item::Map => setting("Map", title.map().map_or("generated", |map| &map.name).to_owned()),
        Item::Difficulty => setting("Difficulty", title.difficulty.to_string()),
        Item::Class(seat) => {
            let who = if seat < title.people { "" } else { ", bot" };
            setting(&format!("P{}{who}", seat + 1), title.class(seat).name.to_string())
        }
        Item::Seed => format!(
            "  {:<11}  {}",
            "Seed",
            title.seed.map_or("any".to_owned(), |seed| seed.0.to_string())
        ),
        Item::SetUp => "Party set-up (p)".to_owned(),
        Item::Tutorial => "Tutorial (t)".to_owned(),
        Item::Trials => "Trials (r)".to_owned(),
        Item::Scenarios => "AI scenarios (a)".to_owned(),
        Item::Scores => "Scores (s)".to_owned(),
        Item::Back => "Back".to_owned(),
        Item::Help => "Help ({help})".to_owned(),
        Item::Quit => "Quit ({quit})".to_owned(),
    };
    let label = keymap.expand(&label);
    if item == title.selected {
        format!("▶ {label}").fg(palette::GOLD).bold().into()
    } else {
        Span::raw(format!("  {label}")).into()
    }
}
