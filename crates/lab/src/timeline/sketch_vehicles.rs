//! A sketch's vehicles, from `vehicle` and `seat` lines. No line carries a speed.

use std::sync::Arc;

use skyholm_content::{Model, ModelId, Role};
use skyholm_core::{ActorId, Cell, Facing, Hp, Metres, Speed, Text, Tick, VehicleId};
use skyholm_protocol::vehicle::{Attitude, Vehicle, VehicleChange};
use smallvec::SmallVec;

use super::sketch::Sketch;

impl Sketch {
    /// Any line brings a vehicle in, since a trace may begin after it was placed.
    pub(super) fn note_vehicle(
        &mut self,
        id: VehicleId,
        kind: &Text,
        change: VehicleChange,
        (at, facing): (Cell, Facing),
        health: Hp,
    ) {
        let Some(model) = self.model_called(kind) else { return };
        let vehicles = &mut self.snapshot.vehicles;
        let place = vehicles.partition_point(|vehicle| vehicle.id < id);
        let was = vehicles
            .get(place)
            .is_some_and(|vehicle| vehicle.id == id)
            .then(|| vehicles.remove(place));
        let (attitude, crew) = was.map_or((Attitude::Upright, SmallVec::new()), |vehicle| {
            (vehicle.attitude, vehicle.crew)
        });
        let attitude = match change {
            VehicleChange::Wrecked => return self.sync_seats(),
            VehicleChange::Flipped => Attitude::Flipped,
            VehicleChange::Turtled => Attitude::Turtled,
            VehicleChange::Righted | VehicleChange::Unturtled => Attitude::Upright,
            _ => attitude,
        };
        let vehicle = Vehicle {
            id,
            model,
            at,
            facing,
            health,
            speed: Speed(0.0),
            progress: Metres(0.0),
            attitude,
            crew,
            gun_ready: Tick(0),
            bruises: (Hp::ZERO, Tick(0)),
            struck_behind: None,
        };
        vehicles.insert(place, vehicle);
    }

    pub(super) fn note_seat(&mut self, who: ActorId, id: VehicleId, role: Option<Role>) {
        for Vehicle { id: own, crew, .. } in &mut self.snapshot.vehicles {
            let role = role.filter(|_| *own == id);
            crew.retain(|(taken, sitter)| *sitter != who && Some(*taken) != role);
            if let Some(role) = role {
                crew.insert(crew.partition_point(|(taken, _)| *taken < role), (role, who));
            }
        }
        self.sync_seats();
    }

    /// Brings each body's seat into line with the crews.
    pub(super) fn sync_seats(&mut self) {
        let world = &mut self.snapshot;
        let seat_of = |who| world.vehicles.iter().find_map(|vehicle| vehicle.seat_of(who));
        for body in &mut world.players {
            body.seat = seat_of(body.id.into());
        }
        for enemy in &mut world.enemies {
            enemy.body.seat = seat_of(enemy.body.id.into());
        }
    }

    /// A model that this release lacks is drawn by its initial.
    fn model_called(&mut self, name: &Text) -> Option<ModelId> {
        let models = &self.content.rules.vehicles.models;
        if self.content.model_named(name).is_err() && models.len() < Model::MOST {
            let initial = name.chars().next().filter(char::is_ascii_graphic).unwrap_or('?');
            let model = Model {
                name: name.clone(),
                glyph: initial.to_ascii_uppercase(),
                ..models.first()?.clone()
            };
            Arc::make_mut(&mut self.content).rules.vehicles.models.push(model);
        }
        self.content.model_named(name).ok()
    }
}
