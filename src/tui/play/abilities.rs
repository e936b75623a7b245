//! Readying an ability, and choosing an upgrade.

use skyholm_content::{Ability, AbilityForm, AbilitySlot, PlayerClass};
use skyholm_core::Cell;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Command, Refusal};

use super::{Answer, Mode, Play};
use crate::tui::keys::{Action, TurnAction};
use crate::tui::list::cycle;

/// The ability key that taunts, in every class that can.
const TAUNT_KEY: usize = 1;

/// The slot that each ability key stands for.
pub fn keyed_slots(class: &PlayerClass) -> [AbilitySlot; AbilitySlot::COUNT] {
    let mut slots = std::array::from_fn(|index| AbilitySlot(index as u8));
    let taunts = |ability: &Ability| matches!(ability.form, AbilityForm::Taunt { .. });
    if let Some(taunt) = class.abilities.iter().take(AbilitySlot::COUNT).position(taunts) {
        slots.swap(taunt, TAUNT_KEY);
    }
    slots
}

impl Play {
    /// The ability that is being aimed.
    pub fn readied(&self) -> Option<Ability> {
        let Mode::Ability(slot, _) = self.mode else { return None };
        self.deciding()?.kit(self.content()).ability(slot)
    }

    /// The ability or the mortar that is being aimed, the command that would use it, and its aim.
    pub fn aimed(&self) -> Option<(Ability, Command, Cell)> {
        match self.mode {
            Mode::Ability(slot, at) => Some((self.readied()?, Command::Use(slot, at), at)),
            Mode::Aim(at) => {
                Some((self.area_gun(self.deciding()?)?.clone(), Command::Fire(at), at))
            }
            _ => None,
        }
    }

    /// The first press shows what it would reach, and the second uses it. A taunt needs no second.
    pub(super) fn ready_ability(&mut self, me: &PlayerBody, key: usize) -> Answer {
        let kit = me.kit(self.content());
        let slot = keyed_slots(kit.class)[key];
        let Some(ability) = kit.ability(slot) else {
            return Err(format!("The {} has no ability on that key.", me.class));
        };
        let aimed_at = self.target().filter(|_| ability.form.range().is_some());
        let at = aimed_at.map_or(me.at, |enemy| enemy.at);
        let command = Command::Use(slot, at);
        match (self.mode, self.check(me, command)) {
            (Mode::Ability(readied, at), _) if readied == slot => {
                return self.command(me, Command::Use(slot, at));
            }
            _ if matches!(ability.form, AbilityForm::Taunt { .. }) => {
                return self.command(me, command);
            }
            (_, Err(Refusal::NotReady)) => {
                return Err(self.explain(me, command, Refusal::NotReady));
            }
            _ => self.mode = Mode::Ability(slot, at),
        }
        Ok(())
    }

    pub(super) fn open_offer(&mut self, me: &PlayerBody) -> Answer {
        if me.offer.is_empty() {
            let score = self.view().next_upgrade;
            return Err(format!("No upgrade waits. Find a cache, or reach score {score}."));
        }
        self.mode = Mode::Upgrade(0);
        Ok(())
    }

    pub(super) fn browse_offer(&mut self, me: &PlayerBody, place: usize, action: Action) -> Answer {
        match action {
            Action::Pick(place) => return self.command(me, Command::Choose(place as u8)),
            Action::Confirm => return self.command(me, Command::Choose(place as u8)),
            Action::Direction(way) => {
                self.mode = Mode::Upgrade(cycle(place, way.offset().1 as isize, me.offer.len()));
            }
            Action::Cancel | Action::Turn(TurnAction::Upgrade) => self.mode = Mode::Walk,
            _ => {}
        }
        Ok(())
    }
}
