//! Short walks round whoever is in the way, planned on a Dijkstra map of the ground close by.

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use skyholm_core::{Area, Cell, Facing};

use super::context::SeatContext;

/// A square of ground with the player in the middle.
struct Patch<'a> {
    context: SeatContext<'a>,
    area: Area,
    side: usize,
    taken: Vec<bool>,
}

/// Every step takes a beat. Diagonals cost a little more only so that walks look straight.
fn cost(facing: Facing) -> f32 {
    if facing.is_diagonal() { 1.0625 } else { 1.0 }
}

impl<'a> Patch<'a> {
    fn new(context: SeatContext<'a>, radius: i32) -> Self {
        let (area, side) = (context.me.at.surroundings(radius), 2 * radius as usize + 1);
        let mut patch = Self { context, area, side, taken: vec![false; side * side] };
        let allies = context.allies().filter(|ally| ally.is_standing()).map(|ally| ally.at);
        for cell in allies.chain(context.view.enemies.iter().map(|enemy| enemy.at)) {
            if let Some(index) = patch.index(cell) {
                patch.taken[index] = true;
            }
        }
        patch
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.area.from.x, cell.y - self.area.from.y);
        self.area.contains(cell).then(|| y as usize * self.side + x as usize)
    }

    fn free(&self, cell: Cell) -> Option<usize> {
        self.index(cell).filter(|index| !self.taken[*index])
    }

    fn steps(&self, from: Cell) -> impl Iterator<Item = (Facing, usize)> {
        let steps = self.context.view.terrain.steps(from);
        steps.filter_map(|(facing, to)| Some((facing, self.free(to)?)))
    }
}

impl BaseMap for Patch<'_> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let (x, y) = ((index % self.side) as i32, (index / self.side) as i32);
        let from = Cell::new(self.area.from.x + x, self.area.from.y + y);
        self.steps(from).map(|(facing, to)| (to, cost(facing))).collect()
    }
}

/// The first step of the shortest walk, of at most `radius` steps, to a cell that is `wanted`.
pub fn step_towards(
    context: SeatContext<'_>,
    radius: i32,
    wanted: impl Fn(Cell) -> bool,
) -> Option<Facing> {
    let patch = Patch::new(context, radius);
    let ground = patch.area.cells().filter(|cell| context.view.terrain.is_walkable(*cell));
    let goals: Vec<usize> =
        ground.filter(|cell| wanted(*cell)).filter_map(|cell| patch.free(cell)).collect();
    let furthest = (radius - 1) as f32 * cost(Facing::NorthEast) + 0.5;
    let mut distances = DijkstraMap::new_empty(patch.side, patch.side, furthest);
    // Left to itself, the crate scores a goal as a step out and a step back.
    for goal in &goals {
        distances.map[*goal] = 0.0;
    }
    DijkstraMap::build(&mut distances, &goals, &patch);
    patch
        .steps(context.me.at)
        .filter(|(_, to)| distances.map[*to] < furthest)
        .map(|(facing, to)| (facing, distances.map[to] + cost(facing)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(facing, _)| facing)
}
