//! Reads an event line from another release as far as its lasting fields allow.

use serde::Deserialize;
use serde_json::Value;
use skyholm_content::{DamageKind, Via};
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, Hp, PlayerId, Text, Ticks};
use skyholm_formats::parse_event;
use skyholm_protocol::body::{Basis, Phase};
use skyholm_protocol::decision::{Candidate, Components, Reason, Selection};
use skyholm_protocol::event::{Arrival, Departure, Event, EventKind, Gait};
use strum::VariantArray;

pub struct Salvaged {
    pub event: Event,
    /// The line did not read whole. This is its own word for its reason, and the event's is a
    /// stand-in that must not be shown.
    pub foreign: Option<Text>,
}

/// The fields that place an actor, change a target or tell of a blow, which no release renames.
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
    attack: Option<AttackId>,
    phase: Option<Phase>,
    aim: Option<Cell>,
    source: Option<ActorId>,
    dealt: Option<Hp>,
    health: Option<Hp>,
    #[serde(alias = "why")]
    reason: Option<Text>,
    #[serde(default)]
    candidates: Vec<Value>,
}

pub fn read(line: &str) -> Option<Salvaged> {
    if let Ok(event) = parse_event(line) {
        return Some(Salvaged { event, foreign: None });
    }
    let lasting: Lasting = serde_json::from_str(line).ok()?;
    let enemy = || lasting.id.and_then(ActorId::enemy);
    let event_kind = match lasting.r#type.as_str() {
        "stage" => EventKind::Stage { number: 0, name: Text::default(), rows: lasting.rows? },
        "spawn" => EventKind::Spawn {
            id: lasting.id?,
            kind: lasting.kind?,
            at: lasting.at?,
            cause: Arrival::Placed,
            squad: None,
        },
        "move" => {
            EventKind::Move { id: lasting.id?, from: lasting.to?, to: lasting.to?, how: Gait::Walk }
        }
        "gone" => EventKind::Gone { id: lasting.id?, why: Departure::Left, reward: 0 },
        "down" => EventKind::Down { id: lasting.id?.player()? },
        "revive" => EventKind::Revive { id: lasting.id?.player()?, by: lasting.id?.player()? },
        "behaviour" => EventKind::Behaviour { id: enemy()?, stack: Vec::new() },
        "select" => select(enemy()?, &lasting),
        "attack" => EventKind::Attack {
            id: enemy()?,
            attack: lasting.attack?,
            name: Text::default(),
            target: lasting.target?,
            phase: lasting.phase?,
            aim: lasting.aim?,
            basis: Basis::Seen,
            token: None,
            via: Via::Request,
            cells: Vec::new(),
        },
        "damage" => EventKind::Damage {
            id: lasting.id?,
            source: lasting.source?,
            raw: lasting.dealt?,
            dealt: lasting.dealt?,
            kind: DamageKind::Perk,
            // With no word of a death, the victim lives.
            health: lasting.health.or(lasting.dealt)?,
            from: None,
            attack: lasting.attack,
        },
        _ => return None,
    };
    Some(Salvaged {
        event: Event { tick: lasting.tick, kind: event_kind },
        foreign: Some(lasting.reason.unwrap_or_default()),
    })
}

fn select(id: EnemyId, line: &Lasting) -> EventKind {
    let candidate = |entry: &Value| {
        Some(Candidate {
            id: entry["id"].as_str()?.parse().ok()?,
            eligible: entry["eligible"].as_bool()?,
            cause: None,
            score: entry["score"].as_f64()? as f32,
            components: Components::Unscored,
        })
    };
    let known =
        Reason::VARIANTS.iter().find(|reason| line.reason.as_deref() == Some(reason.word()));
    let selection = Selection {
        hold_left: Ticks::ZERO,
        margin: 0.0,
        target: line.target,
        previous: line.previous,
        reason: known.copied().unwrap_or(Reason::None),
        candidates: line.candidates.iter().filter_map(candidate).collect(),
        firing: None,
        evidence: None,
    };
    EventKind::Select { id, selection }
}
