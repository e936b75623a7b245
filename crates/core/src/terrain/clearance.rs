//! Whether a blow, a shot, a lunge, a lob or a blast gets from one cell to another.
//! Each is stricter than sight in its own way.

use super::{Level, Line, Surface, Terrain};
use crate::{Cell, Degrees, Metres};

/// The way that a shot really goes.
#[derive(Clone, Debug)]
pub struct Flight {
    /// From the cell after the start.
    pub cells: Vec<Cell>,
    pub stopped_by: Option<Cell>,
}

impl Terrain {
    /// Side by side, on one level, and not round a corner.
    pub fn melee_clear(&self, from: Cell, to: Cell) -> bool {
        self.level(from) == self.level(to) && self.joins(from, to)
    }

    pub fn shot_clear(&self, from: Cell, to: Cell) -> bool {
        from != to && self.clear_line(Some(from), from, to).is_some()
    }

    /// A shot from `from` through `to` and up to `overshoot` steps beyond. `muzzle` is where it
    /// was fired, which differs from `from` once a tracking bolt has turned.
    pub fn flight(&self, muzzle: Cell, from: Cell, to: Cell, overshoot: i32) -> Flight {
        let line = self.clear_line(Some(muzzle), from, to).unwrap_or(Line::both(from, to)[0]);
        let (shot, mut cells) = (Shot::new(self, Some(muzzle), from, to), Vec::new());
        for step in line.onward().take((line.steps() + overshoot) as usize) {
            if shot.is_stopped_by(step) {
                return Flight { cells, stopped_by: Some(step.1) };
            }
            cells.push(step.1);
            // It reaches whoever stands on the cover that it was aimed at, but nobody behind it.
            if step.1 == to && self.tile(to).surface == Surface::Cover {
                break;
            }
        }
        Flight { cells, stopped_by: None }
    }

    /// Whether a shot from `from` at `aim` that crosses `cell` hits whoever stands there,
    /// rather than passing over their head.
    pub fn is_in_line_of_fire(&self, from: Cell, aim: Cell, cell: Cell) -> bool {
        self.level(cell) >= self.level(from).min(self.level(aim)) && self.sees(from, cell)
    }

    /// The level ground that a lunge from `from` through `to` can cross within `reach`.
    pub fn run_up(&self, from: Cell, to: Cell, reach: Metres) -> Vec<Cell> {
        let [left, right] = Line::both(from, to).map(|line| {
            line.onward()
                .take_while(|&(a, b)| b.is_within(reach, from) && self.melee_clear(a, b))
                .map(|(_, entered)| entered)
                .collect::<Vec<_>>()
        });
        if right.len() > left.len() { right } else { left }
    }

    /// A lob flies over rock, but not out of or into a roof, nor up a wall at its muzzle.
    pub fn lob_clear(&self, from: Cell, to: Cell) -> bool {
        let roofed = |cell| self.tile(cell).surface == Surface::Roofed;
        self.is_walkable(to)
            && Line::both(from, to).iter().any(|line| {
                let (rising, falling) = (line.at(1), line.at(line.steps() - 1));
                ![from, rising, falling, to].into_iter().any(roofed)
                    && !self.tile(rising).surface.is_solid()
            })
    }

    /// The ground that a blast at `centre` reaches: its own level, over cover but not through rock.
    pub fn blast(&self, centre: Cell, radius: Metres) -> Vec<Cell> {
        let reached = |cell: &Cell| self.blast_reaches(centre, radius, *cell);
        centre.surroundings(radius.cells()).overlap(self.area()).cells().filter(reached).collect()
    }

    pub fn blast_reaches(&self, centre: Cell, radius: Metres, cell: Cell) -> bool {
        cell.is_within(radius, centre)
            && self.is_walkable(cell)
            && self.level(cell) == self.level(centre)
            && self.clear_line(None, centre, cell).is_some()
    }

    /// The level ground that a spray from `from` at `aim` fills.
    pub fn cone(&self, from: Cell, aim: Cell, arc: Degrees, range: Metres) -> Vec<Cell> {
        let filled = |cell: &Cell| self.cone_fills(from, aim, arc, range, *cell);
        from.surroundings(range.cells()).overlap(self.area()).cells().filter(filled).collect()
    }

    pub fn cone_fills(
        &self,
        from: Cell,
        aim: Cell,
        arc: Degrees,
        range: Metres,
        cell: Cell,
    ) -> bool {
        from.bearing(aim).unwrap_or_default().cone_holds(arc, from, cell)
            && self.blast_reaches(from, range, cell)
            && self.shot_clear(from, cell)
    }

    /// Where the shells of a barrage land: in a row across the line of fire, with room between.
    pub fn barrage(&self, from: Cell, aim: Cell, radius: Metres, flanking: u8) -> Vec<Cell> {
        let across = from.bearing(aim).unwrap_or_default().turned(2);
        let (each_side, apart) = (i32::from(flanking), 2 * radius.cells() + 2);
        let row = (-each_side..=each_side).map(|shell| aim.stride(across, shell * apart));
        row.filter(|cell| *cell == aim || self.lob_clear(from, *cell)).collect()
    }

    fn clear_line(&self, muzzle: Option<Cell>, from: Cell, to: Cell) -> Option<Line> {
        let shot = Shot::new(self, muzzle, from, to);
        let obstacle = |line: Line| {
            line.onward().take(line.steps() as usize).find(|step| shot.is_stopped_by(*step))
        };
        let [first, second] = Line::both(from, to);
        let Some((left, entered)) = obstacle(first) else { return Some(first) };
        // The two lines seldom part, so what stops one nearly always stops the other.
        let step = from.steps(entered);
        ((second.at(step - 1), second.at(step)) != (left, entered) && obstacle(second).is_none())
            .then_some(second)
    }
}

/// A level shot, or one between levels.
struct Shot<'a> {
    terrain: &'a Terrain,
    /// Low cover counts only when there is one.
    muzzle: Option<Cell>,
    from: Cell,
    to: Cell,
    near: Level,
    far: Level,
}

impl<'a> Shot<'a> {
    fn new(terrain: &'a Terrain, muzzle: Option<Cell>, from: Cell, to: Cell) -> Self {
        Self { terrain, muzzle, from, to, near: terrain.level(from), far: terrain.level(to) }
    }

    /// By the step from one cell into the next.
    #[inline]
    fn is_stopped_by(&self, (left, entered): (Cell, Cell)) -> bool {
        let Self { terrain, muzzle, from, to, near, far } = *self;
        let (tile, high) = (terrain.tile(entered), near.max(far));
        if tile.hides(high) {
            return true;
        }
        if left.x != entered.x && left.y != entered.y {
            let sides = [Cell::new(left.x, entered.y), Cell::new(entered.x, left.y)];
            let walls = sides.into_iter().filter(|side| terrain.hides(*side, high)).count();
            if walls == 2 || (walls == 1 && from.is_beside(to)) {
                return true;
            }
        }
        if near == far {
            return tile.surface == Surface::Cover
                && entered != to
                && tile.level == near
                && muzzle.is_some_and(|muzzle| !muzzle.is_beside(entered));
        }
        // Between levels, high ground more than a cell from the higher party is in the way.
        let higher = if near > far { from } else { to };
        tile.level == high && entered.steps(higher) > 1
    }
}
