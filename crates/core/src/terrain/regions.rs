//! Which cells are joined on foot. Reachability is a look-up, never a search.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use super::Terrain;
use crate::{Area, Cell, Facing, Grid};

/// A piece of ground on which every cell can be walked to from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(NonZeroU32);

impl Region {
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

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
        let region = Some(Region::at(self.bounds.len()));
        let (mut bounds, mut size) = (Area::from(start), 0);
        let mut open = vec![start];
        // A whole stretch of a row at a time. A legal diagonal implies two legal straight steps.
        while let Some(cell) = open.pop() {
            if self.of_cell.get(cell).is_some() {
                continue;
            }
            let end = |way| {
                let onward = |cell: &Cell| terrain.can_step(*cell, way).then(|| cell.step(way));
                std::iter::successors(Some(cell), onward).last().unwrap_or(cell)
            };
            let stretch = Area { from: end(Facing::West), to: end(Facing::East) };
            bounds = bounds.including(stretch.from).including(stretch.to);
            for cell in stretch.cells() {
                self.of_cell.set(cell, region);
                size += 1;
            }
            for way in [Facing::North, Facing::South] {
                let mut goes_on = false;
                for (cell, next) in stretch.cells().map(|cell| (cell, cell.step(way))) {
                    let is_joined = terrain.can_step(cell, way);
                    if is_joined && !goes_on {
                        open.push(next);
                    }
                    goes_on = is_joined && terrain.can_step(next, Facing::East);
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
        sizes.max_by_key(|(_, size)| **size).map(|(index, _)| Region::at(index))
    }

    /// The region's cells that lie in `area`, row by row.
    pub fn cells_of(&self, region: Region, area: Area) -> impl Iterator<Item = Cell> {
        let area = area.overlap(self.regions.bounds[region.index()]);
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
