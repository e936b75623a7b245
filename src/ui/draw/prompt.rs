//! The one line that says whose turn it is, and what they most need to know.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::palette;
use crate::base::{Cell, printable};
use crate::protocol::{Command, PlayerBody};
use crate::seats::warnings;
use crate::terrain::Surface;
use crate::ui::play::{Mode, Play};
use crate::ui::wording;

pub fn draw(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let (badge, advice) = match play.deciding() {
        Some(_) => (format!(" {}'s turn ", me.id).fg(palette::player(me.id)), advice(play, me)),
        None if play.run.is_over() => (" The end ".fg(palette::DIM), Span::default()),
        None if play.paused => (" Paused ".fg(palette::DIM), "Nobody has a choice to make.".into()),
        None => (" Running ".fg(palette::DIM), "Bots and standing orders are playing.".into()),
    };
    let advice = play.notice.as_ref().map_or(advice, |text| printable(text).fg(palette::AMBER));
    Line::from(vec![badge.bold().reversed(), " ".into(), advice]).render(area, screen);
}

fn advice(play: &Play, me: &PlayerBody) -> Span<'static> {
    match play.mode {
        Mode::Aim(cursor) => aim(play, me, cursor).into(),
        Mode::Look(cursor) => {
            let (what, way) = (contents(play, cursor), wording::way(me.at, cursor));
            format!("{}, {way}.", wording::capitalised(&what)).into()
        }
        Mode::Dash => "Dash which way? The arrows show where you would land.".into(),
        Mode::Sword => "Strike which way?".into(),
        Mode::Walk => match warning(play, me) {
            Some(text) => text.fg(palette::DANGER).bold(),
            None => opportunity(play, me).unwrap_or_default().into(),
        },
    }
}

fn warning(play: &Play, me: &PlayerBody) -> Option<String> {
    let view = &play.run.view;
    let mark = warnings(view, me.at).min_by_key(|mark| mark.lands)?;
    let attacker = view.enemies.iter().find(|enemy| Some(enemy.id) == mark.attacker);
    let source = match (attacker, mark.from) {
        (Some(enemy), _) => format!(" by the {}", play.run.content()[enemy.kind].name),
        (None, Some(way)) => format!(" from the {}", wording::compass(way)),
        (None, None) => String::new(),
    };
    Some(format!("Marked{source}: hit in {}. Step off, dash or brace.", mark.lands.since(view.now)))
}

fn opportunity(play: &Play, me: &PlayerBody) -> Option<String> {
    if let Some((chore, ends)) = me.chore {
        let (doing, left) = (wording::chore(chore), ends.since(play.run.view.now));
        return Some(format!("Still {doing}, {left} to go: wait (.) to carry on."));
    }
    match play.usable(me) {
        Ok(Command::Revive(ally)) => Some(format!("Press e to revive {ally}.")),
        Ok(_) => Some("Press e to use the beacon.".to_owned()),
        Err(_) if me.ammo == 0 => Some("The rifle is empty: r reloads.".to_owned()),
        Err(_) => Some(format!("Target: {}", aim(play, me, play.target()?.at))),
    }
}

fn aim(play: &Play, me: &PlayerBody, at: Cell) -> String {
    let view = &play.run.view;
    let range = play.run.content().class_of(&me.class).gun.range;
    let verdict = if at == me.at {
        return "Move the cursor to aim.".to_owned();
    } else if !at.is_within(range, me.at) {
        "out of range"
    } else if !view.visible.contains(at) {
        "out of sight"
    } else if view.terrain.shot_clear(me.at, at) {
        "clear shot"
    } else {
        "no clear shot"
    };
    format!("{}, {}, {verdict}.", contents(play, at), wording::way(me.at, at))
}

fn contents(play: &Play, cell: Cell) -> String {
    let view = &play.run.view;
    if let Some(enemy) = view.enemy_at(cell) {
        return play.run.content()[enemy.kind].name.to_string();
    }
    if let Some(body) = view.players.iter().find(|body| body.at == cell) {
        return format!("{} the {}", body.id, body.class);
    }
    if cell == view.beacon.at {
        return format!("the beacon ({})", view.beacon.state);
    }
    if !view.explored.contains(cell) {
        return "unexplored".to_owned();
    }
    let tile = view.terrain.tile(cell);
    let marked = if view.is_marked(cell) { "marked " } else { "" };
    let what = match tile.surface {
        Surface::Sky => return "open sky".to_owned(),
        Surface::Rock => return "rock (stops sight and shots)".to_owned(),
        Surface::Crate => "a crate (can be broken)",
        Surface::Cover => "low cover (stops shots from afar)",
        Surface::Roofed => "roofed ground (stops lobs)",
        Surface::Stairs | Surface::Bridge | Surface::Ground => tile.surface.word(),
    };
    format!("{marked}{what}, level {}", tile.level.0)
}
