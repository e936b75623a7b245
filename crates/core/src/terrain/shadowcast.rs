//! Symmetric shadowcasting, for one height of eye.

use super::{Level, Tile};
use crate::{Area, BitGrid, Cell, Facing, Grid, Metres};

pub(super) struct Shadowcast<'a> {
    pub tiles: &'a Grid<Tile>,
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

/// The stretch of one row that light reaches.
#[derive(Clone, Copy)]
struct Beam {
    depth: i32,
    start: Slope,
    end: Slope,
}

impl Beam {
    const WHOLE: Self =
        Self { depth: 1, start: Slope { across: -1, deep: 1 }, end: Slope { across: 1, deep: 1 } };

    /// The first and last that it touches.
    fn columns(self) -> (i32, i32) {
        let Self { depth, start, end } = self;
        (
            (2 * depth * start.across + start.deep).div_euclid(2 * start.deep),
            (2 * depth * end.across + end.deep - 1).div_euclid(2 * end.deep),
        )
    }

    fn lights_centre_of(self, column: i32) -> bool {
        let Self { depth, start, end } = self;
        column * start.deep >= depth * start.across && column * end.deep <= depth * end.across
    }
}

impl Shadowcast<'_> {
    /// Adds what it finds to `seen`, which must be as large as the map.
    pub fn light(&self, seen: &mut BitGrid) {
        let mut beams = Vec::new();
        for ahead in Facing::STRAIGHT {
            let deepest = self.room(ahead);
            beams.push(Beam::WHOLE);
            while let Some(beam) = beams.pop() {
                if beam.depth <= deepest {
                    self.scan(ahead, beam, seen, &mut beams);
                }
            }
        }
    }

    /// Marks one row, and leaves in `onward` what gets past it.
    fn scan(&self, ahead: Facing, beam: Beam, seen: &mut BitGrid, onward: &mut Vec<Beam>) {
        let (right, depth) = (ahead.turned(2), beam.depth);
        let half = self.range.half_chord(depth);
        let (first, last) = beam.columns();
        let first = first.max(-half.min(self.room(right.turned(4))));
        let last = last.min(half.min(self.room(right)));
        // A wall shows if light touches it at all, and open ground only if its centre is lit.
        let lit = first + i32::from(!beam.lights_centre_of(first))
            ..last + i32::from(beam.lights_centre_of(last));
        let from = self.origin.stride(ahead, depth).stride(right, first);

        let mut next = Beam { depth: depth + 1, ..beam };
        let mut was_opaque = true;
        let row = self.tiles.ray(from, right).take((last + 1 - first).max(0) as usize);
        for ((place, tile), column) in row.zip(first..) {
            let is_opaque = tile.hides(self.eye);
            if (self.lowest..=self.eye).contains(&tile.level)
                && (is_opaque || lit.contains(&column))
            {
                seen.insert_at(place);
            }
            if is_opaque != was_opaque {
                if is_opaque {
                    onward.push(Beam { end: Slope::before(column, depth), ..next });
                } else if column > first {
                    next.start = Slope::before(column, depth);
                }
                was_opaque = is_opaque;
            }
        }
        if !was_opaque {
            onward.push(next);
        }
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
