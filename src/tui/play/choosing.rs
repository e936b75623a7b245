//! From a person's keys to their choice for the beat. A refusal is a sentence, and costs no time.

use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Facing};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Command, Refusal};
use skyholm_seats::{Choice, Order};

use super::{Answer, Mode, Play};
use crate::tui::keys::{Action, TurnAction};
use crate::tui::list::neighbour;
use crate::tui::wording;

impl Play {
    pub(super) fn take_turn(&mut self, me: &PlayerBody, action: Action) -> Answer {
        use TurnAction::{Aim, Fire, Look, NextTarget, PreviousTarget};
        match (self.mode, action) {
            (Mode::Walk, Action::Direction(way)) if self.driven(me).is_some() => {
                return self.steer(me, way);
            }
            (Mode::Walk, Action::Direction(facing)) => {
                return self.command(me, self.bump(me, facing));
            }
            (Mode::Dash, Action::Direction(facing)) => {
                return self.command(me, Command::Dash(facing));
            }
            (Mode::Sword, Action::Direction(way)) => return self.command(me, Command::Melee(way)),
            (Mode::Upgrade(place), _) => return self.browse_offer(me, place, action),
            (Mode::Aim(at) | Mode::Look(at) | Mode::Ability(_, at), Action::Direction(way)) => {
                self.point_at(at.step(way));
            }
            (Mode::Ability(slot, at), Action::Confirm | Action::Turn(Fire)) => {
                return self.command(me, Command::Use(slot, at));
            }
            (Mode::Ability(..), Action::Turn(TurnAction::Ability(key))) => {
                return self.ready_ability(me, key);
            }
            (Mode::Aim(at), Action::Confirm | Action::Turn(Fire)) => {
                return self.command(me, Command::Fire(at));
            }
            (Mode::Look(at), Action::Confirm) => return self.travel(me, at),
            (_, Action::Turn(NextTarget)) => return self.pick_target(1),
            (_, Action::Turn(PreviousTarget)) => return self.pick_target(-1),
            (_, Action::Cancel)
            | (Mode::Aim(_), Action::Turn(Aim))
            | (Mode::Look(_), Action::Turn(Look)) => self.mode = Mode::Walk,
            (_, Action::Turn(action)) => {
                self.mode = Mode::Walk;
                return self.begin(me, action);
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, me: &PlayerBody, action: TurnAction) -> Answer {
        let cursor = self.target().map_or(me.at, |enemy| enemy.at);
        match action {
            TurnAction::Wait => return self.command(me, Command::Wait),
            TurnAction::Reload => return self.command(me, Command::Reload),
            TurnAction::Brace => return self.command(me, Command::Brace),
            TurnAction::Ability(key) => return self.ready_ability(me, key),
            TurnAction::Upgrade => return self.open_offer(me),
            TurnAction::Explore => return self.explore(me),
            TurnAction::Lead => return self.lead(me),
            TurnAction::Fire => return self.fire(me),
            TurnAction::Use => return self.revive_or_use_beacon(me),
            TurnAction::Mount => return self.mount(me),
            TurnAction::Dismount => return self.command(me, Command::Dismount),
            TurnAction::GoToBeacon => return self.travel(me, self.view().beacon.at),
            TurnAction::Follow => return self.follow(me),
            TurnAction::HoldAndFire => {
                return self.commit(me.id, Choice::Order(Order::HoldAndFire));
            }
            TurnAction::WaitLong => return self.commit(me.id, Choice::Order(Order::Wait)),
            TurnAction::CallOffOrders => return self.call_off_orders(),
            TurnAction::TakeBack => return self.take_back(),
            TurnAction::Dash => return self.ready_dash(me),
            TurnAction::Sword => self.mode = Mode::Sword,
            TurnAction::Aim => self.mode = Mode::Aim(cursor),
            TurnAction::Look => self.mode = Mode::Look(cursor),
            TurnAction::NextTarget | TurnAction::PreviousTarget => {}
        }
        Ok(())
    }

    pub fn check(&self, me: &PlayerBody, command: Command) -> Result<(), Refusal> {
        skyholm_referee::check(self.view(), self.content(), me.id, command)
    }

    pub fn explain(&self, me: &PlayerBody, command: Command, refusal: Refusal) -> String {
        wording::refusal(self.content(), self.view(), me, command, refusal)
    }

    pub(super) fn command(&mut self, me: &PlayerBody, command: Command) -> Answer {
        self.check(me, command).map_err(|refusal| self.explain(me, command, refusal))?;
        self.commit(me.id, Choice::Act(command))
    }

    /// Walking into an enemy or a crate strikes it.
    fn bump(&self, me: &PlayerBody, facing: Facing) -> Command {
        let (view, to) = (self.view(), me.at.step(facing));
        let solid = view.enemy_at(to).is_some() || view.terrain.tile(to).surface == Surface::Crate;
        let blow = Command::Melee(facing);
        if solid && self.check(me, blow).is_ok() { blow } else { Command::Step(facing) }
    }

    fn ready_dash(&mut self, me: &PlayerBody) -> Answer {
        let any_way = Command::Dash(me.facing);
        match self.check(me, any_way) {
            Ok(()) | Err(Refusal::NoLanding) => self.mode = Mode::Dash,
            Err(refusal) => return Err(self.explain(me, any_way, refusal)),
        }
        Ok(())
    }

    fn fire(&mut self, me: &PlayerBody) -> Answer {
        let target =
            self.target().ok_or("No enemy is in sight. To shoot at a cell, aim with {aim}.")?;
        // A blast can catch the party, so it is shown before it is fired.
        if self.area_gun(me).is_some() {
            self.mode = Mode::Aim(target.at);
            return Ok(());
        }
        if !self.has_line(me, target.at) {
            let name = self.name_of(target);
            return Err(format!(
                "No clear shot at the {name}. Move, or pick another with {{next_target}}."
            ));
        }
        self.command(me, Command::Fire(target.at))
    }

    fn pick_target(&mut self, by: isize) -> Answer {
        let enemies: Vec<_> = self.enemies().iter().map(|enemy| (enemy.id, enemy.at)).collect();
        let current = self.target().map(|enemy| (enemy.id, enemy.at));
        let (id, at) = neighbour(&enemies, current, by).ok_or("No enemy is in sight.")?;
        self.picked_target = Some(id);
        self.point_at(at);
        Ok(())
    }

    pub(super) fn point_at(&mut self, cell: Cell) {
        let is_on_map = self.view().terrain.area().contains(cell);
        let is_fixed = self.readied().is_some_and(|ability| ability.form.range().is_none());
        if let Mode::Aim(cursor) | Mode::Look(cursor) | Mode::Ability(_, cursor) = &mut self.mode
            && !is_fixed
            && is_on_map
        {
            *cursor = cell;
        }
    }

    /// What the use key would do, or why it would do nothing.
    pub fn usable(&self, me: &PlayerBody) -> Result<Command, Refusal> {
        let fallen = || self.view().players.iter().filter(|body| !body.is_standing());
        let revive = fallen().map(|ally| Command::Revive(ally.id));
        match (revive.into_iter().find(|command| self.check(me, *command).is_ok()), fallen().next()) {
            (Some(command), _) => Ok(command),
            (None, anyone) => match self.check(me, Command::UseBeacon) {
                Err(Refusal::BeaconTooFar) if anyone.is_some() => Err(Refusal::NobodyToRevive),
                verdict => verdict.map(|()| Command::UseBeacon),
            },
        }
    }

    fn revive_or_use_beacon(&mut self, me: &PlayerBody) -> Answer {
        let explain = |why| self.explain(me, Command::UseBeacon, why);
        self.command(me, self.usable(me).map_err(explain)?)
    }
}
