//! The strips round the map: header, log and boss.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use skyholm_content::{Class, ErrandKind};
use skyholm_core::{Hp, Ticks};
use skyholm_protocol::body::{PlayerBody, Status};
use skyholm_protocol::view::BeaconState;

use crate::tui::play::state::Play;
use crate::tui::shared::{palette, text, wording};

pub fn header(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let (view, content) = (play.view(), play.content());
    let name = format!(" {}", play.scene().stage_name);
    let stage = if play.session.practice_task().is_some() {
        format!("{name}  ")
    } else {
        format!(" Stage {}/{}{name}  ", view.stage, content.rules.director.bosses.len())
    };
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
    if let Some(task) = play.session.practice_task() {
        return task;
    }
    let (view, beacon) = (play.view(), play.view().beacon);
    let unheld = view.charge.filter(|charge| !charge.is_full());
    let holding = unheld.map(|charge| {
        let is_held = view
            .players
            .iter()
            .any(|body| body.is_standing() && body.at.is_within(charge.needs.radius, beacon.at));
        format!(
            "{}%{}",
            charge.percent(),
            match (is_held, charge.held) {
                (true, _) => "",
                (false, Ticks::ZERO) => ", nobody in it",
                _ => ", draining",
            }
        )
    });
    let with_ring = |task: &str| {
        holding.as_ref().map_or(task.to_owned(), |held| format!("{task}; hold the ring: {held}"))
    };
    let (task, place) = match (beacon.state, beacon.blocked, beacon.awaits) {
        (_, Some(blockade), _) if blockade.passage => {
            ("Blocked: take the beacon's passage", beacon.at)
        }
        (_, Some(blockade), _) => ("Blocked: fight from XX", blockade.fight_from),
        (.., Some(ErrandKind::Ember)) => ("Fetch the ember", view.goal()),
        (.., Some(ErrandKind::Braziers)) if view.sites.len() > 1 => {
            ("Light the braziers", view.goal())
        }
        (.., Some(ErrandKind::Braziers)) => ("Light the last brazier", view.goal()),
        (.., Some(ErrandKind::Hunt)) => ("Kill the keyholder", view.goal()),
        (BeaconState::Dark, ..) if view.ember_carrier.is_some() => {
            ("Ember to the beacon", beacon.at)
        }
        (BeaconState::Dark, ..) => ("Light the beacon", beacon.at),
        (BeaconState::Open, ..) => ("Leave by the beacon", beacon.at),
        (BeaconState::Lit, ..) => return with_ring("The boss is coming"),
        (BeaconState::Guarded, ..) => return with_ring("Defeat the boss"),
        (BeaconState::Charging, ..) => {
            return format!("Hold the ring: {}", holding.unwrap_or_default());
        }
    };
    format!("{task}, {}", wording::way(me.at, place))
}

pub fn log(play: &Play, area: Rect, screen: &mut Buffer) {
    let journal = &play.scene().journal;
    let lines = journal.latest(area.height.into()).into_iter().map(|message| {
        let fresh = message.tick >= play.fresh_from;
        let colour = palette::tone(message.tone);
        let (bullet, colour) = if fresh { ('•', colour) } else { (' ', palette::faded(colour)) };
        (format!("{bullet}{}", play.keys.expand(&message.text)), colour)
    });
    let lines: Vec<_> = lines.collect();
    let mut spare = usize::from(area.height).saturating_sub(lines.len());
    let mut rows = Vec::new();
    // A long message runs on only where that pushes no other out.
    for (line, colour) in lines {
        let parts = text::wrapped(&line, area.width.into(), 1 + spare);
        spare -= parts.len() - 1;
        rows.extend(parts.into_iter().map(|part| Line::from(part.fg(colour))));
    }
    text::lines(rows, area, screen);
}

/// A bar for the boss in sight, and its weakness, along the top of `area`. Returns the rest.
pub fn boss(play: &Play, area: Rect, screen: &mut Buffer) -> Rect {
    let content = play.content();
    let boss = play.view().enemies.iter().find(|enemy| content[enemy.kind].class == Class::Boss);
    let Some(boss) = boss else { return area };
    let kind = &content[boss.kind];
    let [strip, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let name = format!(" {} ", kind.name.to_uppercase()).fg(palette::enemy(kind.class)).bold();
    let (phase, phases) = (kind.phase(boss.health), kind.phases.len().max(1));
    let shield = if boss.shield > Hp::ZERO {
        format!(" + {} shield", boss.shield.points().ceil())
    } else {
        String::new()
    };
    let figures = format!(" {}{shield} phase {phase}/{phases} ", boss.health.points().ceil());
    let room = usize::from(strip.width).saturating_sub(name.width() + figures.len());
    // A shield that is more than its health would leave no room, so the bar then stands for both.
    let whole = boss.whole.unwrap_or(kind.health).max(boss.health + boss.shield);
    let columns = |amount: Hp| ((amount.share_of(whole) * room as f32).ceil() as usize).min(room);
    let (health, both) = (columns(boss.health), columns(boss.health + boss.shield));
    let bar = [
        "■".repeat(health).fg(palette::DANGER),
        "□".repeat(both - health).fg(palette::SPEECH),
        "·".repeat(room - both).fg(palette::FAINT),
    ];
    std::iter::once(name)
        .chain(bar)
        .chain([figures.into()])
        .collect::<Line<'_>>()
        .render(strip, screen);
    let Some(weakness) = &kind.weakness else { return rest };
    let [strip, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(rest);
    let advice = if boss.opening.is_some() {
        format!(" Now: {}", weakness.hint).fg(palette::GOLD).bold()
    } else if boss.statuses.has(Status::Stunned, play.view().now) {
        " It is reeling. Strike now.".fg(palette::GOOD).bold()
    } else {
        " Wear it down until it is off balance.".fg(palette::DIM)
    };
    Line::from(advice).render(strip, screen);
    rest
}
