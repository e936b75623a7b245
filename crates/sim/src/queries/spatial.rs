//! Spatial queries: who and what is near a cell.

use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, Metres, PlayerId};
use skyholm_protocol::vehicle::Vehicle;

use crate::world::World;

/// Up to `count` vacant cells that can be walked to from `near`, nearest first.
pub fn free_cells(world: &World, terrain: &Terrain, near: Cell, count: usize) -> Vec<Cell> {
    terrain.spread(near).filter(|cell| world.is_vacant(*cell)).take(count).collect()
}

pub fn nearest_free_cell(world: &World, terrain: &Terrain, near: Cell) -> Option<Cell> {
    free_cells(world, terrain, near, 1).pop()
}

/// Row by row, and then those who ride behind the first of a crew.
pub fn enemies_within(world: &World, range: Metres, of: Cell) -> Vec<(EnemyId, Cell)> {
    let grid = world.enemy_grid();
    let cells = of.surroundings(range.cells()).overlap(grid.area()).cells();
    let in_front = cells.filter_map(|cell| Some((grid.get(cell)?, cell)));
    let riders = world.vehicles().flat_map(|Vehicle { crew, at, .. }| {
        crew.into_iter().skip(1).filter_map(move |(_, rider)| Some((rider.enemy()?, at)))
    });
    in_front.chain(riders).filter(|(_, cell)| cell.is_within(range, of)).collect()
}

/// Those that a blade reaches from `cell`.
pub fn enemies_beside(world: &World, terrain: &Terrain, cell: Cell) -> Vec<(EnemyId, Cell)> {
    let beside = terrain.steps(cell).map(|(_, next)| next);
    let in_reach = beside.filter(|next| terrain.melee_clear(cell, *next));
    in_reach.filter_map(|next| Some((world.enemy_at(next)?, next))).collect()
}

/// In the order of `cells`.
pub fn occupants_of(world: &World, cells: &[Cell]) -> Vec<ActorId> {
    cells.iter().filter_map(|cell| world.occupant(*cell)).collect()
}

/// The standing players on `cells`, in id order.
pub fn players_on(world: &World, cells: &[Cell]) -> Vec<PlayerId> {
    world.standing().filter(|(_, body)| cells.contains(&body.at)).map(|(id, _)| id).collect()
}
