//! A* with exposure as a cost. The plain walking distance is its heuristic, so it looks at little
//! but the ground near enemies.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use skyholm_core::Cell;
use skyholm_core::terrain::{Field, Length};

use super::sentries::Exposure;
use crate::context::SeatContext;

/// It plans this many steps ahead, and takes the ground beyond to be safe.
const HORIZON: i32 = 36;

/// The cells to walk, from the next one on. `field` leads to the goal.
pub fn least_exposed(
    context: SeatContext<'_>,
    exposure: &Exposure<'_>,
    field: &mut Field,
) -> Vec<Cell> {
    let (terrain, start) = (&*context.view.terrain, context.me.at);
    let seen_costs = u32::from(context.rules().quiet.seen_costs);
    let times = |cell| {
        1 + seen_costs * (u32::from(exposure.is_risky(cell)) + u32::from(exposure.is_watched(cell)))
    };
    let mut best = BTreeMap::from([(start, (0, start))]);
    let mut open = BinaryHeap::from([Reverse((0, u32::MAX, start))]);
    while let Some(Reverse((_, left, cell))) = open.pop() {
        if left == 0 || cell.steps(start) >= HORIZON {
            let back =
                std::iter::successors(Some(cell), |cell| best.get(cell).map(|(_, from)| *from));
            let mut way: Vec<_> = back.take_while(|cell| *cell != start).collect();
            way.reverse();
            return way;
        }
        let spent = best[&cell].0;
        for (facing, next) in
            terrain.steps(cell).filter(|(_, next)| context.view.enemy_at(*next).is_none())
        {
            let cost = spent + Length::of_step(facing).0 * times(next);
            if best.get(&next).is_none_or(|(known, _)| cost < *known)
                && let Some(left) = field.distance(terrain, next)
            {
                best.insert(next, (cost, cell));
                open.push(Reverse((cost + left.0, left.0, next)));
            }
        }
    }
    Vec::new()
}
