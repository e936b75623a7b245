//! Shortest routes, as distance fields that everyone with the same goal can share.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::Terrain;
use crate::{Area, Cell, Facing, Metres};

/// A walking distance, in whole units so that equal routes compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Length(pub u32);

impl Length {
    pub const ZERO: Self = Self(0);
    const UNKNOWN: Self = Self(u32::MAX);
    // 1393/985 is √2 to seven figures.
    pub(super) const STRAIGHT: u32 = 985;
    pub(super) const DIAGONAL: u32 = 1393;

    pub fn of_step(facing: Facing) -> Self {
        Self(if facing.is_diagonal() { Self::DIAGONAL } else { Self::STRAIGHT })
    }

    /// The whole straight steps in it.
    fn ring(self) -> u32 {
        self.0 / Self::STRAIGHT
    }

    #[inline]
    pub fn metres(self) -> Metres {
        Metres(self.0 as f32 / Self::STRAIGHT as f32 * Metres::CELL.0)
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

const CHUNK: usize = 32;
/// A field that has grown fewer rings than this is quickly made again.
const SMALL_RINGS: u32 = 8;

type Chunk = [Length; CHUNK * CHUNK];

/// The walking distance from anywhere to a goal, worked out only as far as anyone has asked.
/// Its answers never depend on how far that is.
///
/// It grows in rings one straight step wide. No cell can shorten the way to another in its own
/// ring, so a ring needs no order; and no step is two rings long, so three are enough.
#[derive(Clone, Debug)]
pub struct Field {
    chunks: Vec<Option<Box<Chunk>>>,
    chunks_across: usize,
    /// The rings that have been grown from. Lengths in the next are final too.
    grown: u32,
    rings: [Vec<Cell>; 3],
}

impl Field {
    /// The goal is every walkable cell of `goal`.
    pub fn new(terrain: &Terrain, goal: Area) -> Self {
        let last = terrain.area().to;
        let chunks_across = last.x as usize / CHUNK + 1;
        let chunks = vec![None; chunks_across * (last.y as usize / CHUNK + 1)];
        let mut field = Self { chunks, chunks_across, grown: 0, rings: Default::default() };
        for cell in goal.cells().filter(|cell| terrain.is_walkable(*cell)) {
            field.improve(cell, Length::ZERO);
        }
        field
    }

    pub fn is_small(&self) -> bool {
        self.grown < SMALL_RINGS
    }

    /// Check [`Terrain::is_joined`] first: finding that there is no route floods the whole region.
    #[inline]
    pub fn distance(&mut self, terrain: &Terrain, from: Cell) -> Option<Length> {
        if !terrain.is_walkable(from) {
            return None;
        }
        while self.best(from).ring() > self.grown {
            if self.rings.iter().all(Vec::is_empty) {
                return None;
            }
            self.grow(terrain);
        }
        Some(self.best(from))
    }

    /// Whether `from`, which must be walkable, is no further than `range`. Grows no further either.
    pub fn is_within(&mut self, terrain: &Terrain, from: Cell, range: Metres) -> bool {
        let last = range.cells() as u32;
        while self.grown < last.min(self.best(from).ring()) {
            self.grow(terrain);
        }
        self.best(from).ring() <= last
    }

    /// The steps from `from` that end nearer the goal, each with the whole route's length that way.
    pub fn downhill<'a>(
        &'a mut self,
        terrain: &Terrain,
        from: Cell,
    ) -> impl Iterator<Item = (Length, Cell)> + use<'a> {
        let here = self.distance(terrain, from).unwrap_or(Length::ZERO);
        terrain.steps(from).filter_map(move |(facing, next)| {
            let rest = self.best(next);
            (rest < here).then(|| (rest + Length::of_step(facing), next))
        })
    }

    /// A shortest route, without `from` itself. Of equal ones it keeps nearest to `towards`.
    pub fn route(&mut self, terrain: &Terrain, from: Cell, towards: Cell) -> Vec<Cell> {
        let next = |cell: &Cell| {
            let steps = self.downhill(terrain, *cell);
            steps.min_by_key(|(length, next)| (*length, next.gap(towards))).map(|(_, next)| next)
        };
        std::iter::successors(Some(from), next).skip(1).collect()
    }

    fn grow(&mut self, terrain: &Terrain) {
        let turn = self.grown as usize % self.rings.len();
        let mut ring = std::mem::take(&mut self.rings[turn]);
        for cell in ring.drain(..) {
            let (chunk, at) = self.slot(cell);
            let Some(lengths) = self.chunks[chunk].as_deref_mut() else { continue };
            let length = lengths[at];
            if length.ring() != self.grown {
                continue;
            }
            let is_inner = |along: i32| (1..CHUNK - 1).contains(&(along as usize % CHUNK));
            if is_inner(cell.x) && is_inner(cell.y) {
                // Most cells have all their neighbours in their own chunk.
                let place_of = |facing: Facing| {
                    let (dx, dy) = facing.offset();
                    at.wrapping_add_signed((dy * CHUNK as i32 + dx) as isize) % (CHUNK * CHUNK)
                };
                // Which ways are shorter is hard to foresee, so all are compared before any is taken.
                let is_shorter =
                    |facing| length + Length::of_step(facing) < lengths[place_of(facing)];
                let shorter = Facing::ALL
                    .into_iter()
                    .fold(0, |ways, way| ways | u8::from(is_shorter(way)) << way as u8);
                for facing in Facing::each_of(shorter & terrain.exits.get(cell)) {
                    let further = length + Length::of_step(facing);
                    enter(
                        &mut self.rings,
                        &mut lengths[place_of(facing)],
                        cell.step(facing),
                        further,
                    );
                }
            } else {
                for (facing, next) in terrain.steps(cell) {
                    self.improve(next, length + Length::of_step(facing));
                }
            }
        }
        self.rings[turn] = ring;
        self.grown += 1;
    }

    #[inline]
    fn slot(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (y / CHUNK * self.chunks_across + x / CHUNK, y % CHUNK * CHUNK + x % CHUNK)
    }

    #[inline]
    fn best(&self, cell: Cell) -> Length {
        let (chunk, at) = self.slot(cell);
        self.chunks[chunk].as_ref().map_or(Length::UNKNOWN, |chunk| chunk[at])
    }

    fn improve(&mut self, cell: Cell, length: Length) {
        let (chunk, at) = self.slot(cell);
        let chunk =
            self.chunks[chunk].get_or_insert_with(|| Box::new([Length::UNKNOWN; CHUNK * CHUNK]));
        if length < chunk[at] {
            enter(&mut self.rings, &mut chunk[at], cell, length);
        }
    }
}

/// Records a shorter way to a cell, and puts the cell in its ring unless it is there already.
fn enter(rings: &mut [Vec<Cell>; 3], best: &mut Length, cell: Cell, length: Length) {
    if std::mem::replace(best, length).ring() != length.ring() {
        rings[length.ring() as usize % rings.len()].push(cell);
    }
}

impl Terrain {
    /// A shortest route from `from` to `to`, without `from` itself.
    pub fn route(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        self.is_joined(from, to).then(|| Field::new(self, to.into()).route(self, from, to))
    }
}
