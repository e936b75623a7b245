//! Turns the plan's discs into islands with headlands, bays and holes.

use super::canvas::{ARENA, Canvas, Island, round, smoothed};
use super::plan::{Disc, LAST, Point};
use super::shape::in_cells;
use super::{Dice, Shape};
use crate::terrain::Surface;
use crate::{Cell, Grid};

/// Ground this far from the edge of the map is worn away, so that no coast is cut off straight.
const FADE: i32 = 6;

/// The island that claims a cell most strongly, and the runner-up's claim, as depths in cells.
#[derive(Clone, Copy)]
struct Claim {
    island: Island,
    depth: f32,
    rival: f32,
}

impl Default for Claim {
    fn default() -> Self {
        Self { island: Island(0), depth: f32::MIN, rival: f32::MIN }
    }
}

pub fn raise(canvas: &mut Canvas, discs: &[Disc], shape: &Shape, dice: &mut Dice) {
    let claims = claims(canvas, discs, shape, dice);
    let (bays, nicks) = (dice.noise(canvas.size, 9), dice.noise(canvas.size, 4));
    let (width, height) = canvas.size;
    let strait = in_cells(shape.channel).clamp(5.0, 8.0);
    let mut mask = canvas.grid();
    let mut shores = Vec::new();
    for cell in canvas.area().cells() {
        let Claim { depth, rival, .. } = claims.get(cell);
        let edge = cell.x.min(cell.y).min(width - 1 - cell.x).min(height - 1 - cell.y);
        let wear = bays.get(cell) * (1.0 + 3.0 * shape.ragged.0)
            + nicks.get(cell) * (0.5 + 1.5 * shape.ragged.0);
        let inland = depth.min((depth - rival - strait) / 2.0).min((edge - FADE / 2) as f32);
        if edge > 0 && depth - rival > 3.0 && inland + wear > -2.0 {
            shores.push(cell);
            mask.set(cell, inland + wear > 0.0);
        }
    }
    for cell in smoothed(&mask, &shores) {
        canvas.put(cell, Surface::Ground);
        canvas.island.set(cell, Some(claims.get(cell).island));
    }
    for cell in round(canvas.beacon, ARENA + 2) {
        canvas.put(cell, Surface::Ground);
        canvas.island.set(cell, Some(LAST));
    }
    dig_pits(canvas, shape, dice);
    sink_crumbs(canvas, discs.len());
}

/// Each island is a core and a few lobes, seen through a warp that bends their rims.
fn claims(canvas: &Canvas, discs: &[Disc], shape: &Shape, dice: &mut Dice) -> Grid<Claim> {
    let (east, south) = (dice.noise(canvas.size, 17), dice.noise(canvas.size, 17));
    let warp = 2.0 + 3.0 * shape.ragged.0;
    let mut claims = canvas.grid::<Claim>();
    for (index, disc) in discs.iter().enumerate() {
        let island = Island(index);
        let core = if island == LAST { 0.95 } else { 0.8 };
        let mut lobes = vec![Disc { radius: disc.radius * core, ..*disc }];
        for _ in 0..4 {
            let centre = disc.centre.moved(dice.direction(), disc.radius * dice.real(0.45, 0.8));
            lobes.push(Disc { centre, radius: disc.radius * dice.real(0.4, 0.6) });
        }
        let reach = (disc.radius * 1.4) as i32 + 6;
        for cell in disc.centre.cell().surroundings(reach).overlap(canvas.area()).cells() {
            let point =
                Point::of(cell).moved(Point { x: east.get(cell), y: south.get(cell) }, warp);
            let depth = lobes.iter().map(|lobe| lobe.depth(point)).fold(f32::MIN, f32::max);
            let old = claims.get(cell);
            let new = if depth > old.depth {
                Claim { island, depth, rival: old.depth }
            } else {
                Claim { rival: old.rival.max(depth), ..old }
            };
            claims.set(cell, new);
        }
    }
    claims
}

/// Holes of sky, which stop feet but not shots.
fn dig_pits(canvas: &mut Canvas, shape: &Shape, dice: &mut Dice) {
    let mut left = shape.pits;
    for centre in dice.shuffled(canvas.land()).into_iter().take(400) {
        let radius = dice.roll(2, 3);
        let is_inland = || round(centre, radius + 6).all(|cell| !canvas.is_sky(cell));
        if left > 0 && centre.steps(canvas.beacon) > ARENA + 9 && is_inland() {
            left -= 1;
            let other = centre.stride(dice.facing(), 2);
            round(centre, radius)
                .chain(round(other, radius - 1))
                .for_each(|cell| canvas.sink(cell));
        }
    }
}

/// Leaves each island its largest piece.
fn sink_crumbs(canvas: &mut Canvas, islands: usize) {
    let mut patches = canvas.patches(&canvas.land(), |cell| canvas.island.get(cell));
    patches.sort_by_key(|patch: &Vec<Cell>| std::cmp::Reverse(patch.len()));
    let mut met = vec![false; islands];
    for patch in patches {
        let island = canvas.island.get(patch[0]);
        if island.is_some_and(|island| std::mem::replace(&mut met[island.0], true)) {
            for cell in patch {
                canvas.sink(cell);
            }
        }
    }
}
