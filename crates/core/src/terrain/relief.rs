//! The lie of the land, summed up so that a cast of sight need not look at every cell.

use super::{Level, Surface, Tile};
use crate::grid::Axis;
use crate::{Area, Cell, Grid};

const BLOCK: i32 = 8;

#[derive(Clone, Debug)]
pub(super) struct Relief {
    /// For each block of the map, a bit for each level of high ground that it has.
    blocks: Grid<u8>,
    /// For each cell and axis, how many cells from it on are alike to sight.
    runs: Grid<[u8; 2]>,
}

impl Relief {
    pub fn of(tiles: &Grid<Tile>) -> Self {
        let last = block_of(tiles.area().to);
        let mut blocks = Grid::<u8>::new(last.x + 1, last.y + 1);
        for cell in tiles.cells_where(|tile| tile.level > Level(0)) {
            let block = block_of(cell);
            blocks.set(block, blocks.get(block) | 1 << tiles.get(cell).level.0);
        }
        Self { blocks, runs: runs_of(tiles) }
    }

    /// At least 1.
    pub fn run(&self, from: Cell, axis: Axis) -> i32 {
        self.runs.get(from)[axis as usize].max(1).into()
    }

    /// A part of `within` that holds all its ground of that level.
    pub fn extent(&self, level: Level, within: Area) -> Option<Area> {
        let blocks = Area { from: block_of(within.from), to: block_of(within.to) };
        let mut found = blocks.cells().filter(|block| self.blocks.get(*block) >> level.0 & 1 == 1);
        let Area { from, to } =
            found.next().map(|first| found.fold(first.into(), Area::including))?;
        let corner =
            |block: Cell, inset| Cell::new(block.x * BLOCK + inset, block.y * BLOCK + inset);
        Some(Area { from: corner(from, 0), to: corner(to, BLOCK - 1) }.overlap(within))
    }
}

fn runs_of(tiles: &Grid<Tile>) -> Grid<[u8; 2]> {
    // A crate is like nothing else, so that the runs still hold once it is broken.
    let look = |Tile { surface, level }| {
        (surface != Surface::Crate).then_some((surface.is_solid(), level))
    };
    let last = tiles.area().to;
    let mut runs = Grid::<[u8; 2]>::new(last.x + 1, last.y + 1);
    for y in (0..=last.y).rev() {
        for x in (0..=last.x).rev() {
            let (cell, own) = (Cell::new(x, y), look(tiles.get(Cell::new(x, y))));
            let run = |axis: Axis| {
                let next = cell.step(axis.way());
                let goes_on = own.is_some() && look(tiles.get(next)) == own;
                if goes_on { runs.get(next)[axis as usize].saturating_add(1) } else { 1 }
            };
            runs.set(cell, [run(Axis::Row), run(Axis::Column)]);
        }
    }
    runs
}

fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x / BLOCK, cell.y / BLOCK)
}
