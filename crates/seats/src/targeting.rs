//! Whom to attack from where one stands, and with what.

use skyholm_content::Class;
use skyholm_core::{EnemyId, Metres};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::context::SeatContext;
use super::riding;

/// More than any distance or other bias.
const BEFORE_ALL: Metres = Metres(10_000.0);

/// The sword, on the weakest enemy that it reaches.
pub fn melee(context: SeatContext<'_>) -> Option<Command> {
    let at = context.me.at;
    let beside =
        context.view.enemies.iter().filter(|enemy| context.view.terrain.melee_clear(at, enemy.at));
    let weakest = beside.min_by_key(|enemy| (context.picked != Some(enemy.id), enemy.health))?;
    context.allowed(Command::Melee(at.bearing(weakest.at)?))
}

/// A burst at the most pressing enemy in `range` with a clear shot, or a reload for it.
pub fn shoot(context: SeatContext<'_>, range: Metres) -> Option<Command> {
    let (at, range) = (context.me.at, range.min(riding::gun_range(context)));
    let mut targets: Vec<_> =
        context.view.enemies.iter().filter(|enemy| enemy.at.is_within(range, at)).collect();
    targets.retain(|enemy| riding::spares_the_party(context, enemy.at));
    targets.sort_by(|a, b| target_rank(context, a).total_cmp(&target_rank(context, b)));
    let target = targets.into_iter().find(|enemy| context.view.terrain.shot_clear(at, enemy.at))?;
    context.allowed(Command::Fire(target.at)).or_else(|| context.allowed(Command::Reload))
}

/// The enemy that a person's escort should try to draw off them, apart from those `tried`.
pub fn threat_to<'a>(
    context: SeatContext<'a>,
    leader: &PlayerBody,
    range: Metres,
    tried: &[EnemyId],
) -> Option<&'a SeenEnemy> {
    let at = context.me.at;
    let threats = serious_enemies(context).filter(|enemy| {
        let is_engaged = !enemy.is_unaware && !tried.contains(&enemy.id);
        enemy.aiming.map_or(is_engaged, |(target, _)| target == leader.id)
            && enemy.at.is_within(range, at)
            && context.view.terrain.shot_clear(at, enemy.at)
    });
    threats.min_by_key(|enemy| (enemy.aiming.is_none(), enemy.at.gap(at)))
}

/// Those in sight that are more than fodder.
pub fn serious_enemies(context: SeatContext<'_>) -> impl Iterator<Item = &SeenEnemy> {
    context
        .view
        .enemies
        .iter()
        .filter(move |enemy| context.content[enemy.kind].class > Class::Fodder)
}

/// Whatever attack can be made without a step.
pub fn fire_at_will(context: SeatContext<'_>) -> Option<Command> {
    melee(context)
        .or_else(|| shoot(context, riding::gun_range(context)))
        .or_else(|| reload_if_low(context))
}

/// Reloads a rifle that is half empty, if nobody is in sight.
pub fn reload_if_low(context: SeatContext<'_>) -> Option<Command> {
    let low = context.me.ammo <= context.kit().bursts() / 2 && context.view.enemies.is_empty();
    context.allowed(Command::Reload).filter(|_| low || context.me.ammo == 0)
}

/// Its distance, as the biases make it seem. The lowest is shot first.
pub fn target_rank(context: SeatContext<'_>, enemy: &SeenEnemy) -> f32 {
    let behind_shield = context.content[enemy.kind].front_shield.is_some_and(|shield| {
        enemy.front_shield && enemy.facing.cone_holds(shield.arc, enemy.at, context.me.at)
    });
    let rules = &context.rules().targets;
    let biases = [
        (enemy.aiming.is_some_and(|(target, _)| target != context.me.id), -rules.threatens_ally.0),
        (!enemy.links.is_empty(), -rules.shields_others.0),
        (enemy.shielded || behind_shield, rules.well_guarded.0),
        // A hit would show it that the decoy is one.
        (enemy.fooled_by.is_some(), rules.well_guarded.0),
        (context.picked == Some(enemy.id), -BEFORE_ALL.0),
    ];
    let bias: f32 = biases.iter().filter(|(holds, _)| *holds).map(|(_, bias)| bias).sum();
    enemy.at.distance(context.me.at).0 + bias
}

/// Takes up a gun that reaches the nearest enemy where its own does not, or that is much the better.
pub fn change_gun(context: SeatContext<'_>) -> Option<Command> {
    /// Changing over costs a beat.
    const WORTH_A_CHANGE: f32 = 1.25;
    let (me, held) = (context.me, context.kit());
    let distances = context.view.enemies.iter().map(|enemy| enemy.at.distance(me.at));
    let needed =
        distances.reduce(Metres::min).unwrap_or(context.rules().engage).min(held.class.gun.range);
    let reaching = (0..).zip(me.kits(context.content)).filter(|(_, kit)| kit.gun.range >= needed);
    let (place, best) = reaching
        .max_by(|(_, a), (_, b)| a.damage_per_second().total_cmp(&b.damage_per_second()))?;
    let is_needed = held.gun.range < needed && !context.view.enemies.is_empty();
    let is_better = best.damage_per_second() > held.damage_per_second() * WORTH_A_CHANGE;
    (is_needed || is_better).then(|| context.allowed(Command::Wield(place)))?
}
