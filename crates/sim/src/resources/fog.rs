//! The party's field of view, and its memory of the ground.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::Terrain;
use skyholm_core::{BitGrid, Cache, Cell, Metres, Tick, Ticks};

/// Players tread in each other's steps, and in a fight in their own.
const VIEWSHEDS_KEPT: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FogOfWar {
    pub explored: BitGrid,
    /// Where players have stood lately. No enemy retires in sight of these.
    pub viewpoints: Vec<Viewpoint>,
    /// The most recently used last.
    #[serde(skip)]
    viewsheds: Cache<Vec<Viewshed>>,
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
        Self { explored: terrain.no_cells(), viewpoints: Vec::new(), viewsheds: Cache::default() }
    }

    /// Adds what can be seen from `eyes` to the explored ground.
    pub fn explore_from(&mut self, terrain: &Terrain, eyes: &[Cell], range: Metres) {
        for &from in eyes {
            let is_new = self.cached_viewshed(terrain, from, range).is_none();
            let cells = self.cache_viewshed(terrain, from, range);
            if is_new {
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
        self.place_of(terrain, from, range).map(|place| &self.viewsheds[place].cells)
    }

    pub fn cache_viewshed(&mut self, terrain: &Terrain, from: Cell, range: Metres) -> Arc<BitGrid> {
        let viewshed = if let Some(place) = self.place_of(terrain, from, range) {
            self.viewsheds.remove(place)
        } else {
            let cells = Arc::new(terrain.cast_sight(from, range));
            Viewshed { from, range, terrain_version: terrain.version(), cells }
        };
        if self.viewsheds.len() == VIEWSHEDS_KEPT {
            self.viewsheds.remove(0);
        }
        let cells = viewshed.cells.clone();
        self.viewsheds.push(viewshed);
        cells
    }

    fn place_of(&self, terrain: &Terrain, from: Cell, range: Metres) -> Option<usize> {
        let wanted = (from, range, terrain.version());
        self.viewsheds
            .iter()
            .rposition(|kept| (kept.from, kept.range, kept.terrain_version) == wanted)
    }
}
