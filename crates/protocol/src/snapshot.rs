//! A read-only picture of everything, for the debug pane and the audit.

use std::sync::Arc;

use skyholm_content::{Difficulty, Module, TokenClass, Via};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Area, AttackId, Cell, EnemyId, Hp, PlayerId, Tick, Ticks, VehicleId};

use crate::alarm::AlarmView;
use crate::behaviour::{BehaviourName, Demeanour, Failure, HoldPurpose};
use crate::body::{EnemyBody, PlayerBody};
use crate::decision::{Evidence, Selection, TokenRule, Ward};
use crate::encounter::{Briefing, Pace};
use crate::vehicle::Vehicle;
use crate::view::{Beacon, Telegraph};

#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The tick that is about to be played.
    pub now: Tick,
    pub difficulty: Difficulty,
    pub terrain: Arc<Terrain>,
    /// In id order, as are the enemies.
    pub players: Vec<PlayerBody>,
    pub enemies: Vec<EnemyView>,
    pub vehicles: Vec<Vehicle>,
    pub telegraphs: Vec<Telegraph>,
    pub projectiles: Vec<(AttackId, Cell)>,
    pub claims: Vec<(Cell, EnemyId)>,
    pub distributors: Vec<DistributorView>,
    pub director: DirectorView,
    pub beacon: Beacon,
}

impl Snapshot {
    pub fn cell_of(&self, id: ActorId) -> Option<Cell> {
        match id {
            ActorId::Enemy(id) => self.enemy(id).map(|enemy| enemy.body.at),
            ActorId::Player(id) => {
                self.players.iter().find(|body| body.id == id).map(|body| body.at)
            }
        }
    }

    pub fn has(&self, id: ActorId) -> bool {
        self.cell_of(id).is_some()
    }

    /// Everyone who takes up a cell, which the downed do not.
    pub fn occupants(&self) -> impl Iterator<Item = (Cell, ActorId)> {
        let players = self.players.iter().filter(|player| player.is_standing());
        let enemies = self.enemies.iter().map(|enemy| (enemy.body.at, enemy.body.id.into()));
        players.map(|player| (player.at, player.id.into())).chain(enemies)
    }

    pub fn vehicle(&self, id: VehicleId) -> Option<&Vehicle> {
        self.vehicles.iter().find(|vehicle| vehicle.id == id)
    }

    pub fn enemy(&self, id: EnemyId) -> Option<&EnemyView> {
        let at = self.enemies.binary_search_by_key(&id, |enemy| enemy.body.id).ok()?;
        Some(&self.enemies[at])
    }
}

#[derive(Clone, Debug)]
pub struct EnemyView {
    pub body: EnemyBody,
    pub mind: MindView,
}

#[derive(Clone, Debug, Default)]
pub struct MindView {
    pub target: Option<PlayerId>,
    pub selection: Option<(Tick, Selection)>,
    /// The last selection that changed the target.
    pub last_switch: Option<(Tick, Selection)>,
    /// When rivals stop being held off.
    pub hold_ends: Option<Tick>,
    pub lockout_ends: Option<Tick>,
    pub beliefs: Vec<Belief>,
    pub threats: Vec<ThreatWindow>,
    /// Root first.
    pub stack: Vec<BehaviourName>,
    pub hold: Option<(HoldPurpose, Tick)>,
    pub goal: Option<Area>,
    pub failure: Option<Failure>,
    pub allowances: Vec<AllowanceView>,
    pub stranding: StrandingView,
    pub on_guard: bool,
    pub domain: Option<Area>,
    pub wards: Vec<Ward>,
    /// From 0 to 1.
    pub danger: f32,
    pub demeanour: Demeanour,
}

#[derive(Clone, Copy, Debug)]
pub struct Belief {
    pub player: PlayerId,
    pub latest: Evidence,
    pub sighting: Option<Evidence>,
    pub in_sight: bool,
}

/// What one module has counted from one player. With no hits there is one, with no source.
#[derive(Clone, Copy, Debug)]
pub struct ThreatWindow {
    pub module: Module,
    pub source: Option<PlayerId>,
    pub amount: Hp,
    pub threshold: Hp,
    pub window: Ticks,
}

#[derive(Clone, Copy, Debug)]
pub struct AllowanceView {
    pub player: PlayerId,
    pub spent: Ticks,
    pub without_progress: Ticks,
    pub barred_until: Option<Tick>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StrandingView {
    #[default]
    Free,
    Trying {
        attempts: u8,
        elapsed: Ticks,
    },
    Stranded,
}

#[derive(Clone, Debug)]
pub struct DistributorView {
    pub player: PlayerId,
    pub bank: f32,
    pub bank_size: f32,
    pub held: Vec<(EnemyId, TokenClass, Via)>,
    /// Best bid first, each with when it began to wait.
    pub waiting: Vec<(EnemyId, TokenClass, TokenRule, Tick)>,
    pub gap_ends: Tick,
    pub freeze_ends: Tick,
    pub protection_ends: Tick,
}

#[derive(Clone, Debug)]
pub struct DirectorView {
    pub alarm: AlarmView,
    pub credits: f32,
    pub intensity: f32,
    pub pace: Pace,
    /// Living enemies, and places still held for retired ones.
    pub population: usize,
    pub cap: usize,
    pub briefing: Briefing,
}
