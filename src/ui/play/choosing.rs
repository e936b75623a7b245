//! From a person's keys to their choice for the beat. A refusal is a sentence, and costs no time.

use super::{Mode, Play};
use crate::base::{Cell, Facing};
use crate::protocol::{Command, PlayerBody, Refusal};
use crate::seats::{Choice, Order};
use crate::terrain::Surface;
use crate::ui::keys::{Action, TurnAction};
use crate::ui::title::neighbour;
use crate::ui::wording;

type Answer = Result<(), String>;

impl Play {
    pub(super) fn take_turn(&mut self, me: &PlayerBody, action: Action) -> Answer {
        use TurnAction::{Aim, Fire, Look, NextTarget, PreviousTarget};
        match (self.mode, action) {
            (Mode::Walk, Action::Direction(facing)) => {
                return self.command(me, self.bump(me, facing));
            }
            (Mode::Dash, Action::Direction(facing)) => {
                return self.command(me, Command::Dash(facing));
            }
            (Mode::Sword, Action::Direction(way)) => return self.command(me, Command::Melee(way)),
            (Mode::Aim(at) | Mode::Look(at), Action::Direction(way)) => self.point_at(at.step(way)),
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
            TurnAction::Taunt => {
                return self.command(me, Command::Use(crate::content::AbilitySlot(1), me.at));
            }
            TurnAction::Fire => return self.fire(me),
            TurnAction::Use => return self.revive_or_use_beacon(me),
            TurnAction::GoToBeacon => return self.travel(me, self.run.view.beacon.at),
            TurnAction::Follow => return self.follow(me),
            TurnAction::HoldAndFire => self.commit(me.id, Choice::Order(Order::HoldAndFire)),
            TurnAction::WaitLong => self.commit(me.id, Choice::Order(Order::Wait)),
            TurnAction::CallOffOrders => self.run.seats.call_off_orders(),
            TurnAction::TakeBack => {
                self.chosen.pop().ok_or("Nobody has chosen yet on this beat.")?;
            }
            TurnAction::Dash => return self.ready_dash(me),
            TurnAction::Sword => self.mode = Mode::Sword,
            TurnAction::Aim => self.mode = Mode::Aim(cursor),
            TurnAction::Look => self.mode = Mode::Look(cursor),
            TurnAction::NextTarget | TurnAction::PreviousTarget => {}
        }
        Ok(())
    }

    fn check(&self, me: &PlayerBody, command: Command) -> Result<(), Refusal> {
        self.run.view.check(self.run.content(), me.id, command)
    }

    fn command(&mut self, me: &PlayerBody, command: Command) -> Answer {
        self.check(me, command)
            .map_err(|refusal| wording::refusal(&self.run.view, me.at, command, refusal))?;
        self.commit(me.id, Choice::Act(command));
        Ok(())
    }

    /// Walking into an enemy or a crate strikes it.
    fn bump(&self, me: &PlayerBody, facing: Facing) -> Command {
        let (view, to) = (&self.run.view, me.at.step(facing));
        let solid = view.enemy_at(to).is_some() || view.terrain.tile(to).surface == Surface::Crate;
        let blow = Command::Melee(facing);
        if solid && self.check(me, blow).is_ok() { blow } else { Command::Step(facing) }
    }

    fn ready_dash(&mut self, me: &PlayerBody) -> Answer {
        let any_way = Command::Dash(me.facing);
        match self.check(me, any_way) {
            Ok(()) | Err(Refusal::NoLanding) => self.mode = Mode::Dash,
            Err(refusal) => return Err(wording::refusal(&self.run.view, me.at, any_way, refusal)),
        }
        Ok(())
    }

    fn fire(&mut self, me: &PlayerBody) -> Answer {
        let target =
            self.target().ok_or("No enemy is in sight. To shoot at a cell, aim with a.")?;
        if !self.run.view.terrain.shot_clear(me.at, target.at) {
            let name = &self.run.content()[target.kind].name;
            return Err(format!("No clear shot at the {name}. Move, or pick another with Tab."));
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

    fn point_at(&mut self, cell: Cell) {
        if let Mode::Aim(cursor) | Mode::Look(cursor) = &mut self.mode
            && self.run.view.terrain.area().contains(cell)
        {
            *cursor = cell;
        }
    }

    /// What the use key would do, or why it would do nothing.
    pub fn usable(&self, me: &PlayerBody) -> Result<Command, Refusal> {
        let fallen = || self.run.view.players.iter().filter(|body| !body.is_standing());
        let revive = fallen().map(|ally| Command::Revive(ally.id));
        match (revive.into_iter().find(|it| self.check(me, *it).is_ok()), fallen().next()) {
            (Some(command), _) => Ok(command),
            (None, anyone) => match self.check(me, Command::UseBeacon) {
                Err(Refusal::BeaconTooFar) if anyone.is_some() => Err(Refusal::NobodyToRevive),
                verdict => verdict.map(|()| Command::UseBeacon),
            },
        }
    }

    fn revive_or_use_beacon(&mut self, me: &PlayerBody) -> Answer {
        let explain = |why| wording::refusal(&self.run.view, me.at, Command::UseBeacon, why);
        self.command(me, self.usable(me).map_err(explain)?)
    }

    fn follow(&mut self, me: &PlayerBody) -> Answer {
        let follows = |id| {
            self.run.seats.order_of(id) == Some(Order::Follow)
                || self.choice_of(id) == Some(Choice::Order(Order::Follow))
        };
        let leads = |body: &PlayerBody| body.id != me.id && body.is_standing() && !follows(body.id);
        if !self.run.view.players.iter().any(leads) {
            return Err("There is nobody to follow.".to_owned());
        }
        self.commit(me.id, Choice::Order(Order::Follow));
        Ok(())
    }

    fn travel(&mut self, me: &PlayerBody, goal: Cell) -> Answer {
        let view = &self.run.view;
        let is_beacon = goal == view.beacon.at;
        if !is_beacon && !view.explored.contains(goal) {
            return Err("The party has not seen that place.".to_owned());
        }
        if me.at.steps(goal) <= i32::from(is_beacon) {
            return Err("You are there already.".to_owned());
        }
        if !view.terrain.is_joined(me.at, goal) {
            return Err("There is no way there on foot.".to_owned());
        }
        self.commit(me.id, Choice::Order(Order::Travel(goal)));
        Ok(())
    }
}
