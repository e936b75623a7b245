//! The inspector's keys. The one table is also its help, and its menu of everything.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use skyholm_core::Tick;
use strum::VariantArray;

use super::action::Way::{Back, On};
use super::action::{Action, MapLayer, Menu, Page};

/// The keys as they are shown, what they do, and the action.
pub fn table() -> Vec<(&'static str, &'static str, Action)> {
    let typing = |start: &str| Action::Type(start.to_owned());
    vec![
        ("Space", "play or pause", Action::Play),
        ("→ l .", "a tick on", Action::Step(1)),
        ("← h ,", "a tick back", Action::Step(-1)),
        ("L", "a second on", Action::Step(10)),
        ("H", "a second back", Action::Step(-10)),
        (">", "ten seconds on", Action::Step(100)),
        ("<", "ten seconds back", Action::Step(-100)),
        ("Home", "to the start", Action::Seek(Tick(0))),
        ("End", "to the end", Action::Seek(Tick::NEVER)),
        ("g", "go to a tick, or a time such as 12.3s", typing("go ")),
        ("+ =", "play faster", Action::Speed(On)),
        ("-", "play slower", Action::Speed(Back)),
        ("n", "this enemy's next switch", Action::Switch(On)),
        ("N", "this enemy's last switch", Action::Switch(Back)),
        ("o", "the enemy that last left this player", Action::LastSwitchAway),
        ("f", "findings: what enemies did badly, worst first", Action::Menu(Menu::Findings)),
        ("F", "to the next finding", Action::NextFinding),
        ("↓ j ]", "next enemy", Action::NextEnemy(On)),
        ("↑ k [", "previous enemy", Action::NextEnemy(Back)),
        ("E", "an enemy by its id", typing("enemy ")),
        ("p", "next player", Action::NextPlayer),
        ("Tab", "next page; 1 to 0 pick one", Action::NextPage(On)),
        ("BackTab", "previous page", Action::NextPage(Back)),
        ("PageDown J", "scroll down", Action::Scroll(5)),
        ("PageUp K", "scroll up", Action::Scroll(-5)),
        ("z", "give the screen to the page, map or timeline", Action::Rearrange),
        ("Z", "zoom the map", Action::Toggle(MapLayer::Whole)),
        ("w", "zoom the timeline and the plots", Action::Span),
        ("m", "map layers", Action::Menu(Menu::Layers)),
        ("s", "sort and filter the enemies", Action::Menu(Menu::Roster)),
        ("/", "filter them by typing", typing("filter ")),
        ("b", "breakpoints", Action::Menu(Menu::Breakpoints)),
        ("c", "on to the next breakpoint", Action::Continue(On)),
        ("C", "back to the last breakpoint", Action::Continue(Back)),
        ("x", "mark a cell, or pick whoever is on it", Action::Mark),
        ("e", "experiments", Action::Menu(Menu::Experiments)),
        ("t", "take over this player from here", Action::TakeOver),
        ("r", "rewind 10 s, and play under the edited values", Action::Replay),
        ("d", "to where this run parts from the one before", Action::Divergence),
        ("u", "undo the last experiment", Action::Undo),
        (":", "type a command", typing("")),
        ("? Enter", "this list", Action::Menu(Menu::Everything)),
        ("q Esc", "leave the inspector", Action::Close),
    ]
}

pub fn action(key: KeyEvent) -> Option<Action> {
    let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
    let name = match key.code {
        KeyCode::Char(digit @ '0'..='9') => {
            return Some(Action::Page(Page::VARIANTS[(digit as usize - '0' as usize + 9) % 10]));
        }
        KeyCode::Char(' ') => "Space".to_owned(),
        KeyCode::Char(letter) => letter.to_string(),
        KeyCode::Right => if is_shifted { "L" } else { "→" }.to_owned(),
        KeyCode::Left => if is_shifted { "H" } else { "←" }.to_owned(),
        KeyCode::Down => "↓".to_owned(),
        KeyCode::Up => "↑".to_owned(),
        other => format!("{other:?}"),
    };
    let mut table = table().into_iter();
    table.find(|(keys, ..)| keys.split(' ').any(|key| key == name)).map(|(.., action)| action)
}
