//! Rock to hide behind, low walls to crouch at and crates to shoot away.
//!
//! All but the crags on the coast leave a way round themselves, so they cut nothing off.

use super::canvas::{Canvas, round};
use super::{Dice, Shape};
use crate::terrain::Surface;
use crate::{Cell, Facing, Share};

pub fn strew(canvas: &mut Canvas, shape: &Shape, dice: &mut Dice) {
    let land = dice.shuffled(canvas.land());
    guard_bridgeheads(canvas, dice);
    let rocks = outcrops(canvas, &land, shape, dice);
    for rock in rocks {
        // A low wall a few steps from a rock gives a shooter two places to move between.
        let away = dice.straight();
        let at = rock.stride(away, dice.roll(4, 5));
        if dice.flip() {
            place(canvas, &wall(at, away, dice), Surface::Cover);
        }
    }
    fill_open_ground(canvas, &land, shape, dice);
    crags(canvas, &land, shape, dice);
}

fn place(canvas: &mut Canvas, cells: &[Cell], surface: Surface) -> bool {
    let fits = cells.iter().all(|cell| canvas.has_room(*cell));
    for &cell in cells.iter().filter(|_| fits) {
        canvas.put(cell, surface);
    }
    fits
}

/// A short wall that faces `front`, sometimes with one end turned back.
fn wall(middle: Cell, front: Facing, dice: &mut Dice) -> Vec<Cell> {
    let (side, last) = (front.turned(if dice.flip() { 2 } else { -2 }), dice.roll(0, 2));
    let mut cells: Vec<Cell> = (-1..=last).map(|steps| middle.stride(side, steps)).collect();
    cells.extend(dice.chance(Share(0.3)).then(|| middle.stride(side, last).step(front.turned(4))));
    cells
}

/// Whoever holds a bridge gets something to hold it from, off to one side of the way.
fn guard_bridgeheads(canvas: &mut Canvas, dice: &mut Dice) {
    for (head, inland) in canvas.bridgeheads.clone() {
        (0..4).any(|_| {
            let aside = if dice.flip() { 2 } else { -2 };
            let at = head.stride(inland, dice.roll(3, 6)).stride(inland.turned(2), aside);
            place(canvas, &wall(at, inland.turned(4), dice), Surface::Cover)
        });
    }
}

/// Ridges that mostly follow one grain, as if one wind had worn them. Returns a cell of each.
fn outcrops(canvas: &mut Canvas, land: &[Cell], shape: &Shape, dice: &mut Dice) -> Vec<Cell> {
    let grain = dice.facing();
    let mut shaded = canvas.grid::<bool>();
    let mut rocks = Vec::new();
    for &first in land {
        if shaded.get(first) || !canvas.has_room(first) {
            continue;
        }
        let length = dice.roll(shape.rock_length.0.cells(), shape.rock_length.1.cells());
        let way = grain.turned(dice.roll(-1, 1));
        let (mut spine, mut cells) = (first, Vec::new());
        for step in 0..length {
            let is_thick = step > 0 && step < length - 1 && dice.chance(Share(0.6));
            let girth = if is_thick { round(spine, 1).collect() } else { block(spine) };
            cells.extend(girth.into_iter().filter(|cell| canvas.has_room(*cell)));
            spine = spine.step(way.turned(dice.roll(-1, 1)));
            if !canvas.has_room(spine) {
                break;
            }
        }
        cells.sort();
        cells.dedup();
        if cells.len() >= 4 && place(canvas, &cells, Surface::Rock) {
            for end in [first, spine] {
                round(end, shape.rock_spacing.cells()).for_each(|cell| shaded.set(cell, true));
            }
            rocks.push(first);
        }
    }
    rocks
}

fn block(corner: Cell) -> Vec<Cell> {
    let steps = [Facing::East, Facing::South, Facing::SouthEast].map(|way| corner.step(way));
    [&[corner], &steps[..]].concat()
}

/// Puts a wall or a stack of crates wherever there is nothing else to get behind.
fn fill_open_ground(canvas: &mut Canvas, land: &[Cell], shape: &Shape, dice: &mut Dice) {
    let reach = shape.cover_spacing.cells();
    let mut sheltered = canvas.grid::<bool>();
    for &cell in land {
        let reach = match canvas.surface(cell) {
            Surface::Cover | Surface::Crate => reach,
            Surface::Rock => 2,
            _ => continue,
        };
        round(cell, reach).for_each(|near| sheltered.set(near, true));
    }
    for &at in land {
        if sheltered.get(at) || !canvas.has_room(at) {
            continue;
        }
        // On high ground, a wall faces the drop.
        let drops = |way: &Facing| canvas.level(at.stride(*way, 3)) < canvas.level(at);
        let front = Facing::STRAIGHT.into_iter().find(drops).unwrap_or_else(|| dice.straight());
        let (cells, surface) = if dice.chance(shape.crates) {
            let stack = [at, at.step(front), at.step(front.turned(2)), at.step(front.turned(1))];
            (stack[..dice.roll(2, 4) as usize].to_vec(), Surface::Crate)
        } else {
            (wall(at, front, dice), Surface::Cover)
        };
        if place(canvas, &cells, surface) {
            round(at, reach + 1).for_each(|near| sheltered.set(near, true));
        }
    }
}

/// Stretches of coast that rise into rock, and so hide one island from the next.
fn crags(canvas: &mut Canvas, land: &[Cell], shape: &Shape, dice: &mut Dice) {
    let noise = dice.noise(canvas.size, 8);
    let is_crag = |cell: &Cell| {
        let excess = noise.get(*cell) - (0.75 - 1.5 * shape.crags.0);
        let depth = if excess > 0.1 { 2 } else { 1 };
        let level = canvas.level(*cell);
        shape.crags.0 > 0.0
            && excess > 0.0
            && !canvas.is_kept(*cell)
            && round(*cell, depth).any(|near| canvas.is_sky(near))
            && round(*cell, 1).all(|near| canvas.is_sky(near) || canvas.is_bare(near, level))
    };
    let crags: Vec<Cell> = land.iter().copied().filter(is_crag).collect();
    for patch in canvas.patches(&crags, |_| ()).into_iter().filter(|patch| patch.len() >= 4) {
        for cell in patch {
            canvas.put(cell, Surface::Rock);
        }
    }
}
