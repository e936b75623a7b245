//! One enemy's last selection: a bar for each candidate, what decided it, and every term.

use ratatui::text::Line;
use skyholm_core::{PlayerId, Tick, Ticks, capitalised};
use skyholm_lab::{Ballot, Entry};
use skyholm_protocol::decision::{Reason, Selection};
use skyholm_protocol::snapshot::{EnemyView, MindView};

use super::bars::{bars, terms};
use super::format::fact;

pub fn lines(EnemyView { mind, .. }: &EnemyView, now: Tick) -> Vec<Line<'static>> {
    let wards = skyholm_lab::wards(&mind.wards).map(|why| {
        let ballot = Ballot::of_wards(&mind.wards);
        let note =
            |entry: &Entry| (if entry.is_chosen { "shielded" } else { "passed over" }).to_owned();
        [bars(&ballot, note), vec![fact("wards", why)], terms(&ballot)].concat()
    });
    let targets = match &mind.selection {
        Some((tick, selection)) => target(mind, *tick, selection, now),
        None => vec![fact("chose", "nothing yet")],
    };
    [wards.unwrap_or_default(), targets].concat()
}

fn target(mind: &MindView, tick: Tick, selection: &Selection, now: Tick) -> Vec<Line<'static>> {
    let ballot = Ballot::of(selection);
    let cap_left = selection.hold_left - now.since(tick);
    let mut lines = bars(&ballot, |entry| note(entry, mind, selection, cap_left, now));
    if !selection.is_switch() {
        lines.push(fact(
            &format!(
                "keeps {}",
                selection.target.map_or_else(|| "–".to_owned(), |id| id.to_string())
            ),
            capitalised(&skyholm_lab::cause(selection)) + ".",
        ));
    }
    lines.extend(mind.last_switch.as_ref().map(|(tick, switch)| {
        let (from, to, age) = (name(switch.previous), name(switch.target), now.since(*tick));
        fact("switched", format!("{from} → {to} {age} ago: {}.", skyholm_lab::cause(switch)))
    }));
    lines.extend(terms(&ballot));
    lines.extend(
        mind.lockout_ends
            .map(|ends| fact("lockout", format!("no threat turns it for {}", ends.since(now)))),
    );
    lines
}

/// The hold is that of the time now, and the rest is as the selection found it.
fn note(
    entry: &Entry,
    mind: &MindView,
    selection: &Selection,
    cap_left: Ticks,
    now: Tick,
) -> String {
    let is_forced = matches!(selection.reason, Reason::Taunt | Reason::Script);
    let unheld = entry.unheld();
    match (entry.excluded, mind.hold_ends) {
        (Some(cause), _) => skyholm_lab::ineligibility(cause).to_owned(),
        _ if entry.is_chosen && is_forced => format!("target, by {}", selection.reason),
        (_, Some(ends)) if entry.is_chosen && selection.firing.is_some() => {
            format!("target, held for {}; not by score", ends.since(now))
        }
        (_, Some(ends)) if entry.is_chosen => format!("target, held for {} more", ends.since(now)),
        _ if entry.is_chosen && cap_left > Ticks::ZERO => {
            format!("target; the hold fades for {cap_left} more")
        }
        _ if entry.is_chosen => "target".to_owned(),
        _ if unheld - entry.score >= 0.005 => format!("{unheld:.2} without the hold"),
        _ => String::new(),
    }
}

fn name(player: Option<PlayerId>) -> String {
    player.map_or_else(|| "nobody".to_owned(), |id| id.to_string())
}
