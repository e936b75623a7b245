//! What the keys are in the middle of.

use skyholm_content::{Ability, AbilityForm, AbilitySlot, PlayerClass};
use skyholm_core::Cell;

/// What the direction keys do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Walk,
    Aim(Cell),
    Look(Cell),
    Dash,
    Sword,
    /// The cell is the player's own for an ability that is not aimed.
    Ability(AbilitySlot, Cell),
    /// The place in the offer that is highlighted.
    Upgrade(usize),
    Decoy(Cell),
    /// The list of what bots can be told is open.
    Instruct,
    /// Choosing the place that bots are to hold.
    Post(Cell),
    /// The place in the offer of routes that is highlighted.
    Route(usize),
}

impl Mode {
    pub fn cursor(mut self) -> Option<Cell> {
        self.cursor_mut().copied()
    }

    pub fn cursor_mut(&mut self) -> Option<&mut Cell> {
        match self {
            Self::Aim(cell)
            | Self::Look(cell)
            | Self::Ability(_, cell)
            | Self::Decoy(cell)
            | Self::Post(cell) => Some(cell),
            Self::Walk
            | Self::Dash
            | Self::Sword
            | Self::Upgrade(_)
            | Self::Route(_)
            | Self::Instruct => None,
        }
    }
}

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
