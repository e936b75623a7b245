//! Where a stage starts and ends.

use super::Terrain;
use crate::Cell;

impl Terrain {
    /// The `@`, or else the western end of the largest piece of ground.
    pub fn party_start(&self) -> Cell {
        let area = self.area();
        let west = Cell::new(area.to.x / 8, area.to.y / 2);
        self.find_glyph('@')
            .or_else(|| self.nearest_in(self.largest_region()?, west))
            .unwrap_or(area.from)
    }

    /// The `&`, or else the furthest cell that is joined to the start.
    pub fn beacon(&self) -> Cell {
        let start = self.party_start();
        self.find_glyph('&')
            .or_else(|| {
                self.cells_of(self.region(start)?, self.area()).max_by_key(|c| c.gap(start))
            })
            .unwrap_or(start)
    }
}
