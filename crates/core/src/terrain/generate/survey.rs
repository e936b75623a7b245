//! Judges a drawing by the game's own walking and sight, and finds the party a start on it.

use super::canvas::Canvas;
use super::plan::FIRST;
use super::{Dice, Shape, Shortfall};
use crate::terrain::{Field, Surface, Terrain};
use crate::{Cell, Metres};

/// Hidden cells that make a choice of places for a squad.
const HIDDEN_CELLS: usize = 40;
/// Steps within which they lie: from the start, so that the first squad is soon there.
const STEPS_AT_START: usize = 20;
const STEPS_ELSEWHERE: usize = 32;
/// Hidden ground is looked for at every so many cells of the way.
const STRIDE: usize = 10;
/// The most cells that may be cut off, and turned to rock, before a draft is given up.
const MOST_CUT_OFF: usize = 40;

/// What the director asks of ground before enemies may arrive on it.
#[derive(Clone, Copy, Debug)]
pub struct Hiding {
    pub nearest: Metres,
    pub furthest: Metres,
    /// How far a player sees.
    pub sight: Metres,
}

pub struct Survey {
    pub terrain: Terrain,
    pub start: Cell,
    pub beacon: Cell,
    /// A shortest walk from the one to the other.
    pub way: Vec<Cell>,
}

pub fn survey(
    canvas: &mut Canvas,
    shape: &Shape,
    hiding: Hiding,
    dice: &mut Dice,
) -> Result<Survey, Shortfall> {
    let read = |rows: Vec<String>| Terrain::from_rows(&rows).map_err(|_| Shortfall::Apart);
    let (terrain, beacon, land) = (read(canvas.rows(None))?, canvas.beacon, canvas.land());
    let is_cut_off =
        |cell: &&Cell| terrain.is_walkable(**cell) && !terrain.is_joined(**cell, beacon);
    let cut_off: Vec<Cell> = land.iter().filter(is_cut_off).copied().collect();
    if cut_off.len() > MOST_CUT_OFF || cut_off.iter().any(|cell| canvas.is_kept(*cell)) {
        return Err(Shortfall::Apart);
    }
    for cell in cut_off {
        canvas.put(cell, Surface::Rock);
    }

    let mut field = Field::new(&terrain, beacon.into());
    let is_clearing = |cell: &Cell| {
        canvas.island.get(*cell) == Some(FIRST)
            && canvas.has_room(*cell)
            && cell.surroundings(2).cells().all(|near| terrain.is_walkable(near))
    };
    let mut starts = dice.shuffled(land.into_iter().filter(is_clearing));
    starts.retain(|cell| {
        let walk = field.distance(&terrain, *cell);
        walk.is_some_and(|walk| (shape.walk.0..=shape.walk.1).contains(&walk.metres()))
    });
    if starts.is_empty() {
        return Err(Shortfall::Walk);
    }
    let is_sheltered = |cell: &Cell| hiding.is_near(&terrain, *cell, STEPS_AT_START);
    let start = starts.into_iter().take(12).find(is_sheltered).ok_or(Shortfall::Exposed)?;
    let way = field.route(&terrain, start, beacon);
    if !way
        .iter()
        .rev()
        .step_by(STRIDE)
        .all(|cell| hiding.is_near(&terrain, *cell, STEPS_ELSEWHERE))
    {
        return Err(Shortfall::Exposed);
    }
    Ok(Survey { terrain: read(canvas.rows(Some(start)))?, start, beacon, way })
}

impl Hiding {
    /// Whether enough such ground lies within `steps` of a player at `from`.
    fn is_near(self, terrain: &Terrain, from: Cell, steps: usize) -> bool {
        // Rules that keep arrivals further off leave the same margin beyond their limit.
        let steps = steps + (self.nearest.cells() as usize).saturating_sub(11);
        let seen = terrain.cast_sight(from, self.sight);
        let is_hidden = |cell: &&Cell| {
            !seen.contains(**cell) && (self.nearest..=self.furthest).contains(&cell.distance(from))
        };
        let mut found = 0;
        rings(terrain, &[from]).take(steps + 1).any(|ring| {
            found += ring.iter().filter(is_hidden).count();
            found >= HIDDEN_CELLS
        })
    }
}

/// `from`, then the ground one step from it, then two steps, and so on.
pub fn rings(terrain: &Terrain, from: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let mut met = terrain.no_cells();
    for cell in from {
        met.insert(*cell);
    }
    std::iter::successors(Some(from.to_vec()), move |ring| {
        let mut next = Vec::new();
        for (_, cell) in ring.iter().flat_map(|cell| terrain.steps(*cell)) {
            if !met.contains(cell) {
                met.insert(cell);
                next.push(cell);
            }
        }
        (!next.is_empty()).then_some(next)
    })
}
