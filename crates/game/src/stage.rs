//! One stage of a run. A stage change drops it whole, so nothing in it can outlive it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_ai::Minds;
use skyholm_content::{Content, Map, PlayerSpec};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cache, Cell};
use skyholm_director as director;
use skyholm_director::{Director, DirectorSettings};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Percept;
use skyholm_sim::Sim;

use super::{Course, Game, RunState, Setup};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stage {
    /// From 1.
    pub number: u32,
    pub map: Arc<Map>,
    pub sim: Sim,
    pub minds: Minds,
    pub director: Director,
    #[serde(skip)]
    pub percepts: Cache<Vec<Percept>>,
}

impl Stage {
    pub fn first(
        content: &Content,
        run: RunState,
        setup: &Setup,
        log: &mut Log,
    ) -> Result<Self, String> {
        let mut stage = Self::empty(content, run, 1, setup.map.clone(), log)?;
        let horde = run.admissions.horde();
        if horde.unwrap_or(setup.enemies.len()) > Game::MAX_ENEMIES {
            return Err(format!("at most {} enemies can be placed", Game::MAX_ENEMIES));
        }
        let enemies = match horde {
            Some(size) => {
                let party: Vec<Cell> = setup.players.iter().map(|player| player.at).collect();
                director::horde(content, stage.sim.terrain(), &party, size, run.seed)?
            }
            None => setup.enemies.clone(),
        };
        let env = run.env(content, stage.number);
        for player in &setup.players {
            let invulnerable = player.invulnerable || horde.is_some();
            stage.sim.join_party(env, &PlayerSpec { invulnerable, ..player.clone() }, log)?;
        }
        stage.sim.place_enemies(env, &enemies, log)?;
        if horde.is_none() {
            stage.sim.park_vehicles(env, &setup.vehicles, log)?;
        }
        Ok(stage)
    }

    /// Clears this stage and sets up the one after it, if the run has another.
    pub fn next(&mut self, content: &Content, run: RunState, log: &mut Log) -> Option<Self> {
        let carried = self.sim.leave_stage(run.env(content, self.number), log);
        self.minds = Minds::default();
        self.director.stand_down(run.now, log);
        if self.number >= content.stage_count() {
            self.director.stop_admitting();
            return None;
        }
        // Figures that give no map must not cost the party its run, so it plays this one again.
        let map = &self.following_map(content, run).unwrap_or_else(|| Map::clone(&self.map));
        let mut next = Self::empty(content, run, self.number + 1, map.clone(), log).ok()?;
        let cells = landing(next.sim.terrain(), map, carried.party_size());
        let env = run.env(content, next.number);
        next.sim.enter_stage(env, carried, &cells, log);
        if run.admissions.keep_garrisons() {
            next.sim.place_enemies(env, &map.guards().collect::<Vec<_>>(), log).ok();
            next.sim.park_vehicles(env, &map.vehicles, log).ok();
        }
        Some(next)
    }

    fn following_map(&self, content: &Content, run: RunState) -> Option<Map> {
        match run.course {
            Course::Generated => {
                content.generate_by(run.seed, self.number + 1, self.sim.route_taken()).ok()
            }
            Course::Authored => {
                let maps = content.maps();
                let place = maps.iter().position(|map| map.rows == self.map.rows)?;
                Some(maps[(place + 1) % maps.len()].clone())
            }
        }
    }

    fn empty(
        content: &Content,
        run: RunState,
        number: u32,
        map: Map,
        log: &mut Log,
    ) -> Result<Self, String> {
        let terrain = map.terrain().map_err(|error| error.to_string())?;
        log.push(EventKind::Stage { number, name: map.name.clone(), rows: map.rows.clone() });
        let settings = DirectorSettings {
            seed: run.seed,
            difficulty: run.difficulty,
            stage: number,
            began: run.now,
            admits: run.admissions.are_open(),
            horde: run.admissions.horde(),
        };
        let (sim, director) = (Sim::new(terrain, &map), Director::new(content, settings));
        Ok(Self {
            number,
            map: Arc::new(map),
            sim,
            minds: Minds::default(),
            director,
            percepts: Cache::default(),
        })
    }
}

/// Up to `count` cells for the party: around the start, and failing that wherever there is room.
pub(super) fn landing(terrain: &Terrain, map: &Map, count: usize) -> Vec<Cell> {
    let start = terrain.party_start();
    let apart = terrain
        .area()
        .cells()
        .filter(|cell| terrain.is_walkable(*cell) && !terrain.is_joined(*cell, start));
    let free = |cell: &Cell| map.garrisons.iter().all(|garrison| garrison.at != *cell);
    terrain.spread(start).chain(apart).filter(free).take(count).collect()
}
