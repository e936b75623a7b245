//! Vehicles. A crew shares its vehicle's cell, and the first of them stands for all in the way of
//! others and of their shots.

pub mod driving;
pub mod hull;
pub mod seats;

use skyholm_content::{Content, VehicleSpec};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Hp, Metres, Speed, VehicleId};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::vehicle::{Attitude, Vehicle, VehicleChange};

use crate::Env;
use crate::components::{Righting, Steering};
use crate::world::World;
use crate::world::bundles::VehicleBundle;

pub fn park_vehicles(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    specs: &[VehicleSpec],
) -> Result<(), String> {
    VehicleSpec::check_all(specs, env.content, terrain).map_err(|(_, cause)| cause)?;
    for spec in specs {
        let (id, model) = (world.ids.next_vehicle(), env.content.model_named(&spec.kind)?);
        let vehicle = Vehicle {
            id,
            model,
            at: spec.at,
            facing: spec.facing,
            health: env.content.model(model).health,
            speed: Speed(0.0),
            progress: Metres(0.0),
            attitude: if spec.flipped { Attitude::Flipped } else { Attitude::Upright },
            crew: smallvec::SmallVec::new(),
            gun_ready: env.now,
            bruises: (Hp::ZERO, env.now),
            struck_behind: None,
        };
        let steering = Steering { turn_ready: env.now, ..Steering::default() };
        world.spawn_vehicle(VehicleBundle { vehicle, steering, righting: Righting::default() });
        report(world, log, env.content, id, VehicleChange::Placed);
        if spec.flipped {
            report(world, log, env.content, id, VehicleChange::Flipped);
        }
    }
    Ok(())
}

fn report(world: &World, log: &mut Log, content: &Content, id: VehicleId, change: VehicleChange) {
    if let Some(Vehicle { model, at, facing, health, .. }) = world.vehicle(id) {
        let kind = content.model(model).name.clone();
        log.push(EventKind::Vehicle { id, kind, change, at, facing, health });
    }
}

fn set_attitude(
    world: &mut World,
    log: &mut Log,
    content: &Content,
    id: VehicleId,
    attitude: Attitude,
) {
    let Some(vehicle) = world.get_mut::<Vehicle>(id) else { return };
    let change = match (std::mem::replace(&mut vehicle.attitude, attitude), attitude) {
        (before, after) if before == after => return,
        (_, Attitude::Flipped) => VehicleChange::Flipped,
        (_, Attitude::Turtled) => VehicleChange::Turtled,
        (Attitude::Flipped, _) => VehicleChange::Righted,
        _ => VehicleChange::Unturtled,
    };
    stop_dead(vehicle);
    report(world, log, content, id, change);
}

fn stop_dead(vehicle: &mut Vehicle) {
    (vehicle.speed, vehicle.progress) = (Speed(0.0), Metres(0.0));
}
