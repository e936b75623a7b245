//! Symmetric shadowcasting, for one height of eye.

use super::relief::Relief;
use super::{Level, Tile};
use crate::grid::Axis;
use crate::{Area, BitGrid, Cell, Facing, Grid, Metres};

pub(super) struct Shadowcast<'a> {
    pub tiles: &'a Grid<Tile>,
    pub relief: &'a Relief,
    pub origin: Cell,
    pub range: Metres,
    /// On the map, and round the origin. Nothing outside it can shade what is inside.
    pub bounds: Area,
    /// Only ground from this level up to the eye's is marked.
    pub lowest: Level,
    pub eye: Level,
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

/// The columns that are in range and in bounds, at one depth of the quarter of the view that lies ahead.
#[derive(Clone, Copy)]
struct Row {
    /// Straight ahead of the origin, in column 0.
    middle: Cell,
    axis: Axis,
    depth: i32,
    first: i32,
    last: i32,
}

/// A wedge of light from the origin.
#[derive(Clone, Copy)]
struct Beam {
    start: Slope,
    end: Slope,
}

impl Beam {
    const WHOLE: Self =
        Self { start: Slope { across: -1, deep: 1 }, end: Slope { across: 1, deep: 1 } };

    /// The first and last that it touches.
    fn columns(self, depth: i32) -> (i32, i32) {
        let Self { start, end } = self;
        (
            (2 * depth * start.across + start.deep).div_euclid(2 * start.deep),
            (2 * depth * end.across + end.deep - 1).div_euclid(2 * end.deep),
        )
    }

    fn lights_centre_of(self, column: i32, depth: i32) -> bool {
        let Self { start, end } = self;
        column * start.deep >= depth * start.across && column * end.deep <= depth * end.across
    }
}

impl Shadowcast<'_> {
    /// Adds what it finds to `seen`, which must be as large as the map.
    pub fn light(&self, seen: &mut BitGrid) {
        let (mut beams, mut onward) = (Vec::new(), Vec::new());
        for ahead in Facing::STRAIGHT {
            let axis = if ahead.offset().0 == 0 { Axis::Row } else { Axis::Column };
            let (before, after) = (self.room(axis.way().turned(4)), self.room(axis.way()));
            beams.clear();
            beams.push(Beam::WHOLE);
            for depth in 1..=self.room(ahead) {
                let (middle, half) =
                    (self.origin.stride(ahead, depth), self.range.half_chord(depth));
                let row =
                    Row { middle, axis, depth, first: -half.min(before), last: half.min(after) };
                for beam in beams.drain(..) {
                    self.scan(row, beam, seen, &mut onward);
                }
                std::mem::swap(&mut beams, &mut onward);
            }
        }
    }

    /// Marks what a beam shows of a row, a run of like cells at a time, and adds to `onward` what
    /// gets past it.
    fn scan(&self, row: Row, beam: Beam, seen: &mut BitGrid, onward: &mut Vec<Beam>) {
        let Row { middle, axis, depth, .. } = row;
        let (first, last) = beam.columns(depth);
        let (first, last) = (first.max(row.first), last.min(row.last));
        let (mut from, mut gap) = (first, None);
        while from <= last {
            let cell = middle.stride(axis.way(), from);
            let (tile, to) =
                (self.tiles.get(cell), (from + self.relief.run(cell, axis)).min(last + 1));
            let is_opaque = tile.hides(self.eye);
            if (self.lowest..=self.eye).contains(&tile.level) {
                // A wall shows if light touches it at all, and open ground only if its centre is lit.
                let is_dark =
                    |column| i32::from(!is_opaque && !beam.lights_centre_of(column, depth));
                let shown = from + is_dark(from)..to - is_dark(to - 1);
                seen.insert_line(middle.stride(axis.way(), shown.start), axis, shown.len());
            }
            let edge = if from == first { beam.start } else { Slope::before(from, depth) };
            if is_opaque {
                onward.extend(gap.take().map(|start| Beam { start, end: edge }));
            } else {
                gap.get_or_insert(edge);
            }
            from = to;
        }
        onward.extend(gap.map(|start| Beam { start, end: beam.end }));
    }

    /// The cells between the origin and the edge of the bounds, in a straight direction.
    fn room(&self, way: Facing) -> i32 {
        let (Area { from, to }, Cell { x, y }) = (self.bounds, self.origin);
        match way {
            Facing::North => y - from.y,
            Facing::East => to.x - x,
            Facing::South => to.y - y,
            _ => x - from.x,
        }
    }
}
