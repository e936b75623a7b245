//! What players do.

use skyholm_content::Stat;
use skyholm_core::{ActorId, Cell, Hp, PlayerId, Ticks};
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::body::{Chore, Status};
use skyholm_protocol::command::Command;
use skyholm_protocol::event::{Deed, EventKind, Gait};
use skyholm_protocol::vehicle::Helm;
use skyholm_referee::Referee;

use super::Turn;
use super::components::{Body, Player};
use super::perception::Exploit;
use super::weapons::Striker;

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
            return self.log.push(EventKind::Refused { id, why });
        }
        self.break_off(id);
        let by = Striker { id, at: body.at, kit: player.kit(self.content) };
        match command {
            Command::Wait => {}
            Command::Step(facing) if self.steer_as(id, Helm::Ahead(facing), Ticks::BEAT) => {}
            Command::Brace if self.steer_as(id, Helm::Turtle, Ticks::BEAT) => {}
            Command::Mount(vehicle) => self.mount_player(id, vehicle),
            Command::RideAlong(vehicle) => {
                self.log.push(EventKind::Impulse {
                    id: id.into(),
                    name: ImpulseName::EnterFriendlyVehicle,
                });
                self.mount_player(id, vehicle);
            }
            Command::Dismount => self.dismount(id.into()),
            Command::Step(facing) => self.step(id, body, body.at.step(facing)),
            Command::Fire(at) => self.fire(by, at),
            Command::Melee(facing) => self.swing(by, facing),
            Command::Reload => self.begin(id, Chore::Reload, by.kit.reload()),
            Command::Dash(facing) => self.dash(by, facing),
            Command::Brace => {
                self.log.push(EventKind::Deed { id, deed: Deed::Brace });
                self.impose(id.into(), Status::Braced, self.now + Ticks::BEAT);
            }
            Command::Use(slot, aim) => match by.kit.class.abilities[slot.index()].windup {
                Ticks::ZERO => self.unleash(by, slot, aim),
                windup => self.begin(id, Chore::Ability(slot, aim), windup),
            },
            Command::Choose(place) => self.choose_upgrade(id, place),
            Command::Revive(ally) => {
                let takes =
                    self.content.rules.party.revive.time.times(1.0 / by.kit.factor(Stat::Rescue));
                self.begin(id, Chore::Revive(ally), takes);
            }
            Command::UseBeacon => self.use_beacon(id),
        }
    }

    pub(super) fn step(&mut self, id: PlayerId, body: Body, to: Cell) {
        let ally = self.sim.actors.occupant(to);
        self.shift(id.into(), to, Gait::Walk);
        if let Some(ally) = ally {
            self.shift(ally, body.at, Gait::Swap);
        }
        let pace = body.pace(&self.content.rules, self.now).max(0.01);
        let ready = self.now + Ticks((Ticks::BEAT.0 as f32 / pace) as u32);
        self.sim.actors.edit(id, |player: &mut Player| player.step_ready = ready);
        self.note_move(id, body.at, to);
        self.make_noise(id, self.content.rules.perception.hearing.step);
    }

    pub(super) fn begin(&mut self, id: PlayerId, chore: Chore, takes: Ticks) {
        let ends = self.now + takes;
        self.sim.actors.edit(id, |player: &mut Player| player.chore = Some((chore, ends)));
        let deed = match chore {
            Chore::Reload => Deed::Reload,
            Chore::Revive(_) => Deed::Revive,
            Chore::LightBeacon => Deed::LightBeacon,
            Chore::Ability(..) => Deed::WindUp,
        };
        self.log.push(EventKind::Deed { id, deed });
    }

    pub(super) fn break_off(&mut self, id: PlayerId) {
        if self.sim.actors.edit(id, |player: &mut Player| player.chore.take()).flatten().is_some() {
            self.log.push(EventKind::Deed { id, deed: Deed::BrokeOff });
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
                        player.ammo = player.kit(content).bursts();
                    });
                    self.log.push(EventKind::Deed { id, deed: Deed::Reloaded });
                }
                Some((Chore::Revive(ally), _)) => self.revive(ally, id),
                Some((Chore::LightBeacon, _)) => self.light_beacon(),
                Some((Chore::Ability(slot, aim), _)) => {
                    if let (Some(body), Some(player)) =
                        (self.sim.actors.body(id), self.sim.actors.copy::<Player>(id))
                    {
                        self.unleash(
                            Striker { id, at: body.at, kit: player.kit(self.content) },
                            slot,
                            aim,
                        );
                    }
                }
                None => {}
            }
        }
    }

    pub(super) fn referee<T>(&self, ask: impl FnOnce(&Referee<'_>) -> T) -> T {
        ask(&Referee {
            content: self.content,
            terrain: &self.sim.terrain,
            now: self.now,
            party: &self.sim.players(),
            beacon: self.sim.beacon,
            vehicles: &self.sim.vehicles().cloned().collect::<Vec<_>>(),
            has_enemy: &|cell| self.sim.actors.occupants().get(cell).is_some(),
        })
    }

    pub(super) fn face(&mut self, id: PlayerId, from: Cell, to: Cell) {
        if let Some(facing) = from.bearing(to) {
            self.sim.actors.edit(id, |body: &mut Body| body.facing = facing);
        }
    }

    pub(super) fn note_move(&mut self, id: PlayerId, from: Cell, to: Cell) {
        let now = self.now;
        self.sim.actors.edit(id, |player: &mut Player| player.last_moved = Some(now));
        self.face(id, from, to);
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
        let skill = self
            .sim
            .actors
            .get::<Player>(by)
            .map_or(1.0, |it| it.kit(self.content).factor(Stat::Rescue));
        let health = player.max_health.times((rules.party.revive.health.0 * skill).min(1.0));
        self.sim.actors.edit(id, |body: &mut Body| body.health = health);
        self.protect(id);
        self.log.push(EventKind::Revive { id, by });
        let support = rules.aggro.revive_worth;
        self.sim.exploits.push(Exploit { player: by, victim: None, damage: Hp::ZERO, support });
    }
}
