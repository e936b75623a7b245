//! News of the alarm, of the screams that raise it, and of the waves that it buys.

use skyholm_content::AlarmLevel;
use skyholm_core::{ActorId, EnemyId};
use skyholm_protocol::alarm::{AlarmCause, WaveNews};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::Phase;
use skyholm_protocol::decision::Channel;
use skyholm_protocol::event::{Departure, Event, EventKind};
use skyholm_protocol::view::SeenEnemy;
use skyholm_seats::Tone;

/// `seen` gives an enemy's name and looks, if the party sees it.
pub fn news<'a>(
    event_kind: &EventKind,
    events: &[Event],
    alarm: AlarmLevel,
    seen: &dyn Fn(EnemyId) -> Option<(String, &'a SeenEnemy)>,
) -> Option<(Tone, String)> {
    let name = |id| seen(id).map(|(name, _)| name);
    Some(match *event_kind {
        EventKind::Alarm { level, cause, id } => {
            let who = id.and_then(name).unwrap_or_else(|| "something unseen".to_owned());
            let why = match cause {
                AlarmCause::Scream => format!("{who} screamed to the end"),
                AlarmCause::Gunfire => format!("{who} heard gunfire"),
                AlarmCause::Body => format!("{who} found a body"),
                AlarmCause::Beacon => "the beacon is lit".to_owned(),
                AlarmCause::Clock => "the party has been here too long".to_owned(),
                AlarmCause::Calm => {
                    return Some((Tone::Good, format!("The alarm falls to {level}.")));
                }
                AlarmCause::Stage => return None,
            };
            (Tone::Turn, format!("Alarm {level}: {why}."))
        }
        EventKind::Wave { level: AlarmLevel::CALM, .. }
        | EventKind::Wave { news: WaveNews::Arrived, .. } => return None,
        EventKind::Wave { news: WaveNews::Announced, .. } => {
            (Tone::Turn, "Horns sound. A wave is on its way.".to_owned())
        }
        EventKind::Wave { news: WaveNews::Beaten, .. } => {
            (Tone::Turn, "The wave is beaten. Breathe.".to_owned())
        }
        EventKind::Wave { news: WaveNews::ShakenOff, .. } => {
            (Tone::Turn, "The wave has lost your trail. Breathe.".to_owned())
        }
        EventKind::Scream { id, phase: Phase::Prepare } => {
            // At the top of the alarm there is little left to prevent.
            let name = name(id).filter(|_| alarm < AlarmLevel::TOP)?;
            (Tone::Danger, format!("{name} draws breath to scream. Kill it or stun it!"))
        }
        EventKind::Scream { id, phase: Phase::Commit } => {
            let hearers: Vec<_> = events
                .iter()
                .filter_map(|event| hearer_of(id, &event.kind))
                .filter_map(name)
                .collect();
            let reached = match &hearers[..] {
                [] => return None,
                [one] => one.clone(),
                [first, rest @ ..] => format!("{first} and {} more", rest.len()),
            };
            (Tone::Danger, format!("{}'s scream reaches {reached}.", name(id)?))
        }
        EventKind::Scream { id, phase: Phase::Cancel } => {
            (Tone::Good, format!("{}'s scream is cut off.", name(id)?))
        }
        EventKind::Gone { id: ActorId::Enemy(id), why: Departure::Killed, .. } => {
            let (name, _) = seen(id).filter(|(_, enemy)| {
                matches!(enemy.demeanour, Demeanour::Inhaling | Demeanour::Screaming)
            })?;
            (Tone::Good, format!("{name}'s scream is cut off."))
        }
        _ => return None,
    })
}

fn hearer_of(screamer: EnemyId, event_kind: &EventKind) -> Option<EnemyId> {
    let EventKind::Evidence { id, evidence, .. } = event_kind else { return None };
    evidence
        .relay
        .filter(|relay| (relay.by, relay.channel) == (screamer, Channel::Scream))
        .map(|_| *id)
}
