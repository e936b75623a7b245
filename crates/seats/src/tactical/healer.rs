//! The healer: it goes to the wounded, where a steady bot heals only whoever happens to be near.

use skyholm_content::AbilityForm;
use skyholm_core::Cell;
use skyholm_protocol::command::Command;

use crate::context::SeatContext;
use crate::tactics::ready_abilities;
use crate::{movement, nearby};

/// A step towards the ally with the least health, while a heal is ready that they need all of.
pub fn approach_patient(context: SeatContext<'_>) -> Option<Command> {
    let (radius, amount) =
        ready_abilities(context).find_map(|(_, ability)| match ability.form {
            AbilityForm::Heal { radius, amount } => Some((radius, amount)),
            _ => None,
        })?;
    let wounded = context
        .allies()
        .filter(|ally| ally.is_standing() && ally.max_health - ally.health >= amount);
    let patient = wounded.min_by_key(|ally| ally.health)?.at;
    let reaches =
        |cell: Cell| cell.is_within(radius, patient) && context.view.terrain.sees(cell, patient);
    let way = nearby::step_towards(context, context.rules().healer.walks.into(), reaches)?;
    movement::safe_step(context, way)
}
