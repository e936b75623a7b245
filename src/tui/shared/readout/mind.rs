//! What one enemy knows, what presses on it, and what it is doing about it.

use std::collections::BTreeSet;

use ratatui::style::Stylize;
use ratatui::text::Line;
use skyholm_content::{Content, Role};
use skyholm_core::Tick;
use skyholm_protocol::snapshot::{
    AllowanceView, Belief, EnemyView, MindView, Snapshot, StrandingView, ThreatWindow,
};
use skyholm_protocol::vehicle::Vehicle;

use super::format::{fact, facts, listed, target};
use crate::tui::shared::{palette, wording};

pub fn lines(enemy: &EnemyView, content: &Content, now: Tick) -> Vec<Line<'static>> {
    let mind = &enemy.mind;
    let (stack, posture) = (listed(&mind.stack, " › "), enemy.body.posture);
    let mut lines = vec![fact("doing", format!("{stack}; danger {:.2}, {posture}", mind.danger))];
    let state = state(enemy, content, now);
    lines.extend(state.chunks(2).map(|pair| fact("", pair.join("; "))));
    lines.extend(facts("knows", mind.beliefs.iter().map(|known| belief(known, now)), "of nobody"));
    let windows = mind.threats.chunks(2).map(|pair| listed(pair.iter().map(threat), "; "));
    lines.extend(facts("threat", windows, "no modules"));
    let chases = mind.allowances.iter().map(|chase| allowance(chase, content, now));
    lines.extend(facts("pursuit", chases, "no allowance spent"));
    lines.push(fact("stranded", stranding(mind, content)));
    if content[enemy.body.kind].links.is_some() {
        lines.push(fact(
            "wards",
            skyholm_lab::wards(&mind.wards).as_deref().unwrap_or("no eligible ally"),
        ));
    }
    lines
}

/// Its seat, its vehicle and all the crew. Nothing for an enemy on foot.
pub fn seat(
    enemy: &EnemyView,
    world: &Snapshot,
    content: &Content,
    knows_speed: bool,
) -> Vec<Line<'static>> {
    let Some((seat, vehicle)) =
        enemy.body.seat.and_then(|seat| Some((seat, world.vehicle(seat.vehicle)?)))
    else {
        return Vec::new();
    };
    let (model, Vehicle { id, health, attitude, facing, speed, .. }) =
        (content.model(seat.model), vehicle);
    let (role, name) = (seat.role, &model.name);
    let motion = if knows_speed {
        format!(", facing {} at {}", wording::compass(*facing), wording::speed(*speed))
    } else {
        String::new()
    };
    let sitter = |role: &Role| match vehicle.sitter(*role) {
        Some(sitter) => format!("{role} {sitter}"),
        None => format!("no {role}"),
    };
    let roles: BTreeSet<_> =
        model.seats.iter().chain(vehicle.crew.iter().map(|(role, _)| role)).collect();
    vec![
        fact("seat", format!("{role} of {name} {id}: hull {health}, {attitude}{motion}")),
        fact("crew", listed(roles.into_iter().map(sitter), ", ")),
    ]
}

fn state(EnemyView { body, mind }: &EnemyView, content: &Content, now: Tick) -> Vec<String> {
    let attack = body.windup.map(|windup| {
        let name = &content.attack(body.kind, windup.slot).name;
        format!(
            "{name} on {}: {} {}, by {}",
            windup.target,
            windup.phase,
            windup.phase_ends.since(now),
            windup.via
        )
    });
    let notes = [
        attack,
        body.refused.map(|rule| format!("token refused: {rule}")),
        mind.hold
            .map(|(purpose, ends)| format!("holds for {purpose}, reviewed in {}", ends.since(now))),
        mind.failure.map(|failure| format!("plan failed: {failure}")),
        mind.goal.map(|goal| format!("goal {}", goal.centre())),
        mind.domain.map(|domain| format!("domain {} to {}", domain.from, domain.to)),
        body.shielded_by.map(|keeper| format!("shielded by {keeper}")),
    ];
    notes
        .into_iter()
        .flatten()
        .chain(body.statuses.active(now).map(|status| match body.statuses.ends(status) {
            Tick::NEVER => status.to_string(),
            ends => format!("{status} {}", ends.since(now)),
        }))
        .collect()
}

fn belief(belief: &Belief, now: Tick) -> String {
    let latest = belief.latest;
    let source = match latest.relay {
        Some(relay) => {
            format!("{}'s {}, {} of {}", latest.observer, latest.origin, relay.channel, relay.by)
        }
        None => latest.origin.to_string(),
    };
    let sight = match belief.sighting {
        _ if belief.in_sight => "in sight".to_owned(),
        Some(sighting) => format!("seen {}", now.since(sighting.observed)),
        None => "never seen".to_owned(),
    };
    let (exactly, age) =
        (if latest.is_exact() { "at" } else { "near" }, now.since(latest.observed));
    format!("{} {exactly} {}, {age} old, by {source}; {sight}", belief.player, latest.at)
}

fn threat(window: &ThreatWindow) -> String {
    let source = window.source.map(|id| format!(" {id}")).unwrap_or_default();
    format!("{}{source} {}/{} in {}", window.module, window.amount, window.threshold, window.window)
}

fn allowance(allowance: &AllowanceView, content: &Content, now: Tick) -> String {
    let (rules, player) = (&content.rules.pursuit, allowance.player);
    match allowance.barred_until.filter(|ends| now < *ends) {
        Some(ends) => format!("{player} barred for {}", ends.since(now)),
        None => format!(
            "{player} spent {} of {}; no progress {} of {}",
            allowance.spent, rules.total, allowance.without_progress, rules.without_progress
        ),
    }
}

fn stranding(mind: &MindView, content: &Content) -> String {
    let rules = &content.rules.pursuit.stranding;
    match mind.stranding {
        StrandingView::Free => "no".to_owned(),
        StrandingView::Trying { attempts, elapsed } => {
            format!("trying: attempt {attempts} of {}, {elapsed} of {}", rules.attempts, rules.span)
        }
        StrandingView::Stranded => "stranded: its attempts are spent".to_owned(),
    }
}

pub fn heading(
    EnemyView { body, mind }: &EnemyView,
    letter: Option<char>,
    content: &Content,
) -> Line<'static> {
    let kind = &content[body.kind];
    let facts = format!(
        "  {}  at {} facing {}  health {}/{}  target ",
        body.squad,
        body.at,
        wording::compass(body.facing),
        body.health,
        kind.health
    );
    let letter = letter.map(|letter| format!(" {letter}")).unwrap_or_default();
    let name = format!("{} {}{letter}", body.id, kind.name).fg(palette::enemy(kind.class)).bold();
    Line::from(vec![name, facts.fg(palette::DIM), target(mind.target)])
}
