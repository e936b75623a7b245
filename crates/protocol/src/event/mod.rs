//! The one stream that the log, the trace, the audit and scenario expectations all read.

mod words;

use serde::{Deserialize, Serialize};
use skyholm_content::{AlarmLevel, DamageKind, ErrandKind, Power, Role, TokenClass, Via};
use skyholm_core::{
    ActorId, AttackId, Cell, EnemyId, Facing, Hp, PlayerId, SquadId, Text, Tick, VehicleId, text_of,
};
pub use words::{Arrival, Deed, Departure, Gait, Landing, Outcome, PursuitLimit};

use crate::alarm::{AlarmCause, WaveNews};
use crate::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use crate::body::{Basis, Phase, Posture, Status};
use crate::command::Refusal;
use crate::decision::{Evidence, Firing, Selection, Sensor, TokenRule, Ward};
use crate::encounter::{Pace, Task};
use crate::vehicle::VehicleChange;
use crate::view::Beacon;

/// As JSON, this is one line of a trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub tick: Tick,
    #[serde(flatten)]
    pub kind: EventKind,
}

impl Event {
    pub fn line(&self) -> String {
        String::from_utf8(text_of(self)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EventKind {
    Stage {
        number: u32,
        name: Text,
        rows: Vec<String>,
    },
    Spawn {
        id: ActorId,
        kind: Text,
        at: Cell,
        cause: Arrival,
        squad: Option<SquadId>,
    },
    Move {
        id: ActorId,
        from: Cell,
        to: Cell,
        how: Gait,
    },
    Gone {
        id: ActorId,
        why: Departure,
        reward: u32,
    },
    Outcome {
        outcome: Outcome,
    },

    Sight {
        id: EnemyId,
        of: PlayerId,
        seen: bool,
    },
    Evidence {
        id: EnemyId,
        of: PlayerId,
        sensor: Sensor,
        #[serde(flatten)]
        evidence: Evidence,
    },
    Select {
        id: EnemyId,
        #[serde(flatten)]
        selection: Selection,
    },
    Threat {
        id: EnemyId,
        #[serde(flatten)]
        firing: Firing,
    },
    Recovery {
        id: EnemyId,
        response: BehaviourName,
    },
    Behaviour {
        id: EnemyId,
        stack: Vec<BehaviourName>,
    },
    /// A player's is a bot's getting into an ally's vehicle.
    Impulse {
        id: ActorId,
        name: ImpulseName,
    },
    Hold {
        id: EnemyId,
        purpose: HoldPurpose,
        until: Tick,
    },
    /// It takes a cell to go to, or gives up the one it had.
    Claim {
        id: EnemyId,
        at: Option<Cell>,
    },
    PlanFailed {
        id: EnemyId,
        failure: Failure,
    },
    /// The first release gave no reason.
    PursuitEnd {
        id: EnemyId,
        target: PlayerId,
        #[serde(default)]
        why: Option<PursuitLimit>,
    },
    /// A scream's wind-up (`prepare`), its start (`commit`), its end (`release`), or a stun's cutting it off.
    Scream {
        id: EnemyId,
        phase: Phase,
    },
    /// One of the attempts that come before being stranded.
    Attempt {
        id: EnemyId,
        number: u8,
    },
    Stranded {
        id: EnemyId,
    },
    /// Something relevant has changed for a stranded enemy.
    Unstranded {
        id: EnemyId,
    },
    /// A keeper's choice of allies has changed.
    Wards {
        id: EnemyId,
        candidates: Vec<Ward>,
    },

    /// A bid is refused, or refused by another rule than before.
    TokenRefused {
        id: EnemyId,
        target: PlayerId,
        token: Option<TokenClass>,
        rule: TokenRule,
    },
    Attack {
        id: EnemyId,
        attack: AttackId,
        name: Text,
        target: PlayerId,
        phase: Phase,
        aim: Cell,
        basis: Basis,
        token: Option<TokenClass>,
        via: Via,
        /// The marked cells, on a commit.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cells: Vec<Cell>,
    },
    /// A projectile's life ends.
    Impact {
        id: EnemyId,
        attack: AttackId,
        at: Cell,
        how: Landing,
    },
    Damage {
        id: ActorId,
        source: ActorId,
        raw: Hp,
        dealt: Hp,
        kind: DamageKind,
        /// What the victim has left.
        health: Hp,
        /// Where the blow, the blast or the last straight stretch of the shot began. A scripted
        /// `Hit` has none.
        from: Option<Cell>,
        attack: Option<AttackId>,
    },
    Status {
        id: ActorId,
        status: Status,
        until: Tick,
    },
    Link {
        id: EnemyId,
        to: EnemyId,
        linked: bool,
    },
    ShieldBroken {
        id: EnemyId,
    },
    /// It has been thrown into rock or an edge, or has charged into it.
    Dazed {
        id: ActorId,
    },
    /// A player has found a boss's opening.
    Staggered {
        id: EnemyId,
        by: PlayerId,
    },
    Decoy {
        id: PlayerId,
        at: Cell,
        until: Tick,
    },
    CrateBroken {
        at: Cell,
    },
    Posture {
        id: EnemyId,
        posture: Posture,
    },
    /// It warns that it is about to blink there, or no longer does.
    BlinkCue {
        id: EnemyId,
        at: Option<Cell>,
    },
    /// A boss enters a phase.
    BossPhase {
        id: EnemyId,
        number: u8,
        cue: Text,
    },
    /// It has joined another squad.
    Enlisted {
        id: EnemyId,
        squad: SquadId,
    },
    /// A shot at the body of a downed player.
    Potshot {
        id: EnemyId,
        at: Cell,
    },
    /// A player's grenade lands, and perhaps sticks.
    Grenade {
        id: PlayerId,
        from: Cell,
        at: Cell,
        stuck_to: Option<EnemyId>,
    },
    /// It goes off.
    Blast {
        id: PlayerId,
        at: Cell,
        cells: Vec<Cell>,
    },

    Vehicle {
        id: VehicleId,
        kind: Text,
        change: VehicleChange,
        at: Cell,
        facing: Facing,
        health: Hp,
    },
    /// Someone takes a seat, or with no role gives theirs up.
    Seat {
        id: ActorId,
        vehicle: VehicleId,
        role: Option<Role>,
    },

    /// A player's burst, and where it stopped.
    Shot {
        id: PlayerId,
        from: Cell,
        to: Cell,
    },
    Deed {
        id: PlayerId,
        deed: Deed,
    },
    /// A player's ability takes effect. Only an area of damage lists its `cells`.
    Ability {
        id: PlayerId,
        name: Text,
        at: Cell,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cells: Vec<Cell>,
    },
    Heal {
        id: PlayerId,
        by: PlayerId,
        amount: Hp,
    },
    Cache {
        id: PlayerId,
        at: Cell,
    },
    /// It is `quiet` if a guard is near, and none has noticed.
    Vault {
        id: PlayerId,
        at: Cell,
        quiet: bool,
    },
    /// One site of the stage's errand is done.
    Errand {
        kind: ErrandKind,
        at: Cell,
    },
    Offer {
        id: PlayerId,
        upgrades: Vec<Text>,
    },
    Upgrade {
        id: PlayerId,
        name: Text,
        power: Power,
    },
    /// A relic's hook has acted, on that enemy or else on its holder.
    Relic {
        id: PlayerId,
        name: Text,
        on: Option<EnemyId>,
    },
    Wield {
        id: PlayerId,
        name: Text,
    },
    Refused {
        id: PlayerId,
        why: Refusal,
    },
    Down {
        id: PlayerId,
    },
    Revive {
        id: PlayerId,
        by: PlayerId,
    },

    Task {
        squad: SquadId,
        members: Vec<EnemyId>,
        #[serde(flatten)]
        task: Task,
    },
    Ambush {
        members: Vec<EnemyId>,
        target: PlayerId,
    },
    Pace {
        pace: Pace,
    },
    Alarm {
        level: AlarmLevel,
        cause: AlarmCause,
        /// The enemy that raised it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<EnemyId>,
    },
    /// One of level 0 is a search party.
    Wave {
        news: WaveNews,
        level: AlarmLevel,
    },
    /// The director could afford a squad, but had no room or no safe ground for it.
    Deferred {
        for_cap: bool,
    },
    Beacon {
        #[serde(flatten)]
        beacon: Beacon,
    },
}
