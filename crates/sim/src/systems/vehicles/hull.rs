//! What hits and blasts do to a vehicle.

use skyholm_content::{Content, DamageKind};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, Hp, Share, VehicleId};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::vehicle::{Attitude, Vehicle, VehicleChange};

use crate::Env;
use crate::systems::combat::damage::Hit;
use crate::systems::senses::stimuli::notify;
use crate::systems::vehicles::seats::throw_crew_out;
use crate::systems::vehicles::{report, set_attitude};
use crate::world::World;

/// A vehicle as it was before a blast hurt anybody.
pub struct CaughtVehicle {
    id: VehicleId,
    was_empty: bool,
}

/// The share of a hit that gets through to someone in a vehicle.
pub fn hull_lets_through(
    world: &World,
    content: &Content,
    rider: ActorId,
    from: Cell,
) -> Option<Share> {
    let vehicle = world.vehicle(world.seat_of(rider)?.vehicle)?;
    Some(vehicle.lets_through(content.model(vehicle.model), from))
}

pub fn damage_hull(world: &mut World, log: &mut Log, env: Env<'_>, id: VehicleId, hit: &Hit<'_>) {
    let Some(vehicle) = world.get_mut::<Vehicle>(id) else { return };
    let (model, now) = (env.content.model(vehicle.model), env.now);
    let damage = hit.raw.times(vehicle.exposure(model, hit.from));
    let is_from_behind = vehicle.has_behind_it(model, hit.from);
    let (before, when) = vehicle.bruises;
    let is_recent = now.since(when) <= env.content.rules.vehicles.bruises_last;
    vehicle.bruises = (damage + if is_recent { before } else { Hp::ZERO }, now);
    vehicle.struck_behind = is_from_behind.then_some(now).or(vehicle.struck_behind);
    vehicle.health = vehicle.health - damage;
    let change = if is_from_behind { VehicleChange::StruckBehind } else { VehicleChange::Struck };
    report(world, log, env.content, id, change);
}

/// At the end of the tick, so that the order of its hits changes nothing.
pub fn clear_wrecks(world: &mut World, terrain: &Terrain, log: &mut Log, env: Env<'_>) {
    let wrecks = world.vehicles().filter(|vehicle| vehicle.health == Hp::ZERO);
    for id in wrecks.map(|wreck| wreck.id).collect::<Vec<_>>() {
        throw_crew_out(world, terrain, log, env, id);
        report(world, log, env.content, id, VehicleChange::Wrecked);
        world.despawn(id.into());
    }
}

/// Ask before the blast hurts anybody, and call [`blast_vehicles`] after.
pub fn vehicles_in_blast(world: &World, cells: &[Cell]) -> Vec<CaughtVehicle> {
    let caught = world.vehicles().filter(|vehicle| cells.contains(&vehicle.at));
    caught
        .map(|Vehicle { id, crew, .. }| CaughtVehicle { id, was_empty: crew.is_empty() })
        .collect()
}

pub fn blast_vehicles(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    caught: &[CaughtVehicle],
    hit: &Hit<'_>,
) {
    for &CaughtVehicle { id, was_empty } in caught {
        // The hit on a crew has damaged their vehicle already.
        if was_empty {
            damage_hull(world, log, env, id, hit);
        }
        if hit.kind == DamageKind::Explosive {
            overturn(world, terrain, log, env, id);
        }
    }
}

pub fn overturn(world: &mut World, terrain: &Terrain, log: &mut Log, env: Env<'_>, id: VehicleId) {
    let Some(Vehicle { attitude: Attitude::Upright, crew, .. }) = world.vehicle(id) else { return };
    for enemy in crew.into_iter().filter_map(|(_, rider)| rider.enemy()) {
        notify(world, enemy, Stimulus::FlippedOut(id));
    }
    set_attitude(world, log, env.content, id, Attitude::Flipped);
    throw_crew_out(world, terrain, log, env, id);
}
