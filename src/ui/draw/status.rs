//! The strips round the map: header, log and keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{palette, text};
use crate::content::Class;
use crate::protocol::{BeaconState, PlayerBody};
use crate::seats::Progress;
use crate::ui::play::{Mode, Play, Scale};
use crate::ui::wording;

/// A key, and what it does.
type Hint = (&'static str, &'static str);

const MOVE: Hint = ("{west}{south}{north}{east}", "move");

pub fn header(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let (view, content) = (play.view(), play.content());
    let name = format!(" {}", play.scene().stage_name);
    let stage = format!(" Stage {}/{}{name}  ", view.stage, content.rules.director.bosses.len());
    let left = Line::from(vec![stage.bold(), objective(play, me).fg(palette::GOLD)]);
    let seed = play.scene().seed.filter(|_| area.width >= 120);
    let seed = seed.map(|seed| format!("seed {}  ", seed.0)).unwrap_or_default();
    let right = Line::from(format!("{seed}score {}  {} ", view.score, view.now));
    screen.set_style(area, Style::new().bg(palette::PANEL));
    if left.width() + right.width() < usize::from(area.width) {
        right.right_aligned().render(area, screen);
    }
    left.render(area, screen);
}

fn objective(play: &Play, me: &PlayerBody) -> String {
    let beacon = play.view().beacon;
    let (task, place) = match (beacon.state, beacon.blocked) {
        (_, Some(blockade)) if blockade.passage => {
            ("Blocked: take the beacon's passage", beacon.at)
        }
        (_, Some(blockade)) => ("Blocked: fight from XX", blockade.fight_from),
        (BeaconState::Dark, _) => ("Light the beacon", beacon.at),
        (BeaconState::Open, _) => ("Leave by the beacon", beacon.at),
        (BeaconState::Lit, _) => return "The boss is coming".to_owned(),
        (BeaconState::Guarded, _) => return "Defeat the boss".to_owned(),
    };
    format!("{task}, {}", wording::way(me.at, place))
}

pub fn log(play: &Play, area: Rect, screen: &mut Buffer) {
    let journal = &play.scene().journal;
    let lines = journal.latest(area.height.into()).into_iter().map(|message| {
        let fresh = message.tick >= play.fresh_from;
        let colour = palette::tone(message.tone);
        let (bullet, colour) = if fresh { ('•', colour) } else { (' ', palette::faded(colour)) };
        (format!("{bullet}{}", play.keys.spell(&message.text)), colour)
    });
    let lines: Vec<_> = lines.collect();
    let mut spare = usize::from(area.height).saturating_sub(lines.len());
    let mut rows = Vec::new();
    // A long message runs on only where that pushes no other out.
    for (line, colour) in lines {
        let parts = text::folded(&line, area.width.into(), 1 + spare);
        spare -= parts.len() - 1;
        rows.extend(parts.into_iter().map(|part| Line::from(part.fg(colour))));
    }
    text::lines(rows, area, screen);
}

/// A bar for the boss in sight, along the top of `area`. Returns the rest.
pub fn boss(play: &Play, area: Rect, screen: &mut Buffer) -> Rect {
    let content = play.content();
    let boss = play.view().enemies.iter().find(|it| content[it.kind].class == Class::Boss);
    let Some(boss) = boss else { return area };
    let kind = &content[boss.kind];
    let [strip, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let name = format!(" {} ", kind.name.to_uppercase()).fg(palette::enemy(kind.class)).bold();
    let (phase, phases) = (kind.phase(boss.health), kind.phases.len().max(1));
    let figures = format!(" {} phase {phase}/{phases} ", boss.health.points().ceil());
    let room = usize::from(strip.width).saturating_sub(name.width() + figures.len());
    let [full, lost] = text::bar(boss.health.share_of(kind.health), room, palette::DANGER);
    Line::from(vec![name, full, lost, figures.into()]).render(strip, screen);
    rest
}

pub fn keys(play: &Play, area: Rect, screen: &mut Buffer) {
    const PANE: Hint = ("{pane}", "debug");
    const SEATS: Hint = ("{seat_1}-{seat_4}", "person/bot");
    const BACK: Hint = ("{cancel}", "back");
    const NEXT: Hint = ("{next_target}", "next enemy");
    const ZOOM: Hint = ("{zoom}", "zoom");
    const WAIT: Hint = ("{wait}", "wait");
    const LOOK: Hint = ("{look}", "look");
    const QUIT: Hint = ("{quit}", "save+quit");
    const RELOAD: Hint = ("{reload}", "reload");
    let is_guest = play.table.run().is_none();
    let mut pairs = match (play.deciding(), play.mode) {
        _ if is_guest && (play.scene().is_over() || play.table.parting().is_some()) => {
            vec![("{confirm}", "leave"), ("{messages}", "messages")]
        }
        _ if is_guest && play.scene().progress == Progress::Epilogue => vec![ZOOM],
        (None, _) if play.table.is_shared() && play.last_to_choose().is_some() => {
            vec![ZOOM, ("{messages}", "messages"), SEATS, QUIT]
        }
        _ if play.scene().is_over() => {
            vec![("{confirm}", "title"), ("{messages}", "messages"), PANE, ("{quit}", "quit")]
        }
        _ if play.scene().progress == Progress::Epilogue => vec![("{confirm}", "skip"), ZOOM, PANE],
        (None, _) if play.paused => {
            vec![("{confirm}", "go on"), ("{wait}", "one beat"), SEATS, PANE]
        }
        (None, _) => vec![("{cancel}", "stop"), SEATS, ZOOM, PANE],
        (_, Mode::Aim(_)) => vec![MOVE, NEXT, ("{fire}", "fire"), ZOOM, BACK],
        (_, Mode::Ability(..)) if play.readied().is_some_and(|it| it.form.range().is_none()) => {
            vec![("{confirm} or the same key", "use"), BACK]
        }
        (_, Mode::Ability(..)) => vec![MOVE, NEXT, ("{confirm} or the same key", "use"), BACK],
        (_, Mode::Upgrade(_)) => {
            vec![
                ("{south}{north}", "choose"),
                ("{confirm} or a number", "take"),
                ("{cancel}", "later"),
            ]
        }
        (_, Mode::Look(_)) => vec![MOVE, NEXT, ("{confirm}", "travel there"), BACK],
        (_, Mode::Dash | Mode::Sword) => {
            let diagonals = ("{north_west}{north_east}{south_west}{south_east}", "diagonals");
            vec![(MOVE.0, "direction"), diagonals, BACK]
        }
        (_, Mode::Walk) if play.scale == Scale::Stage => {
            vec![
                ("{look}", "pick a place"),
                ("{beacon}", "to beacon"),
                ("{explore}", "explore"),
                BACK,
            ]
        }
        (_, Mode::Walk) if play.view().enemies.is_empty() => {
            let mut pairs = vec![MOVE, ("{beacon}", "to beacon"), ("{explore}", "explore")];
            if play.yet_to_choose().count() > 1 {
                pairs.extend([("{lead}", "lead"), ("{follow}", "follow")]);
            }
            pairs.extend([("{overview}", "map"), PANE, QUIT, WAIT, LOOK, ZOOM, RELOAD, SEATS]);
            pairs
        }
        (_, Mode::Walk) => {
            let fight =
                [MOVE, ("{fire}", "fire"), RELOAD, ("{brace}", "brace"), ("{hold}", "hold")];
            let rest =
                [PANE, ("{next_target}", "target"), ("{aim}", "aim"), WAIT, LOOK, ZOOM, QUIT];
            [&fight[..], &rest].concat()
        }
    };
    if let (Some(me), Mode::Walk, false) = (play.deciding(), play.mode, play.scale == Scale::Stage)
    {
        pairs = with_vehicle_keys(play, me, pairs);
    }
    if is_guest {
        pairs.retain(|pair| *pair != PANE);
        pairs.iter_mut().filter(|pair| **pair == QUIT).for_each(|pair| pair.1 = "leave");
    }
    if play.last_to_choose().is_some() && play.table.parting().is_none() {
        pairs.insert(0, ("{take_back}", "undo"));
    }
    pairs.push(("{help}", "help"));
    text::hints(&pairs, &play.keys, area, screen);
}

/// Puts the keys for a vehicle first, in place of those that a seat gives another meaning.
fn with_vehicle_keys(play: &Play, me: &PlayerBody, mut usual: Vec<Hint>) -> Vec<Hint> {
    let mut first = Vec::new();
    if let Some(vehicle) = play.driven(me) {
        let turtles = play.content().model(vehicle.model).turtle.is_some();
        first.extend([(MOVE.0, "steer"), ("{brace}", if turtles { "turtle" } else { "brake" })]);
    }
    first.extend(play.boarding(me).map(|(_, how)| ("{get_in}", how.words())));
    if me.seat.is_some() {
        first.push(("{get_out}", "get out"));
        usual.retain(|hint| ![MOVE.0, "{beacon}", "{explore}"].contains(&hint.0));
    }
    usual.retain(|hint| first.iter().all(|(key, _)| *key != hint.0));
    usual.retain(|hint| hint.0 != "{reload}" || me.mounted_gun(play.content()).is_none());
    [first, usual].concat()
}
