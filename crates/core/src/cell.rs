//! Places and directions on the grid. `x` grows eastward and `y` southward.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Degrees, Metres, words};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(i16, i16)", into = "(i32, i32)")]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn step(self, facing: Facing) -> Self {
        self.stride(facing, 1)
    }

    #[inline]
    pub fn stride(self, facing: Facing, steps: i32) -> Self {
        let (dx, dy) = facing.offset();
        Self::new(self.x + dx * steps, self.y + dy * steps)
    }

    /// The squared distance in cells: exact, for ranking.
    #[inline]
    pub fn gap(self, other: Self) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2)
    }

    /// Euclidean, between centres.
    #[inline]
    pub fn distance(self, other: Self) -> Metres {
        Metres((self.gap(other) as f32).sqrt() * Metres::CELL.0)
    }

    #[inline]
    pub fn is_within(self, range: Metres, of: Self) -> bool {
        self.distance(of) <= range
    }

    /// The steps between two cells on open ground.
    #[inline]
    pub fn steps(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    #[inline]
    pub fn is_beside(self, other: Self) -> bool {
        self.steps(other) == 1
    }

    /// The nearest of the eight directions, or `None` for the same cell.
    #[inline]
    pub fn bearing(self, to: Self) -> Option<Facing> {
        let (dx, dy) = (to.x - self.x, to.y - self.y);
        // 29/70 is tan 22.5° to four figures.
        let sign = |along: i32, across: i32| {
            if along.abs() * 70 < across.abs() * 29 { 0 } else { along.signum() }
        };
        Facing::BY_OFFSET[(sign(dy, dx) + 1) as usize][(sign(dx, dy) + 1) as usize]
    }

    /// The direction of a cell that is beside this one.
    #[inline]
    pub fn way_to(self, beside: Self) -> Option<Facing> {
        let (column, row) = ((beside.x - self.x + 1) as usize, (beside.y - self.y + 1) as usize);
        *Facing::BY_OFFSET.get(row)?.get(column)?
    }

    /// The square of cells within `steps` of this one.
    #[inline]
    pub fn surroundings(self, steps: i32) -> Area {
        Area::from(self).widened(steps)
    }

    /// The block that holds this cell, on a fixed grid of squares `size` across.
    #[inline]
    pub fn block(self, size: Metres) -> Area {
        let cells = size.cells().max(1);
        let from = Self::new(self.x.div_euclid(cells) * cells, self.y.div_euclid(cells) * cells);
        Area { from, to: Self::new(from.x + cells - 1, from.y + cells - 1) }
    }
}

impl From<(i16, i16)> for Cell {
    fn from((x, y): (i16, i16)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.x, self.y))
    }
}

/// A rectangle of cells from its top left to its bottom right, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub from: Cell,
    pub to: Cell,
}

impl Area {
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.from.x..=self.to.x).contains(&cell.x) && (self.from.y..=self.to.y).contains(&cell.y)
    }

    #[inline]
    pub fn centre(self) -> Cell {
        Cell::new(self.from.x.midpoint(self.to.x), self.from.y.midpoint(self.to.y))
    }

    /// The cells that both areas hold, which may be none.
    pub fn overlap(self, other: Self) -> Self {
        Self {
            from: Cell::new(self.from.x.max(other.from.x), self.from.y.max(other.from.y)),
            to: Cell::new(self.to.x.min(other.to.x), self.to.y.min(other.to.y)),
        }
    }

    pub fn is_empty(self) -> bool {
        self.from.x > self.to.x || self.from.y > self.to.y
    }

    /// By this many cells on every side.
    #[inline]
    pub fn widened(self, steps: i32) -> Self {
        Self {
            from: Cell::new(self.from.x - steps, self.from.y - steps),
            to: Cell::new(self.to.x + steps, self.to.y + steps),
        }
    }

    /// The smallest area that also holds `cell`.
    pub fn including(self, cell: Cell) -> Self {
        Self {
            from: Cell::new(self.from.x.min(cell.x), self.from.y.min(cell.y)),
            to: Cell::new(self.to.x.max(cell.x), self.to.y.max(cell.y)),
        }
    }

    /// Row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        // Two nested ranges say the same, but a `for` loop over them is several times slower.
        let Self { from, to } = self;
        let mut next = if self.is_empty() { to.step(Facing::South) } else { from };
        std::iter::from_fn(move || {
            let cell = next;
            next =
                if cell.x < to.x { cell.step(Facing::East) } else { Cell::new(from.x, cell.y + 1) };
            (cell.y <= to.y).then_some(cell)
        })
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self { from: cell, to: cell }
    }
}

words! {
    #[derive(Default)]
    pub enum Facing {
        North,
        NorthEast,
        #[default]
        East,
        SouthEast,
        South,
        SouthWest,
        West,
        NorthWest,
    }
}

impl Facing {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    const BY_OFFSET: [[Option<Self>; 3]; 3] = [
        [Some(Self::NorthWest), Some(Self::North), Some(Self::NorthEast)],
        [Some(Self::West), None, Some(Self::East)],
        [Some(Self::SouthWest), Some(Self::South), Some(Self::SouthEast)],
    ];
    const OFFSETS: &[(i32, i32); 8] =
        &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

    /// Those whose bits are set, clockwise from north.
    #[inline]
    pub(crate) fn each_of(mut bits: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let facing = *Self::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(facing)
        })
    }

    pub const fn offset(self) -> (i32, i32) {
        Self::OFFSETS[self as usize]
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// Turned clockwise by eighths of a circle.
    #[inline]
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// The shorter turn to `other`, in clockwise eighths from -3 to 4.
    #[inline]
    pub fn turn_to(self, other: Self) -> i32 {
        (other as i32 - self as i32 + 3).rem_euclid(8) - 3
    }

    /// Whether `target` lies in a cone that opens this way from `origin`.
    pub fn cone_holds(self, cone: Degrees, origin: Cell, target: Cell) -> bool {
        let (fx, fy) = self.offset();
        let ahead = (fx * (target.x - origin.x) + fy * (target.y - origin.y)) as f32;
        let lengths = ((origin.gap(target) * i64::from(fx * fx + fy * fy)) as f32).sqrt();
        // The slack keeps a cell that lies exactly on the edge inside.
        ahead >= lengths * (cone.half_cosine() - 1e-5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cone_of_160_degrees_ends_80_degrees_to_each_side() {
        let holds =
            |x, y| Facing::East.cone_holds(Degrees(160.0), Cell::new(0, 0), Cell::new(x, y));
        assert!(holds(2, 11) && holds(2, -11), "79.7 degrees");
        assert!(!holds(2, 12) && !holds(-5, 0), "80.5 degrees, and behind");
    }

    #[test]
    fn bearings_pick_the_nearest_of_eight() {
        let bearing = |x, y| Cell::new(0, 0).bearing(Cell::new(x, y));
        assert_eq!(bearing(10, -4), Some(Facing::East));
        assert_eq!(bearing(10, -5), Some(Facing::NorthEast));
        assert_eq!(bearing(0, 0), None);
    }
}
