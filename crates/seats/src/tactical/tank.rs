//! The tank: it gathers the enemies on itself, and grows to bear them.
//!
//! Attack tokens are dealt for each player, so enemies that share one target attack less in all.
//! Between taunts it keeps them by [pulling](super::pull) back any that stray.

use skyholm_content::{AbilityForm, Build, Stat};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::notes::{Notes, in_earshot};
use crate::context::{SeatContext, health_share};
use crate::tactics::ready_abilities;

/// Taunts once enough of the enemies in reach are after someone else.
pub fn taunt(context: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    let rules = &context.rules().tank;
    if health_share(context.me) < rules.taunts_above.0 {
        return None;
    }
    let is_loose = |enemy: &&SeenEnemy| {
        notes.target_of(context, enemy).is_some_and(|target| target.id != context.me.id)
    };
    let weights = &context.content.rules.aggro.class_weights;
    let weight = |enemy: &SeenEnemy| weights.of(context.content[enemy.kind].class).0;
    ready_abilities(context).find_map(|(slot, ability)| {
        let AbilityForm::Taunt { radius, .. } = ability.form else { return None };
        let loose: f32 = in_earshot(context, radius).filter(is_loose).map(weight).sum();
        let is_worth_it = loose > 0.0 && loose >= rules.taunts_at.0;
        context.allowed(Command::Use(slot, context.me.at)).filter(|_| is_worth_it)
    })
}

/// Anything before what would shed its pursuers; then the build asked for; then what it wants most.
pub fn pick_upgrade(context: SeatContext<'_>, build: Option<Build>) -> Option<Command> {
    let rules = &context.rules().tank;
    let offer = context.me.offer.iter().map(|name| context.content.upgrade_named(name).ok());
    let (_, place) = offer.zip(0..).min_by_key(|(upgrade, _)| {
        let adds = |stat: &Stat| upgrade.is_some_and(|it| it.adds.iter().any(|add| add.0 == *stat));
        let is_other_build = build.is_some() && build != upgrade.map(|upgrade| upgrade.build);
        let rank = rules.wants.iter().position(adds).unwrap_or(rules.wants.len());
        (rules.shuns.iter().any(adds), is_other_build, rank)
    })?;
    context.allowed(Command::Choose(place))
}
