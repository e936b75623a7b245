//! Shortest routes by the `pathfinding` crate.

use bracket_pathfinding::prelude::Point;

use crate::Ground;

const STRAIGHT: u32 = 985;
const DIAGONAL: u32 = 1393;

/// In cells.
pub fn route_length(ground: &Ground, from: Point, to: Point) -> Option<f64> {
    let cost = |(to, is_diagonal)| (to, if is_diagonal { DIAGONAL } else { STRAIGHT });
    let octile = |at: &Point| {
        let (dx, dy) = (at.x.abs_diff(to.x), at.y.abs_diff(to.y));
        dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
    };
    let steps = |at: &Point| ground.steps(*at).map(cost);
    let (_, length) = pathfinding::prelude::astar(&from, steps, octile, |at| *at == to)?;
    Some(f64::from(length) / f64::from(STRAIGHT))
}
