//! The strips of buttons: the header, the tabs and the footer.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use skyholm_core::{Tick, Ticks};
use strum::VariantArray;

use crate::tui::inspector::action::{Action, Menu, Page, Way, Zone};
use crate::tui::inspector::state::{Inspector, Mode};
use crate::tui::shared::{palette, text};

type Button = (Line<'static>, Option<Action>);

fn button(label: impl Into<Line<'static>>, action: Action) -> Button {
    (label.into(), Some(action))
}

/// Lays buttons out from the left, and returns what is left of the strip.
fn strip(inspector: &Inspector, buttons: Vec<Button>, mut area: Rect, screen: &mut Buffer) -> Rect {
    screen.set_style(area, Style::new().bg(palette::PANEL));
    for (label, action) in buttons {
        let own = Rect { width: area.width.min(label.width() as u16), ..area };
        label.render(own, screen);
        if let Some(action) = action {
            inspector.add_zone(own, Zone::Button(action));
        }
        area = Rect { x: own.right(), width: area.width - own.width, ..area };
    }
    area
}

pub fn header(inspector: &Inspector, area: Rect, screen: &mut Buffer) {
    let gold = |label: &'static str| label.fg(palette::GOLD);
    let (tick, last) = (inspector.tick(), inspector.transport.recording.horizon());
    let digits = last.0.to_string().len();
    let room = usize::from(area.width).saturating_sub(66).clamp(10, 48);
    let name = text::fit(&inspector.name, room.min(inspector.name.chars().count()));
    let mut buttons = vec![
        (format!(" {name} ").fg(palette::DEBUG).bold().into(), None),
        button(gold(" « "), Action::Seek(Tick(0))),
        button(gold("‹ "), Action::Step(-1)),
        button(
            gold(if inspector.transport.clock.playing.is_some() { "|| " } else { "▶  " }),
            Action::Play,
        ),
        button(gold("› "), Action::Step(1)),
        button(gold("» "), Action::Seek(Tick::NEVER)),
        button(gold(" -"), Action::Speed(Way::Back)),
        (inspector.transport.clock.speed().into(), None),
        button(gold("+ "), Action::Speed(Way::On)),
        button(
            format!(" tick {:>digits$}/{} {tick:>seconds$} ", tick.0, last.0, seconds = digits + 3)
                .bold(),
            Action::Type("go ".to_owned()),
        ),
        button(vec![text::player(inspector.player), " ".into()], Action::NextPlayer),
    ];
    buttons.extend(state(inspector).map(|state| (state.into(), None)));
    let rest = strip(inspector, buttons, area, screen);
    scrubber(inspector, Rect { width: rest.width.saturating_sub(1), ..rest }, screen);
}

fn state(inspector: &Inspector) -> Option<Span<'static>> {
    let recording = &inspector.transport.recording;
    let state = match inspector.experiments.branches.count {
        _ if !recording.is_loaded() => "loading".to_owned(),
        _ if inspector.frame().is_sketch => "events only".to_owned(),
        _ if recording.refusal.is_some() => "other rules".to_owned(),
        1.. => format!("experiment {}", inspector.experiments.branches.count),
        _ if recording.cut.is_some() => "cut off".to_owned(),
        _ if recording.bots_from().is_some_and(|from| from <= inspector.tick()) => {
            "bots".to_owned()
        }
        _ => return None,
    };
    Some(format!("{state} ").fg(palette::AMBER))
}

/// The whole run, however little of it the timeline shows.
fn scrubber(inspector: &Inspector, area: Rect, screen: &mut Buffer) {
    let first = inspector.timeline().first();
    let span = inspector.transport.recording.horizon().since(first) + Ticks::ONE;
    let share = (inspector.tick().since(first) + Ticks::ONE).share_of(span);
    Line::from(text::bar(share, area.width.into(), palette::DIM).to_vec()).render(area, screen);
    inspector.add_zone(area, Zone::Time(first, span, None));
}

pub fn tabs(inspector: &Inspector, area: Rect, screen: &mut Buffer) {
    let tab = |(page, key): (Page, u8)| {
        let key = (key % 10).to_string().fg(palette::GOLD);
        let word: &str = page.into();
        let name = if page == inspector.panels.page {
            word.bold().reversed()
        } else {
            word.fg(palette::DIM)
        };
        button(vec![" ".into(), key, name], Action::Page(page))
    };
    strip(inspector, Page::VARIANTS.iter().copied().zip(1..).map(tab).collect(), area, screen);
}

pub fn footer(inspector: &Inspector, area: Rect, screen: &mut Buffer) {
    let hint = |key: &str, meaning: &str| -> Line<'static> {
        vec![format!(" {key}").fg(palette::GOLD), format!(" {meaning} ").fg(palette::DIM)].into()
    };
    let buttons = match &inspector.mode {
        Mode::Type => {
            let line = &inspector.command_line;
            let mut typed = line.with_cursor(usize::from(area.width).saturating_sub(12));
            typed.spans.insert(0, " :".fg(palette::GOLD));
            vec![
                (typed, None),
                button(hint("Enter", "do"), Action::Command(line.text().to_owned())),
            ]
        }
        Mode::Mark => {
            let at = inspector.mark.unwrap_or_default();
            let hints = [
                ("←↓↑→", format!("move {at}")),
                ("HJKL", "by five".to_owned()),
                ("Enter", "mark it, or pick whoever is there".to_owned()),
            ];
            hints.iter().map(|(key, meaning)| (hint(key, meaning), None)).collect()
        }
        Mode::Choose(..) => [("↓↑", "choose"), ("Enter", "do"), ("Esc", "close")]
            .map(|(key, meaning)| (hint(key, meaning), None))
            .into(),
        Mode::Watch => {
            let mut all: Vec<Button> = WATCHING
                .iter()
                .map(|(key, meaning, action)| button(hint(key, meaning), action.clone()))
                .collect();
            while all.len() > 2
                && all.iter().map(|button| button.0.width()).sum::<usize>()
                    > usize::from(area.width) + 1
            {
                all.remove(all.len() - 2);
            }
            all
        }
    };
    strip(inspector, buttons, area, screen);
}

/// As many as fit, and always the last.
const WATCHING: [(&str, &str, Action); 15] = [
    ("?", "keys", Action::Menu(Menu::Everything)),
    ("↓", "enemy", Action::NextEnemy(Way::On)),
    ("n", "switch", Action::Switch(Way::On)),
    ("m", "layers", Action::Menu(Menu::Layers)),
    ("b", "break", Action::Menu(Menu::Breakpoints)),
    ("e", "experiment", Action::Menu(Menu::Experiments)),
    ("z", "enlarge", Action::Rearrange),
    ("f", "findings", Action::Menu(Menu::Findings)),
    ("N", "last switch", Action::Switch(Way::Back)),
    ("o", "who left", Action::LastSwitchAway),
    ("s", "sort", Action::Menu(Menu::Roster)),
    ("c", "continue", Action::Continue(Way::On)),
    ("t", "take over", Action::TakeOver),
    ("r", "replay", Action::Replay),
    ("q", "leave", Action::Close),
];
