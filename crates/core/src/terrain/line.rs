//! Straight lines between cell centres.

use crate::Cell;

/// One cell for each step along the longer axis.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    from: Cell,
    to: Cell,
    /// 0 or 1: the side taken where the line runs exactly between two cells.
    lean: i32,
}

impl Line {
    /// The line leaning each way. Accepting either is what makes sight symmetric.
    pub fn both(from: Cell, to: Cell) -> [Self; 2] {
        [0, 1].map(|lean| Self { from, to, lean })
    }

    pub fn steps(self) -> i32 {
        self.from.steps(self.to)
    }

    /// The cell after `step` steps, which may be past the end.
    pub fn at(self, step: i32) -> Cell {
        // Wide, since a peer may name cells far off the map.
        let [steps, step, lean] = [self.steps().max(1), step, self.lean].map(i64::from);
        let along =
            |span: i32| (2 * i64::from(span) * step + steps - lean).div_euclid(2 * steps) as i32;
        Cell::new(
            self.from.x + along(self.to.x - self.from.x),
            self.from.y + along(self.to.y - self.from.y),
        )
    }

    /// The cells strictly between the ends.
    pub fn between(self) -> impl Iterator<Item = Cell> {
        self.walk().take((self.steps() - 1).max(0) as usize).map(|(_, entered)| entered)
    }

    /// Each step as the cell left and the cell entered, running on past the end.
    pub fn onward(self) -> impl Iterator<Item = (Cell, Cell)> {
        self.walk().take(if self.from == self.to { 0 } else { i16::MAX as usize })
    }

    /// The same cells as [`Self::at`], by carrying the remainder instead of dividing.
    fn walk(self) -> impl Iterator<Item = (Cell, Cell)> {
        let whole = 2 * self.steps().max(1);
        let carry = move |span: i32, remainder: &mut i32| {
            *remainder += 2 * span;
            let step = i32::from(*remainder >= whole) - i32::from(*remainder < 0);
            *remainder -= step * whole;
            step
        };
        let (mut cell, [mut x, mut y]) = (self.from, [whole / 2 - self.lean; 2]);
        std::iter::repeat_with(move || {
            let left = cell;
            cell.x += carry(self.to.x - self.from.x, &mut x);
            cell.y += carry(self.to.y - self.from.y, &mut y);
            (left, cell)
        })
    }
}
