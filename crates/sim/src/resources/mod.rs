//! The state that belongs to no entity. A system takes only the resources that it needs.

mod fog;

use std::sync::Arc;

pub use fog::FogOfWar;
use serde::{Deserialize, Serialize};
use skyholm_content::{Content, Map};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, Hp, PlayerId, SquadId, Ticks};
use skyholm_protocol::body::Corpse;
use skyholm_protocol::view::{Beacon, Charge, Site};

/// The terrain. A system that cannot break a crate takes a plain [`Terrain`] instead.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ground {
    pub terrain: Arc<Terrain>,
    pub damaged_crates: Vec<DamagedCrate>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DamagedCrate {
    pub at: Cell,
    pub damage: Hp,
}

/// What fighting leaves behind. Every system that can hurt somebody takes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Aftermath {
    /// The rewards of every kill of the run.
    pub score: u32,
    pub corpses: Vec<Corpse>,
    /// Health bars lost by the party since the director last looked.
    pub party_damage: f32,
    /// What players have done since enemies last looked.
    pub witnessed: Vec<WitnessedAction>,
    /// Screams under way, so that a relic can tell when a death cuts one off.
    #[serde(default)]
    pub screams: Vec<Scream>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scream {
    pub by: EnemyId,
    pub squad: SquadId,
}

/// Damage or support that an onlooker would credit to a player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WitnessedAction {
    pub player: PlayerId,
    pub victim: Option<EnemyId>,
    pub damage: Hp,
    pub support: Hp,
}

impl WitnessedAction {
    pub fn support(player: PlayerId, support: Hp) -> Self {
        Self { player, victim: None, damage: Hp::ZERO, support }
    }
}

/// How far the party has got with the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Objective {
    pub beacon: Beacon,
    /// The party has asked to leave the stage.
    pub cleared: bool,
    /// By the route at this place in the offer.
    #[serde(default)]
    pub route: u8,
    #[serde(default)]
    pub sites: Vec<Site>,
    #[serde(default)]
    pub ember_carrier: Option<PlayerId>,
    #[serde(default)]
    pub charge: Option<Charge>,
}

impl Objective {
    pub fn of(map: &Map, terrain: &Terrain) -> Self {
        let sites = map.errand.iter().flat_map(|errand| &errand.sites);
        let awaits = map.errand.as_ref().map(|errand| errand.kind);
        Self {
            beacon: Beacon { awaits, ..Beacon::dark(terrain.beacon()) },
            cleared: false,
            route: 0,
            sites: sites.map(|&at| Site { at, quarry: None }).collect(),
            ember_carrier: None,
            charge: map.hold.map(|needs| Charge { needs, held: Ticks::ZERO }),
        }
    }
}

/// Where upgrades come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loot {
    /// Unopened.
    pub caches: Vec<Cell>,
    #[serde(default)]
    pub vaults: Vec<Cell>,
    /// The upgrades that kills have earned each player in the run.
    pub earned: u32,
}

impl Loot {
    /// The score that earns the next upgrade. A larger party meets more enemies, and so needs more.
    pub fn next_upgrade_score(&self, content: &Content, players: usize) -> u32 {
        let (rules, number) = (&content.rules, u64::from(self.earned) + 1);
        let growth = u64::from(rules.upgrades.growth).saturating_mul(number * (number - 1) / 2);
        let alone = growth.saturating_add(u64::from(rules.upgrades.first) * number);
        (alone as f64 * f64::from(rules.director.party_factor(players))).max(1.0) as u32
    }
}
