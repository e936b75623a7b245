//! A vehicle can be driven, righted and fought from.

use skyholm_core::{Hp, Ticks};

use super::attack::check_attack;
use super::{FASTEST_BODY, Fault, POSITIVE, WIDEST_SEARCH, check_glyph, require};
use crate::{AbilityForm, Form, Model, Role, Rules, Usage};

pub(super) fn check_vehicles(rules: &Rules) -> Result<(), Fault> {
    let vehicles = &rules.vehicles;
    require(
        (1..=Model::MOST).contains(&vehicles.models.len()),
        "models",
        format_args!("has 1 to {} vehicles", Model::MOST),
    )?;
    for (path, range) in [("engine", vehicles.engine), ("crews.hail", vehicles.crews.hail)] {
        require(range <= WIDEST_SEARCH, path, format_args!("is at most {WIDEST_SEARCH}"))?;
    }
    vehicles.models.iter().enumerate().try_for_each(|(index, model)| {
        check_model(rules, model)
            .map_err(|(field, cause)| (format!("models.{index}.{field}"), cause))
    })
}

fn check_model(rules: &Rules, model: &Model) -> Result<(), Fault> {
    check_glyph(model.glyph)?;
    require(model.health > Hp::ZERO, "health", POSITIVE)?;
    require(
        model.seats.first() == Some(&Role::Driver) && model.seats.is_sorted_by(|a, b| a < b),
        "seats",
        "must be Driver, and then Gunner or Passenger or both",
    )?;
    require(
        model.speed.0 > 0.0 && model.speed <= FASTEST_BODY,
        "speed",
        "must be more than 0 and at most 20: a cell a tick",
    )?;
    require(model.acceleration.0 > 0.0, "acceleration", POSITIVE)?;
    require(model.braking.0 > 0.0, "braking", POSITIVE)?;
    require(model.turn > Ticks::ZERO, "turn", "must be at least 0.1")?;
    require(model.lifters > 0, "lifters", POSITIVE)?;
    require(model.gun.form.is_ranged(), "gun.form", "must be a Shot, a Bolt or a Lob")?;
    require(
        model.ram.form == Form::Charge && model.ram.usage == Usage::Ram,
        "ram",
        "needs `form: Charge` and `usage: Ram`",
    )?;
    let is_gun = matches!(model.players_gun.form, AbilityForm::Shot { range } | AbilityForm::Grenade { range, .. } if range <= WIDEST_SEARCH);
    require(
        is_gun,
        "players_gun.form",
        format_args!("must be a Shot or a Grenade, of at most {WIDEST_SEARCH}"),
    )?;
    [("gun", &model.gun), ("ram", &model.ram)].into_iter().try_for_each(|(name, attack)| {
        check_attack(rules, attack).map_err(|(field, cause)| (format!("{name}.{field}"), cause))
    })
}
