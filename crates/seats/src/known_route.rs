//! A person's journey is planned on what the party has seen. Unseen ground is hoped to be open, so
//! the walk gives nothing away, and may have to turn back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use skyholm_core::{Cell, Facing, Grid};
use skyholm_protocol::view::PartyView;

const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
/// Added to a step on to unseen ground, most of which turns out to be sky.
const DOUBT: u32 = 4;

/// The first step, by A* from the goal. `None` once it is plain that there is no way.
pub fn way_by_what_is_known(view: &PartyView, from: Cell, goal: Cell) -> Option<Facing> {
    let estimate = |cell: Cell| {
        let (across, down) = (cell.x.abs_diff(from.x), cell.y.abs_diff(from.y));
        STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down)
    };
    let mut best: Grid<Option<u32>> = view.terrain.grid();
    let mut open = BinaryHeap::from([Reverse((estimate(goal), 0, goal, goal))]);
    while let Some(Reverse((_, length, cell, onward))) = open.pop() {
        if cell == from {
            return from.bearing(onward);
        }
        if best.get(cell).is_some_and(|shorter| shorter < length) {
            continue;
        }
        for way in Facing::ALL.into_iter().filter(|way| may_step(view, cell, *way)) {
            let next = cell.step(way);
            let doubt = if view.explored.contains(next) { 0 } else { DOUBT };
            let length = length + doubt + if way.is_diagonal() { DIAGONAL } else { STRAIGHT };
            if best.get(next).is_none_or(|known| length < known) {
                best.set(next, Some(length));
                open.push(Reverse((length + estimate(next), length, next, cell)));
            }
        }
    }
    None
}

fn may_step(view: &PartyView, from: Cell, way: Facing) -> bool {
    let (terrain, to) = (&view.terrain, from.step(way));
    let crossed = [from, to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    if crossed.iter().all(|cell| view.explored.contains(*cell)) {
        return terrain.can_step(from, way);
    }
    let may_be_open = |cell: &Cell| !view.explored.contains(*cell) || terrain.is_walkable(*cell);
    terrain.area().contains(to) && !way.is_diagonal() && crossed.iter().all(may_be_open)
}
