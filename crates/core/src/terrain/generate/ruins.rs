//! What was built: the ring round the beacon, and ruins from a few floor plans, turned and worn.

use super::canvas::{ARENA, Canvas, round};
use super::{Dice, Shape};
use crate::terrain::Surface;
use crate::{Cell, Share};

/// In map glyphs, with `$` for a roofed cell that may hold a cache. Each has two doors or more,
/// so that whoever holds one can be flanked.
const PLANS: [&str; 8] = [
    "###.###
     #^^^^x#
     #^$^^^.
     #x^^^^#
     ##.####",
    "####..####
     #^^^^^^^x#
     .^^#^^#^^.
     .^^^^$^^^#
     #x^^^^^^^#
     ###o..o###",
    "#####o..o##
     #^$^#.....#
     #^^^^..x..o
     #^^x#..x...
     ##.##......
     ....##oo.##",
    ".##.##.
     ##^^^##
     #^^$^^o
     #^^^^^#
     ##x^^##
     .###.#.",
    "#.#.#.#.###
     ^^^^^^^^^x#
     ^^^^^^^^$^#
     ^^^^^^^^^^#
     #.#o#.#.#.#",
    "###.####.###
     #^^^^##^^^x#
     o^^^^^^^$^^#
     #x^^^##^^^^#
     ###.####o###
     ............
     .oo...xx..o.",
    "####o.o####
     #^^.....^^#
     #^$.....^x#
     ....#x#....
     #^^.....^^#
     #x^.....^^#
     ####o.o####",
    "####..
     #$^^..
     #^^^.o
     #^^x.o
     ##.#..",
];

/// A quarter of each ring, from the beacon outward: pillars to dodge round, low walls to crouch
/// at, and outer walls that hide whatever the beacon calls.
const ARENAS: [&str; 3] = [
    "..........
     ..........
     .........#
     .........#
     ....o...##
     ...oo...#.
     ..........
     ..........
     ....##....
     ..###.....",
    "......o...
     ......o...
     ..........
     ..........
     .....#....
     ....##..x.
     o.......##
     ........##
     .....x###.
     ......##..",
    "..........
     ..........
     .....#....
     .........o
     .........o
     ..#......#
     ......x.##
     ........#.
     ......##..
     ...oo##...",
];

/// Ruins lie at least this many cells apart.
const SPACING: i32 = 15;

fn cells_of(plan: &str) -> impl Iterator<Item = (i32, i32, char)> {
    plan.split_whitespace()
        .zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(glyph, x)| (x, y, glyph)))
}

fn surface_of(glyph: char) -> Surface {
    match glyph {
        '#' => Surface::Rock,
        'o' => Surface::Cover,
        'x' => Surface::Crate,
        '^' | '$' => Surface::Roofed,
        _ => Surface::Ground,
    }
}

pub fn build_arena(canvas: &mut Canvas, dice: &mut Dice) {
    let plan = ARENAS[dice.roll(0, ARENAS.len() as i32 - 1) as usize];
    let (beacon, level) = (canvas.beacon, canvas.level(canvas.beacon));
    for (x, y, glyph) in cells_of(plan) {
        for (east, south) in [(x, y), (-x, y), (x, -y), (-x, -y)] {
            let cell = Cell::new(beacon.x + east, beacon.y + south);
            if canvas.is_bare(cell, level) && !canvas.is_kept(cell) {
                canvas.put(cell, surface_of(glyph));
            }
        }
    }
    canvas.keep(round(beacon, ARENA));
}

/// Returns the place for a cache in each.
pub fn build(canvas: &mut Canvas, shape: &Shape, dice: &mut Dice) -> Vec<Cell> {
    let land = dice.shuffled(canvas.land().into_iter().filter(|cell| canvas.has_room(*cell)));
    let mut hoards: Vec<Cell> = Vec::new();
    // Plans that find no room give their turn to the next.
    for plan in dice.shuffled(PLANS).into_iter().cycle().take(usize::from(shape.ruins) * 2) {
        if hoards.len() == usize::from(shape.ruins) {
            break;
        }
        let along = dice.straight();
        let across = along.turned(if dice.flip() { 2 } else { -2 });
        let pieces: Vec<_> = cells_of(plan).collect();
        let footprint = |corner: Cell| {
            pieces
                .iter()
                .map(move |&(x, y, glyph)| (corner.stride(along, x).stride(across, y), glyph))
        };
        let fits = |corner: &&Cell| {
            hoards.iter().all(|other| other.steps(**corner) >= SPACING)
                && footprint(**corner).rev().all(|(cell, _)| canvas.has_room(cell))
        };
        let Some(&corner) = land.iter().take(600).find(fits) else { continue };
        for (cell, glyph) in footprint(corner) {
            let surface = match glyph {
                '#' if dice.chance(shape.decay) => Surface::Cover,
                '^' if dice.chance(Share(shape.decay.0 / 2.0)) => Surface::Ground,
                _ => surface_of(glyph),
            };
            canvas.put(cell, surface);
            canvas.keep(cell.surroundings(1).cells());
            hoards.extend((glyph == '$').then_some(cell));
        }
    }
    hoards
}
