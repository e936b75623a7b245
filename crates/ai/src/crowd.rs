//! Who stands where, and who is in which squad. Enemies know this of each other.

use std::ops::Range;

use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Grid, Metres, SquadId, SquadIndex};
use skyholm_protocol::body::EnemyBody;

const FEW: usize = 40;

/// An enemy's place in this tick's percepts, which is also its mind's.
pub type Place = usize;

/// Drawn up afresh on each tick; only its storage is kept.
#[derive(Debug, Default)]
pub struct Crowd {
    /// One more than the place of whoever is there, or 0.
    cells: Grid<u32>,
    occupied: Vec<Cell>,
    /// Those who share a vehicle's cell with the one in `cells`.
    riders: Vec<(Cell, u32)>,
    /// All but the riders, if they are so few that this is quicker to search than `cells`.
    by_row: Vec<(Cell, u32)>,
    squad_index: SquadIndex,
    squad_ids: Vec<SquadId>,
    /// Each enemy's squad, as a stretch of the index.
    squads: Vec<Range<u32>>,
}

impl Crowd {
    pub fn clear(&mut self, terrain: &Terrain) {
        if self.cells.area() != terrain.area() {
            self.cells = terrain.grid();
        }
        for cell in self.occupied.drain(..) {
            self.cells.set(cell, 0);
        }
        self.riders.clear();
        self.squad_ids.clear();
    }

    /// In id order.
    #[inline]
    pub fn add(&mut self, body: &EnemyBody) {
        let place = self.occupied.len() as u32;
        if self.cells.get(body.at) == 0 {
            self.cells.set(body.at, place + 1);
        } else {
            self.riders.push((body.at, place));
        }
        self.occupied.push(body.at);
        self.squad_ids.push(body.squad);
    }

    /// Once all are in.
    pub fn index(&mut self) {
        self.by_row.clear();
        if self.occupied.len() <= FEW {
            let all = self.occupied.iter().copied().zip(0..);
            self.by_row.extend(all.filter(|(at, place)| self.cells.get(*at) == place + 1));
            self.by_row.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        }
        self.index_squads();
    }

    fn index_squads(&mut self) {
        if !self.squad_index.call(self.squad_ids.iter().copied()) {
            return;
        }
        self.squads.resize(self.squad_ids.len(), 0..0);
        let mut start = 0;
        for squad in self.squad_index.squads() {
            let end = start + squad.len() as u32;
            for place in squad {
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
        let listed = self
            .by_row
            .iter()
            .filter(move |(at, _)| at.is_within(range, of))
            .map(|(_, place)| *place);
        let rows = self.by_row.is_empty().then(|| self.cells.disc(of, range)).into_iter().flatten();
        let found = listed.chain(rows.flatten().filter_map(|held| held.checked_sub(1)));
        found.chain(self.riders_within(range, of)).map(|place| place as usize)
    }

    fn riders_within(&self, range: Metres, of: Cell) -> impl Iterator<Item = u32> {
        self.riders.iter().filter(move |(at, _)| at.is_within(range, of)).map(|(_, place)| *place)
    }

    /// The same, gathered without a branch: in a crowd nobody can foresee which cells are taken.
    pub fn gather_within<'a>(&self, range: Metres, of: Cell, room: &'a mut Vec<u32>) -> &'a [u32] {
        // One more than can be found, since an empty cell is written too.
        room.resize(self.occupied.len() + 1, 0);
        let (room, mut found) = (&mut room[..], 0);
        for row in self.cells.disc(of, range) {
            for &held in row {
                room[found] = held.wrapping_sub(1);
                found += usize::from(held != 0);
            }
        }
        for rider in self.riders_within(range, of) {
            room[found] = rider;
            found += 1;
        }
        &room[..found]
    }

    /// In id order, the enemy itself included.
    pub fn squad_of(&self, place: Place) -> &[u32] {
        let Range { start, end } = self.squads[place];
        &self.squad_index.places()[start as usize..end as usize]
    }
}
