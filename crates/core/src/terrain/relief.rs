//! Roughly where each level of ground lies, so that sight need not look for it elsewhere.

use super::{Level, Tile};
use crate::{Area, Cell, Grid};

const BLOCK: i32 = 8;

/// For each block of the map, a bit for each level that it has.
#[derive(Clone, Debug)]
pub(super) struct Relief(Grid<u8>);

impl Relief {
    pub fn of(tiles: &Grid<Tile>) -> Self {
        let last = block_of(tiles.area().to);
        let mut blocks = Grid::<u8>::new(last.x + 1, last.y + 1);
        for cell in tiles.area().cells() {
            let block = block_of(cell);
            blocks.set(block, blocks.get(block) | 1 << tiles.get(cell).level.0);
        }
        Self(blocks)
    }

    /// A part of `within` that holds all its ground of that level.
    pub fn extent(&self, level: Level, within: Area) -> Option<Area> {
        let blocks = Area { from: block_of(within.from), to: block_of(within.to) };
        let mut found = blocks.cells().filter(|block| self.0.get(*block) >> level.0 & 1 == 1);
        let Area { from, to } =
            found.next().map(|first| found.fold(first.into(), Area::including))?;
        let corner =
            |block: Cell, inset| Cell::new(block.x * BLOCK + inset, block.y * BLOCK + inset);
        Some(Area { from: corner(from, 0), to: corner(to, BLOCK - 1) }.overlap(within))
    }
}

fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x / BLOCK, cell.y / BLOCK)
}
