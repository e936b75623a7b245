//! Flat two-dimensional storage. Reading outside the grid is safe; writing there does nothing.

use serde::{Deserialize, Serialize};

use super::{Area, Cell};

fn index(width: i32, height: i32, cell: Cell) -> Option<usize> {
    ((0..width).contains(&cell.x) && (0..height).contains(&cell.y))
        .then(|| (cell.y * width + cell.x) as usize)
}

#[derive(Clone, Debug)]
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
    pub fn get(&self, cell: Cell) -> T {
        index(self.width, self.height, cell).map_or_else(T::default, |at| self.cells[at])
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

    pub fn contains(&self, cell: Cell) -> bool {
        index(self.width, self.height, cell).is_some_and(|at| {
            self.words.get(at / 32).is_some_and(|word| word >> (at % 32) & 1 == 1)
        })
    }

    pub fn insert(&mut self, cell: Cell) {
        if let Some(at) = index(self.width, self.height, cell)
            && let Some(word) = self.words.get_mut(at / 32)
        {
            *word |= 1 << (at % 32);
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
