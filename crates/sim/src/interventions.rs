//! Scenario scripts and experiments. One that names a departed actor does nothing.

use skyholm_content::{AbilityForm, AbilitySlot, Action, Edit};
use skyholm_core::{ActorId, Cell, PlayerId};
use skyholm_protocol::body::Status;
use skyholm_protocol::command::{Command, Intervention};
use skyholm_protocol::event::Gait;
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::vehicle::Helm;

use super::Turn;
use super::components::{Body, Player};
use super::harm::Blow;

impl Turn<'_> {
    pub fn intervene(&mut self, interventions: &[Intervention]) {
        for intervention in interventions {
            match intervention {
                Intervention::Player(id, action) => self.act(*id, *action),
                Intervention::World(edit) => self.edit(edit),
                // The game has seen to it before the tick began.
                Intervention::Retune(_) => {}
                Intervention::Return(was) => self.rejoin(was),
            }
        }
        for id in self.sim.actors.player_ids() {
            self.walk_on(id);
        }
    }

    fn act(&mut self, id: PlayerId, action: Action) {
        let Some(body) = self.sim.actors.body(id) else { return };
        let (player, at, now) = (id, body.at, self.now);
        match action {
            Action::Leave => self.leave(id),
            _ if !body.is_standing() => {}
            Action::Down => self.fell(id),
            Action::Walk { to } => self.plan_walk(id, at, to),
            Action::Face(facing) => {
                self.sim.actors.edit(id, |body: &mut Body| body.facing = facing);
            }
            Action::Cloak { seconds } => self.impose(id.into(), Status::Cloaked, now + seconds),
            Action::Taunt { enemy, seconds } => {
                self.tell(enemy, Stimulus::Taunted { player, at, until: now + seconds });
            }
            Action::Script { enemy, seconds } => {
                self.tell(enemy, Stimulus::Scripted { player, at, until: now + seconds });
            }
            Action::Hit { enemy, amount, kind } => {
                if self.sim.actors.body(enemy).is_some() {
                    self.uncloak(id);
                    let blow = Blow { traced: false, ..Blow::new(id.into(), at, amount, kind) };
                    self.strike(enemy.into(), &blow);
                }
            }
            Action::Afflict { enemy, effect } => self.afflict(enemy.into(), effect, at),
            Action::Step(facing) => self.command(id, Command::Step(facing)),
            Action::Fire { at } => self.command(id, Command::Fire(at)),
            Action::FireAt { enemy } => {
                if let Some(target) = self.sim.actors.body(enemy) {
                    self.command(id, Command::Fire(target.at));
                }
            }
            Action::Use { ability, at: aim } => {
                self.command(id, Command::Use(ability, aim.unwrap_or(at)));
            }
            Action::Choose(place) => self.command(id, Command::Choose(place)),
            Action::Throw { at } => self.use_ability(id, at, is_sticky),
            Action::ThrowAt { enemy } => {
                if let Some(target) = self.sim.actors.body(enemy) {
                    self.use_ability(id, target.at, is_sticky);
                }
            }
            Action::Melee(facing) => self.command(id, Command::Melee(facing)),
            Action::Reload => self.command(id, Command::Reload),
            Action::Dash(facing) => self.command(id, Command::Dash(facing)),
            Action::Brace => self.command(id, Command::Brace),
            Action::TauntAround => {
                self.use_ability(id, at, |form| matches!(form, AbilityForm::Taunt { .. }));
            }
            Action::Revive { player } => self.command(id, Command::Revive(player)),
            Action::Mount { vehicle } => self.command(id, Command::Mount(vehicle)),
            Action::Dismount => self.command(id, Command::Dismount),
            Action::Drive { heading, seconds } => {
                self.steer_as(id, Helm::Ahead(heading), seconds);
            }
            Action::UseBeacon => self.command(id, Command::UseBeacon),
        }
    }

    /// The class's first ability of some form. With none, the command is refused.
    fn use_ability(&mut self, id: PlayerId, aim: Cell, is_wanted: fn(AbilityForm) -> bool) {
        let class =
            self.sim.actors.get::<Player>(id).map(|player| self.content.class_of(&player.class));
        let found =
            class.and_then(|class| class.slots().find(|(_, ability)| is_wanted(ability.form)));
        self.command(id, Command::Use(found.map_or(AbilitySlot(u8::MAX), |(slot, _)| slot), aim));
    }

    /// An arrival whose cell has been taken meanwhile comes on the nearest free one.
    fn edit(&mut self, edit: &Edit) {
        match edit {
            Edit::Join(spec) => {
                let mut spec = spec.clone();
                spec.at = self.room_near(spec.at);
                self.join(&spec).ok();
            }
            Edit::Spawn(spec) => {
                let mut spec = spec.clone();
                spec.at = self.room_near(spec.at);
                self.place(&[spec]).ok();
            }
            &Edit::Place { who, at } => {
                if self.sim.terrain.is_walkable(at) && self.sim.actors.occupant(at).is_none() {
                    self.displace(who, at, Gait::Placed);
                }
            }
            &Edit::Afflict { who, effect } => {
                if let Some(body) = self.sim.actors.body(who) {
                    self.afflict(who, effect, body.at.step(body.facing));
                }
            }
            &Edit::Hurt { who, amount, kind } => {
                if let Some(body) = self.sim.actors.body(who) {
                    self.strike(
                        who,
                        &Blow { traced: false, ..Blow::new(who, body.at, amount, kind) },
                    );
                }
            }
            &Edit::BreakCrate { at } => self.break_crate(at),
            Edit::NextStage => self.sim.cleared = true,
        }
    }

    fn room_near(&self, at: Cell) -> Cell {
        if self.sim.actors.occupant(at).is_none() {
            return at;
        }
        self.free_cells(at, 1).first().copied().unwrap_or(at)
    }

    fn plan_walk(&mut self, id: PlayerId, from: Cell, to: Cell) {
        let mut walk = self.sim.terrain.route(from, to).unwrap_or_default();
        walk.reverse();
        self.sim.actors.edit(id, |player: &mut Player| player.walk = walk);
    }

    fn walk_on(&mut self, id: PlayerId) {
        let next_step = |turn: &Self| {
            let player = turn.sim.actors.get::<Player>(id)?;
            (turn.now >= player.step_ready).then_some((*player.walk.last()?, *player.walk.first()?))
        };
        let (Some((next, end)), Some(body)) = (next_step(self), self.sim.actors.body(id)) else {
            return;
        };
        if !self.sim.terrain.joins(body.at, next) {
            // Knocked off the route.
            self.plan_walk(id, body.at, end);
        } else if !body.statuses.is_held(self.now) && self.sim.actors.occupant(next).is_none() {
            self.sim.actors.edit(id, |player: &mut Player| player.walk.pop());
            self.break_off(id);
            self.step(id, body, next);
        }
    }

    /// Moves an actor that did not ask to move.
    pub(super) fn displace(&mut self, who: ActorId, to: Cell, how: Gait) {
        match who {
            ActorId::Enemy(id) => {
                self.cancel_attack(id);
                self.tell(id, Stimulus::Displaced);
            }
            ActorId::Player(id) => self.break_off(id),
        }
        self.shift(who, to, how);
    }
}

fn is_sticky(form: AbilityForm) -> bool {
    matches!(form, AbilityForm::Grenade { sticky: true, .. })
}
