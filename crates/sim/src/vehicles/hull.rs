//! What blows and blasts do to a vehicle.

use skyholm_content::DamageKind;
use skyholm_core::{ActorId, Cell, Hp, Share, VehicleId};
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::vehicle::{Attitude, Vehicle, VehicleChange};

use crate::Turn;
use crate::harm::Blow;

impl Turn<'_> {
    /// The share of a blow that gets through to someone in a vehicle.
    pub(crate) fn hull_lets_through(&self, who: ActorId, from: Cell) -> Option<Share> {
        let vehicle = self.sim.vehicle(self.sim.seat_of(who)?.vehicle)?;
        let share = self.content.model(vehicle.model).lets_through.0 * self.exposure(vehicle, from);
        Some(Share(share.min(1.0)))
    }

    pub(crate) fn dent_hull(&mut self, id: VehicleId, blow: &Blow<'_>) {
        let Some(vehicle) = self.sim.vehicle(id) else { return };
        let (damage, is_behind) =
            (blow.raw.times(self.exposure(vehicle, blow.from)), self.is_behind(vehicle, blow.from));
        let (now, lasts) = (self.now, self.content.rules.vehicles.bruises_last);
        let Some(vehicle) = self.sim.machine(id).map(|machine| &mut machine.vehicle) else {
            return;
        };
        let (before, when) = vehicle.bruises;
        vehicle.bruises = (damage + if now.since(when) <= lasts { before } else { Hp::ZERO }, now);
        vehicle.struck_behind = is_behind.then_some(now).or(vehicle.struck_behind);
        vehicle.health = vehicle.health - damage;

        self.report(
            id,
            if is_behind { VehicleChange::StruckBehind } else { VehicleChange::Struck },
        );
    }

    /// At the end of the tick, so that the order of its blows changes nothing.
    pub(crate) fn clear_wrecks(&mut self) {
        let wrecks: Vec<_> =
            self.sim.vehicles().filter(|it| it.health == Hp::ZERO).map(|it| it.id).collect();
        for id in wrecks {
            self.throw_all_out(id);
            self.report(id, VehicleChange::Wrecked);
            self.sim.machines.retain(|machine| machine.vehicle.id != id);
        }
    }

    /// Lets `hurt` deal a blow to everyone on `cells`, and then rocks the vehicles there.
    pub(crate) fn rock_vehicles(
        &mut self,
        cells: &[Cell],
        blow: &Blow<'_>,
        hurt: impl FnOnce(&mut Self),
    ) {
        let caught = self.sim.vehicles().filter(|vehicle| cells.contains(&vehicle.at));
        let caught: Vec<_> = caught.map(|vehicle| (vehicle.id, vehicle.crew.is_empty())).collect();
        hurt(self);
        for (id, was_empty) in caught {
            // The blow on a crew has dented their vehicle already.
            if was_empty {
                self.dent_hull(id, blow);
            }
            if blow.kind == DamageKind::Explosive {
                self.overturn(id);
            }
        }
    }

    pub(crate) fn overturn(&mut self, id: VehicleId) {
        let Some(vehicle) = self.sim.vehicle(id).filter(|it| it.attitude == Attitude::Upright)
        else {
            return;
        };
        for enemy in vehicle.crew.clone().into_iter().filter_map(|(_, sitter)| sitter.enemy()) {
            self.tell(enemy, Stimulus::FlippedOut(id));
        }
        self.set_attitude(id, Attitude::Flipped);
        self.throw_all_out(id);
    }

    fn is_behind(&self, vehicle: &Vehicle, from: Cell) -> bool {
        from != vehicle.at
            && vehicle.facing.turned(4).cone_holds(
                self.content.model(vehicle.model).rear.arc,
                vehicle.at,
                from,
            )
    }

    /// What a blow from there is multiplied by.
    fn exposure(&self, vehicle: &Vehicle, from: Cell) -> f32 {
        let model = self.content.model(vehicle.model);
        let shell = model.turtle.as_ref().filter(|_| vehicle.attitude == Attitude::Turtled);
        shell.map_or(1.0, |turtle| turtle.takes.0)
            * if self.is_behind(vehicle, from) { model.rear.takes.0 } else { 1.0 }
    }
}
