//! The ground: what each cell is, and what can be walked, seen, shot and lobbed across it.
//!
//! Terrain is known to everybody, so nothing here can leak a hidden player.

mod clearance;
pub mod generate;
mod glyphs;
mod landmarks;
mod line;
mod pathfinder;
mod regions;
mod relief;
mod route;
mod shadowcast;
mod sight;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use glyphs::GlyphError;
pub use line::Line;
pub use pathfinder::Pathfinder;
pub use regions::Region;
use regions::Regions;
use relief::Relief;
pub use route::{Field, Length};
use serde::{Deserialize, Serialize};

use crate::{Area, BitGrid, Cell, Facing, Grid, words};

words! {
    #[derive(Default)]
    pub enum Surface {
        #[default]
        Sky,
        Ground,
        Bridge,
        Stairs,
        Roofed,
        Cover,
        Crate,
        Rock,
    }
}

impl Surface {
    #[inline]
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Ground | Self::Bridge | Self::Stairs | Self::Roofed)
    }

    /// Stops sight and shots at any level.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Rock | Self::Crate)
    }
}

/// The height of the ground, 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub u8);

impl Level {
    const TOP: Self = Self(3);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub surface: Surface,
    pub level: Level,
}

/// The bits of `Terrain::exits` for north, east, south and west.
const STRAIGHT_EXITS: u8 = 0b0101_0101;

/// All that a save needs: everything else is worked out from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Drawing {
    rows: Vec<String>,
    broken_crates: Vec<Cell>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Drawing", into = "Drawing")]
pub struct Terrain {
    drawing: Drawing,
    tiles: Grid<Tile>,
    /// A bit for each direction in which a step is legal.
    exits: Grid<u8>,
    regions: Regions,
    relief: OnceLock<Relief>,
    roads: OnceLock<Arc<Terrain>>,
}

impl Terrain {
    /// The most cells that a map may have along either side.
    pub const MAX_SIDE: usize = 2048;

    pub fn from_rows(rows: &[String]) -> Result<Self, GlyphError> {
        Drawing { rows: rows.to_vec(), broken_crates: Vec::new() }.try_into()
    }

    /// One cell of ground, to stand in for a map that is not to hand.
    pub fn placeholder() -> Self {
        Self::from_rows(&[".".to_owned()]).expect("one cell of ground is a map")
    }

    /// The rows that the terrain was made from, before any crate broke.
    pub fn rows(&self) -> &[String] {
        &self.drawing.rows
    }

    /// The first cell drawn with `glyph`.
    pub fn find_glyph(&self, glyph: char) -> Option<Cell> {
        self.rows().iter().zip(0..).find_map(|(row, y)| {
            row.chars().position(|drawn| drawn == glyph).map(|x| Cell::new(x as i32, y))
        })
    }

    #[inline]
    pub fn area(&self) -> Area {
        self.tiles.area()
    }

    /// An empty set of this map's cells.
    pub fn no_cells(&self) -> BitGrid {
        let last = self.area().to;
        BitGrid::new(last.x + 1, last.y + 1)
    }

    /// A default value for each of this map's cells.
    pub fn grid<T: Copy + Default>(&self) -> Grid<T> {
        let last = self.area().to;
        Grid::new(last.x + 1, last.y + 1)
    }

    /// Sky, outside the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(cell)
    }

    #[inline]
    pub fn level(&self, cell: Cell) -> Level {
        self.tile(cell).level
    }

    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.tile(cell).surface.is_walkable()
    }

    /// Whether something with wings can be there.
    #[inline]
    pub fn is_airspace(&self, cell: Cell) -> bool {
        self.area().contains(cell) && !self.tile(cell).surface.is_solid()
    }

    /// Whether a climb leads between low cover and the level ground straight beside it.
    pub fn can_climb(&self, from: Cell, to: Cell) -> bool {
        let is_cover = |cell| self.tile(cell).surface == Surface::Cover;
        from.gap(to) == 1
            && self.level(from) == self.level(to)
            && ((self.is_walkable(from) && is_cover(to))
                || (is_cover(from) && self.is_walkable(to)))
    }

    #[inline]
    pub fn can_step(&self, from: Cell, facing: Facing) -> bool {
        self.exits.get(from) >> facing as u8 & 1 == 1
    }

    /// Whether one legal step leads from `from` to `to`.
    #[inline]
    pub fn joins(&self, from: Cell, to: Cell) -> bool {
        from.way_to(to).is_some_and(|facing| self.can_step(from, facing))
    }

    /// Every legal step from a cell, and where it leads.
    #[inline]
    pub fn steps(&self, from: Cell) -> impl Iterator<Item = (Facing, Cell)> + use<> {
        Facing::each_of(self.exits.get(from)).map(move |facing| (facing, from.step(facing)))
    }

    /// The ground as a vehicle can use it, which is all but the stairs. For routes, not for sight.
    pub fn roads(&self) -> &Self {
        self.roads.get_or_init(|| {
            let mut roads = self.clone();
            for cell in self.tiles.cells_where(|tile| tile.surface == Surface::Stairs) {
                roads.tiles.set(cell, Tile::default());
                roads.survey_steps(cell.surroundings(1));
            }
            roads.regions = Regions::of(&roads);
            Arc::new(roads)
        })
    }

    fn relief(&self) -> &Relief {
        self.relief.get_or_init(|| Relief::of(&self.tiles))
    }

    pub fn broken_crates(&self) -> &[Cell] {
        &self.drawing.broken_crates
    }

    /// Changes whenever the terrain does.
    pub fn version(&self) -> usize {
        self.drawing.broken_crates.len()
    }

    /// Turns a crate into ground.
    pub fn break_crate(&mut self, cell: Cell) {
        if self.tile(cell).surface == Surface::Crate {
            self.drawing.broken_crates.push(cell);
            self.tiles.set(cell, Tile { surface: Surface::Ground, ..self.tile(cell) });
            self.survey(cell.surroundings(1));
        }
    }

    fn survey(&mut self, changed: Area) {
        self.survey_steps(changed);
        (self.regions, self.roads) = (Regions::of(self), OnceLock::new());
    }

    fn survey_steps(&mut self, changed: Area) {
        for cell in changed.cells() {
            self.exits.set(cell, self.exits_from(cell));
        }
    }

    fn exits_from(&self, from: Cell) -> u8 {
        let here = self.tile(from);
        if !here.surface.is_walkable() {
            return 0;
        }
        let climbs = |low: Tile, high: Tile| {
            low.surface == Surface::Stairs && high.level.0 == low.level.0 + 1
        };
        let (mut level, mut by_stairs) = (0_u8, 0_u8);
        for facing in Facing::ALL {
            let there = self.tile(from.step(facing));
            if there.surface.is_walkable() {
                level |= u8::from(there.level == here.level) << facing as u8;
                by_stairs |= u8::from(climbs(here, there) || climbs(there, here)) << facing as u8;
            }
        }
        // A diagonal needs level ground on both sides of it too.
        let diagonals = level & level.rotate_left(1) & level.rotate_right(1);
        (level | by_stairs) & STRAIGHT_EXITS | diagonals
    }
}

impl TryFrom<Drawing> for Terrain {
    type Error = GlyphError;

    fn try_from(drawing: Drawing) -> Result<Self, GlyphError> {
        let mut tiles = glyphs::read(&drawing.rows)?;
        for &cell in &drawing.broken_crates {
            tiles.set(cell, Tile { surface: Surface::Ground, ..tiles.get(cell) });
        }
        let area = tiles.area();
        let exits = Grid::new(area.to.x + 1, area.to.y + 1);
        let mut terrain = Self {
            drawing,
            tiles,
            exits,
            regions: Regions::none(),
            relief: OnceLock::new(),
            roads: OnceLock::new(),
        };
        terrain.survey(area);
        Ok(terrain)
    }
}

impl From<Terrain> for Drawing {
    fn from(terrain: Terrain) -> Self {
        terrain.drawing
    }
}
