//! Spatial queries: who and what is near a cell.

use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, Metres, PlayerId};
use skyholm_protocol::vehicle::Vehicle;

use crate::components::Body;
use crate::world::World;

/// Looking at every enemy beats looking at every cell, once the square of the range is this many
/// times their number.
const CELLS_PER_ENEMY: usize = 4;

/// Up to `count` vacant cells that can be walked to from `near`, nearest first.
pub fn free_cells(world: &World, terrain: &Terrain, near: Cell, count: usize) -> Vec<Cell> {
    terrain.spread(near).filter(|cell| world.is_vacant(*cell)).take(count).collect()
}

pub fn nearest_free_cell(world: &World, terrain: &Terrain, near: Cell) -> Option<Cell> {
    free_cells(world, terrain, near, 1).pop()
}

/// Row by row, and then those who ride behind the first of a crew.
pub fn enemies_within(world: &World, range: Metres, of: Cell) -> Vec<(EnemyId, Cell)> {
    let (grid, mut found) = (world.enemy_grid(), Vec::new());
    if world.enemy_count() * CELLS_PER_ENEMY < (range.cells() as usize).pow(2) {
        world.each_enemy::<&Body>(|id, &Body { at, .. }| {
            found.extend((at.is_within(range, of) && grid.get(at) == Some(id)).then_some((id, at)));
        });
        found.sort_unstable_by_key(|(_, at)| (at.y, at.x));
    } else {
        for row in grid.disc(of, range) {
            found.extend(row.iter().flatten().filter_map(|id| Some((*id, world.cell_of(*id)?))));
        }
    }
    let riders = world.vehicles().flat_map(|Vehicle { crew, at, .. }| {
        crew.into_iter().skip(1).filter_map(move |(_, rider)| Some((rider.enemy()?, at)))
    });
    found.extend(riders.filter(|(_, cell)| cell.is_within(range, of)));
    found
}

/// Somebody whom an area effect catches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Caught<Id> {
    pub id: Id,
    pub at: Cell,
    /// Of a crew, only one is.
    pub is_in_front: bool,
}

/// In the order of `cells`, and with the whole of each crew.
pub fn occupants_of(world: &World, cells: &[Cell]) -> Vec<Caught<ActorId>> {
    let mut caught = Vec::new();
    for (at, front) in cells.iter().filter_map(|at| Some((*at, world.occupant(*at)?))) {
        let vehicle = world.seat_of(front).and_then(|seat| world.vehicle(seat.vehicle));
        let crew = vehicle.into_iter().flat_map(|vehicle| vehicle.crew).map(|(_, rider)| rider);
        let all = std::iter::once(front).chain(crew.filter(|rider| *rider != front));
        caught.extend(all.map(|id| Caught { id, at, is_in_front: id == front }));
    }
    caught
}

pub fn enemies_on(world: &World, cells: &[Cell]) -> Vec<Caught<EnemyId>> {
    let enemy = |Caught { id, at, is_in_front }: Caught<ActorId>| {
        Some(Caught { id: id.enemy()?, at, is_in_front })
    };
    occupants_of(world, cells).into_iter().filter_map(enemy).collect()
}

/// Those that a blade reaches from `cell`.
pub fn enemies_beside(world: &World, terrain: &Terrain, cell: Cell) -> Vec<Caught<EnemyId>> {
    let beside = terrain.steps(cell).map(|(_, next)| next);
    let in_reach: Vec<_> = beside.filter(|next| terrain.melee_clear(cell, *next)).collect();
    enemies_on(world, &in_reach)
}

/// The standing players on `cells`, in id order.
pub fn players_on(world: &World, cells: &[Cell]) -> Vec<PlayerId> {
    world.standing().filter(|(_, body)| cells.contains(&body.at)).map(|(id, _)| id).collect()
}
