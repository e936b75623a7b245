//! What the party perceives.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_content::{AttackSlot, ErrandKind, Hold, KindId, Opening, Role, TokenClass};
use skyholm_core::terrain::Terrain;
use skyholm_core::{
    ActorId, AttackId, BitGrid, Cell, EnemyId, Facing, Hp, PlayerId, Text, Tick, Ticks, words,
};
use smallvec::SmallVec;

use crate::alarm::AlarmView;
use crate::behaviour::Demeanour;
use crate::body::{Corpse, Phase, PlayerBody, Posture, Statuses, Zone};
use crate::tell::Tell;
use crate::vehicle::Vehicle;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartyView {
    pub now: Tick,
    /// From 1.
    pub stage: u32,
    /// Known to all, though the screen shows only what is `explored`.
    pub terrain: Arc<Terrain>,
    pub visible: BitGrid,
    pub explored: BitGrid,
    /// In id order, as are the enemies.
    pub players: Vec<PlayerBody>,
    /// Without sky life.
    pub enemies: Vec<SeenEnemy>,
    pub wildlife: Vec<SeenEnemy>,
    pub corpses: Vec<Corpse>,
    /// Those in sight.
    pub vehicles: Vec<Vehicle>,
    /// The party's own, with their fuses burning.
    pub grenades: Vec<Zone>,
    pub telegraphs: Vec<Telegraph>,
    /// Projectiles in sight.
    pub projectiles: Vec<Cell>,
    pub beacon: Beacon,
    /// The rewards of every kill so far.
    pub score: u32,
    /// The score that earns the next upgrade.
    pub next_upgrade: u32,
    /// Unopened, on ground that the party has seen.
    pub caches: Vec<Cell>,
    #[serde(default)]
    pub alarm: AlarmView,
    /// Those of the projectiles that are following a player.
    #[serde(default)]
    pub bolts: Vec<Bolt>,
    /// For each of the enemies, in a view that is meant for a screen.
    #[serde(default)]
    pub tells: Vec<Tell>,
    /// Unopened, on ground that the party has seen.
    #[serde(default)]
    pub vaults: Vec<Cell>,
    /// What is left of the errand, in order. The party is told where.
    #[serde(default)]
    pub sites: Vec<Site>,
    #[serde(default)]
    pub ember_carrier: Option<PlayerId>,
    #[serde(default)]
    pub charge: Option<Charge>,
    /// The names of the ways on, once the beacon is open.
    #[serde(default)]
    pub routes: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenEnemy {
    pub id: EnemyId,
    pub kind: KindId,
    pub at: Cell,
    pub facing: Facing,
    pub health: Hp,
    pub statuses: Statuses,
    pub shield: Hp,
    pub demeanour: Demeanour,
    pub posture: Posture,
    pub blinking: Option<Cell>,
    pub front_shield: bool,
    pub shielded: bool,
    /// The seen allies that it shields.
    pub links: Vec<EnemyId>,
    /// Whom it is winding up on, and how far along.
    pub aiming: Option<(PlayerId, Phase)>,
    /// It has not seen or felt a player lately, or has only just done so. A blade takes it by surprise.
    #[serde(default)]
    pub is_unaware: bool,
    /// The players that it has in its sight.
    #[serde(default)]
    pub watches: SmallVec<[PlayerId; 4]>,
    /// The player whose decoy it is looking at.
    #[serde(default)]
    pub fooled_by: Option<PlayerId>,
    /// What would stagger it, once its poise is spent.
    #[serde(default)]
    pub opening: Option<Opening>,
    /// What difficulty, stage and party multiply its damage by.
    #[serde(default)]
    pub harm: f32,
    /// The health and shield that it came with, if it has poise to be measured against them.
    #[serde(default)]
    pub whole: Option<Hp>,
    /// The attack that it is winding up.
    #[serde(default)]
    pub winding_up: Option<AttackSlot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    pub at: Cell,
    pub target: PlayerId,
    /// The soonest that it can get to them.
    pub lands: Tick,
    /// It roots, slows or stuns.
    pub hampers: bool,
}

/// The cells that a committed attack will hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Telegraph {
    pub attack: AttackId,
    /// `None` when the party cannot see the attacker.
    pub attacker: Option<EnemyId>,
    /// The direction of the attacker from its aim.
    pub from: Option<Facing>,
    pub target: PlayerId,
    pub token: Option<TokenClass>,
    pub cells: Vec<Cell>,
    /// The earliest tick on which it can hit.
    pub lands: Tick,
    /// What it deals to a player who neither braces nor has armour.
    #[serde(default)]
    pub damage: Hp,
}

words! {
    pub enum BeaconState {
        Dark,
        /// The boss has been called, and has not yet come.
        Lit,
        Guarded,
        /// The boss has fallen, and the beacon's ground has yet to be held.
        Charging,
        Open,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beacon {
    pub at: Cell,
    pub state: BeaconState,
    pub blocked: Option<Blockade>,
    /// It cannot be lit until this errand is done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub awaits: Option<ErrandKind>,
}

impl Beacon {
    pub fn dark(at: Cell) -> Self {
        Self { at, state: BeaconState::Dark, blocked: None, awaits: None }
    }
}

/// A place that the errand takes the party to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub at: Cell,
    /// In a hunt. `at` is then where it was last seen, or where its trail leads.
    pub quarry: Option<EnemyId>,
}

/// How long the ground round the beacon has been held. It drains while nobody stands there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    pub needs: Hold,
    pub held: Ticks,
}

impl Charge {
    pub fn is_full(self) -> bool {
        self.held >= self.needs.lasts
    }

    pub fn percent(self) -> u64 {
        100 * u64::from(self.held.0) / u64::from(self.needs.lasts.0.max(1))
    }
}

/// A boss that can reach nobody, and where it can be fought from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blockade {
    pub boss: EnemyId,
    pub fight_from: Cell,
    /// The party cannot walk there, so the beacon offers to carry them.
    pub passage: bool,
}

impl PartyView {
    /// Where the stage calls the party next: the errand's first site, or else the beacon.
    pub fn goal(&self) -> Cell {
        self.sites.first().map_or(self.beacon.at, |site| site.at)
    }

    pub fn player(&self, id: PlayerId) -> Option<&PlayerBody> {
        self.players.iter().find(|player| player.id == id)
    }

    pub fn enemy_at(&self, cell: Cell) -> Option<&SeenEnemy> {
        self.enemies.iter().find(|enemy| enemy.at == cell)
    }

    pub fn vehicle_at(&self, cell: Cell) -> Option<&Vehicle> {
        self.vehicles.iter().find(|vehicle| vehicle.at == cell)
    }

    /// The vehicle in sight that someone sits in, and their place in it.
    pub fn ride_of(&self, who: impl Into<ActorId>) -> Option<(&Vehicle, Role)> {
        let who = who.into();
        self.vehicles.iter().find_map(|vehicle| Some((vehicle, vehicle.seat_of(who)?.role)))
    }

    /// No enemy in sight has noticed a player, and no attack is on its way.
    pub fn is_unnoticed(&self) -> bool {
        let is_oblivious = |enemy: &SeenEnemy| enemy.is_unaware && enemy.watches.is_empty();
        self.enemies.iter().all(is_oblivious) && self.telegraphs.is_empty() && self.bolts.is_empty()
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.telegraphs.iter().any(|telegraph| telegraph.cells.contains(&cell))
            || self.grenades.iter().any(|grenade| grenade.cells.contains(&cell))
    }

    /// When the first grenade or attack above tiny that marks this cell can hit it.
    pub fn soonest_harm(&self, cell: Cell) -> Option<Tick> {
        let serious = self.telegraphs.iter().filter(|mark| mark.token != Some(TokenClass::Tiny));
        let marks = serious
            .map(|mark| (&mark.cells, mark.lands))
            .chain(self.grenades.iter().map(|grenade| (&grenade.cells, grenade.lands)));
        marks.filter(|(cells, _)| cells.contains(&cell)).map(|(_, lands)| lands).min()
    }
}
