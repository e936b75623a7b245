//! What the command that is being aimed would do, in one line.

use ratatui::style::Stylize;
use ratatui::text::Span;
use skyholm_content::{AbilityForm, Class};
use skyholm_core::{Cell, Ticks, capitalised};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{PlayerBody, Stance};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;
use skyholm_referee::VisionCone;

use super::cell_contents::contents;
use super::{map, senses};
use crate::tui::play::state::Play;
use crate::tui::shared::{palette, wording};

pub fn aim(play: &Play, me: &PlayerBody, at: Cell) -> String {
    let view = play.view();
    let mounted = me.mounted_gun(play.content()).and_then(|gun| gun.form.range());
    let range = mounted.unwrap_or(me.kit(play.content()).gun.range);
    let verdict = if at == me.at {
        return "Move the cursor to aim.".to_owned();
    } else if !at.is_within(range, me.at) {
        "out of range"
    } else if !view.visible.contains(at) {
        "out of sight"
    } else if play.situation(me).has_line(at) {
        "clear shot"
    } else {
        "no clear shot"
    };
    format!("{}, {}, {verdict}.", contents(play, at), wording::way(me.at, at))
}

/// How far the command that is being aimed would be heard, and by how many of those in sight.
pub fn heard(play: &Play, me: &PlayerBody) -> String {
    let Some(range) = senses::coming_noise(play, me).filter(|range| range.0 > 0.0) else {
        return String::new();
    };
    let is_unwary = |enemy: &&SeenEnemy| enemy.is_unaware && enemy.at.is_within(range, me.at);
    match play.view().enemies.iter().filter(is_unwary).count() {
        0 => format!(" Heard to {range}."),
        count => format!(" {count} would hear."),
    }
}

pub fn decoy(play: &Play, me: &PlayerBody, at: Cell) -> Span<'static> {
    let (view, content, far) = (play.view(), play.content(), me.at.distance(at));
    if !view.explored.contains(at) {
        return format!("Decoy, {far}: unexplored, so it may have nowhere to land.").into();
    }
    if let Err(refusal) = play.situation(me).check(Command::Decoy(at)) {
        return format!("Decoy. {}", play.situation(me).explain(Command::Decoy(at), refusal))
            .fg(palette::AMBER);
    }
    let is_drawn = |enemy: &&SeenEnemy| {
        let sees_me = enemy.watches.contains(&me.id);
        let sees_it = VisionCone::of(content, enemy).holds(&content.rules, at, Stance::Upright)
            && view.terrain.sees(enemy.at, at);
        let hears_it = enemy.at.is_within(content.rules.stealth.decoy.noise, at);
        let is_nearer = enemy.at.gap(at) <= enemy.at.gap(me.at);
        content[enemy.kind].class != Class::Boss
            && if sees_me { sees_it && is_nearer } else { sees_it || hears_it }
    };
    let (drawn, all) = (view.enemies.iter().filter(is_drawn).count(), view.enemies.len());
    if all == 0 {
        return format!("Decoy, {far}: no enemy is in sight, but any near it would hear.").into();
    }
    let screams = view.enemies.iter().any(|enemy| enemy.demeanour == Demeanour::Screaming);
    let caveat = if screams { " It stops no scream." } else { "" };
    format!("Decoy, {far}: it would draw {drawn} of the {all} in sight.{caveat}").into()
}

/// What the readied ability would do, or why it cannot be used there.
pub fn ability(play: &Play, me: &PlayerBody) -> Option<Span<'static>> {
    let (view, (ability, command, at)) = (play.view(), play.aimed()?);
    let name = capitalised(&ability.name);
    if at == me.at {
        return Some(format!("{name}: {}", ability.about).into());
    }
    let far = me.at.distance(at);
    // Whether a throw can land on unseen ground would tell what is there.
    if !view.explored.contains(at) {
        return Some(format!("{name}, {far}: unexplored.").into());
    }
    if let Err(refusal) = play.situation(me).check(command) {
        return Some(
            format!("{name}, {far}. {}", play.situation(me).explain(command, refusal))
                .fg(palette::AMBER),
        );
    }
    let cells = map::reach(play, me);
    let mut struck = cells.iter().filter_map(|cell| view.enemy_at(*cell));
    let caught = match (struck.next(), struck.count()) {
        (None, _) => "no enemy".to_owned(),
        (Some(_), more @ 1..) if !matches!(ability.form, AbilityForm::Shot { .. }) => {
            format!("{} enemies", more + 1)
        }
        (Some(first), _) => format!("the {}", play.session.name_of(first)),
    };
    let hurts_all = matches!(ability.form, AbilityForm::Grenade { .. });
    Some(match view.players.iter().find(|body| hurts_all && cells.contains(&body.at)) {
        Some(body) => {
            format!("{name}, {far}: reaches {caught}, and {} too!", body.id).fg(palette::DANGER)
        }
        None if ability.windup > Ticks::ZERO => {
            format!("{name}, {far}: on {caught}, but fires in {}.", ability.windup).into()
        }
        None => format!("{name}, {far}: reaches {caught}.{}", heard(play, me)).into(),
    })
}
