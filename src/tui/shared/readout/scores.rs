//! One enemy's last selection: every candidate's components, and their inputs.

use ratatui::style::Stylize;
use ratatui::text::Line;
use skyholm_core::{PlayerId, Tick};
use skyholm_protocol::decision::{Candidate, Components, Selection};
use skyholm_protocol::snapshot::EnemyView;

use super::format::{fact, listed, number};
use crate::tui::shared::{palette, text};

pub fn lines(EnemyView { mind, .. }: &EnemyView, now: Tick) -> Vec<Line<'static>> {
    let Some((tick, selection)) = &mind.selection else {
        return vec![fact("chose", "nothing yet")];
    };
    let running = |what: &str, ends: Option<Tick>| {
        ends.filter(|ends| now < *ends).map(|ends| format!("{what} {}", ends.since(now)))
    };
    let timers = [running("hold", mind.hold_ends), running("lockout", mind.lockout_ends)];
    let chose =
        format!("{} {} ago: {}", name(selection.target), now.since(*tick), selection.reason);
    let mut lines =
        vec![fact("chose", listed([chose].into_iter().chain(timers.into_iter().flatten()), ", "))];
    lines.extend(
        mind.last_switch
            .as_ref()
            .map(|(tick, selection)| fact("switched", switch(selection, *tick, now))),
    );
    lines.extend(candidates(selection));
    lines
}

fn name(player: Option<PlayerId>) -> String {
    player.map_or_else(|| "nobody".to_owned(), |id| id.to_string())
}

fn switch(selection: &Selection, tick: Tick, now: Tick) -> String {
    let firing = selection.firing.map(|firing| {
        format!(
            ", {} ≥ {} {} from {}",
            firing.amount, firing.threshold, firing.kind, firing.distance
        )
    });
    let (from, to) = (name(selection.previous), name(selection.target));
    format!(
        "{from} → {to} {} ago: {}{}",
        now.since(tick),
        selection.reason,
        firing.unwrap_or_default()
    )
}

fn candidates(selection: &Selection) -> Vec<Line<'static>> {
    let Some(first) = selection.candidates.first() else { return Vec::new() };
    let width = |head: &str| (head.len() + 1).max(if head == "top" { 4 } else { 5 });
    let cells = |cells: Vec<(&str, String)>| {
        listed(cells.iter().map(|(head, value)| format!("{value:>0$}", width(head))), "")
    };
    let heads = columns(first).into_iter().map(|(head, _)| (head, head.to_owned())).collect();
    let mut lines = vec![Line::from(format!("  {}", cells(heads)).fg(palette::DIM))];
    for candidate in &selection.candidates {
        let row = Line::from(vec![text::player(candidate.id), cells(columns(candidate)).into()]);
        lines.push(if selection.target == Some(candidate.id) { row.bold() } else { row });
    }
    let barred =
        selection.candidates.iter().filter_map(|candidate| Some((candidate.id, candidate.cause?)));
    let barred = listed(barred.map(|(id, cause)| format!("{id} {cause}")), ", ");
    lines.extend((!barred.is_empty()).then(|| fact("excluded", barred)));
    lines
}

fn columns(candidate: &Candidate) -> Vec<(&'static str, String)> {
    let yes = |holds| if holds { "yes" } else { "no" }.to_owned();
    let mut columns = vec![("score", number(candidate.score))];
    match candidate.components {
        Components::Utility(utility) => columns.extend([
            ("stick", number(utility.stickiness)),
            ("prio", number(utility.priority)),
            ("desir", number(utility.desirability)),
            ("aggr", number(utility.aggressiveness)),
            ("ctrb", number(utility.contribution)),
            ("dist", format!("{:.0}", utility.distance.0.min(9999.0))),
            ("near", number(utility.nearness)),
            ("expo", number(utility.exposure)),
            ("ledg", number(utility.ledger.points())),
            ("top", yes(utility.top_damage)),
            ("pow", number(utility.power)),
            ("age", format!("{:.1}", utility.evidence_age.seconds())),
            ("exact", yes(!utility.coarse)),
            ("dens", number(utility.density)),
            ("wait", format!("{:.1}", utility.waited.seconds())),
        ]),
        Components::Nearest { distance } => columns.push(("distance", distance.to_string())),
        Components::DamageTable { damage, support } => {
            columns.extend([("damage", damage.to_string()), ("support", support.to_string())]);
        }
        Components::Unscored => {}
    }
    columns
}
