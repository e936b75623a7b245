//! The one line that says whose turn it is, and what they most need to know.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use skyholm_content::{AbilityForm, Class, Stat};
use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Hp, Ticks, capitalised, printable};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{PlayerBody, Stance, Status};
use skyholm_protocol::command::{Command, Refusal};
use skyholm_protocol::vehicle::Attitude;
use skyholm_protocol::view::SeenEnemy;
use skyholm_referee::VisionCone;
use skyholm_seats::{Progress, Role, warnings};

use super::{map, senses};
use crate::tui::play::mode::Mode;
use crate::tui::play::orders::INSTRUCTIONS;
use crate::tui::play::situation::Boarding;
use crate::tui::play::state::Play;
use crate::tui::shared::{palette, wording};

pub fn draw(play: &Play, me: &PlayerBody, area: Rect, screen: &mut Buffer) {
    let left = play.session.deadline().map(|end| end.saturating_duration_since(Instant::now()));
    let clock = left.map(|left| format!(", {} s", left.as_secs_f32().ceil())).unwrap_or_default();
    let (badge, advice) = if play.session.deciding().is_some() {
        (format!(" {}'s turn{clock} ", me.id).fg(palette::player(me.id)), advice(play, me))
    } else {
        let (badge, advice) = idle_status(play);
        (format!(" {badge}{clock} ").fg(palette::DIM), advice.into())
    };
    let advice = play.notice.as_ref().map_or(advice, |text| printable(text).fg(palette::AMBER));
    let advice = Span::styled(play.keys.expand(&advice.content), advice.style);
    Line::from(vec![badge.bold().reversed(), " ".into(), advice]).render(area, screen);
}

/// Why nobody here has a choice to make.
fn idle_status(play: &Play) -> (&'static str, String) {
    let scene = play.scene();
    let awaited: Vec<_> = scene.awaited().map(|id| id.to_string()).collect();
    let is_returning =
        play.session.my_seats().iter().all(|id| scene.role_of(*id) == Some(Role::Returning));
    let (badge, advice) = match scene.progress {
        Progress::Over(_) => ("The end", ""),
        _ if play.session.disconnection().is_some() => ("Disconnected", ""),
        Progress::Epilogue => ("Fallen", "The victors have the field."),
        Progress::Deserted => {
            ("Waiting", "All who stand are away: they can rejoin, or bots take over.")
        }
        _ if !awaited.is_empty() => {
            let back = if is_returning { " You are back on the next beat." } else { "" };
            return ("Waiting", format!("For {} to choose.{back}", awaited.join(", ")));
        }
        _ if play.paused => ("Paused", "Nobody has a choice to make."),
        _ if play.session.last_to_choose().is_some() => ("Waiting", "For the host's answer."),
        _ => ("Running", "Bots and standing orders are playing."),
    };
    (badge, advice.to_owned())
}

fn advice(play: &Play, me: &PlayerBody) -> Span<'static> {
    match play.controls.mode {
        Mode::Aim(cursor) if play.situation(me).area_gun().is_none() => {
            (aim(play, me, cursor) + &heard(play, me)).into()
        }
        Mode::Look(cursor) => {
            let (what, way) = (contents(play, cursor), wording::way(me.at, cursor));
            format!("{}, {way}.", capitalised(&what)).into()
        }
        Mode::Aim(_) | Mode::Ability(..) => ability(play, me).unwrap_or_default(),
        Mode::Upgrade(_) => "Taking an upgrade takes this beat.".into(),
        Mode::Route(_) => "The whole party goes with you.".into(),
        Mode::Dash => {
            format!("Dash which way? Arrows show where you land.{}", heard(play, me)).into()
        }
        Mode::Decoy(at) => decoy(play, me, at),
        Mode::Instruct => INSTRUCTIONS.fg(palette::GOLD),
        Mode::Post(_) => "Where are the bots to hold?".into(),
        Mode::Sword => "Strike which way?".into(),
        Mode::Walk if !me.is_standing() => fallen(play).fg(palette::AMBER),
        Mode::Walk => match warning(play, me) {
            Some(text) => text.fg(palette::DANGER).bold(),
            None => opportunity(play, me).unwrap_or_default().into(),
        },
    }
}

fn fallen(play: &Play) -> String {
    let is_standing = |id| play.view().player(id).is_some_and(PlayerBody::is_standing);
    let seat =
        play.scene().seats.iter().position(|(id, role)| *role == Role::Bot && is_standing(*id));
    let take_over = seat
        .filter(|_| !play.session.is_shared())
        .map(|seat| format!(" {{seat_{}}} takes over a bot.", seat + 1));
    format!("Down: crawl, or throw a decoy.{}", take_over.unwrap_or_default())
}

/// How far the command that is being aimed would be heard, and by how many of those in sight.
fn heard(play: &Play, me: &PlayerBody) -> String {
    let Some(range) = senses::coming_noise(play, me).filter(|range| range.0 > 0.0) else {
        return String::new();
    };
    let is_unwary = |enemy: &&SeenEnemy| enemy.is_unaware && enemy.at.is_within(range, me.at);
    match play.view().enemies.iter().filter(is_unwary).count() {
        0 => format!(" Heard to {range}."),
        count => format!(" {count} would hear."),
    }
}

fn decoy(play: &Play, me: &PlayerBody, at: Cell) -> Span<'static> {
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
    let screams = view.enemies.iter().any(|enemy| enemy.demeanour == Demeanour::Screaming);
    let caveat = if screams { " It stops no scream." } else { "" };
    format!("Decoy, {far}: it would draw {drawn} of the {all} in sight.{caveat}").into()
}

/// What the readied ability would do, or why it cannot be used there.
fn ability(play: &Play, me: &PlayerBody) -> Option<Span<'static>> {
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

fn warning(play: &Play, me: &PlayerBody) -> Option<String> {
    let view = play.view();
    let Some(lands) = view.soonest_harm(me.at) else {
        let bolt = view.bolts.iter().find(|bolt| bolt.hampers && bolt.target == me.id)?;
        let has_dash = me.kit(play.content()).dash().is_some() && view.now >= me.dash_ready;
        let remedy = match (has_dash, view.now >= me.decoy_ready(play.content())) {
            (true, true) => "A dash or a decoy shakes it off",
            (true, false) => "A dash shakes it off",
            (false, true) => "A decoy shakes it off",
            (false, false) => "Only rock stops it",
        };
        return Some(format!(
            "A bolt will hold you in {}. {remedy}.",
            bolt.lands.since(view.now).max(Ticks::ONE)
        ));
    };
    // What lands on the coming tick still leaves this beat to act in.
    let left = lands.since(view.now).max(Ticks::ONE);
    let is_as_soon = warnings(view, me.at).any(|mark| mark.lands == lands);
    let Some(mark) = warnings(view, me.at).max_by_key(|mark| mark.damage).filter(|_| is_as_soon)
    else {
        return Some(format!("In a grenade's blast: hit in {left}. Get clear."));
    };
    let attacker = view.enemies.iter().find(|enemy| Some(enemy.id) == mark.attacker);
    let source = match (attacker, mark.from) {
        (Some(enemy), _) => {
            // A boss has several attacks that look alike, and its weakness may turn on which.
            let slot = enemy.winding_up.filter(|_| play.content()[enemy.kind].weakness.is_some());
            let attack =
                slot.and_then(|slot| play.content()[enemy.kind].attacks.get(usize::from(slot.0)));
            let whose = attack.map(|attack| format!("'s {}", attack.name)).unwrap_or_default();
            format!(" by the {}{whose}", play.session.name_of(enemy))
        }
        (None, Some(way)) => format!(" from the {}", wording::compass(way)),
        (None, None) => String::new(),
    };
    let others = if warnings(view, me.at).count() > 1 { " and more" } else { "" };
    let remedy = match me.seat {
        Some(_) if play.situation(me).driven().is_some() => "Drive clear, or dash out",
        Some(_) => "Dash out, or brace",
        None if me.statuses.has(Status::Rooted, view.now) => "Rooted: brace",
        None => "Step, dash or brace",
    };
    let damage: Hp = warnings(view, me.at).map(|mark| mark.damage).sum();
    let damage = damage.times(1.0 / me.kit(play.content()).factor(Stat::Armour)).points().ceil();
    Some(format!("Marked{source}{others}: {damage} in {left}. {remedy}."))
}

fn opportunity(play: &Play, me: &PlayerBody) -> Option<String> {
    if let Some((chore, ends)) = me.chore {
        let (doing, left) = (wording::chore(chore), ends.since(play.view().now));
        return Some(format!("Still {doing}, {left} to go: wait ({{wait}}) to carry on."));
    }
    if play.view().vaults.contains(&me.at) {
        return Some("The vault stays sealed while an alerted enemy watches it.".to_owned());
    }
    match play.situation(me).usable() {
        Ok(Command::Revive(ally)) => Some(format!("Press {{use}} to revive {ally}.")),
        Ok(_) => Some("Press {use} to use the beacon.".to_owned()),
        Err(_) if me.seat.is_none() && play.situation(me).boarding().is_some() => {
            boarding(play, me)
        }
        Err(_) if me.ammo == 0 && me.mounted_gun(play.content()).is_none() => {
            Some(play.situation(me).explain(Command::Reload, Refusal::Empty))
        }
        Err(_) if !me.offer.is_empty() && play.target().is_none() => {
            Some("An upgrade waits: press {upgrade} to choose.".to_owned())
        }
        Err(_) if play.target().is_none() && play.situation(me).driven().is_some() => {
            Some("Directions steer and speed up; {wait} coasts and {brace} brakes.".to_owned())
        }
        Err(_) => Some(format!("Target: {}", aim(play, me, play.target()?.at))),
    }
}

fn boarding(play: &Play, me: &PlayerBody) -> Option<String> {
    let (vehicle, how) = play.situation(me).boarding()?;
    let verb = if how == Boarding::Enter { "get into" } else { how.words() };
    Some(format!("Press {{get_in}} to {verb} the {}.", play.content().model(vehicle.model).name))
}

fn aim(play: &Play, me: &PlayerBody, at: Cell) -> String {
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

fn contents(play: &Play, cell: Cell) -> String {
    let view = play.view();
    let vehicle =
        view.vehicle_at(cell).map(|vehicle| (vehicle, &play.content().model(vehicle.model).name));
    let crewed = vehicle.filter(|(vehicle, _)| !vehicle.crew.is_empty());
    let inside = crewed.map(|(_, name)| format!(" in the {name}")).unwrap_or_default();
    if let Some(enemy) = view.enemies.iter().chain(&view.wildlife).find(|enemy| enemy.at == cell) {
        return play.session.name_of(enemy) + &inside;
    }
    if let Some(body) = view.players.iter().find(|body| body.at == cell) {
        return format!("{} the {}{inside}", body.id, body.class);
    }
    if let Some((vehicle, name)) = vehicle {
        let state = if vehicle.attitude == Attitude::Flipped { "a flipped" } else { "an empty" };
        return format!("{state} {name}");
    }
    if cell == view.beacon.at {
        return format!("the beacon ({})", view.beacon.state);
    }
    if let Some(kind) = view.beacon.awaits.filter(|_| view.sites.iter().any(|site| site.at == cell))
    {
        return wording::site(kind).to_owned();
    }
    if view.vaults.contains(&cell) {
        return "a vault (step on it unwatched for a prize)".to_owned();
    }
    if !view.explored.contains(cell) {
        return "unexplored".to_owned();
    }
    if let Some(body) = view.players.iter().find(|body| {
        body.live_decoy(play.content(), view.now).is_some_and(|decoy| decoy.at == cell)
    }) {
        return format!("{}'s decoy", body.id);
    }
    let memory = play.content().rules.perception.memory;
    if let Some(body) = view
        .players
        .iter()
        .find(|body| play.scene().journal.ghost(body.id, view.now, memory) == Some(cell))
    {
        return format!("where {} was last seen", body.id);
    }
    if view.caches.contains(&cell) {
        return "a cache (step on it for an upgrade)".to_owned();
    }
    if let Some(corpse) = view.corpses.iter().find(|corpse| corpse.at == cell) {
        let risk = if corpse.raisable { " (can be raised)" } else { "" };
        return format!("a dead {}{risk}", play.content()[corpse.kind].name);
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
