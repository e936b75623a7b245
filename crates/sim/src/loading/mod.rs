//! Reading a stored world. It comes from outside, so nothing is built until it is known to agree
//! with itself.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::Deserialize;
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell};
use skyholm_protocol::vehicle::Vehicle;

use crate::Sim;
use crate::resources::{Aftermath, FogOfWar, Ground, Loot, Objective};
use crate::world::bundles::{GrenadeBundle, VehicleBundle};
use crate::world::saved::SavedWorld;

/// A [`Sim`] as it is written.
#[derive(Deserialize)]
pub struct SavedSim {
    world: SavedWorld,
    ground: Ground,
    fog: FogOfWar,
    aftermath: Aftermath,
    objective: Objective,
    loot: Loot,
}

impl TryFrom<SavedSim> for Sim {
    type Error = String;

    fn try_from(saved: SavedSim) -> Result<Self, String> {
        check_ids(&saved.world)?;
        check_crews(&saved.world)?;
        check_cells(&saved)?;
        let SavedSim { world, ground, fog, aftermath, objective, loot } = saved;
        let world = world.restore(ground.terrain.area());
        Ok(Self { world, ground, fog, aftermath, objective, loot })
    }
}

/// No run comes near this many of anything, and it leaves a counter room to count on.
const MAX_COUNT: u32 = u32::MAX / 2;

fn check_ids(world: &SavedWorld) -> Result<(), String> {
    let SavedWorld { ids, players, enemies, vehicles, projectiles, .. } = world;
    check_unique("player", ids.players, players.iter().map(|player| player.id.0).collect())?;
    check_unique("enemy", ids.enemies, enemies.iter().map(|enemy| enemy.id.0).collect())?;
    check_unique("squad", ids.squads, Vec::new())?;
    check_unique(
        "vehicle",
        ids.vehicles,
        vehicles.iter().map(|saved| saved.vehicle.id.0).collect(),
    )?;
    let under_way = enemies.iter().filter_map(|enemy| Some(enemy.attack.as_ref()?.windup.serial.0));
    let in_flight = projectiles.iter().map(|projectile| projectile.serial.0);
    check_unique("attack", ids.attacks, under_way.chain(in_flight).collect())
}

fn check_unique(sort: &str, counter: u32, mut ids: Vec<u32>) -> Result<(), String> {
    if counter > MAX_COUNT {
        return Err(format!("the count of {sort} ids is too large"));
    }
    ids.sort_unstable();
    if let Some([id, _]) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(format!("{sort} id {id} is used twice"));
    }
    match ids.into_iter().find(|id| !(1..=counter).contains(id)) {
        Some(id) => Err(format!("{sort} id {id} has not been given out")),
        None => Ok(()),
    }
}

fn actors(world: &SavedWorld) -> impl Iterator<Item = (ActorId, Cell)> {
    let players = world.players.iter().map(|player| (player.id.into(), player.body.at));
    players.chain(world.enemies.iter().map(|enemy| (enemy.id.into(), enemy.body.at)))
}

fn check_crews(world: &SavedWorld) -> Result<(), String> {
    let mut on_foot: BTreeSet<ActorId> = actors(world).map(|(id, _)| id).collect();
    for VehicleBundle { vehicle, .. } in &world.vehicles {
        if let Some((_, rider)) = vehicle.crew.iter().find(|(_, rider)| !on_foot.remove(rider)) {
            return Err(format!("{rider} cannot sit in {}: gone, or seated already", vehicle.id));
        }
    }
    Ok(())
}

fn check_cells(saved: &SavedSim) -> Result<(), String> {
    let (world, terrain) = (&saved.world, &saved.ground.terrain);
    let map = terrain.area();
    if !saved.fog.explored.is_as_large_as(&terrain.no_cells()) {
        return Err("the explored ground is not the size of the map".into());
    }
    if let Some((id, at)) = actors(world).find(|(_, at)| !map.contains(*at)) {
        return Err(format!("{id} is off the map, at {at}"));
    }
    let mut vehicles = world.vehicles.iter().map(|saved| &saved.vehicle);
    if let Some(Vehicle { id, at, .. }) = vehicles.find(|vehicle| !map.contains(vehicle.at)) {
        return Err(format!("{id} is off the map, at {at}"));
    }
    if !map.contains(saved.objective.beacon.at) {
        return Err("the beacon is off the map".into());
    }
    if saved.objective.sites.iter().any(|site| !map.contains(site.at)) {
        return Err("the errand is off the map".into());
    }
    // A shot may fly past the edge, but lines are traced to it, so not without bound.
    let sky = map.widened(Terrain::MAX_SIDE as i32);
    match attack_cells(world).into_iter().find(|cell| !sky.contains(*cell)) {
        Some(cell) => Err(format!("an attack is far off the map, at {cell}")),
        None => Ok(()),
    }
}

fn attack_cells(world: &SavedWorld) -> Vec<Cell> {
    let mut cells = Vec::new();
    for attack in world.enemies.iter().filter_map(|enemy| enemy.attack.as_ref()) {
        cells.extend([attack.from, attack.windup.aim]);
        cells.extend(&attack.marked);
    }
    for projectile in &world.projectiles {
        cells.extend([projectile.at, projectile.muzzle, projectile.from, projectile.aim]);
        cells.extend(&projectile.cells);
    }
    cells.extend(world.players.iter().filter_map(|saved| Some(saved.player.decoy?.at)));
    for GrenadeBundle { grenade, .. } in &world.grenades {
        cells.extend([grenade.at, grenade.thrown_from]);
    }
    cells
}
