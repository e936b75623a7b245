//! The one line that says whose turn it is, and what they most need to know.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use skyholm_content::Stat;
use skyholm_core::{Hp, Ticks, capitalised, printable};
use skyholm_protocol::body::{PlayerBody, Status};
use skyholm_protocol::command::{Command, Refusal};
use skyholm_seats::{Progress, Role, warnings};

use super::cell_contents::contents;
use super::preview::{ability, aim, decoy, heard};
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
