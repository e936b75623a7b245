//! What the director is told, and what it hands down.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_content::KindId;
use skyholm_core::terrain::Terrain;
use skyholm_core::{
    Area, Cell, EnemyId, Facing, Hp, Metres, PlayerId, SquadId, Tick, Ticks, place_by_id, words,
};

use crate::alarm::AlarmCause;
use crate::view::{Beacon, Blockade};

/// Where the players really are. Only for guidance, safe admission, pacing and retirement.
pub struct PartyTruth {
    pub terrain: Arc<Terrain>,
    pub players: Vec<PlayerTruth>,
    /// Every cell that a player, standing or downed, has looked from lately.
    pub viewpoints: Vec<Cell>,
    pub sight: Metres,
    /// The health bars that the party has lost since the last tick.
    pub harm: f32,
    pub beacon: Beacon,
    /// In id order.
    pub census: Vec<Head>,
}

impl PartyTruth {
    pub fn was_seen(&self, cell: Cell) -> bool {
        self.viewpoints
            .iter()
            .any(|eye| cell.is_within(self.sight, *eye) && self.terrain.sees(*eye, cell))
    }

    pub fn standing(&self) -> impl Iterator<Item = &PlayerTruth> + Clone {
        self.players.iter().filter(|player| player.is_standing)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlayerTruth {
    pub id: PlayerId,
    pub at: Cell,
    pub is_standing: bool,
    /// The range of their class's gun.
    pub reach: Metres,
}

/// One enemy, as the director counts it.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub id: EnemyId,
    pub kind: KindId,
    pub squad: SquadId,
    pub at: Cell,
    pub health: Hp,
    /// Placed on guard.
    pub garrison: bool,
}

/// What a mind tells the director.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub id: EnemyId,
    pub target: Option<PlayerId>,
    /// A garrison that nothing has alerted.
    pub on_guard: bool,
    pub stranded: bool,
    /// When its own senses last gave it evidence of a player.
    pub sensed: Option<Tick>,
    /// What it last had to raise the alarm with, and when.
    pub tidings: Option<(AlarmCause, Tick)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Directive {
    /// One squad.
    Admit {
        members: Vec<(KindId, Cell)>,
        invulnerable: bool,
    },
    Retire(EnemyId),
    Ambush {
        members: Vec<EnemyId>,
        player: PlayerId,
    },
    Blockade(Option<Blockade>),
}

/// The block that held a player at the last refresh. Never evidence, a target or an aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guidance {
    pub player: PlayerId,
    pub block: Area,
}

words! {
    pub enum TaskPurpose {
        Assault,
        /// Comes in from a side that no other squad has.
        Flank,
        /// Keeps up pressure while the boss is fought.
        BossSupport,
    }
}

/// A squad's shared purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub purpose: TaskPurpose,
    pub guidance: Guidance,
    /// The side of the block to come in from.
    pub sector: Facing,
    pub until: Tick,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Briefing {
    /// For each standing player.
    pub guidance: Vec<Guidance>,
    /// In squad order.
    pub tasks: Vec<(SquadId, Task)>,
    /// The alarm is low, and some of the guidance is older than its usual refresh.
    #[serde(default)]
    pub is_old: bool,
}

impl Briefing {
    pub fn assign(&mut self, squad: SquadId, task: Task) {
        self.tasks.retain(|(other, _)| *other != squad);
        self.tasks.insert(self.tasks.partition_point(|(other, _)| *other < squad), (squad, task));
    }

    #[inline]
    pub fn task(&self, squad: SquadId) -> Option<&Task> {
        place_by_id(&self.tasks, squad.0, |(squad, _)| squad.0).map(|at| &self.tasks[at].1)
    }
}

/// How the planning budget has coped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Workload {
    /// A plan that is asked for again, on the tick after it was deferred, counts once.
    pub plans: u64,
    pub deferred: u64,
    pub longest_wait: Ticks,
}

words! {
    pub enum Pace {
        BuildUp,
        Peak,
        Relief,
    }
}
