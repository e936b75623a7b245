//! Sight: symmetric, and blocked by rock, crates and ground higher than both ends.
//!
//! [`Terrain::sees`] answers for one pair of cells and [`Terrain::cast_sight`] for all cells at
//! once. They always agree about ground that can be stood on.

use super::{Level, Line, Surface, Terrain, Tile};
use crate::{BitGrid, Cell, Facing, Metres};

impl Terrain {
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        let eye = self.level(from).max(self.level(to));
        let [first, second] = Line::both(from, to);
        let Some((cell, step)) = first.between().zip(1..).find(|(cell, _)| self.hides(*cell, eye))
        else {
            return true;
        };
        second.at(step) != cell && second.between().all(|cell| !self.hides(cell, eye))
    }

    /// Whether someone crouching at `croucher` has low cover between them and `viewer`.
    pub fn cover_hides(&self, croucher: Cell, viewer: Cell) -> bool {
        !croucher.is_beside(viewer)
            && Line::both(croucher, viewer)
                .iter()
                .any(|line| self.tile(line.at(1)).surface == Surface::Cover)
    }

    /// Every cell that can be seen from `origin` within `range`.
    pub fn cast_sight(&self, origin: Cell, range: Metres) -> BitGrid {
        let mut seen = self.no_cells();
        seen.insert(origin);
        // What hides a cell depends on its level, so each level at or above ours is its own cast.
        let own = self.level(origin);
        for eye in (own.0..=self.top.0).map(Level) {
            let mut look = |cell: Cell, is_lit: bool| {
                let Some(tile) = self.tiles.find(cell) else { return true };
                let is_opaque = tile.hides(eye);
                if (is_lit || is_opaque)
                    && tile.level.max(own) == eye
                    && cell.is_within(range, origin)
                {
                    seen.insert(cell);
                }
                is_opaque
            };
            for facing in Facing::STRAIGHT {
                cast_quadrant(origin, facing, range.cells(), &mut look);
            }
        }
        seen
    }

    pub(super) fn hides(&self, cell: Cell, eye: Level) -> bool {
        self.tile(cell).hides(eye)
    }
}

impl Tile {
    fn hides(self, eye: Level) -> bool {
        self.surface.is_solid() || self.level > eye
    }
}

/// Sideways cells per cell of depth, as an exact fraction.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    deep: i32,
}

impl Slope {
    fn before(column: i32, depth: i32) -> Self {
        Self { across: 2 * column - 1, deep: 2 * depth }
    }
}

/// Symmetric shadowcasting over the quarter of the view that lies ahead. `look` is told whether
/// a cell's centre is lit, and says whether the cell is opaque.
fn cast_quadrant(
    origin: Cell,
    ahead: Facing,
    reach: i32,
    look: &mut impl FnMut(Cell, bool) -> bool,
) {
    let (right_x, right_y) = ahead.turned(2).offset();
    let mut rows = vec![(1, Slope { across: -1, deep: 1 }, Slope { across: 1, deep: 1 })];
    while let Some((depth, mut start, end)) = rows.pop() {
        if depth > reach {
            continue;
        }
        let first = (2 * depth * start.across + start.deep).div_euclid(2 * start.deep);
        let last = (2 * depth * end.across + end.deep - 1).div_euclid(2 * end.deep);
        let middle = origin.stride(ahead, depth);
        let mut was_opaque = None;
        for column in first..=last {
            let cell = Cell::new(middle.x + right_x * column, middle.y + right_y * column);
            let centre_lit = column * start.deep >= depth * start.across
                && column * end.deep <= depth * end.across;
            let is_opaque = look(cell, centre_lit);
            match (was_opaque, is_opaque) {
                (Some(true), false) => start = Slope::before(column, depth),
                (Some(false), true) => rows.push((depth + 1, start, Slope::before(column, depth))),
                _ => {}
            }
            was_opaque = Some(is_opaque);
        }
        if was_opaque == Some(false) {
            rows.push((depth + 1, start, end));
        }
    }
}
