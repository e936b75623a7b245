//! The party's field of view, and its memory of the ground.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::Terrain;
use skyholm_core::{BitGrid, Cell, Metres, Tick, Ticks};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FogOfWar {
    pub explored: BitGrid,
    /// Where players have stood lately. No enemy retires in sight of these.
    pub viewpoints: Vec<Viewpoint>,
    #[serde(skip)]
    viewsheds: Vec<Viewshed>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Viewpoint {
    pub at: Cell,
    pub last_used: Tick,
}

/// The cells seen from one cell. Only a cache.
#[derive(Clone, Debug)]
struct Viewshed {
    from: Cell,
    range: Metres,
    terrain_version: usize,
    cells: Arc<BitGrid>,
}

impl FogOfWar {
    pub fn new(terrain: &Terrain) -> Self {
        Self { explored: terrain.no_cells(), viewpoints: Vec::new(), viewsheds: Vec::new() }
    }

    /// Adds what can be seen from `eyes` to the explored ground, and drops other viewsheds.
    pub fn explore_from(&mut self, terrain: &Terrain, eyes: &[Cell], range: Metres) {
        self.viewsheds.retain(|viewshed| eyes.contains(&viewshed.from));
        for &from in eyes {
            if self.cached_viewshed(terrain, from, range).is_none() {
                let cells = self.cache_viewshed(terrain, from, range);
                self.explored.absorb(&cells);
            }
        }
    }

    /// Notes `eyes` as used now, and forgets the viewpoints that are older than `kept`.
    pub fn note_viewpoints(&mut self, eyes: &[Cell], now: Tick, kept: Ticks) {
        self.viewpoints.retain(|old| now.since(old.last_used) <= kept && !eyes.contains(&old.at));
        self.viewpoints.extend(eyes.iter().map(|&at| Viewpoint { at, last_used: now }));
    }

    pub fn viewshed(&self, terrain: &Terrain, from: Cell, range: Metres) -> Cow<'_, BitGrid> {
        match self.cached_viewshed(terrain, from, range) {
            Some(cells) => Cow::Borrowed(cells),
            None => Cow::Owned(terrain.cast_sight(from, range)),
        }
    }

    pub fn cached_viewshed(
        &self,
        terrain: &Terrain,
        from: Cell,
        range: Metres,
    ) -> Option<&Arc<BitGrid>> {
        let wanted = (from, range, terrain.version());
        let is_wanted = |viewshed: &&Viewshed| {
            (viewshed.from, viewshed.range, viewshed.terrain_version) == wanted
        };
        self.viewsheds.iter().find(is_wanted).map(|viewshed| &viewshed.cells)
    }

    pub fn cache_viewshed(&mut self, terrain: &Terrain, from: Cell, range: Metres) -> Arc<BitGrid> {
        self.cached_viewshed(terrain, from, range).cloned().unwrap_or_else(|| {
            let cells = Arc::new(terrain.cast_sight(from, range));
            let terrain_version = terrain.version();
            self.viewsheds.retain(|viewshed| (viewshed.from, viewshed.range) != (from, range));
            self.viewsheds.push(Viewshed { from, range, terrain_version, cells: cells.clone() });
            cells
        })
    }
}
