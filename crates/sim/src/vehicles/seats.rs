//! Getting in and out. Every way out of a seat goes through [`Turn::unseat`].

use skyholm_content::Role;
use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, VehicleId};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::vehicle::{Attitude, Vehicle};

use crate::Turn;
use crate::components::Enemy;

impl Turn<'_> {
    /// The referee has allowed it.
    pub(crate) fn mount_player(&mut self, id: PlayerId, vehicle: VehicleId) {
        let Some(it) = self.sim.vehicle(vehicle) else { return };
        if it.attitude == Attitude::Flipped {
            return self.set_attitude(vehicle, Attitude::Upright);
        }
        // From a seat, on to the next free one after it.
        let after = it.seat_of(id.into()).map(|seat| seat.role);
        let role = it.free_seats(self.content).min_by_key(|role| Some(*role) <= after);
        if it.has_enemies() {
            self.hijack(id.into(), vehicle);
        } else if let Some(role) = role {
            self.seat_in(id.into(), vehicle, role);
        }
        self.make_noise(id, self.content.rules.perception.hearing.step);
    }

    pub(crate) fn mount_enemy(&mut self, id: EnemyId, vehicle: VehicleId) {
        let Some(it) = self.within_reach(id, vehicle).filter(|it| it.attitude != Attitude::Flipped)
        else {
            return;
        };
        let role = it.free_seats(self.content).next();
        match self.sim.actors.occupant(it.at) {
            Some(ActorId::Player(player)) => {
                self.sim.actors.edit(id, |enemy: &mut Enemy| enemy.bumped = Some(player));
            }
            Some(other) if other != id.into() && it.crew.is_empty() => {}
            _ => role.into_iter().for_each(|role| self.seat_in(id.into(), vehicle, role)),
        }
    }

    pub(crate) fn heave(&mut self, id: EnemyId, vehicle: VehicleId) {
        if self.within_reach(id, vehicle).is_some()
            && let Some(machine) = self.sim.machine(vehicle)
        {
            machine.lifting.0 = machine.lifting.0.saturating_add(1);
        }
    }

    /// The last one out stays where they are. With no step free, the others leap to the nearest room.
    pub(crate) fn dismount(&mut self, who: ActorId) {
        let Some(vehicle) = self.sim.seat_of(who).and_then(|seat| self.sim.vehicle(seat.vehicle))
        else {
            return;
        };
        if vehicle.crew.len() == 1 {
            return self.unseat(who);
        }
        let ahead = vehicle.facing;
        let beside = self
            .sim
            .terrain
            .steps(vehicle.at)
            .filter(|(_, cell)| self.sim.actors.occupant(*cell).is_none());
        let door = beside.min_by_key(|(way, _)| {
            (ahead.turn_to(*way).abs() - 2).abs() * 2 + i32::from(*way == ahead)
        });
        let step = door.map(|(_, cell)| (cell, Gait::Dismount));
        if let Some((to, how)) =
            step.or_else(|| Some((self.room_around(vehicle.at)?, Gait::Thrown)))
        {
            self.shift(who, to, how);
        }
    }

    /// Throws the crew out, and takes the wheel.
    pub(crate) fn hijack(&mut self, who: ActorId, vehicle: VehicleId) {
        let Some(Vehicle { at, crew, .. }) = self.sim.vehicle(vehicle).cloned() else { return };
        for (_, sitter) in crew {
            let Some(room) = self.room_around(at) else { return };
            self.throw_out(sitter, Some(room));
        }
        self.set_attitude(vehicle, Attitude::Upright);
        self.seat_in(who, vehicle, Role::Driver);
    }

    /// The last of them stays on its cell.
    pub(super) fn throw_all_out(&mut self, vehicle: VehicleId) {
        let Some(Vehicle { at, crew, .. }) = self.sim.vehicle(vehicle).cloned() else { return };
        for (place, (_, sitter)) in crew.into_iter().enumerate().rev() {
            self.throw_out(sitter, if place == 0 { None } else { self.room_around(at) });
        }
    }

    fn throw_out(&mut self, who: ActorId, to: Option<Cell>) {
        match to {
            Some(to) => self.displace(who, to, Gait::Thrown),
            None => self.unseat(who),
        }
        // A dazed player could not dodge what is already marked.
        if who.enemy().is_some() {
            self.impose(who, Status::Stunned, self.now + self.content.rules.vehicles.daze);
        }
    }

    /// The nearest free ground: joined to it if there is any, and otherwise wherever.
    fn room_around(&self, at: Cell) -> Option<Cell> {
        let terrain = &self.sim.terrain;
        let is_free = |cell: &Cell| {
            *cell != at && terrain.is_walkable(*cell) && self.sim.actors.occupant(*cell).is_none()
        };
        terrain
            .spread(at)
            .find(is_free)
            .or_else(|| terrain.area().cells().filter(is_free).min_by_key(|cell| cell.gap(at)))
    }

    fn within_reach(&self, id: EnemyId, vehicle: VehicleId) -> Option<&Vehicle> {
        let body =
            self.sim.actors.body(id).filter(|body| {
                !body.statuses.is_held(self.now) && self.sim.seat_of(id).is_none()
            })?;
        self.sim
            .vehicle(vehicle)
            .filter(|it| it.at == body.at || self.sim.terrain.melee_clear(body.at, it.at))
    }

    fn seat_in(&mut self, who: ActorId, vehicle: VehicleId, role: Role) {
        self.unseat(who);
        self.uncloak(who);
        let Some(machine) = self.sim.machine(vehicle) else { return };
        let (at, crew) = (machine.vehicle.at, &mut machine.vehicle.crew);
        crew.insert(crew.partition_point(|(taken, _)| *taken < role), (role, who));
        self.log.push(EventKind::Seat { id: who, vehicle, role: Some(role) });
        if self.sim.cell_of(who) != Some(at) {
            self.carry_to(who, at, Gait::Mount);
        }
        self.stand_for_crew(vehicle);
        if let Some(enemy) = who.enemy() {
            self.tell(enemy, Stimulus::Displaced);
        }
    }

    /// Leaves them on the vehicle's cell, so whoever calls this moves them off it if others remain.
    pub(crate) fn unseat(&mut self, who: ActorId) {
        let Some(seat) = self.sim.seat_of(who) else { return };
        if let Some(enemy) = who.enemy() {
            self.cancel_attack(enemy);
        }
        if let Some(machine) = self.sim.machine(seat.vehicle) {
            machine.vehicle.crew.retain(|(_, sitter)| *sitter != who);
            if machine.vehicle.crew.is_empty() {
                machine.stop();
            }
        }
        self.log.push(EventKind::Seat { id: who, vehicle: seat.vehicle, role: None });
        self.stand_for_crew(seat.vehicle);
    }

    pub(super) fn stand_for_crew(&mut self, vehicle: VehicleId) {
        if let Some(first) = self.sim.vehicle(vehicle).and_then(|it| it.crew.first()?.1.enemy()) {
            self.sim.actors.bring_to_front(first);
        }
    }
}
