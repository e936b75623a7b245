//! Who stands where, and who is in which squad. Enemies know this of each other.

use std::ops::Range;

use crate::base::{Cell, Grid, Metres, SquadId};
use crate::protocol::{Common, Percept};

/// An enemy's place in this tick's percepts, which is also its mind's.
pub(super) type Place = usize;

/// Drawn up afresh on each tick; only its storage is kept.
#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// One more than the place of whoever is there, or 0.
    cells: Grid<u32>,
    occupied: Vec<Cell>,
    /// By squad, and then by place.
    enrolled: Vec<(SquadId, u32)>,
    /// Each enemy's squad, as a stretch of `enrolled`.
    squads: Vec<Range<u32>>,
}

impl Crowd {
    pub fn muster(&mut self, percepts: &[Percept], common: Common<'_>) {
        if self.cells.area() != common.terrain.area() {
            self.cells = common.terrain.grid();
        }
        for cell in self.occupied.drain(..) {
            self.cells.set(cell, 0);
        }
        self.enrolled.clear();
        for (place, Percept { body, .. }) in (0..).zip(percepts) {
            self.cells.set(body.at, place + 1);
            self.occupied.push(body.at);
            self.enrolled.push((body.squad, place));
        }
        self.enrolled.sort_by_key(|(squad, _)| *squad);
        self.squads.resize(percepts.len(), 0..0);
        let mut start = 0;
        for squad in self.enrolled.chunk_by(|a, b| a.0 == b.0) {
            let end = start + squad.len() as u32;
            for (_, place) in squad {
                self.squads[*place as usize] = start..end;
            }
            start = end;
        }
    }

    pub fn at(&self, cell: Cell) -> Option<Place> {
        (self.cells.get(cell) as usize).checked_sub(1)
    }

    /// Row by row.
    pub fn within(&self, range: Metres, of: Cell) -> impl Iterator<Item = Place> {
        self.cells.disc(of, range).flatten().filter_map(|held| (*held as usize).checked_sub(1))
    }

    /// In id order, the enemy itself included.
    pub fn squad_of(&self, place: Place) -> impl ExactSizeIterator<Item = Place> {
        let Range { start, end } = self.squads[place];
        self.enrolled[start as usize..end as usize].iter().map(|(_, place)| *place as usize)
    }
}
