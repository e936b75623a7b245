//! The strips round the map: header, log and keys, and the banner at a run's end.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Widget, Wrap};

use super::{palette, text};
use crate::content::Class;
use crate::protocol::{BeaconState, Outcome, PlayerBody};
use crate::ui::play::{Mode, Play, Scale};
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
        Line::from(format!("{bullet}{}", play.keys.spell(&message.text)).fg(colour))
    });
    let lines: Vec<_> = lines.collect();
    let width = usize::from(area.width).max(1);
    let rows: usize = lines.iter().map(|line| line.width().div_ceil(width)).sum();
    // A long message runs on only where that pushes no other out.
    let log = Paragraph::new(lines);
    let has_room = rows <= area.height.into();
    if has_room { log.wrap(Wrap { trim: false }) } else { log }.render(area, screen);
}

/// A bar for the boss in sight, along the top of `area`. Returns the rest.
pub fn boss(play: &Play, area: Rect, screen: &mut Buffer) -> Rect {
    let content = play.run.content();
    let boss = play.run.view.enemies.iter().find(|it| content[it.kind].class == Class::Boss);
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
    const MOVE: (&str, &str) = ("{west}{south}{north}{east}", "move");
    const PANE: (&str, &str) = ("{pane}", "debug");
    const SEATS: (&str, &str) = ("F1-F4", "person/bot");
    const BACK: (&str, &str) = ("Esc", "back");
    const NEXT: (&str, &str) = ("{next_target}", "next enemy");
    const ZOOM: (&str, &str) = ("{zoom}", "zoom");
    const WAIT: (&str, &str) = ("{wait}", "wait");
    const LOOK: (&str, &str) = ("{look}", "look");
    const QUIT: (&str, &str) = ("{quit}", "save+quit");
    const RELOAD: (&str, &str) = ("{reload}", "reload");
    let mut pairs = match (play.deciding(), play.mode) {
        _ if play.run.is_over() => {
            vec![("Enter", "title"), ("{messages}", "messages"), PANE, ("{quit}", "quit")]
        }
        _ if play.run.is_in_epilogue() => vec![("Enter", "skip"), ZOOM, PANE],
        (None, _) if play.paused => vec![("Enter", "go on"), ("{wait}", "one beat"), SEATS, PANE],
        (None, _) => vec![("Esc", "stop"), SEATS, ZOOM, PANE],
        (_, Mode::Aim(_)) => vec![MOVE, NEXT, ("{fire}", "fire"), ZOOM, BACK],
        (_, Mode::Ability(..)) if play.readied().is_some_and(|it| it.form.range().is_none()) => {
            vec![("Enter or the same key", "use"), BACK]
        }
        (_, Mode::Ability(..)) => vec![MOVE, NEXT, ("Enter or the same key", "use"), BACK],
        (_, Mode::Upgrade(_)) => {
            vec![("{south}{north}", "choose"), ("Enter or a number", "take"), ("Esc", "later")]
        }
        (_, Mode::Look(_)) => vec![MOVE, NEXT, ("Enter", "travel there"), BACK],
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
        (_, Mode::Walk) if play.run.view.enemies.is_empty() => {
            let mut pairs = vec![MOVE, ("{beacon}", "to beacon"), ("{explore}", "explore")];
            if play.run.seats.deciding(&play.run.view).count() > 1 {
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
    if !play.chosen.is_empty() {
        pairs.insert(0, ("{take_back}", "undo"));
    }
    pairs.push(("{help}", "help"));
    text::hints(&pairs, &play.keys, area, screen);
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
