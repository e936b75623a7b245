//! The fields of each type of trace line, so that a misspelt pattern is refused rather than
//! matching nothing. A test holds this table to what real runs write.

use Sort::{
    Actor, AttackName, Cell, Flag, KindName, List, Number, OneOf, Record, Squad, Text, Word,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use skyholm_content::{
    DamageKind, ErrandKind, Input, Module, Profile, Role, TokenClass, Via, unknown,
};
use skyholm_core::Facing;
use skyholm_protocol::alarm::{AlarmCause, WaveNews};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::body::{Basis, Phase, Posture, Status};
use skyholm_protocol::command::Refusal;
use skyholm_protocol::decision::{Channel, Ineligible, Reason, Sensor, ThreatOutcome, TokenRule};
use skyholm_protocol::encounter::{Pace, TaskPurpose};
use skyholm_protocol::event::{Arrival, Deed, Departure, Gait, Landing, Outcome, PursuitLimit};
use skyholm_protocol::vehicle::VehicleChange;
use skyholm_protocol::view::BeaconState;

pub(super) type Fields = &'static [(&'static str, Sort)];

/// What a field holds, which decides what it may be compared with and what lies inside it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sort {
    Number,
    Flag,
    Cell,
    Actor,
    Squad,
    Vehicle,
    ModelName,
    KindName,
    AttackName,
    Text,
    /// A name from one of the protocol's vocabularies, with the function that spells it.
    Word(fn(&str) -> Result<Value, String>),
    OneOf(&'static [&'static str]),
    Record(Fields),
    List(&'static Sort),
    World,
}

/// A name as traces spell it, given in either of its spellings.
pub(super) fn word<T: Serialize + DeserializeOwned>(text: &str) -> Result<Value, String> {
    serde_json::from_value::<T>(text.into()).and_then(serde_json::to_value).map_err(|error| {
        // Serde lists both spellings of every name, each in back quotes.
        let message = error.to_string();
        let names = message.split('`').skip(3).step_by(2);
        unknown("value", text, names.filter(|name| name.starts_with(char::is_lowercase)))
    })
}

pub(super) const AREA: Sort = Record(&[("from", Cell), ("to", Cell)]);
pub(super) const BEHAVIOUR: Sort = Word(word::<BehaviourName>);
pub(super) const FACING: Sort = Word(word::<Facing>);
pub(super) const SENSOR: Sort = Word(word::<Sensor>);
const TOKEN: Sort = Word(word::<TokenClass>);
pub(super) const GUIDANCE: Sort = Record(&[("player", Actor), ("block", AREA)]);
pub(super) const BLOCKADE: Sort =
    Record(&[("boss", Actor), ("fight_from", Cell), ("passage", Flag)]);
const RELAY: Sort = Record(&[("by", Actor), ("channel", Word(word::<Channel>)), ("told", Number)]);

/// Declares each list of fields, as `name: sort` pairs.
macro_rules! fields {
    ($($field:ident: $sort:expr),* $(,)?) => { &[$((stringify!($field), $sort)),*] };
}

const EVIDENCE: Fields = fields! {
    id: Actor, of: Actor, sensor: SENSOR, at: Cell, observed: Number, observer: Actor,
    origin: SENSOR, relay: RELAY,
};

const FIRING: Fields = fields! {
    id: Actor, module: Word(word::<Module>), source: Actor, amount: Number, threshold: Number,
    outcome: Word(word::<ThreatOutcome>), span: Number, kind: Word(word::<DamageKind>),
    distance: Number,
};

const WEIGHED: Sort = Record(fields! {
    name: Word(word::<Input>), input: Number, value: Number, weight: Number, adds: Number,
});

const LOSSES: Sort = Record(fields! {
    staleness: Number, coarseness: Number, crowding: Number, waiting: Number,
});

pub(super) const CANDIDATE: Sort = Record(fields! {
    id: Actor, eligible: Flag, cause: Word(word::<Ineligible>), score: Number,
    mode: OneOf(&["utility", "nearest", "damage_table", "unscored"]),
    profile: Word(word::<Profile>), stickiness: Number, priority: Number, desirability: Number,
    aggressiveness: Number, contribution: Number, distance: Number, nearness: Number,
    exposure: Number, ledger: Number, top_damage: Flag, power: Number, evidence_age: Number,
    coarse: Flag, unreachable: Flag, density: Number, waited: Number, considerations: List(&WEIGHED), base: Number, losses: LOSSES,
    damage: Number,
    support: Number,
});

const WARD: Sort = Record(fields! {
    id: Actor, score: Number, worth: Number, wounds: Number, distance: Number, linked: Flag,
    adds: Record(fields! { worth: Number, wounds: Number, nearness: Number, loyalty: Number }),
});

/// Declares the line types, as `type { fields }`.
macro_rules! lines {
    ($($type:ident { $($fields:tt)* })*) => { &[$((stringify!($type), Record(fields!($($fields)*)))),*] };
}

const OTHER_LINES: Fields = lines! {
    stage { number: Number, name: Text, rows: List(&Text) }
    spawn { id: Actor, kind: KindName, at: Cell, cause: Word(word::<Arrival>), squad: Squad }
    move { id: Actor, from: Cell, to: Cell, how: Word(word::<Gait>) }
    gone { id: Actor, why: Word(word::<Departure>), reward: Number }
    outcome { outcome: Word(word::<Outcome>) }
    sight { id: Actor, of: Actor, seen: Flag }
    select {
        id: Actor, target: Actor, previous: Actor, reason: Word(word::<Reason>),
        hold_left: Number, margin: Number,
        candidates: List(&CANDIDATE), firing: Record(FIRING.split_at(1).1),
        evidence: Record(EVIDENCE.split_at(3).1),
    }
    recovery { id: Actor, response: BEHAVIOUR }
    behaviour { id: Actor, stack: List(&BEHAVIOUR) }
    impulse { id: Actor, name: Word(word::<ImpulseName>) }
    hold { id: Actor, purpose: Word(word::<HoldPurpose>), until: Number }
    claim { id: Actor, at: Cell }
    plan_failed { id: Actor, failure: Word(word::<Failure>) }
    pursuit_end { id: Actor, target: Actor, why: Word(word::<PursuitLimit>) }
    scream { id: Actor, phase: Word(word::<Phase>) }
    dazed { id: Actor }
    staggered { id: Actor, by: Actor }
    vault { id: Actor, at: Cell, quiet: Flag }
    errand { kind: Word(word::<ErrandKind>), at: Cell }
    decoy { id: Actor, at: Cell, until: Number }
    alarm { level: Number, cause: Word(word::<AlarmCause>), id: Actor }
    wave { news: Word(word::<WaveNews>), level: Number }
    attempt { id: Actor, number: Number }
    stranded { id: Actor }
    unstranded { id: Actor }
    wards { id: Actor, candidates: List(&WARD) }
    token_refused { id: Actor, target: Actor, token: TOKEN, rule: Word(word::<TokenRule>) }
    attack {
        id: Actor, attack: Number, name: AttackName, target: Actor, phase: Word(word::<Phase>),
        aim: Cell, basis: Word(word::<Basis>), token: TOKEN, via: Word(word::<Via>),
        cells: List(&Cell),
    }
    impact { id: Actor, attack: Number, at: Cell, how: Word(word::<Landing>) }
    damage {
        id: Actor, source: Actor, raw: Number, dealt: Number, kind: Word(word::<DamageKind>),
        health: Number, from: Cell, attack: Number,
    }
    status { id: Actor, status: Word(word::<Status>), until: Number }
    link { id: Actor, to: Actor, linked: Flag }
    shield_broken { id: Actor }
    crate_broken { at: Cell }
    posture { id: Actor, posture: Word(word::<Posture>) }
    blink_cue { id: Actor, at: Cell }
    boss_phase { id: Actor, number: Number, cue: Text }
    enlisted { id: Actor, squad: Squad }
    potshot { id: Actor, at: Cell }
    grenade { id: Actor, from: Cell, at: Cell, stuck_to: Actor }
    blast { id: Actor, at: Cell, cells: List(&Cell) }
    vehicle {
        id: Sort::Vehicle, kind: Sort::ModelName, change: Word(word::<VehicleChange>), at: Cell,
        facing: FACING, health: Number,
    }
    seat { id: Actor, vehicle: Sort::Vehicle, role: Word(word::<Role>) }
    shot { id: Actor, from: Cell, to: Cell }
    deed { id: Actor, deed: Word(word::<Deed>) }
    refused { id: Actor, why: Word(word::<Refusal>) }
    ability { id: Actor, name: Text, at: Cell, cells: List(&Cell) }
    heal { id: Actor, by: Actor, amount: Number }
    cache { id: Actor, at: Cell }
    offer { id: Actor, upgrades: List(&Text) }
    upgrade { id: Actor, name: Text, power: Number }
    relic { id: Actor, name: Text, on: Actor }
    wield { id: Actor, name: Text }
    down { id: Actor }
    revive { id: Actor, by: Actor }
    task {
        squad: Squad, members: List(&Actor), purpose: Word(word::<TaskPurpose>),
        guidance: GUIDANCE, sector: FACING, until: Number,
    }
    ambush { members: List(&Actor), target: Actor }
    pace { pace: Word(word::<Pace>) }
    deferred { for_cap: Flag }
    beacon { at: Cell, state: Word(word::<BeaconState>), blocked: BLOCKADE, awaits: Word(word::<ErrandKind>) }
};

/// Every type that a pattern may start with: the trace's events, then the state after each tick.
pub(super) fn line_types() -> impl Iterator<Item = (&'static str, Sort)> {
    let shared = [("evidence", Record(EVIDENCE)), ("threat", Record(FIRING))];
    let states = [("enemy", Actor), ("player", Actor), ("world", Sort::World)];
    OTHER_LINES.iter().copied().chain(shared).chain(states)
}
