//! The strips round the map: header, log and keys, and the banner at a run's end.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Widget};

use super::{palette, text};
use crate::protocol::{BeaconState, Outcome, PlayerBody};
use crate::ui::play::{Mode, Play};
use crate::ui::wording;

pub fn header(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let (view, content) = (&play.run.view, play.run.content());
    let name = format!(" {}", play.run.game.stage_title().1);
    let stage = format!(" Stage {}/{}{name}  ", view.stage, content.rules.director.bosses.len());
    let left = Line::from(vec![stage.bold(), objective(play, me).fg(palette::GOLD)]);
    let seed = if area.width >= 120 {
        format!("seed {}  ", play.run.game.seed().0)
    } else {
        String::new()
    };
    let right = Line::from(format!("{seed}score {}  {} ", view.score, view.now));
    screen.set_style(area, Style::new().bg(palette::PANEL));
    if left.width() + right.width() < usize::from(area.width) {
        right.right_aligned().render(area, screen);
    }
    left.render(area, screen);
}

fn objective(play: &Play, me: &PlayerBody) -> String {
    let beacon = play.run.view.beacon;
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
    let journal = &play.run.journal;
    let lines = journal.latest(area.height.into()).into_iter().map(|message| {
        let fresh = message.tick >= journal.fresh_from;
        let colour = palette::tone(message.tone);
        let (bullet, colour) = if fresh { ('•', colour) } else { (' ', palette::faded(colour)) };
        Line::from(format!("{bullet}{}", message.text).fg(colour))
    });
    text::lines(lines.collect(), area, screen);
}

pub fn keys(play: &Play, area: Rect, screen: &mut Buffer) {
    const MOVE: (&str, &str) = ("←↓↑→", "move");
    const PANE: (&str, &str) = ("D", "debug");
    const SEATS: (&str, &str) = ("F1-F4", "person/bot");
    const BACK: (&str, &str) = ("Esc", "back");
    let mut pairs = match (play.deciding(), play.mode) {
        _ if play.run.is_over() => vec![("Enter", "title"), ("m", "messages"), PANE, ("q", "quit")],
        (None, _) if play.paused => vec![("Enter", "go on"), (".", "one beat"), SEATS, PANE],
        (None, _) => vec![("Space", "stop"), SEATS, ("z", "zoom"), PANE],
        (_, Mode::Aim(_)) => vec![MOVE, ("Tab", "next enemy"), ("f", "fire"), ("z", "zoom"), BACK],
        (_, Mode::Look(_)) => vec![MOVE, ("Tab", "next enemy"), ("Enter", "travel there"), BACK],
        (_, Mode::Dash | Mode::Sword) => vec![("←↓↑→ yubn", "direction"), BACK],
        (_, Mode::Walk) if play.run.view.enemies.is_empty() => {
            let orders =
                [("G", "to beacon"), (".", "wait"), ("F", "follow"), PANE, ("q", "save+quit")];
            let rest = [("x", "look"), ("z", "zoom"), ("r", "reload"), ("d", "dash"), SEATS];
            [&[MOVE][..], &orders, &rest].concat()
        }
        (_, Mode::Walk) => {
            let fight = [("f", "fire"), ("r", "reload"), ("d", "dash"), ("c", "brace"), PANE];
            let rest =
                [("H", "hold"), ("Tab", "target"), ("t", "taunt"), ("a", "aim"), (".", "wait")];
            [&[MOVE][..], &fight, &rest, &[("x", "look"), ("z", "zoom"), ("q", "save+quit")]]
                .concat()
        }
    };
    if !play.chosen.is_empty() {
        pairs.insert(0, ("Bksp", "undo"));
    }
    pairs.push(("?", "help"));
    screen.set_style(area, Style::new().bg(palette::PANEL));
    text::hints(&pairs, area.width).render(area, screen);
}

pub fn ending(play: &Play, over: Rect, screen: &mut Buffer) {
    let (word, colour) = match play.run.game.outcome() {
        Outcome::Running => return,
        _ if play.run.is_in_epilogue() => return,
        Outcome::Won => ("VICTORY", palette::GOLD),
        Outcome::Lost => ("DEFEAT", palette::DANGER),
    };
    let view = &play.run.view;
    let lines = vec![
        Line::from(word.fg(colour).bold()),
        format!("Stage {}, score {}, {}", view.stage, view.score, view.now).into(),
        format!("Seed {}", play.run.game.seed().0).fg(palette::DIM).into(),
    ];
    let area =
        Rect { height: over.height.min(5), ..over }.centered_horizontally(Constraint::Max(36));
    Clear.render(area, screen);
    let frame = Block::bordered().border_style(Style::new().fg(colour));
    Paragraph::new(lines)
        .centered()
        .block(frame)
        .fg(palette::TEXT)
        .bg(palette::NIGHT)
        .render(area, screen);
}
