//! Turns rows of map glyphs into tiles, and works out the levels that the glyphs leave unsaid.

use std::collections::VecDeque;

use super::{Level, Surface, Terrain, Tile};
use crate::{Cell, Facing, Grid};

#[derive(Debug, thiserror::Error)]
pub enum GlyphError {
    #[error("{glyph:?} at {at} is not a map glyph; use one of `~.123=/#ox^@&` or a space")]
    Unknown { glyph: char, at: Cell },
    #[error("the map is {width} by {height} cells; the most is {0} by {0}", Terrain::MAX_SIDE)]
    TooLarge { width: usize, height: usize },
    #[error("the map has no ground to stand on")]
    NoGround,
}

/// A glyph's surface, and its level if it states one.
fn meaning(glyph: char) -> Option<(Surface, Option<Level>)> {
    Some(match glyph {
        ' ' | '~' => (Surface::Sky, None),
        '.' => (Surface::Ground, Some(Level(0))),
        '1'..='3' => (Surface::Ground, Some(Level(glyph as u8 - b'0'))),
        '@' | '&' => (Surface::Ground, None),
        '=' => (Surface::Bridge, None),
        '/' => (Surface::Stairs, None),
        '#' => (Surface::Rock, None),
        'o' => (Surface::Cover, None),
        'x' => (Surface::Crate, None),
        '^' => (Surface::Roofed, None),
        _ => return None,
    })
}

pub(super) fn read(rows: &[String]) -> Result<Grid<Tile>, GlyphError> {
    let width = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    if width.max(rows.len()) > Terrain::MAX_SIDE {
        return Err(GlyphError::TooLarge { width, height: rows.len() });
    }
    let mut tiles = Grid::<Tile>::new(width as i32, rows.len() as i32);
    let mut stated = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        for (glyph, x) in row.trim_end().chars().zip(0..) {
            let at = Cell::new(x, y);
            let (surface, level) = meaning(glyph).ok_or(GlyphError::Unknown { glyph, at })?;
            tiles.set(at, Tile { surface, level: level.unwrap_or_default() });
            stated.extend(level.map(|level| (level, at)));
        }
    }
    if !tiles.area().cells().any(|cell| tiles.get(cell).surface.is_walkable()) {
        return Err(GlyphError::NoGround);
    }
    spread_levels(&mut tiles, stated);
    level_stairs_and_rock(&mut tiles);
    Ok(tiles)
}

/// Floods outward from stated ground, lowest first, so that the lowest level wins a tie.
fn spread_levels(tiles: &mut Grid<Tile>, mut stated: Vec<(Level, Cell)>) {
    let last = tiles.area().to;
    let mut settled = Grid::<bool>::new(last.x + 1, last.y + 1);
    stated.sort_by_key(|(level, _)| *level);
    for (_, cell) in &stated {
        settled.set(*cell, true);
    }
    let mut queue = VecDeque::from(stated);
    while let Some((level, cell)) = queue.pop_front() {
        for next in Facing::STRAIGHT.map(|facing| cell.step(facing)) {
            let surface = tiles.get(next).surface;
            let inherits = !matches!(surface, Surface::Sky | Surface::Rock | Surface::Stairs);
            if inherits && !settled.get(next) {
                settled.set(next, true);
                tiles.set(next, Tile { surface, level });
                queue.push_back((level, next));
            }
        }
    }
}

/// Rock blocks at any level; its own only decides from where it shows on screen.
fn level_stairs_and_rock(tiles: &mut Grid<Tile>) {
    for cell in tiles.cells_where(|tile| matches!(tile.surface, Surface::Stairs | Surface::Rock)) {
        let surface = tiles.get(cell).surface;
        let ground_beside = || {
            Facing::STRAIGHT
                .into_iter()
                .map(|facing| tiles.get(cell.step(facing)))
                .filter(|tile| tile.surface.is_walkable() && tile.surface != Surface::Stairs)
                .map(|tile| tile.level)
        };
        let level =
            if surface == Surface::Stairs { ground_beside().min() } else { ground_beside().max() };
        tiles.set(cell, Tile { surface, level: level.unwrap_or_default() });
    }
}
