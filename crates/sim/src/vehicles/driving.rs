//! Momentum. A vehicle goes the way that it faces, and takes time to turn, speed up and stop.

use skyholm_content::{Content, Model, Role};
use skyholm_core::{ActorId, Cell, EnemyId, Metres, PlayerId, Speed, Tick, Ticks, VehicleId};
use skyholm_protocol::body::Zone;
use skyholm_protocol::event::Gait;
use skyholm_protocol::intent::Intent;
use skyholm_protocol::vehicle::{Attitude, Helm, Vehicle, VehicleChange};

use super::Machine;
use crate::components::{Enemy, Player};
use crate::harm::Blow;
use crate::movement::intent_of;
use crate::weapons::Striker;
use crate::{Sim, Turn};

/// Enemies get out of the cells that a player's vehicle will cross in this long.
const RUSH: Ticks = Ticks(10);

impl Turn<'_> {
    pub fn roll_vehicles(&mut self, intents: &[(EnemyId, Intent)]) {
        for id in self.sim.vehicles().map(|vehicle| vehicle.id).collect::<Vec<_>>() {
            self.lift_vehicle(id);
            self.roll(id, intents);
        }
    }

    /// A player at the wheel asks this of their vehicle for a while. Says whether they are one.
    pub(crate) fn steer_as(&mut self, id: PlayerId, helm: Helm, lasts: Ticks) -> bool {
        let (seat, until) =
            (self.sim.seat_of(id).filter(|seat| seat.role == Role::Driver), self.now + lasts);
        seat.and_then(|seat| self.sim.machine(seat.vehicle))
            .map(|machine| machine.helm = (helm, until))
            .is_some()
    }

    fn lift_vehicle(&mut self, id: VehicleId) {
        let content = self.content;
        let Some(Machine { vehicle, lifting: (hands, lifted), .. }) = self.sim.machine(id) else {
            return;
        };
        let is_rising = std::mem::take(hands) >= content.model(vehicle.model).lifters
            && vehicle.attitude == Attitude::Flipped;
        *lifted = if is_rising { *lifted + Ticks::ONE } else { Ticks::ZERO };
        if is_rising && *lifted >= content.rules.vehicles.righting {
            self.set_attitude(id, Attitude::Upright);
        }
    }

    fn roll(&mut self, id: VehicleId, intents: &[(EnemyId, Intent)]) {
        let (content, now) = (self.content, self.now);
        let Some(Machine { vehicle, helm: (asked, until), .. }) = self.sim.machine(id).cloned()
        else {
            return;
        };
        let (model, driver) = (content.model(vehicle.model), vehicle.sitter(Role::Driver));
        let body = driver
            .and_then(|driver| self.sim.actors.body(driver))
            .filter(|body| !body.statuses.is_held(now));
        let intent = driver.and_then(ActorId::enemy).and_then(|driver| intent_of(intents, driver));
        let helm = match (body, intent) {
            (None, _) => Helm::Brake,
            (_, Some(intent)) => intent.helm,
            _ if now < until => asked,
            _ => Helm::Coast,
        };
        if vehicle.attitude != Attitude::Flipped {
            let turtles = helm == Helm::Turtle && model.turtle.is_some();
            self.set_attitude(id, if turtles { Attitude::Turtled } else { Attitude::Upright });
        }
        let top = Speed(model.speed.0 * body.map_or(1.0, |body| body.pace(&content.rules, now)));
        let Some(to) =
            self.sim.machine(id).and_then(|machine| machine.advance(model, helm, top, now))
        else {
            return;
        };
        let is_barred = intent.is_some_and(|intent| intent.keeps_off.contains(&to));
        let is_clear = self.sim.terrain.roads().joins(vehicle.at, to)
            && !is_barred
            && self.clear_the_way(id, to);
        if is_clear {
            self.move_vehicle(id, to, Gait::Drive);
        } else if let Some(machine) = self.sim.machine(id) {
            machine.stop();
        }
    }

    /// An enemy driver hurts nobody without a marked ram, and only shoulders its allies aside.
    fn clear_the_way(&mut self, id: VehicleId, to: Cell) -> bool {
        let (Some(blocker), Some(vehicle)) =
            (self.sim.actors.occupant(to), self.sim.vehicle(id).cloned())
        else {
            return self.sim.actors.occupant(to).is_none();
        };
        match (vehicle.sitter(Role::Driver), blocker) {
            (Some(ActorId::Player(driver)), ActorId::Enemy(enemy))
                if vehicle.is_fast(self.content) =>
            {
                self.run_down(driver, &vehicle, enemy);
            }
            (Some(ActorId::Enemy(driver)), ActorId::Player(player)) => {
                self.sim.actors.edit(driver, |enemy: &mut Enemy| enemy.bumped = Some(player));
                return false;
            }
            (Some(ActorId::Enemy(_)), ActorId::Enemy(_))
            | (Some(ActorId::Player(_)), ActorId::Player(_)) => {}
            _ => return false,
        }
        let is_loose =
            self.sim.actors.body(blocker).is_some_and(|body| !body.statuses.is_held(self.now))
                && !self.is_immovable(blocker);
        let is_free = |cell: &Cell| {
            self.sim.terrain.melee_clear(to, *cell) && self.sim.actors.occupant(*cell).is_none()
        };
        let aside = [2, -2, 1, -1, 3, -3]
            .map(|turn| to.step(vehicle.facing.turned(turn)))
            .into_iter()
            .find(is_free);
        if let Some(aside) = aside.filter(|_| is_loose) {
            self.displace(blocker, aside, Gait::Knockback);
        }
        // Thorns or a dying enemy's last act may have emptied it meanwhile.
        self.sim.actors.occupant(to).is_none()
            && self.sim.vehicle(id).is_some_and(|it| it.crew == vehicle.crew)
    }

    fn run_down(&mut self, id: PlayerId, vehicle: &Vehicle, enemy: EnemyId) {
        let Some(player) = self.sim.actors.copy::<Player>(id) else { return };
        let (ram, at) = (&self.content.model(vehicle.model).ram, vehicle.at);
        let by = Striker { id, at, kit: player.kit(self.content) };
        self.deal(by, enemy, &Blow::new(id.into(), at, ram.damage, ram.kind));
    }

    /// With all its crew. An empty vehicle in the way changes places with it.
    pub(crate) fn move_vehicle(&mut self, id: VehicleId, to: Cell, how: Gait) {
        let Some(Vehicle { at: from, crew, .. }) = self.sim.vehicle(id).cloned() else { return };
        let other = self.sim.vehicles().find(|other| other.at == to).map(|other| (other.id, from));
        for (id, at) in other.into_iter().chain([(id, to)]) {
            self.sim.machine(id).into_iter().for_each(|machine| machine.vehicle.at = at);
            self.report(id, VehicleChange::Moved);
        }
        for (role, sitter) in crew {
            match sitter {
                ActorId::Player(driver) if role == Role::Driver => {
                    self.carry_to(sitter, to, how);
                    self.note_move(driver, from, to);
                    self.make_noise(driver, self.content.rules.vehicles.engine);
                }
                // Nobody holds their aim through a ram.
                ActorId::Enemy(rider) if how == Gait::Charge && role != Role::Driver => {
                    self.cancel_attack(rider);
                    self.carry_to(sitter, to, how);
                }
                _ => self.carry_to(sitter, to, how),
            }
        }
        self.stand_for_crew(id);
    }
}

impl Machine {
    /// One tick of steering and rolling. Returns the cell that it has now come far enough to enter.
    fn advance(&mut self, model: &Model, helm: Helm, top: Speed, now: Tick) -> Option<Cell> {
        let vehicle = &mut self.vehicle;
        if let Helm::Ahead(heading) | Helm::Pivot(heading) = helm
            && vehicle.facing != heading
            && now >= self.turn_ready
        {
            vehicle.facing = vehicle.facing.turned(vehicle.facing.turn_to(heading).signum());
            self.turn_ready = now + model.turn;
        }
        vehicle.roll(model, helm, top)
    }
}

impl Sim {
    /// The cells ahead of each player who drives fast. Only those who see the driver notice them.
    pub(crate) fn rushes(&self, content: &Content, now: Tick) -> Vec<(PlayerId, Zone)> {
        let rush = |vehicle: &Vehicle| {
            let driver =
                vehicle.sitter(Role::Driver)?.player().filter(|_| vehicle.is_fast(content))?;
            let reach = Metres(vehicle.speed.per_tick().0 * RUSH.0 as f32);
            let cells = self.terrain.run_up(vehicle.at, vehicle.at.step(vehicle.facing), reach);
            Some((driver, Zone { centre: vehicle.at, cells, lands: now + Ticks::BEAT }))
        };
        self.vehicles().filter_map(rush).collect()
    }
}
