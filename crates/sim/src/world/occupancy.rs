//! The spatial index: who is on which cell.

use std::collections::BTreeMap;

use skyholm_core::{ActorId, Area, Cell, EnemyId, Grid, PlayerId};

pub(super) struct Occupancy {
    /// Minds are shown this grid, so no player may be in it.
    pub enemies: Grid<Option<EnemyId>>,
    /// Standing or downed. Every step of every enemy asks about these.
    pub players: BTreeMap<PlayerId, Cell>,
}

impl Occupancy {
    pub fn new(map: Area) -> Self {
        Self { enemies: Grid::new(map.to.x + 1, map.to.y + 1), players: BTreeMap::new() }
    }

    pub fn enter(&mut self, id: ActorId, cell: Cell) {
        match id {
            ActorId::Player(id) => {
                self.players.insert(id, cell);
            }
            ActorId::Enemy(id) => self.enemies.set(cell, Some(id)),
        }
    }

    pub fn leave(&mut self, id: ActorId, cell: Cell) {
        match id {
            ActorId::Player(id) => {
                self.players.remove(&id);
            }
            // In a swap the other has already moved in, and must not be wiped out.
            ActorId::Enemy(id) if self.enemies.get(cell) != Some(id) => {}
            ActorId::Enemy(_) => self.enemies.set(cell, None),
        }
    }
}
