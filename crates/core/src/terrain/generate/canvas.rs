//! The map while it is being drawn.

use super::Shape;
use crate::terrain::{Level, Surface, Tile};
use crate::{Area, BitGrid, Cell, Facing, Grid};

/// The radius in cells of the level ground round the beacon.
pub const ARENA: i32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Island(pub usize);

pub struct Canvas {
    pub size: (i32, i32),
    pub tiles: Grid<Tile>,
    /// `None` for sky, bridges and islets.
    pub island: Grid<Option<Island>>,
    pub beacon: Cell,
    /// Where each bridge meets land, and the way on from there.
    pub bridgeheads: Vec<(Cell, Facing)>,
    /// Ground that later passes must leave as it is.
    kept: BitGrid,
}

impl Canvas {
    pub fn new(shape: &Shape, beacon: Cell) -> Self {
        let size @ (width, height) = shape.size();
        Self {
            size,
            tiles: Grid::new(width, height),
            island: Grid::new(width, height),
            beacon,
            bridgeheads: Vec::new(),
            kept: BitGrid::new(width, height),
        }
    }

    pub fn area(&self) -> Area {
        self.tiles.area()
    }

    pub fn grid<T: Copy + Default>(&self) -> Grid<T> {
        Grid::new(self.size.0, self.size.1)
    }

    pub fn surface(&self, cell: Cell) -> Surface {
        self.tiles.get(cell).surface
    }

    pub fn level(&self, cell: Cell) -> Level {
        self.tiles.get(cell).level
    }

    pub fn is_sky(&self, cell: Cell) -> bool {
        self.surface(cell) == Surface::Sky
    }

    /// Changes the surface and keeps the level.
    pub fn put(&mut self, cell: Cell, surface: Surface) {
        self.tiles.set(cell, Tile { surface, level: self.level(cell) });
    }

    pub fn set_level(&mut self, cell: Cell, level: Level) {
        self.tiles.set(cell, Tile { surface: self.surface(cell), level });
    }

    pub fn sink(&mut self, cell: Cell) {
        self.tiles.set(cell, Tile::default());
        self.island.set(cell, None);
    }

    pub fn keep(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.kept.insert(cell);
        }
    }

    pub fn is_kept(&self, cell: Cell) -> bool {
        self.kept.contains(cell)
    }

    pub fn is_bare(&self, cell: Cell, level: Level) -> bool {
        self.tiles.get(cell) == Tile { surface: Surface::Ground, level }
    }

    /// Whether something may stand here and leave a level way all round it.
    pub fn has_room(&self, cell: Cell) -> bool {
        let level = self.level(cell);
        !self.is_kept(cell) && cell.surroundings(1).cells().all(|near| self.is_bare(near, level))
    }

    /// The cells of the islands proper, row by row.
    pub fn land(&self) -> Vec<Cell> {
        self.island.cells_where(|island| island.is_some())
    }

    /// The four-way connected pieces of `cells` on which `key` is the same.
    pub fn patches<K: PartialEq>(&self, cells: &[Cell], key: impl Fn(Cell) -> K) -> Vec<Vec<Cell>> {
        let mut waiting = self.grid::<bool>();
        for &cell in cells {
            waiting.set(cell, true);
        }
        let mut patches = Vec::new();
        for &first in cells {
            if !waiting.get(first) {
                continue;
            }
            waiting.set(first, false);
            let (mut patch, mut done, own) = (vec![first], 0, key(first));
            while let Some(&cell) = patch.get(done) {
                done += 1;
                for next in Facing::STRAIGHT.map(|facing| cell.step(facing)) {
                    if waiting.get(next) && key(next) == own {
                        waiting.set(next, false);
                        patch.push(next);
                    }
                }
            }
            patches.push(patch);
        }
        patches
    }

    /// The map in glyphs. The first and last rows spell out their sky, which fixes its size.
    pub fn rows(&self, start: Option<Cell>) -> Vec<String> {
        let (width, height) = self.size;
        let glyph = |cell: Cell| match self.surface(cell) {
            _ if cell == self.beacon => '&',
            _ if Some(cell) == start => '@',
            Surface::Sky if cell.y == 0 || cell.y == height - 1 => '~',
            Surface::Sky => ' ',
            Surface::Ground => ['.', '1', '2', '3'][usize::from(self.level(cell).0)],
            Surface::Bridge => '=',
            Surface::Stairs => '/',
            Surface::Roofed => '^',
            Surface::Cover => 'o',
            Surface::Crate => 'x',
            Surface::Rock => '#',
        };
        let row = |y| (0..width).map(|x| glyph(Cell::new(x, y))).collect::<String>();
        (0..height).map(|y| row(y).trim_end().to_owned()).collect()
    }
}

/// The cells within `radius` of `centre`.
pub fn round(centre: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    let most = i64::from(radius * radius + radius);
    centre.surroundings(radius).cells().filter(move |cell| cell.gap(centre) <= most)
}

/// Those of `cells` that lie mostly among others, which rounds off spurs and fills nicks.
pub fn smoothed(mask: &Grid<bool>, cells: &[Cell]) -> Vec<Cell> {
    let around =
        |cell: Cell| Facing::ALL.into_iter().filter(|way| mask.get(cell.step(*way))).count();
    cells.iter().copied().filter(|&cell| around(cell) + usize::from(mask.get(cell)) >= 5).collect()
}
