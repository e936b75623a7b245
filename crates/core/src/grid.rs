//! Flat two-dimensional storage. Reading outside the grid is safe; writing there does nothing.

use serde::{Deserialize, Serialize};

use super::{Area, Cell, Metres};
use crate::Facing;

fn index(width: i32, height: i32, cell: Cell) -> Option<usize> {
    // A negative coordinate is a huge one here, so one comparison does for both ends.
    ((cell.x as u32) < width as u32 && (cell.y as u32) < height as u32)
        .then(|| (cell.y * width + cell.x) as usize)
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis {
    Row,
    Column,
}

impl Axis {
    pub fn way(self) -> Facing {
        match self {
            Self::Row => Facing::East,
            Self::Column => Facing::South,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, cells: vec![T::default(); (width * height) as usize] }
    }

    pub fn area(&self) -> Area {
        Area { from: Cell::new(0, 0), to: Cell::new(self.width - 1, self.height - 1) }
    }

    /// The default value outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> T {
        self.find(cell).unwrap_or_default()
    }

    #[inline]
    pub fn find(&self, cell: Cell) -> Option<T> {
        index(self.width, self.height, cell).map(|at| self.cells[at])
    }

    /// The cells that hold what is wanted, row by row.
    pub fn cells_where(&self, is_wanted: impl Fn(T) -> bool) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (row, y) in self.cells.chunks(self.width.max(1) as usize).zip(0..) {
            let wanted = row.iter().zip(0..).filter(|(held, _)| is_wanted(**held));
            wanted.for_each(|(_, x)| cells.push(Cell::new(x, y)));
        }
        cells
    }

    /// What lies within `range` of a cell, row by row.
    pub fn disc(&self, centre: Cell, range: Metres) -> impl Iterator<Item = &[T]> {
        let (reach, width) = (range.cells(), self.width);

        let rows = (centre.y - reach).max(0)..(centre.y + reach + 1).min(self.height);
        rows.map(move |y| {
            let half = range.half_chord(y - centre.y);
            let (from, to) =
                ((centre.x - half).clamp(0, width), (centre.x + half + 1).clamp(0, width));
            &self.cells[(y * width + from) as usize..(y * width + to) as usize]
        })
    }

    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(at) = index(self.width, self.height, cell) {
            self.cells[at] = value;
        }
    }
}

/// A set of cells, one bit each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BitGrid {
    width: i32,
    height: i32,
    words: Vec<u32>,
}

impl BitGrid {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, words: vec![0; ((width * height) as usize).div_ceil(32)] }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        index(self.width, self.height, cell).is_some_and(|at| {
            self.words.get(at / 32).is_some_and(|word| word >> (at % 32) & 1 == 1)
        })
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        if let Some(place) = index(self.width, self.height, cell) {
            self.insert_at(place);
        }
    }

    /// Adds `length` cells in a line, all of which must be on the grid.
    pub(crate) fn insert_line(&mut self, from: Cell, axis: Axis, length: usize) {
        let Some(mut place) = index(self.width, self.height, from) else { return };
        match axis {
            Axis::Column => {
                (0..length).for_each(|row| self.insert_at(place + row * self.width as usize));
            }
            // These go in a word at a time.
            Axis::Row => {
                let end = place + length;
                while place < end {
                    let count = (32 - place % 32).min(end - place);
                    self.words[place / 32] |= u32::MAX >> (32 - count) << (place % 32);
                    place += count;
                }
            }
        }
    }

    #[inline]
    fn insert_at(&mut self, place: usize) {
        if let Some(word) = self.words.get_mut(place / 32) {
            *word |= 1 << (place % 32);
        }
    }

    pub fn is_as_large_as(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height)
    }

    /// Adds every cell of a set of the same size.
    pub fn absorb(&mut self, other: &Self) {
        for (word, theirs) in self.words.iter_mut().zip(&other.words) {
            *word |= theirs;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_holds_just_the_cells_in_range_even_at_an_edge() {
        let mut grid = Grid::new(40, 30);
        let area = grid.area();
        area.cells().for_each(|cell| grid.set(cell, cell));
        for centre in [Cell::new(20, 15), Cell::new(0, 29), Cell::new(38, 1)] {
            for range in [0.0, 2.0, 2.9, 10.0, 25.0, 30.0, 500.0].map(Metres) {
                let found: Vec<Cell> = grid.disc(centre, range).flatten().copied().collect();
                let near: Vec<Cell> =
                    area.cells().filter(|cell| cell.is_within(range, centre)).collect();
                assert_eq!(found, near, "{range} from {centre}");
            }
        }
    }
}
