//! Where exploring goes next. It walks only ground that the party has seen, so it leaks nothing.

use std::collections::VecDeque;

use skyholm_core::{Cell, Facing};
use skyholm_protocol::view::PartyView;

/// The first step to the nearest seen cache, or else to the nearest edge of the seen ground.
pub fn way_to_explore(view: &PartyView, from: Cell) -> Option<Facing> {
    let (terrain, seen) = (&view.terrain, &view.explored);
    let is_unseen = |cell: Cell| terrain.area().contains(cell) && !seen.contains(cell);
    let mut met = terrain.no_cells();
    met.insert(from);
    let mut queue = VecDeque::from([(from, None)]);
    let mut to_edge = None;
    while let Some((cell, first)) = queue.pop_front() {
        if first.is_some() && view.caches.contains(&cell) {
            return first;
        }
        if Facing::STRAIGHT.into_iter().any(|way| is_unseen(cell.step(way))) {
            to_edge = to_edge.or(first);
        }
        if to_edge.is_some() && view.caches.is_empty() {
            break;
        }
        // Straight steps first, so that of equal walks it takes the one that does not zigzag.
        for way in Facing::STRAIGHT.into_iter().chain(Facing::ALL) {
            let next = cell.step(way);
            let crossed = [next, Cell::new(cell.x, next.y), Cell::new(next.x, cell.y)];
            if !met.contains(next)
                && crossed.into_iter().all(|cell| seen.contains(cell))
                && terrain.can_step(cell, way)
            {
                met.insert(next);
                queue.push_back((next, first.or(Some(way))));
            }
        }
    }
    to_edge
}
