//! Reads an event line from another release as far as its lasting fields allow.

use serde::Deserialize;
use serde_json::Value;
use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, Text};
use skyholm_protocol::decision::{Candidate, Components, Reason, Selection};
use skyholm_protocol::event::{Arrival, Departure, Event, EventKind, Gait};

pub struct Salvaged {
    pub event: Event,
    /// The line did not read whole. This is its own word for its reason, and the event's is a
    /// stand-in that must not be shown.
    pub foreign: Option<Text>,
}

/// The fields that place an actor or change a target, which no release renames.
#[derive(Deserialize)]
struct Lasting {
    tick: skyholm_core::Tick,
    r#type: String,
    id: Option<ActorId>,
    kind: Option<Text>,
    at: Option<Cell>,
    to: Option<Cell>,
    rows: Option<Vec<String>>,
    target: Option<PlayerId>,
    previous: Option<PlayerId>,
    #[serde(alias = "why")]
    reason: Option<Text>,
    #[serde(default)]
    candidates: Vec<Value>,
}

pub fn read(line: &str) -> Option<Salvaged> {
    if let Ok(event) = serde_json::from_str(line) {
        return Some(Salvaged { event, foreign: None });
    }
    let it: Lasting = serde_json::from_str(line).ok()?;
    let enemy = || it.id.and_then(ActorId::enemy);
    let what = match it.r#type.as_str() {
        "stage" => EventKind::Stage { number: 0, name: Text::default(), rows: it.rows? },
        "spawn" => EventKind::Spawn {
            id: it.id?,
            kind: it.kind?,
            at: it.at?,
            cause: Arrival::Placed,
            squad: None,
        },
        "move" => EventKind::Move { id: it.id?, from: it.to?, to: it.to?, how: Gait::Walk },
        "gone" => EventKind::Gone { id: it.id?, why: Departure::Left, reward: 0 },
        "down" => EventKind::Down { id: it.id?.player()? },
        "revive" => EventKind::Revive { id: it.id?.player()?, by: it.id?.player()? },
        "behaviour" => EventKind::Behaviour { id: enemy()?, stack: Vec::new() },
        "select" => select(enemy()?, &it),
        _ => return None,
    };
    Some(Salvaged {
        event: Event { tick: it.tick, kind: what },
        foreign: Some(it.reason.unwrap_or_default()),
    })
}

fn select(id: EnemyId, line: &Lasting) -> EventKind {
    let candidate = |it: &Value| {
        Some(Candidate {
            id: it["id"].as_str()?.parse().ok()?,
            eligible: it["eligible"].as_bool()?,
            cause: None,
            score: it["score"].as_f64()? as f32,
            components: Components::Unscored,
        })
    };
    let selection = Selection {
        target: line.target,
        previous: line.previous,
        reason: Reason::None,
        candidates: line.candidates.iter().filter_map(candidate).collect(),
        firing: None,
        evidence: None,
    };
    EventKind::Select { id, selection }
}
