//! The enemy's side of a trial: what it knew, and why it chose as it did.

use skyholm_core::{ActorId, EnemyId};
use skyholm_protocol::body::{Basis, Phase};
use skyholm_protocol::decision::{Evidence, Sensor, ThreatOutcome};
use skyholm_protocol::event::{Departure, Event, EventKind, PursuitLimit};

use crate::why::cause;

/// The first so many and the last so many are told.
const TOLD: usize = 7;

/// A line for each thing that it learnt or decided. One that says the same as a recent one is left out.
pub fn enemys_side(enemy: EnemyId, events: &[Event]) -> Vec<String> {
    let mut told: Vec<(&Event, String)> = Vec::new();
    for event in events {
        let is_news = |text: &String| told.iter().rev().take(4).all(|(_, earlier)| earlier != text);
        told.extend(sentence(enemy, &event.kind).filter(is_news).map(|text| (event, text)));
    }
    let mut lines: Vec<_> =
        told.iter().map(|(event, text)| format!("{:>7}  {text}", event.tick)).collect();
    if lines.is_empty() {
        lines.push(
            "It saw nothing, heard nothing and was told nothing, so it had no choice to make."
                .to_owned(),
        );
    } else if lines.len() > 2 * TOLD + 1 {
        let skipped = format!("         (and {} more)", lines.len() - 2 * TOLD);
        lines.splice(TOLD..lines.len() - TOLD, [skipped]);
    }
    lines
}

fn sentence(enemy: EnemyId, event: &EventKind) -> Option<String> {
    let (who, text) = knowledge(event).or_else(|| choice(event)).or_else(|| fate(event))?;
    (who == enemy).then_some(text)
}

fn knowledge(event: &EventKind) -> Option<(EnemyId, String)> {
    Some(match *event {
        EventKind::Sight { id, of, seen: true } => (id, format!("It sees {of}.")),
        EventKind::Sight { id, of, seen: false } => {
            (id, format!("It loses sight of {of}, and keeps only the last cell."))
        }
        EventKind::Evidence { id, of, sensor, evidence: Evidence { relay, .. } } => {
            let text = match (sensor, relay) {
                (Sensor::Vision, _) => return None,
                (Sensor::Ally, Some(relay)) => {
                    format!("An ally tells it of {of}, by {} report.", relay.channel)
                }
                (Sensor::Hearing, _) => format!("It hears {of}, and knows the place only roughly."),
                (Sensor::Damage, _) => format!("It is hit, and so knows where {of} stood."),
                (Sensor::Decoy, _) => format!("It takes a decoy for {of}."),
                (Sensor::SixthSense, _) => format!("It senses {of} through everything."),
                (Sensor::Script | Sensor::Ally, _) => format!("It is told where {of} is."),
            };
            (id, text)
        }
        _ => return None,
    })
}

fn choice(event: &EventKind) -> Option<(EnemyId, String)> {
    Some(match *event {
        EventKind::Select { id, ref selection } if selection.is_switch() => {
            let whom = selection.target.map_or("nobody".to_owned(), |target| target.to_string());
            (id, format!("It chooses {whom}: {}.", cause(selection)))
        }
        EventKind::Threat { id, firing }
            if !matches!(
                firing.outcome,
                ThreatOutcome::Override | ThreatOutcome::AlreadyTarget
            ) =>
        {
            (
                id,
                format!(
                    "{}'s damage meets its threshold, but does not turn it: {}.",
                    firing.source, firing.outcome
                ),
            )
        }
        EventKind::Recovery { id, response } => {
            (id, format!("Its threshold is met, which provokes its recovery: {response}."))
        }
        EventKind::Scream { id, phase } => {
            let text = match phase {
                Phase::Prepare => "It draws breath to scream.",
                Phase::Commit => return None,
                Phase::Release => "Its scream runs its course.",
                Phase::Cancel => "Its scream is cut off.",
            };
            (id, text.to_owned())
        }
        EventKind::TokenRefused { id, target, rule, .. } => {
            (id, format!("It is refused a token to attack {target}: {rule}."))
        }
        EventKind::Attack { id, ref name, target, phase: Phase::Commit, basis, .. } => {
            let at = match basis {
                Basis::Seen => format!("{target}, whom it sees"),
                Basis::Remembered => format!("the cell where it remembers {target}"),
                Basis::Decoy => "the decoy".to_owned(),
            };
            (id, format!("It commits its {name} to {at}."))
        }
        EventKind::Link { id, to, linked } => {
            (id, format!("It {} {to}.", if linked { "shields" } else { "loses its link to" }))
        }
        _ => return None,
    })
}

fn fate(event: &EventKind) -> Option<(EnemyId, String)> {
    let (id, text) = match *event {
        EventKind::PursuitEnd { id, why: Some(PursuitLimit::NoProgress), .. } => {
            (id, "It gives up the chase, having gained no ground.")
        }
        EventKind::PursuitEnd { id, .. } => {
            (id, "It gives up the chase, having run too long without a hit.")
        }
        EventKind::Attempt { id, .. } => (id, "It finds no way to attack, and tries again."),
        EventKind::Stranded { id } => (id, "Its attempts are spent: it is stranded."),
        EventKind::ShieldBroken { id } => (id, "Its shield breaks."),
        EventKind::Dazed { id: ActorId::Enemy(id) } => {
            (id, "It runs into something, and is dazed.")
        }
        EventKind::Staggered { id, .. } => (id, "It is staggered."),
        EventKind::Gone { id: ActorId::Enemy(id), why: Departure::Retired, .. } => {
            (id, "Nobody has seen it for a while, so it is retired.")
        }
        EventKind::Gone { id: ActorId::Enemy(id), .. } => (id, "It dies."),
        _ => return None,
    };
    Some((id, text.to_owned()))
}
