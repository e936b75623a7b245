//! When an ability is worth its beat, and which upgrade to take.

use std::collections::BTreeSet;

use skyholm_content::{Ability, AbilityForm, AbilitySlot, Build, Class, Lever};
use skyholm_core::{Cell, Ticks};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;
use skyholm_referee::reach_among;

use super::context::{SeatContext, health_share};

/// It aims only at this many of the nearest enemies.
const AIMS: usize = 6;

/// A heal, a cloak or a taunt for someone in trouble.
pub fn help_ally(context: SeatContext<'_>) -> Option<Command> {
    ready_abilities(context).find_map(|(slot, ability)| {
        let reaches = |cell: Cell, radius| {
            cell.is_within(radius, context.me.at) && context.view.terrain.sees(context.me.at, cell)
        };
        let near = |radius| {
            context.party.iter().filter(move |body| body.is_standing() && reaches(body.at, radius))
        };
        let is_needed = match ability.form {
            AbilityForm::Heal { radius, amount } => {
                near(radius).any(|body| body.max_health - body.health >= amount)
            }
            AbilityForm::Cloak { radius, .. } => {
                near(radius).any(|body| context.is_low_on_health(body))
                    && context.view.enemies.len() > 1
            }
            AbilityForm::Taunt { radius, .. } => {
                let is_worse_off = |id| {
                    context.allies().any(|ally| ally.id == id && context.is_low_on_health(ally))
                };
                health_share(context.me) > 2.0 * context.rules().low_health.0
                    && context.view.enemies.iter().any(|enemy| {
                        enemy.aiming.is_some_and(|(target, _)| is_worse_off(target))
                            && reaches(enemy.at, radius)
                    })
            }
            _ => false,
        };
        is_needed.then(|| context.allowed(Command::Use(slot, context.me.at)))?
    })
}

/// The use of an ability that does the most, if that is more than the gun would in the time.
pub fn best_ability(context: SeatContext<'_>) -> Option<Command> {
    let (kit, at) = (context.kit(), context.me.at);
    let burst = kit.bullet_damage().points() * f32::from(kit.bullets());
    let mut aims: Vec<Cell> = context.view.enemies.iter().map(|enemy| enemy.at).collect();
    aims.sort_by_key(|cell| cell.gap(at));
    aims.truncate(AIMS);
    let mut best = (0.0, None);
    for (slot, ability) in ready_abilities(context).filter(|(_, ability)| ability.damage.is_some())
    {
        let beats = ability.windup.max(Ticks::BEAT).0.div_ceil(Ticks::BEAT.0) as f32;
        for &aim in aims.iter().take(if ability.form.range().is_some() { AIMS } else { 1 }) {
            let gain = ability_value(context, &ability, aim) - burst * beats;
            if gain > best.0
                && let Some(command) = context.allowed(Command::Use(slot, aim))
            {
                best = (gain, Some(command));
            }
        }
    }
    best.1
}

pub fn ability_value(context: SeatContext<'_>, ability: &Ability, aim: Cell) -> f32 {
    let (terrain, from) = (&context.view.terrain, context.me.at);
    // A crew shares a cell.
    let taken: BTreeSet<Cell> = context.view.enemies.iter().map(|enemy| enemy.at).collect();
    let cells = reach_among(terrain, ability.form, from, aim, taken.into_iter());
    let mut struck: Vec<&SeenEnemy> =
        cells.iter().filter_map(|cell| context.view.enemy_at(*cell)).collect();
    let is_coming =
        |enemy: &SeenEnemy| context.content[enemy.kind].has_melee() && enemy.aiming.is_none();
    match ability.form {
        AbilityForm::Shot { .. } => {
            // One that is on the move will have left the line by the end of a wind-up.
            let is_sure = |enemy: &&SeenEnemy| {
                ability.windup == Ticks::ZERO
                    || enemy.aiming.is_some()
                    || context.content[enemy.kind].class == Class::Boss
            };
            struck.truncate(1);
            struck.retain(is_sure);
        }
        AbilityForm::Grenade { sticky, .. } => {
            let near_party = context.party.iter().flat_map(|body| body.at.surroundings(1).cells());
            let comes_back = sticky
                && aim.is_within(context.rules().abilities.sticky_room, context.me.at)
                && context.view.enemy_at(aim).is_some_and(is_coming);
            if comes_back || !reach_among(terrain, ability.form, from, aim, near_party).is_empty() {
                return 0.0;
            }
        }
        _ => {}
    }
    let damage = ability.damage.map_or(0.0, |(amount, _)| amount.points());
    let each = |enemy: &&SeenEnemy| {
        let left = (enemy.health + enemy.shield).points();
        let held_up = if left > damage && !ability.effects.is_empty() {
            context.rules().abilities.control.0
        } else {
            0.0
        };
        damage.min(left) + held_up
    };
    struck.iter().map(each).sum()
}

pub fn ready_abilities(context: SeatContext<'_>) -> impl Iterator<Item = (AbilitySlot, Ability)> {
    let ready = context
        .kit()
        .class
        .slots()
        .filter(move |(slot, _)| context.view.now >= context.me.ready[slot.index()]);
    let is_allowed = move |(_, ability): &(_, &Ability)| {
        !matches!(ability.form, AbilityForm::Taunt { .. }) || context.may_use(Lever::Taunt)
    };
    ready.filter(is_allowed).filter_map(move |(slot, _)| Some((slot, context.kit().ability(slot)?)))
}

/// The first on offer of the build that it is after, or else just the first.
pub fn pick_upgrade(context: SeatContext<'_>, wanted: Option<Build>) -> Option<Command> {
    let wanted = wanted.unwrap_or(context.kit().class.leans);
    let fits =
        |name: &_| context.content.upgrade_named(name).is_ok_and(|upgrade| upgrade.build == wanted);
    let place = context.me.offer.iter().position(|name| fits(name)).unwrap_or(0);
    context.allowed(Command::Choose(place as u8))
}
