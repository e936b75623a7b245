//! The ground within a short walk, nearest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use skyholm_core::terrain::{Length, Terrain};
use skyholm_core::{Cell, Facing, Grid};

/// The cells that the latest search reached, nearest first, and how.
#[derive(Debug, Default)]
pub struct Reach {
    pub(super) cells: Vec<(Cell, Length)>,
    /// The search that last came to each cell, its length then, and the way that it came in.
    visits: Grid<(u32, Length, Facing)>,
    searches: u32,
    frontier: BinaryHeap<Reverse<Opening>>,
}

/// What a search does at a cell that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    GoOn,
    /// No route leads on through this cell.
    DeadEnd,
    Stop,
}

/// A cell and the walk to it, as one number that orders by length and then by cell.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Opening(u64);

impl Opening {
    fn new(length: Length, cell: Cell) -> Self {
        Self(u64::from(length.0) << 32 | (cell.x as u64) << 16 | cell.y as u64)
    }

    fn parts(self) -> (Length, Cell) {
        (
            Length((self.0 >> 32) as u32),
            Cell::new(i32::from((self.0 >> 16) as u16), i32::from(self.0 as u16)),
        )
    }
}

impl Reach {
    /// Stops after `most` cells.
    pub(super) fn spread(
        &mut self,
        terrain: &Terrain,
        start: Cell,
        most: u16,
        may_step: impl FnMut(Cell, Cell) -> bool,
    ) {
        self.search(terrain, start, most, may_step, |_, _| Visit::GoOn);
    }

    /// Dijkstra's search. Returns the cell that it was told to stop at, if it came to one in `most`.
    pub(super) fn search(
        &mut self,
        terrain: &Terrain,
        start: Cell,
        most: u16,
        mut may_step: impl FnMut(Cell, Cell) -> bool,
        mut visit: impl FnMut(Cell, Length) -> Visit,
    ) -> Option<Cell> {
        if self.visits.area() != terrain.area() || self.searches == u32::MAX {
            *self = Self { visits: terrain.grid(), ..Self::default() };
        }
        self.searches += 1;
        self.cells.clear();
        self.frontier.clear();
        self.enter(start, Length::ZERO, Facing::North);
        while self.cells.len() < most.into()
            && let Some(Reverse(opening)) = self.frontier.pop()
        {
            let (length, cell) = opening.parts();
            if self.visits.get(cell).1 < length {
                continue;
            }
            self.cells.push((cell, length));
            match visit(cell, length) {
                Visit::GoOn => {}
                Visit::DeadEnd => continue,
                Visit::Stop => return Some(cell),
            }
            for (facing, next) in terrain.steps(cell) {
                let (further, (search, best, _)) =
                    (length + Length::of_step(facing), self.visits.get(next));
                if (search != self.searches || further < best) && may_step(cell, next) {
                    self.enter(next, further, facing);
                }
            }
        }
        None
    }

    fn enter(&mut self, cell: Cell, length: Length, facing: Facing) {
        self.visits.set(cell, (self.searches, length, facing));
        self.frontier.push(Reverse(Opening::new(length, cell)));
    }

    /// Last cell first, without the start.
    pub(super) fn path_to(&self, end: Cell) -> Vec<Cell> {
        let back = |cell: &Cell| Some(cell.step(self.visits.get(*cell).2.turned(4)));
        std::iter::successors(Some(end), back)
            .take_while(|cell| self.visits.get(*cell).1 > Length::ZERO)
            .collect()
    }
}
