//! How terrain looks: levels, ledges, and cliffs over open sky.

use ratatui::style::{Color, Style};
use skyholm_core::terrain::{Surface, Terrain};
use skyholm_core::{Area, BitGrid, Cell, Facing};

use super::sky;
use crate::tui::shared::palette;
use crate::tui::shared::palette::faded;
use crate::tui::shared::theme::Theme;

/// The two columns of a cell. Zoomed out, only the first is shown.
pub type Appearance = ([char; 2], Style);

const LEVEL_MARKS: [char; 4] = ['·', ':', '∴', '∷'];

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub theme: &'a Theme,
    /// What is not dimmed, and what is shown at all. `None` is everything.
    pub lit: Option<&'a BitGrid>,
    pub known: Option<&'a BitGrid>,
    /// The top left of the view. Clouds follow it half way, which puts them far below.
    pub corner: Cell,
}

impl Ground<'_> {
    /// A block looks like its most common surface, unless it holds a way across or up.
    pub fn look(self, block: Area) -> Option<Appearance> {
        let known = || block.overlap(self.surroundings()).cells().filter(|cell| self.knows(*cell));
        let weight = |cell: &Cell| match self.surface(*cell) {
            Surface::Bridge | Surface::Stairs => usize::MAX,
            surface => known().take(16).filter(|other| self.surface(*other) == surface).count(),
        };
        let is_close = block.from == block.to;
        let cell = if is_close { known().next()? } else { known().take(64).max_by_key(weight)? };
        let (glyphs, fg, bg) = self.cell(cell, is_close);
        let lit = self.lit.is_none_or(|lit| lit.contains(self.on_map(cell)));
        let remembered = Style::new().fg(faded(fg)).bg(faded(bg)).dim();
        Some((glyphs, if lit { Style::new().fg(fg).bg(bg) } else { remembered }))
    }

    fn cell(self, cell: Cell, close: bool) -> ([char; 2], Color, Color) {
        let tile = self.terrain.tile(cell);
        let level = usize::from(tile.level.0).min(3);
        let (turf, marks) = self.theme.levels[level];
        let floor = |mark| if close { self.ledged(cell, mark) } else { [mark, ' '] };
        match tile.surface {
            Surface::Sky => self.sky(cell),
            Surface::Ground => (floor(LEVEL_MARKS[level]), marks, turf),
            Surface::Roofed => (floor('^'), palette::DIM, palette::SHADE),
            Surface::Bridge => (['='; 2], palette::TIMBER, palette::PLANKS),
            Surface::Stairs => (['≡'; 2], palette::STONE, turf),
            Surface::Cover => (['o'; 2], palette::STONE, turf),
            Surface::Crate => (['▚'; 2], palette::TIMBER, palette::PLANKS),
            Surface::Rock => (['█'; 2], self.theme.rock, turf),
        }
    }

    /// An island's underside hangs in the sky south of it.
    fn sky(self, cell: Cell) -> ([char; 2], Color, Color) {
        let drifted =
            Cell::new(cell.x - self.corner.x.div_euclid(2), cell.y - self.corner.y.div_euclid(2));
        let (clouds, cloud, shade) = sky::clouds(self.theme, drifted);
        let is_land = |cell| {
            self.knows(cell) && !matches!(self.surface(cell), Surface::Sky | Surface::Bridge)
        };
        let underside = || {
            let below =
                (1..=sky::DEEPEST).find(|steps| is_land(cell.stride(Facing::North, *steps)))?;
            let coast = cell.stride(Facing::North, below);
            let runs_on = |way| {
                (1..=2 * sky::DEEPEST)
                    .take_while(|steps| is_land(coast.stride(way, *steps).step(Facing::North)))
                    .count()
            };
            let inset = runs_on(Facing::West).min(runs_on(Facing::East)) as i32;
            let colour =
                if below == 1 { self.theme.cliff } else { palette::shaded(self.theme.cliff) };
            Some((sky::underside(coast, below, inset)?, colour, shade))
        };
        underside().unwrap_or((clouds, cloud, shade))
    }

    /// A line along each side where the ground drops to a lower level.
    fn ledged(self, cell: Cell, mark: char) -> [char; 2] {
        let terrain = self.terrain;
        let drops = |facing| {
            let next = cell.step(facing);
            self.knows(next)
                && !matches!(self.surface(next), Surface::Sky | Surface::Rock)
                && terrain.level(next) < terrain.level(cell)
                && !terrain.can_step(cell, facing)
        };
        let along = [(Facing::South, '▁'), (Facing::North, '▔')];
        let along = along.into_iter().find(|(side, _)| drops(*side)).map(|(_, line)| line);
        [
            if drops(Facing::West) { '▏' } else { along.unwrap_or(mark) },
            if drops(Facing::East) { '▕' } else { along.unwrap_or(' ') },
        ]
    }

    fn surface(self, cell: Cell) -> Surface {
        self.terrain.tile(cell).surface
    }

    /// The sky goes on past the map's edge, and is known where the edge is.
    fn knows(self, cell: Cell) -> bool {
        self.known.is_none_or(|known| known.contains(self.on_map(cell)))
    }

    fn on_map(self, cell: Cell) -> Cell {
        let last = self.terrain.area().to;
        Cell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y))
    }

    /// Bounds the work that a hugely zoomed-out tile can ask for.
    fn surroundings(self) -> Area {
        const SKY_BEYOND: i32 = 128;
        let Area { from, to } = self.terrain.area();
        Area {
            from: from.stride(Facing::NorthWest, SKY_BEYOND),
            to: to.stride(Facing::SouthEast, SKY_BEYOND),
        }
    }
}
