//! Specks of ground that no bridge reaches, each a dash from a coast and a dash back.

use super::canvas::{Canvas, round};
use super::{Dice, Shape};
use crate::terrain::{Level, Surface};
use crate::{Cell, Facing};

/// Cells of sky to cross. A dash carries four cells, so this leaves one to spare.
const GAP: i32 = 2;
/// Islets lie at least this many cells apart.
const SPACING: i32 = 24;

/// Returns the middle of each, which is bare ground.
pub fn scatter(canvas: &mut Canvas, shape: &Shape, dice: &mut Dice) -> Vec<Cell> {
    let coasts = canvas.land().into_iter().flat_map(|cell| Facing::STRAIGHT.map(|out| (cell, out)));
    let coasts = dice.shuffled(coasts.filter(|(cell, out)| canvas.is_sky(cell.step(*out))));
    let mut middles: Vec<Cell> = Vec::new();
    for (shore, out) in coasts {
        if middles.len() == usize::from(shape.islets) {
            break;
        }
        let radius = dice.roll(2, 3);
        let middle = shore.stride(out, GAP + 1 + radius);
        // A dash climbs one level, so an islet may stand that far below its shore.
        let is_shore = (-1..=0).all(|back| {
            canvas.level(shore) <= Level(1)
                && canvas.is_bare(shore.stride(out, back), canvas.level(shore))
        });
        let is_aloof = |cell: Cell| {
            cell.surroundings(GAP)
                .cells()
                .all(|near| canvas.area().contains(near) && canvas.is_sky(near))
        };
        let lane = || (GAP + 1..=GAP + 1 + radius).map(|steps| shore.stride(out, steps));
        if !is_shore
            || middles.iter().any(|other| other.steps(middle) < SPACING)
            || !lane().chain(round(middle, radius - 1)).all(is_aloof)
        {
            continue;
        }
        let lobe = middle.stride(out.turned(dice.roll(-2, 2)), 2);
        let ground: Vec<Cell> =
            round(middle, radius).chain(round(lobe, 2)).filter(|cell| is_aloof(*cell)).collect();
        for patch in canvas.patches(&ground, |_| ()).iter().filter(|patch| patch.contains(&middle))
        {
            for &cell in patch {
                canvas.put(cell, Surface::Ground);
            }
        }
        for (cell, surface) in [(lobe, Surface::Rock), (middle.step(out.turned(3)), Surface::Cover)]
        {
            if canvas.has_room(cell) {
                canvas.put(cell, surface);
            }
        }
        canvas.keep(round(shore, 2).chain(ground));
        middles.push(middle);
    }
    middles
}
