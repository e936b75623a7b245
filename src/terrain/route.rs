//! Shortest routes, as distance fields that everyone with the same goal can share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::Terrain;
use crate::base::{Area, Cell, Facing, Metres};

/// A walking distance, in whole units so that equal routes compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Length(u32);

impl Length {
    pub const ZERO: Self = Self(0);
    const UNKNOWN: Self = Self(u32::MAX);
    // 1393/985 is √2 to seven figures.
    const STRAIGHT: u32 = 985;
    const DIAGONAL: u32 = 1393;

    pub fn of_step(facing: Facing) -> Self {
        Self(if facing.is_diagonal() { Self::DIAGONAL } else { Self::STRAIGHT })
    }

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

const CHUNK: i32 = 16;
type Chunk = [Length; (CHUNK * CHUNK) as usize];

/// The walking distance from anywhere to a goal, worked out only as far as anyone has asked.
/// Its answers never depend on how far that is.
#[derive(Clone, Debug)]
pub struct Field {
    chunks: Vec<Option<Box<Chunk>>>,
    chunks_across: i32,
    frontier: BinaryHeap<Reverse<(Length, Cell)>>,
}

impl Field {
    /// The goal is every walkable cell of `goal`.
    pub fn new(terrain: &Terrain, goal: Area) -> Self {
        let last = terrain.area().to;
        let chunks_across = last.x / CHUNK + 1;
        let chunks = vec![None; (chunks_across * (last.y / CHUNK + 1)) as usize];
        let mut field = Self { chunks, chunks_across, frontier: BinaryHeap::new() };
        for cell in goal.cells().filter(|cell| terrain.is_walkable(*cell)) {
            field.improve(cell, Length::ZERO);
        }
        field
    }

    /// Check [`Terrain::is_joined`] first: finding that there is no route floods the whole region.
    pub fn distance(&mut self, terrain: &Terrain, from: Cell) -> Option<Length> {
        if !terrain.is_walkable(from) {
            return None;
        }
        while let Some(&Reverse((length, cell))) = self.frontier.peek()
            && length < self.best(from)
        {
            self.frontier.pop();
            if length == self.best(cell) {
                for (facing, next) in terrain.steps(cell) {
                    self.improve(next, length + Length::of_step(facing));
                }
            }
        }
        Some(self.best(from)).filter(|length| *length != Length::UNKNOWN)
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

    fn slot(&self, cell: Cell) -> (usize, usize) {
        let chunk = cell.y / CHUNK * self.chunks_across + cell.x / CHUNK;
        (chunk as usize, (cell.y % CHUNK * CHUNK + cell.x % CHUNK) as usize)
    }

    fn best(&self, cell: Cell) -> Length {
        let (chunk, at) = self.slot(cell);
        self.chunks[chunk].as_ref().map_or(Length::UNKNOWN, |chunk| chunk[at])
    }

    fn improve(&mut self, cell: Cell, length: Length) {
        let (chunk, at) = self.slot(cell);
        let chunk = self.chunks[chunk]
            .get_or_insert_with(|| Box::new([Length::UNKNOWN; (CHUNK * CHUNK) as usize]));
        if length < chunk[at] {
            chunk[at] = length;
            self.frontier.push(Reverse((length, cell)));
        }
    }
}

impl Terrain {
    /// A shortest route from `from` to `to`, without `from` itself.
    pub fn route(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        self.is_joined(from, to).then(|| Field::new(self, to.into()).route(self, from, to))
    }

    /// The exact length of a shortest route, in cells.
    pub fn walking_distance(&self, from: Cell, to: Cell) -> Option<f64> {
        let route = self.route(from, to)?;
        let before = std::iter::once(&from).chain(&route);
        Some(before.zip(&route).fold(0.0, |sum, (a, b)| sum + (a.gap(*b) as f64).sqrt()))
    }
}
