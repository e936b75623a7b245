//! High ground, a level at a time, and the stairs up to it.

use super::canvas::{ARENA, Canvas, round, smoothed};
use super::{Dice, Shape};
use crate::terrain::{Level, Surface};
use crate::{Cell, Facing};

/// The least width in cells of the ledge between one cliff and the next.
const LEDGE: i32 = 3;
/// A terrace of fewer cells is not worth its stairs.
const SMALLEST: usize = 30;
/// Stairs between the same two terraces lie at least this many cells apart.
const STAIR_GAP: i32 = 16;

pub fn raise(canvas: &mut Canvas, shape: &Shape, dice: &mut Dice) {
    let (swells, knolls) = (dice.noise(canvas.size, 19), dice.noise(canvas.size, 7));
    let height = |cell: Cell| swells.get(cell) + 0.3 * knolls.get(cell);
    let land = canvas.land();
    let mut below = land.clone();
    for level in (1..=shape.terraces).map(Level) {
        let mut ranked: Vec<f32> = below.iter().map(|cell| height(*cell)).collect();
        let portion = if level == Level(1) { shape.highland.0 } else { 0.6 };
        let rank = (ranked.len() as f32 * portion) as usize;
        let cut = if rank < ranked.len() {
            *ranked.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1
        } else {
            f32::MIN
        };

        let mut mask = canvas.grid();
        for &cell in &below {
            mask.set(cell, height(cell) > cut);
        }
        let steps_below_arena = i32::from(shape.arena_level) - i32::from(level.0);
        if steps_below_arena < 0 {
            round(canvas.beacon, ARENA + 3).for_each(|cell| mask.set(cell, false));
        } else {
            let rim = ARENA + 1 + steps_below_arena * (LEDGE + 1);
            for cell in round(canvas.beacon, rim + 2) {
                let reach = rim as f32 + 1.0 + knolls.get(cell);
                mask.set(cell, mask.get(cell) || cell.gap(canvas.beacon) as f32 <= reach * reach);
            }
        }
        for &(head, _) in &canvas.bridgeheads {
            round(head, LEDGE + 1).for_each(|cell| mask.set(cell, false));
        }
        for &cell in &land {
            let is_rim = |way: &Facing| {
                let next = cell.step(*way);
                !canvas.is_sky(next) && canvas.level(next).0 + 1 < level.0
            };
            if canvas.level(cell).0 + 1 == level.0 && Facing::STRAIGHT.iter().any(is_rim) {
                round(cell, LEDGE - 1).for_each(|near| mask.set(near, false));
            }
        }

        let raised = smoothed(&mask, &below);
        let patches = canvas.patches(&raised, |_| ());
        below = patches.into_iter().filter(|patch| patch.len() >= SMALLEST).flatten().collect();
        for &cell in &below {
            canvas.set_level(cell, level);
        }
        below.extend(fill_hollows(canvas, &land, level));
    }
}

/// Raises the scraps of lower ground that a new terrace has cut off, and returns them.
fn fill_hollows(canvas: &mut Canvas, land: &[Cell], level: Level) -> Vec<Cell> {
    let lower: Vec<Cell> =
        land.iter().copied().filter(|cell| canvas.level(*cell) < level).collect();
    let is_scrap = |patch: &Vec<Cell>| {
        patch.len() < SMALLEST && !patch.iter().any(|cell| canvas.is_kept(*cell))
    };
    let scraps: Vec<Cell> =
        canvas.patches(&lower, |_| ()).into_iter().filter(is_scrap).flatten().collect();
    for &cell in &scraps {
        canvas.set_level(cell, level);
    }
    scraps
}

/// Flights two cells wide where the cliff runs straight, and single ones where it never does.
pub fn cut_stairs(canvas: &mut Canvas, dice: &mut Dice) {
    let land = canvas.land();
    let mut terrace = canvas.grid::<usize>();
    for (index, patch) in canvas.patches(&land, |cell| canvas.level(cell)).iter().enumerate() {
        for cell in patch {
            terrace.set(*cell, index);
        }
    }
    let feet = land.iter().flat_map(|cell| Facing::STRAIGHT.map(|up| (*cell, up)));
    let feet = dice.shuffled(feet.filter(|(cell, up)| climbs(canvas, *cell, *up)));
    let mut flights: Vec<(Cell, [usize; 2])> = Vec::new();
    for wide in [true, false] {
        for &(foot, up) in &feet {
            let joins = [terrace.get(foot), terrace.get(foot.step(up))];
            let gap = if wide { STAIR_GAP } else { STAIR_GAP * 2 };
            let is_served = |(other, theirs): &(Cell, [usize; 2])| {
                other.steps(foot) < if *theirs == joins { gap } else { 3 }
            };
            let flight = &[foot, foot.step(up.turned(2))][..=usize::from(wide)];
            let fits = |cell: &Cell| {
                canvas.level(*cell) == canvas.level(foot) && climbs(canvas, *cell, up)
            };
            if flight.iter().all(fits) && !flights.iter().any(is_served) {
                flights.push((foot, joins));
                for &cell in flight {
                    canvas.put(cell, Surface::Stairs);
                    canvas.keep(round(cell, 2));
                }
            }
        }
    }
}

/// Whether stairs here would lead one level up, with room to step on and off.
fn climbs(canvas: &Canvas, foot: Cell, up: Facing) -> bool {
    let level = canvas.level(foot);
    let is_lower = |cell| !canvas.is_sky(cell) && canvas.level(cell) < level;
    (1..=2).all(|steps| canvas.is_bare(foot.stride(up, steps), Level(level.0 + 1)))
        && (-1..=0).all(|steps| canvas.is_bare(foot.stride(up, steps), level))
        && !Facing::STRAIGHT.into_iter().any(|way| is_lower(foot.step(way)))
}
