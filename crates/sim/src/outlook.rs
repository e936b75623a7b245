//! What can be seen from where the players are.

use std::borrow::Cow;
use std::sync::Arc;

use skyholm_core::{BitGrid, Cell, Metres, Tick};

use super::{Sim, Turn};

/// The cells seen from one cell. Only a cache.
#[derive(Clone, Debug)]
pub(super) struct Outlook {
    from: Cell,
    range: Metres,
    terrain_version: usize,
    cells: Arc<BitGrid>,
}

impl Sim {
    pub(super) fn sight_from(&self, from: Cell, range: Metres) -> Cow<'_, BitGrid> {
        match self.outlook(from, range) {
            Some(cells) => Cow::Borrowed(cells),
            None => Cow::Owned(self.terrain.cast_sight(from, range)),
        }
    }

    pub(super) fn outlook(&self, from: Cell, range: Metres) -> Option<&Arc<BitGrid>> {
        let wanted = (from, range, self.terrain.version());
        let current =
            |outlook: &&Outlook| (outlook.from, outlook.range, outlook.terrain_version) == wanted;
        self.outlooks.iter().find(current).map(|outlook| &outlook.cells)
    }

    pub(super) fn keep_outlook(&mut self, from: Cell, range: Metres) -> Arc<BitGrid> {
        self.outlook(from, range).cloned().unwrap_or_else(|| {
            let (cells, terrain_version) =
                (Arc::new(self.terrain.cast_sight(from, range)), self.terrain.version());
            self.outlooks.retain(|outlook| (outlook.from, outlook.range) != (from, range));
            self.outlooks.push(Outlook { from, range, terrain_version, cells: cells.clone() });
            cells
        })
    }
}

impl Turn<'_> {
    /// Brings the players' sight, and their memory of the ground, up to date.
    pub(super) fn look_around(&mut self) {
        let (rules, now, sim) = (&self.content.rules, self.now, &mut *self.sim);
        let range = rules.party.sight;
        let ids = sim.actors.player_ids();
        let eyes: Vec<Cell> = ids.into_iter().filter_map(|id| sim.cell_of(id.into())).collect();
        sim.outlooks.retain(|outlook| eyes.contains(&outlook.from));
        for &from in &eyes {
            if sim.outlook(from, range).is_none() {
                let cells = sim.keep_outlook(from, range);
                sim.explored.absorb(&cells);
            }
        }
        let lately = |seen: Tick| now.since(seen) <= rules.pursuit.retirement.unseen;
        sim.viewpoints.retain(|(cell, seen)| lately(*seen) && !eyes.contains(cell));
        sim.viewpoints.extend(eyes.into_iter().map(|cell| (cell, now)));
    }
}
