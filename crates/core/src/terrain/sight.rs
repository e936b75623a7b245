//! Sight: symmetric, and blocked by rock, crates and ground higher than both ends.
//!
//! [`Terrain::sees`] answers for one pair of cells and [`Terrain::cast_sight`] for all cells at
//! once. They always agree about ground that can be stood on.

use super::shadowcast::Shadowcast;
use super::{Level, Line, Surface, Terrain, Tile};
use crate::{BitGrid, Cell, Metres};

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
        if !self.area().contains(origin) {
            return seen;
        }
        seen.insert(origin);
        let own = self.level(origin);
        let in_range = origin.surroundings(range.cells()).overlap(self.area());
        // What hides a cell depends on its level, so each level at or above ours is its own cast.
        // One for higher ground need go no further than that ground does.
        for eye in (own.0..=Level::TOP.0).map(Level) {
            let (lowest, bounds) = if eye == own {
                (Level(0), in_range)
            } else if let Some(extent) = self.relief().extent(eye, in_range) {
                (eye, extent.including(origin))
            } else {
                continue;
            };
            let cast = Shadowcast {
                tiles: &self.tiles,
                relief: self.relief(),
                origin,
                range,
                bounds,
                lowest,
                eye,
            };
            cast.light(&mut seen);
        }
        seen
    }

    pub(super) fn hides(&self, cell: Cell, eye: Level) -> bool {
        self.tile(cell).hides(eye)
    }
}

impl Tile {
    pub(super) fn hides(self, eye: Level) -> bool {
        self.surface.is_solid() || self.level > eye
    }
}
