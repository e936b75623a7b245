//! From a person's keys and clicks to their choice for the beat: a state machine over [`Mode`].

use skyholm_content::{Ability, AbilityForm};
use skyholm_core::{Cell, EnemyId, PlayerId};
use skyholm_protocol::command::{Command, Refusal};
use skyholm_protocol::view::SeenEnemy;
use skyholm_seats::{Instruction, Order, Role, Wish};

use super::commands::Answer;
use super::mode::{Mode, keyed_slots};
use super::situation::Situation;
use super::{commands, orders};
use crate::tui::shared::action::{Action, TurnAction};
use crate::tui::shared::list::{cycle, neighbour};

#[derive(Default)]
pub struct Controls {
    pub mode: Mode,
    picked_target: Option<EnemyId>,
}

impl Controls {
    /// The one picked while it stays in sight, or else the nearest with a clear shot.
    pub fn target<'a>(&self, situation: Situation<'a>) -> Option<&'a SeenEnemy> {
        let rank = |enemy: &&SeenEnemy| {
            (Some(enemy.id) != self.picked_target, !situation.has_line(enemy.at))
        };
        situation.enemies().into_iter().min_by_key(rank)
    }

    /// The ability that is being aimed.
    pub fn readied(&self, situation: Situation<'_>) -> Option<Ability> {
        let Mode::Ability(slot, _) = self.mode else { return None };
        situation.me.kit(situation.content()).ability(slot)
    }

    /// The ability or the mortar that is being aimed, the command that would use it, and its aim.
    pub fn aimed(&self, situation: Situation<'_>) -> Option<(Ability, Command, Cell)> {
        match self.mode {
            Mode::Ability(slot, at) => Some((self.readied(situation)?, Command::Use(slot, at), at)),
            Mode::Aim(at) => Some((situation.area_gun()?.clone(), Command::Fire(at), at)),
            _ => None,
        }
    }

    pub fn press(&mut self, situation: Situation<'_>, action: Action) -> Answer {
        use TurnAction::{Aim, Fire, Look, NextTarget, PreviousTarget};
        match (self.mode, action) {
            (Mode::Walk, Action::Direction(way)) if situation.driven().is_some() => {
                return commands::steer(situation, way);
            }
            (Mode::Walk, Action::Direction(facing)) => {
                // Refusing a step that is not yet due would stop the clock that it waits for.
                let step = commands::bump(situation, facing);
                let is_early = situation.check(step) == Err(Refusal::Slowed);
                return commands::command(situation, if is_early { Command::Wait } else { step });
            }
            (Mode::Dash, Action::Direction(facing)) => {
                return commands::command(situation, Command::Dash(facing));
            }
            (Mode::Sword, Action::Direction(way)) => {
                return commands::command(situation, Command::Melee(way));
            }
            (Mode::Upgrade(place) | Mode::Route(place), _) => {
                return self.browse(situation, place, action);
            }
            (Mode::Instruct, Action::Pick(place)) => return self.instruct(situation, place),
            (
                Mode::Aim(at)
                | Mode::Look(at)
                | Mode::Ability(_, at)
                | Mode::Decoy(at)
                | Mode::Post(at),
                Action::Direction(way),
            ) => {
                self.point_at(situation, at.step(way));
            }
            (Mode::Decoy(at), Action::Confirm | Action::Turn(Fire | TurnAction::Decoy)) => {
                return commands::command(situation, Command::Decoy(at));
            }
            (Mode::Post(at), Action::Confirm) => {
                let wishes = orders::post_bots(situation, at)?;
                self.mode = Mode::Walk;
                return Ok(wishes);
            }
            (Mode::Ability(slot, at), Action::Confirm | Action::Turn(Fire)) => {
                return commands::command(situation, Command::Use(slot, at));
            }
            (Mode::Ability(..), Action::Turn(TurnAction::Ability(key))) => {
                return self.ready_ability(situation, key);
            }
            (Mode::Aim(at), Action::Confirm | Action::Turn(Fire)) => {
                return commands::command(situation, Command::Fire(at));
            }
            (Mode::Look(at), Action::Confirm) => return orders::travel(situation, at),
            (_, Action::Turn(NextTarget)) => return self.pick_target(situation, 1),
            (_, Action::Turn(PreviousTarget)) => return self.pick_target(situation, -1),
            (_, Action::Cancel)
            | (Mode::Aim(_), Action::Turn(Aim))
            | (Mode::Look(_), Action::Turn(Look)) => self.mode = Mode::Walk,
            (_, Action::Turn(action)) => {
                self.mode = Mode::Walk;
                return self.begin(situation, action);
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    /// Nothing is fired on a first click: it picks, and a second on the same place confirms.
    pub fn click(&mut self, situation: Situation<'_>, cell: Cell) -> Answer {
        let enemy = situation.view().enemy_at(cell).map(|enemy| enemy.id);
        match (self.mode, situation.me.at.bearing(cell)) {
            (Mode::Upgrade(_) | Mode::Route(_) | Mode::Instruct, _) => {}
            (mode, _) if mode.cursor() == Some(cell) => {
                return self.press(situation, Action::Confirm);
            }
            (mode, _) if mode.cursor().is_some() => self.point_at(situation, cell),
            (Mode::Dash | Mode::Sword, Some(way)) => {
                return self.press(situation, Action::Direction(way));
            }
            (_, Some(way)) if situation.me.at.is_beside(cell) => {
                return self.press(situation, Action::Direction(way));
            }
            (_, Some(way)) if enemy.is_none() && situation.driven().is_some() => {
                return commands::steer(situation, way);
            }
            _ if enemy.is_none() => return orders::travel(situation, cell),
            _ if enemy == self.picked_target => {
                return self.press(situation, Action::Turn(TurnAction::Fire));
            }
            _ => return Ok(enemy.map(|id| self.pick(situation, id)).into_iter().collect()),
        }
        Ok(Vec::new())
    }

    fn begin(&mut self, situation: Situation<'_>, action: TurnAction) -> Answer {
        let cursor = self.target(situation).map_or(situation.me.at, |enemy| enemy.at);
        match action {
            TurnAction::GoToBeacon
            | TurnAction::Explore
            | TurnAction::Lead
            | TurnAction::Upgrade
            | TurnAction::Fire
            | TurnAction::Ability(_)
            | TurnAction::Sword
            | TurnAction::Aim
                if !situation.me.is_standing() =>
            {
                return Err(
                    "You are down. Crawl, throw a decoy ({decoy}) or lie still ({wait_long})."
                        .to_owned(),
                );
            }
            TurnAction::Wait => return commands::command(situation, Command::Wait),
            TurnAction::Reload => return commands::command(situation, Command::Reload),
            TurnAction::ChangeGun => return commands::change_gun(situation),
            TurnAction::Brace => return commands::command(situation, Command::Brace),
            TurnAction::Sneak => return commands::change_stance(situation),
            TurnAction::Decoy => return self.ready_decoy(situation, cursor),
            TurnAction::AllHold => return Ok(orders::all_hold(situation)),
            TurnAction::Instruct
                if situation.session.scene().seats.iter().all(|(_, role)| *role != Role::Bot) =>
            {
                return Err("The party has no bot.".to_owned());
            }
            TurnAction::Instruct => self.mode = Mode::Instruct,
            TurnAction::Ability(key) => return self.ready_ability(situation, key),
            TurnAction::Upgrade => return self.open_offer(situation),
            TurnAction::Explore => return orders::explore(situation),
            TurnAction::Lead => return orders::lead(situation),
            TurnAction::Fire => return self.fire(situation),
            TurnAction::Use
                if !situation.view().routes.is_empty()
                    && situation.usable() == Ok(Command::UseBeacon) =>
            {
                self.mode = Mode::Route(0);
            }
            TurnAction::Use => return commands::revive_or_use_beacon(situation),
            TurnAction::Mount => return commands::mount(situation),
            TurnAction::Dismount => return commands::command(situation, Command::Dismount),
            TurnAction::GoToBeacon if !situation.session.has_beacon() => {
                return Err("There is no beacon here.".to_owned());
            }
            TurnAction::GoToBeacon => return orders::travel(situation, situation.view().goal()),
            TurnAction::Follow => return orders::follow(situation),
            TurnAction::HoldAndFire => {
                return Ok(vec![orders::give(situation.me.id, Order::HoldAndFire)]);
            }
            TurnAction::WaitLong => return Ok(vec![orders::give(situation.me.id, Order::Wait)]),
            TurnAction::CallOffOrders => return Ok(orders::call_off(situation.session)),
            TurnAction::TakeBack => return commands::take_back(situation.session),
            TurnAction::Dash => return self.ready_dash(situation),
            TurnAction::Sword => self.mode = Mode::Sword,
            TurnAction::Aim => self.mode = Mode::Aim(cursor),
            TurnAction::Look => self.mode = Mode::Look(cursor),
            TurnAction::NextTarget | TurnAction::PreviousTarget => {}
        }
        Ok(Vec::new())
    }

    fn ready_dash(&mut self, situation: Situation<'_>) -> Answer {
        let any_way = Command::Dash(situation.me.facing);
        match situation.check(any_way) {
            Ok(()) | Err(Refusal::NoLanding) => self.mode = Mode::Dash,
            Err(refusal) => return Err(situation.explain(any_way, refusal)),
        }
        Ok(Vec::new())
    }

    fn fire(&mut self, situation: Situation<'_>) -> Answer {
        let target = self
            .target(situation)
            .ok_or("No enemy is in sight. To shoot at a cell, aim with {aim}.")?;
        // A blast can catch the party, so it is shown before it is fired.
        if situation.area_gun().is_some() {
            self.mode = Mode::Aim(target.at);
            return Ok(Vec::new());
        }
        if !situation.has_line(target.at) {
            let name = situation.session.name_of(target);
            return Err(format!(
                "No clear shot at the {name}. Move, or pick another with {{next_target}}."
            ));
        }
        commands::command(situation, Command::Fire(target.at))
    }

    fn pick_target(&mut self, situation: Situation<'_>, by: isize) -> Answer {
        let enemies: Vec<_> =
            situation.enemies().iter().map(|enemy| (enemy.id, enemy.at)).collect();
        let current = self.target(situation).map(|enemy| (enemy.id, enemy.at));
        let (id, at) = neighbour(&enemies, current, by).ok_or("No enemy is in sight.")?;
        self.point_at(situation, at);
        Ok(vec![self.pick(situation, id)])
    }

    fn pick(&mut self, situation: Situation<'_>, enemy: EnemyId) -> (PlayerId, Wish) {
        self.picked_target = Some(enemy);
        (situation.me.id, Wish::Pick(enemy))
    }

    /// By its place in [`orders::INSTRUCTIONS`].
    fn instruct(&mut self, situation: Situation<'_>, place: usize) -> Answer {
        let instruction = match place {
            0 => Some(Instruction::Come(situation.me.id)),
            1 => {
                self.mode = Mode::Post(situation.me.at);
                return Ok(Vec::new());
            }
            2 => {
                Some(Instruction::Attack(self.target(situation).ok_or("No enemy is in sight.")?.id))
            }
            3 => Some(Instruction::KeepQuiet),
            4 => None,
            _ => return Ok(Vec::new()),
        };
        self.mode = Mode::Walk;
        Ok(vec![(situation.me.id, Wish::Instruct(instruction))])
    }

    /// The cursor starts part of the way to the target, where the decoy will be the nearer of the two.
    fn ready_decoy(&mut self, situation: Situation<'_>, towards: Cell) -> Answer {
        let (at, range) = (situation.me.at, situation.content().rules.stealth.decoy.range);
        if let Err(refusal @ Refusal::NotReady) = situation.check(Command::Decoy(towards)) {
            return Err(situation.explain(Command::Decoy(towards), refusal));
        }
        let way = at.bearing(towards).unwrap_or(situation.me.facing);
        let line = (1..=range.cells() / 2).rev().map(|steps| at.stride(way, steps));
        let mut landings = line.filter(|cell| situation.view().visible.contains(*cell));
        self.mode = Mode::Decoy(
            landings.find(|cell| situation.check(Command::Decoy(*cell)).is_ok()).unwrap_or(at),
        );
        Ok(Vec::new())
    }

    fn point_at(&mut self, situation: Situation<'_>, cell: Cell) {
        let is_on_map = situation.view().terrain.area().contains(cell);
        let is_fixed =
            self.readied(situation).is_some_and(|ability| ability.form.range().is_none());
        if let Some(cursor) = self.mode.cursor_mut().filter(|_| !is_fixed && is_on_map) {
            *cursor = cell;
        }
    }

    /// The first press shows what it would reach, and the second uses it. A taunt needs no second.
    fn ready_ability(&mut self, situation: Situation<'_>, key: usize) -> Answer {
        let kit = situation.me.kit(situation.content());
        let slot = keyed_slots(kit.class)[key];
        let Some(ability) = kit.ability(slot) else {
            return Err(format!("The {} has no ability on that key.", situation.me.class));
        };
        let aimed_at = self.target(situation).filter(|_| ability.form.range().is_some());
        let at = aimed_at.map_or(situation.me.at, |enemy| enemy.at);
        let command = Command::Use(slot, at);
        match (self.mode, situation.check(command)) {
            (Mode::Ability(readied, at), _) if readied == slot => {
                return commands::command(situation, Command::Use(slot, at));
            }
            _ if matches!(ability.form, AbilityForm::Taunt { .. }) => {
                return commands::command(situation, command);
            }
            (_, Err(Refusal::NotReady)) => {
                return Err(situation.explain(command, Refusal::NotReady));
            }
            _ => self.mode = Mode::Ability(slot, at),
        }
        Ok(Vec::new())
    }

    fn open_offer(&mut self, situation: Situation<'_>) -> Answer {
        if situation.me.offer.is_empty() {
            let score = situation.view().next_upgrade;
            return Err(format!("No upgrade waits. Find a cache, or reach score {score}."));
        }
        self.mode = Mode::Upgrade(0);
        Ok(Vec::new())
    }

    /// Moves through a list of upgrades or routes, or takes an entry.
    fn browse(&mut self, situation: Situation<'_>, place: usize, action: Action) -> Answer {
        let is_offer = matches!(self.mode, Mode::Upgrade(_));
        let length =
            if is_offer { situation.me.offer.len() } else { situation.view().routes.len() };
        let take = if is_offer { Command::Choose } else { Command::TakeRoute };
        match (action, &mut self.mode) {
            (Action::Pick(picked), _) => return commands::command(situation, take(picked as u8)),
            (Action::Confirm, _) => return commands::command(situation, take(place as u8)),
            (Action::Direction(way), Mode::Upgrade(place) | Mode::Route(place)) => {
                *place = cycle(*place, way.offset().1 as isize, length);
            }
            (Action::Cancel, _) | (Action::Turn(TurnAction::Upgrade), Mode::Upgrade(_)) => {
                self.mode = Mode::Walk;
            }
            _ => {}
        }
        Ok(Vec::new())
    }
}
