//! What players do.

use std::collections::BTreeSet;

use super::Turn;
use super::components::{Body, Player};
use super::harm::Blow;
use super::perception::Exploit;
use crate::base::{ActorId, Cell, Facing, Hp, PlayerId, Ticks};
use crate::content::{DamageKind, PlayerClass};
use crate::protocol::{Chore, Command, Deed, Gait, Posture, Referee, Status, Stimulus, What};

impl Turn<'_> {
    pub fn obey(&mut self, commands: &[(PlayerId, Command)]) {
        if !self.now.is_beat() {
            return;
        }
        for (index, &(id, command)) in commands.iter().enumerate() {
            if commands[..index].iter().all(|(earlier, _)| *earlier != id) {
                self.command(id, command);
            }
        }
    }

    pub(super) fn command(&mut self, id: PlayerId, command: Command) {
        let actors = &self.sim.actors;
        let (Some(body), Some(player)) = (actors.body(id), actors.copy::<Player>(id)) else {
            return;
        };
        let chore = match command {
            Command::Wait => return,
            Command::Reload => Some(Chore::Reload),
            Command::Revive(ally) => Some(Chore::Revive(ally)),
            Command::UseBeacon => Some(Chore::LightBeacon),
            _ => None,
        };
        if chore.is_some() && chore == player.chore.map(|(chore, _)| chore) {
            return;
        }
        if let Err(why) = self.referee(|referee| referee.check(id, command)) {
            return self.log.push(What::Refused { id, why });
        }
        self.break_off(id);
        let (class, rules) = (self.content.class_of(&player.class), &self.content.rules);
        match command {
            Command::Wait => {}
            Command::Step(facing) => self.step(id, body, body.at.step(facing)),
            Command::Fire(at) => self.fire(id, body.at, at, class),
            Command::Throw(at) => self.throw(id, body.at, at, class),
            Command::Melee(facing) => self.swing(id, body.at, facing, class),
            Command::Reload => self.begin(id, Chore::Reload, class.rifle.reload),
            Command::Dash(facing) => self.dash(id, body.at, facing, class),
            Command::Brace => {
                self.log.push(What::Deed { id, deed: Deed::Brace });
                self.impose(id.into(), Status::Braced, self.now + Ticks::BEAT);
            }
            Command::Taunt => self.taunt(id, body.at, class),
            Command::Revive(ally) => self.begin(id, Chore::Revive(ally), rules.party.revive.time),
            Command::UseBeacon => self.use_beacon(id),
        }
    }

    pub(super) fn step(&mut self, id: PlayerId, body: Body, to: Cell) {
        let ally = self.sim.actors.occupant(to);
        self.shift(id.into(), to, Gait::Walk);
        if let Some(ally) = ally {
            self.shift(ally, body.at, Gait::Swap);
        }
        let pace = self.pace(&body).max(0.01);
        let ready = self.now + Ticks((Ticks::BEAT.0 as f32 / pace) as u32);
        self.sim.actors.edit(id, |player: &mut Player| player.step_ready = ready);
        self.face(id, body.at, to);
        self.make_noise(id, self.content.rules.perception.hearing.step);
    }

    pub(super) fn begin(&mut self, id: PlayerId, chore: Chore, takes: Ticks) {
        let ends = self.now + takes;
        self.sim.actors.edit(id, |player: &mut Player| player.chore = Some((chore, ends)));
        let deed = match chore {
            Chore::Reload => Deed::Reload,
            Chore::Revive(_) => Deed::Revive,
            Chore::LightBeacon => Deed::LightBeacon,
        };
        self.log.push(What::Deed { id, deed });
    }

    pub(super) fn break_off(&mut self, id: PlayerId) {
        if self.sim.actors.edit(id, |player: &mut Player| player.chore.take()).flatten().is_some() {
            self.log.push(What::Deed { id, deed: Deed::BrokeOff });
        }
    }

    pub(super) fn finish_chores(&mut self) {
        let next = self.now + Ticks::ONE;
        for id in self.sim.actors.player_ids() {
            let done = |player: &mut Player| player.chore.take_if(|(_, ends)| *ends <= next);
            match self.sim.actors.edit(id, done).flatten() {
                Some((Chore::Reload, _)) => {
                    let content = self.content;
                    self.sim.actors.edit(id, |player: &mut Player| {
                        player.ammo = content.class_of(&player.class).rifle.bursts;
                    });
                    self.log.push(What::Deed { id, deed: Deed::Reloaded });
                }
                Some((Chore::Revive(ally), _)) => self.revive(ally, id),
                Some((Chore::LightBeacon, _)) => self.light_beacon(),
                None => {}
            }
        }
    }

    fn referee<T>(&self, ask: impl FnOnce(&Referee<'_>) -> T) -> T {
        ask(&Referee {
            content: self.content,
            terrain: &self.sim.terrain,
            now: self.now,
            party: &self.sim.players(),
            beacon: self.sim.beacon,
            has_enemy: &|cell| self.sim.actors.occupants().get(cell).is_some(),
        })
    }

    pub(super) fn face(&mut self, id: PlayerId, from: Cell, to: Cell) {
        if let Some(facing) = from.bearing(to) {
            self.sim.actors.edit(id, |body: &mut Body| body.facing = facing);
        }
    }

    /// Each bullet of the burst stops at the first enemy that is still there.
    fn fire(&mut self, id: PlayerId, from: Cell, aim: Cell, class: &PlayerClass) {
        let rifle = &class.rifle;
        self.sim.actors.edit(id, |player: &mut Player| player.ammo -= 1);
        self.face(id, from, aim);
        self.uncloak(id);
        let terrain = self.sim.terrain.clone();
        let mut flight = terrain.flight(from, from, aim, rifle.range.cells());
        flight.cells.retain(|cell| cell.is_within(rifle.range, from));
        let wall = flight.stopped_by.filter(|cell| cell.is_within(rifle.range, from));
        let first_enemy = |turn: &Self| {
            let occupied = flight.cells.iter().filter(|cell| turn.stops_bullets(**cell));
            occupied.copied().find(|cell| terrain.is_in_line_of_fire(from, aim, *cell))
        };
        let to = first_enemy(self).or(wall).or(flight.cells.last().copied()).unwrap_or(aim);
        self.log.push(What::Shot { id, from, to });
        self.whizz_past(
            from,
            flight.cells.iter().copied().take_while(|cell| *cell != to).chain([to]),
            to,
        );
        for _ in 0..rifle.bullets {
            if let Some(cell) = first_enemy(self).or(wall) {
                self.hit_cell(cell, &Blow::new(id.into(), from, rifle.damage, DamageKind::Bullet));
            }
        }
        self.make_noise(id, self.content.rules.perception.hearing.shot);
    }

    fn stops_bullets(&self, cell: Cell) -> bool {
        let enemy = self.sim.actors.occupants().get(cell).and_then(|id| self.sim.actors.enemy(id));
        enemy.is_some_and(|(_, enemy)| enemy.posture != Posture::Burrowed)
    }

    /// Only those who hear the shot notice: to anyone else it would betray a player unsensed.
    fn whizz_past(&mut self, from: Cell, path: impl Iterator<Item = Cell>, end: Cell) {
        let (occupants, earshot) =
            (self.sim.actors.occupants(), self.content.rules.perception.hearing.shot);
        let beside = path.flat_map(|cell| cell.surroundings(1).cells());
        let missed = beside.filter(|cell| *cell != end && cell.is_within(earshot, from));
        for enemy in missed.filter_map(|cell| occupants.get(cell)).collect::<BTreeSet<_>>() {
            self.tell(enemy, Stimulus::NearMiss);
        }
    }

    fn swing(&mut self, id: PlayerId, from: Cell, facing: Facing, class: &PlayerClass) {
        self.face(id, from, from.step(facing));
        self.uncloak(id);
        self.log.push(What::Deed { id, deed: Deed::Melee });
        self.hit_cell(
            from.step(facing),
            &Blow::new(id.into(), from, class.sword, DamageKind::Melee),
        );
        self.make_noise(id, self.content.rules.perception.hearing.step);
    }

    fn hit_cell(&mut self, cell: Cell, blow: &Blow<'_>) {
        match self.sim.actors.occupants().get(cell) {
            Some(enemy) => self.strike(enemy.into(), blow),
            None => self.dent_crate(cell, blow.raw),
        }
    }

    fn dash(&mut self, id: PlayerId, from: Cell, facing: Facing, class: &PlayerClass) {
        let Some(to) = self.referee(|referee| referee.landing(from, facing, class.dash.distance))
        else {
            return;
        };
        let ready = self.now + class.dash.cooldown;
        self.sim.actors.edit(id, |player: &mut Player| player.dash_ready = ready);
        self.shift(id.into(), to, Gait::Dash);
        self.face(id, from, to);
        self.make_noise(id, self.content.rules.perception.hearing.ability);
    }

    fn taunt(&mut self, player: PlayerId, at: Cell, class: &PlayerClass) {
        let (ready, until) = (self.now + class.taunt.cooldown, self.now + class.taunt.duration);
        self.sim.actors.edit(player, |player: &mut Player| player.taunt_ready = ready);
        self.uncloak(player);
        self.log.push(What::Deed { id: player, deed: Deed::Taunt });
        for (enemy, cell) in self.enemies_within(class.taunt.range, at) {
            if self.sim.terrain.sees(at, cell) {
                self.tell(enemy, Stimulus::Taunted { player, at, until });
            }
        }
        self.make_noise(player, self.content.rules.perception.hearing.ability);
    }

    fn revive(&mut self, id: PlayerId, by: PlayerId) {
        let allowed = self.referee(|referee| referee.check(by, Command::Revive(id))).is_ok();
        let actors = &self.sim.actors;
        let (true, Some(body), Some(player)) =
            (allowed, actors.body(id), actors.copy::<Player>(id))
        else {
            return;
        };
        let Some(&room) = self.free_cells(body.at, 1).first() else { return };
        if room != body.at {
            self.shift(ActorId::from(id), room, Gait::Rise);
        }
        let rules = &self.content.rules;
        let health = player.max_health * rules.party.revive.health;
        self.sim.actors.edit(id, |body: &mut Body| body.health = health);
        self.protect(id);
        self.log.push(What::Revive { id, by });
        let support = rules.aggro.revive_worth;
        self.sim.exploits.push(Exploit { player: by, victim: None, damage: Hp::ZERO, support });
    }
}
