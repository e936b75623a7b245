//! The real world: bodies, and the systems that move and hurt them.
//!
//! Nothing outside this module sees the hecs world. It hands out the views of `protocol`, and
//! takes back commands, directives and intents.

mod abilities;
mod actors;
mod acts;
mod arrival;
mod attacks;
mod beacon;
mod commands;
mod components;
mod crates;
mod death;
mod effects;
mod footing;
mod grenades;
mod harm;
mod interventions;
mod links;
mod movement;
mod outlook;
mod party_view;
mod perception;
mod projectiles;
mod rejoin;
mod retune;
mod tokens;
mod upgrades;
mod vehicles;
mod views;
mod weapons;

use std::sync::Arc;

use actors::Actors;
use arrival::Tally;
use outlook::Outlook;
use perception::Exploit;
use serde::{Deserialize, Serialize};
use skyholm_content::{Content, Difficulty};
use skyholm_core::terrain::Terrain;
use skyholm_core::{BitGrid, Cell, Hp, Seed, Tick};
use skyholm_protocol::body::Corpse;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::AiContext;
use skyholm_protocol::view::{Beacon, BeaconState};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sim {
    terrain: Arc<Terrain>,
    actors: Actors,
    seed: Seed,
    difficulty: Difficulty,
    caches: Vec<Cell>,
    tally: Tally,
    beacon: Beacon,
    /// The party has asked to leave the stage.
    cleared: bool,
    /// The damage that each dented crate has taken.
    dents: Vec<(Cell, Hp)>,
    corpses: Vec<Corpse>,
    grenades: Vec<grenades::Grenade>,
    machines: Vec<vehicles::Machine>,
    explored: BitGrid,
    /// Where players have stood lately, and when last.
    viewpoints: Vec<(Cell, Tick)>,
    /// Health bars lost by the party since the director last looked.
    harm: f32,
    /// What players have done since enemies last looked.
    exploits: Vec<Exploit>,
    #[serde(skip)]
    outlooks: Vec<Outlook>,
}

/// The world during one tick. Each system is a method, in the file named after it.
pub struct Turn<'a> {
    sim: &'a mut Sim,
    content: &'a Content,
    now: Tick,
    log: &'a mut Log,
}

impl Sim {
    /// A stage with nobody on it yet.
    pub fn new(terrain: Terrain, caches: Vec<Cell>, seed: Seed, difficulty: Difficulty) -> Self {
        Self {
            seed,
            caches,
            actors: Actors::new(terrain.area()),
            difficulty,
            tally: Tally::default(),
            beacon: Beacon { at: terrain.beacon(), state: BeaconState::Dark, blocked: None },
            cleared: false,
            dents: Vec::new(),
            corpses: Vec::new(),
            grenades: Vec::new(),
            machines: Vec::new(),
            explored: terrain.no_cells(),
            viewpoints: Vec::new(),
            harm: 0.0,
            exploits: Vec::new(),
            outlooks: Vec::new(),
            terrain: Arc::new(terrain),
        }
    }

    pub fn at<'a>(&'a mut self, content: &'a Content, now: Tick, log: &'a mut Log) -> Turn<'a> {
        Turn { sim: self, content, now, log }
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    pub fn beacon(&self) -> Beacon {
        self.beacon
    }

    pub fn is_cleared(&self) -> bool {
        self.cleared
    }
}

impl Turn<'_> {
    pub fn log(&mut self) -> &mut Log {
        self.log
    }

    /// Lends `minds` what all enemies know in common, and nothing else.
    pub fn consult<T>(
        &mut self,
        seed: Seed,
        minds: impl FnOnce(AiContext<'_>, &mut Log) -> T,
    ) -> T {
        let party = self.party();
        let context = AiContext {
            now: self.now,
            seed,
            content: self.content,
            terrain: &self.sim.terrain,
            party: &party,
            occupants: self.sim.actors.occupants(),
            corpses: &self.sim.corpses,
        };
        minds(context, self.log)
    }

    /// Completes what ends with this tick, so that players decide on an up-to-date world.
    pub fn finish_tick(&mut self) {
        self.burn_fuses();
        self.clear_wrecks();
        self.clear_corpses();
        self.finish_chores();
        self.mend_players();
        self.hand_out_upgrades();
        self.mend_links();
        self.tend_beacon();
        self.look_around();
    }
}
