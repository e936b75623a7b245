//! Vehicles in the sidebar: the one that a player sits in, and the one that they look at.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use skyholm_core::ActorId;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::vehicle::{Attitude, Vehicle};

use crate::tui::play::state::Play;
use crate::tui::shared::map::vehicles;
use crate::tui::shared::{palette, text, wording};

pub fn badge(play: &Play, vehicle: &Vehicle) -> Span<'static> {
    let glyph = play.content().model(vehicle.model).glyph;
    Span::styled(glyph.to_string(), vehicles::hull_style(vehicle))
}

/// Hull and seat, then facing and speed. Nothing for a player on foot.
pub fn lines(play: &Play, me: &PlayerBody, width: usize) -> Vec<Line<'static>> {
    let Some((vehicle, role)) = play.view().ride_of(me.id) else { return Vec::new() };
    let model = play.content().model(vehicle.model);
    let share = vehicle.health.share_of(model.health);
    let mut hull = vec![" ".into(), badge(play, vehicle), format!(" {} ", model.name).into()];
    hull.extend(text::bar(share, if width > 32 { 12 } else { 5 }, palette::health(share)));
    hull.push(format!(" {} {role}", vehicle.health.points().ceil()).into());
    let motion = match vehicle.coasting(play.content(), &play.view().terrain).last() {
        _ if vehicle.attitude == Attitude::Turtled => "turtled".to_owned(),
        Some(end) => {
            format!("{} rolls {}", wording::speed(vehicle.speed), vehicle.at.distance(*end))
        }
        None => wording::speed(vehicle.speed),
    };
    let heading = format!(" {} ", wording::compass(vehicle.facing));
    let colour = if vehicle.is_fast(play.content()) { palette::GOLD } else { palette::TEXT };
    vec![hull.into(), vec![heading.into(), motion.fg(colour)].into()]
}

/// The gun that their seat gives them in place of their own.
pub fn gun(play: &Play, me: &PlayerBody) -> Option<Line<'static>> {
    let (gun, now) = (me.mounted_gun(play.content())?, play.view().now);
    let ready = play.view().ride_of(me.id)?.0.gun_ready;
    let state =
        if now < ready { ready.since(now).to_string().fg(palette::DIM) } else { "ready".into() };
    let range = gun.form.range().map(|range| format!("{range} ")).unwrap_or_default();
    Some(vec![format!(" {} {range}", gun.name).fg(palette::DIM), state].into())
}

pub fn portrait(play: &Play, vehicle: &Vehicle) -> Vec<Line<'static>> {
    let model = play.content().model(vehicle.model);
    let (hull, full) = (wording::points(vehicle.health), wording::points(model.health));
    let state = match vehicle.attitude {
        Attitude::Upright => wording::speed(vehicle.speed),
        other => other.to_string(),
    };
    let facts = format!("{hull}/{full} hull, {state}, faces {}", wording::compass(vehicle.facing));
    let mut lines =
        vec![model.name.to_string().fg(vehicles::colour(vehicle)).bold().into(), facts.into()];
    for role in &model.seats {
        let sitter = match vehicle.sitter(*role) {
            None => "free".to_owned(),
            Some(ActorId::Player(id)) => id.to_string(),
            Some(ActorId::Enemy(id)) => {
                let seen = play.view().enemies.iter().find(|enemy| enemy.id == id);
                seen.map_or_else(|| "taken".to_owned(), |enemy| play.session.name_of(enemy))
            }
        };
        lines.push(format!("{role}: {sitter}").into());
    }
    lines.push(model.about.to_string().fg(palette::DIM).into());
    lines
}
