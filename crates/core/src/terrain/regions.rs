//! Which cells are joined on foot. Reachability is a look-up, never a search.

use std::collections::VecDeque;

use super::Terrain;
use crate::{Area, Cell, Facing, Grid};

/// A piece of ground on which every cell can be walked to from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(u32);

#[derive(Clone, Debug)]
pub(super) struct Regions {
    of_cell: Grid<Option<Region>>,
    bounds: Vec<Area>,
    sizes: Vec<usize>,
}

impl Regions {
    pub(super) fn none() -> Self {
        Self { of_cell: Grid::new(0, 0), bounds: Vec::new(), sizes: Vec::new() }
    }

    pub(super) fn of(terrain: &Terrain) -> Self {
        let mut regions = Self { of_cell: terrain.grid(), ..Self::none() };
        for cell in terrain.tiles.cells_where(|tile| tile.surface.is_walkable()) {
            if regions.of_cell.get(cell).is_none() {
                regions.flood(terrain, cell);
            }
        }
        regions
    }

    fn flood(&mut self, terrain: &Terrain, start: Cell) {
        let region = Some(Region(self.bounds.len() as u32));
        let (mut bounds, mut size) = (Area::from(start), 0);
        let mut open = vec![start];
        self.of_cell.set(start, region);
        while let Some(cell) = open.pop() {
            bounds = bounds.including(cell);
            size += 1;
            // A legal diagonal implies two legal straight steps, so four ways are enough.
            for facing in Facing::STRAIGHT {
                let next = cell.step(facing);
                if terrain.can_step(cell, facing) && self.of_cell.get(next).is_none() {
                    self.of_cell.set(next, region);
                    open.push(next);
                }
            }
        }
        self.bounds.push(bounds);
        self.sizes.push(size);
    }
}

impl Terrain {
    /// `None` where nobody can stand.
    #[inline]
    pub fn region(&self, cell: Cell) -> Option<Region> {
        self.regions.of_cell.get(cell)
    }

    #[inline]
    pub fn is_joined(&self, a: Cell, b: Cell) -> bool {
        self.region(a).is_some_and(|region| self.region(b) == Some(region))
    }

    /// `start` and the ground joined to it, fewest steps first.
    pub fn spread(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let mut queue: VecDeque<Cell> =
            self.is_walkable(start).then_some(start).into_iter().collect();
        let mut met = self.no_cells();
        met.insert(start);
        std::iter::from_fn(move || {
            let cell = queue.pop_front()?;
            for (_, next) in self.steps(cell) {
                if !met.contains(next) {
                    met.insert(next);
                    queue.push_back(next);
                }
            }
            Some(cell)
        })
    }

    /// Whether any of the region lies in `area`.
    pub fn reaches_into(&self, region: Region, area: Area) -> bool {
        self.region(area.centre()) == Some(region) || self.cells_of(region, area).next().is_some()
    }

    pub fn largest_region(&self) -> Option<Region> {
        let sizes = self.regions.sizes.iter().enumerate().rev();
        sizes.max_by_key(|(_, size)| **size).map(|(index, _)| Region(index as u32))
    }

    /// The region's cells that lie in `area`, row by row.
    pub fn cells_of(&self, region: Region, area: Area) -> impl Iterator<Item = Cell> {
        let area = area.overlap(self.regions.bounds[region.0 as usize]);
        area.cells().filter(move |cell| self.region(*cell) == Some(region))
    }

    /// The cell of `region` that lies nearest to `to`.
    pub fn nearest_in(&self, region: Region, to: Cell) -> Option<Cell> {
        let within =
            |steps| self.cells_of(region, to.surroundings(steps)).min_by_key(|c| c.gap(to));
        // A cell found in a square may be beaten by one outside it, but not by one twice as far.
        let found = (0..13).map(|doubling| 1 << doubling).find(|steps| within(*steps).is_some())?;
        within(found * 2)
    }
}
