//! An attack can be made, and leaves time to dodge it.

use skyholm_core::{Metres, Ticks};

use super::{Fault, WIDEST_SEARCH, require};
use crate::{Attack, Form, Rules, TokenClass, Usage, Via};

pub(super) fn check_attack(rules: &Rules, attack: &Attack) -> Result<(), Fault> {
    require(
        attack.token.is_none() == (attack.via == Via::Ability),
        "token",
        "is needed, except by `via: Ability`, which has none",
    )?;
    require(
        (Metres::CELL..=WIDEST_SEARCH).contains(&attack.max_range),
        "max_range",
        "must be 2 to 300",
    )?;
    require(attack.min_range <= attack.max_range, "min_range", "is beyond `max_range`")?;
    require(attack.prepare > Ticks::ZERO, "prepare", "must be at least 0.1")?;
    require(attack.commit > Ticks::ZERO, "commit", "must be at least 0.1")?;
    let takes_hold = matches!(attack.usage, Usage::Board | Usage::Grapple);
    require(
        !takes_hold || matches!(attack.form, Form::Strike | Form::Lunge),
        "form",
        "must be Strike or Lunge, to take hold of a vehicle",
    )?;
    let is_tiny = attack.token == Some(TokenClass::Tiny);
    match attack.form {
        Form::Shot { speed } => require(speed.0 >= 1.0, "form", "`speed` must be at least 1")?,
        Form::Bolt { speed, lifetime } => {
            require(lifetime > Ticks::ZERO, "form", "`lifetime` must be at least 0.1")?;
            require(speed.0 >= 1.0, "form", "`speed` must be at least 1")?;
            require(is_tiny, "token", "a tracking bolt cannot be sidestepped, so it must be Tiny")?;
        }
        Form::Cone { .. } => {
            require(attack.max_range <= Metres(20.0), "max_range", "of a cone is at most 20")?;
        }
        form => require(
            form.blast_radius().is_none_or(|radius| radius <= Metres(40.0)),
            "form",
            "`radius` is at most 40",
        )?,
    }
    let fair = rules.combat.warning + Ticks::BEAT * (attack.steps_to_escape() - 1);
    require(
        is_tiny || attack.warning() >= fair,
        "commit",
        format_args!("leaves {} to dodge, and this attack needs {fair}", attack.warning()),
    )
}
