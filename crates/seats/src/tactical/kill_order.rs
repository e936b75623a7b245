//! Whom to shoot first: supports, then screamers, then whoever is near, weak and no trap.

use skyholm_content::{Effect, Kind, TokenClass, Usage};
use skyholm_core::{Metres, Ticks};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{Posture, Status};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::blow::Blow;
use super::notes::Notes;
use super::traps;
use crate::context::SeatContext;
use crate::tactics::{ability_value, ready_abilities};
use crate::targeting;

/// A burst at the first in the order, if that is a support or a screamer.
pub fn shoot_priority(context: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    let first = *in_order(context, notes, context.rules().engage).first()?;
    let shot = context.allowed(Command::Fire(first.at))?;
    (urgency(context, first) > 0.0 && !traps::must_hold(context, notes, shot)).then_some(shot)
}

/// A stun for an enemy that is screaming, or else fire, if that can kill it before the alarm rises.
pub fn silence(context: SeatContext<'_>) -> Option<Command> {
    let (view, rules) = (context.view, &context.content.rules);
    let is_screaming =
        |enemy: &&SeenEnemy| matches!(enemy.demeanour, Demeanour::Inhaling | Demeanour::Screaming);
    let screamers = view.enemies.iter().filter(is_screaming).filter(|_| {
        view.alarm.level < rules.alarm.up_to.scream && rules.bots.kill_order.screamer.0 > 0.0
    });
    let screamer = screamers
        .filter(|enemy| view.terrain.shot_clear(context.me.at, enemy.at))
        .min_by_key(|enemy| enemy.health + enemy.shield)?;
    let stun = ready_abilities(context).find_map(|(slot, ability)| {
        let stuns = ability.effects.iter().any(|effect| matches!(effect, Effect::Stun(_)));
        context
            .allowed(Command::Use(slot, screamer.at))
            .filter(|_| stuns && ability_value(context, &ability, screamer.at) > 0.0)
    });
    let beats = rules.perception.scream.duration.0 / Ticks::BEAT.0 * context.party.len() as u32;
    let can_kill =
        Blow::burst(context).amount.times(beats as f32) >= screamer.health + screamer.shield;
    stun.or_else(|| context.allowed(Command::Fire(screamer.at)).filter(|_| can_kill))
}

/// A burst, or a reload for one. It waits if every shot would spring a trap.
pub fn shoot(context: SeatContext<'_>, notes: &Notes, range: Metres) -> Option<Command> {
    fire_at_first(context, notes, range, |_| true).or_else(|| {
        let has_target = !in_order(context, notes, range).is_empty();
        let reload = context.allowed(Command::Reload);
        has_target.then(|| reload.unwrap_or(Command::Wait))
    })
}

/// A burst at the first in the order that is `wanted`, and that it need not hold its fire for.
pub fn fire_at_first(
    context: SeatContext<'_>,
    notes: &Notes,
    range: Metres,
    wanted: impl Fn(&SeenEnemy) -> bool,
) -> Option<Command> {
    in_order(context, notes, range)
        .into_iter()
        .filter(|enemy| wanted(enemy))
        .filter_map(|enemy| context.allowed(Command::Fire(enemy.at)))
        .find(|shot| !traps::must_hold(context, notes, *shot))
}

/// The enemies that it has a clear shot at.
fn in_order<'a>(context: SeatContext<'a>, notes: &Notes, range: Metres) -> Vec<&'a SeenEnemy> {
    let (at, range) = (context.me.at, range.min(context.kit().gun.range));
    let can_hit = |enemy: &&SeenEnemy| {
        enemy.at.is_within(range, at)
            && enemy.posture != Posture::Burrowed
            && context.view.terrain.shot_clear(at, enemy.at)
    };
    let targets = context.view.enemies.iter().filter(can_hit);
    let mut ranked: Vec<_> = targets.map(|enemy| (rank(context, notes, enemy), enemy)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, enemy)| enemy).collect()
}

/// In metres. The lowest is shot first.
fn rank(context: SeatContext<'_>, notes: &Notes, enemy: &SeenEnemy) -> f32 {
    let rules = &context.rules().kill_order;
    let bursts = ((enemy.health + enemy.shield).points()
        / Blow::burst(context).amount.points().max(f32::EPSILON))
    .ceil();
    let is_guarding = [Status::Blocking, Status::Bolstered]
        .into_iter()
        .any(|status| enemy.statuses.has(status, context.view.now));
    let is_trap =
        is_guarding || traps::sprung_by(context, notes, Command::Fire(enemy.at)).is_some();
    targeting::target_rank(context, enemy)
        - urgency(context, enemy)
        - if has_tracking_fire(&context.content[enemy.kind]) { rules.tracking.0 } else { 0.0 }
        + bursts * rules.per_burst.0
        + if is_trap { rules.trap.0 } else { 0.0 }
}

/// A tiny attack gives no time to step aside, so most of a careful player's wounds come from these.
fn has_tracking_fire(kind: &Kind) -> bool {
    kind.kit(Usage::Ordinary)
        .any(|(_, attack)| attack.token == Some(TokenClass::Tiny) && attack.form.is_ranged())
}

/// A support makes the others harder to kill, and a scream brings more of them.
fn urgency(context: SeatContext<'_>, enemy: &SeenEnemy) -> f32 {
    let rules = &context.rules().kill_order;
    if context.content[enemy.kind].links.is_some() || enemy.demeanour == Demeanour::Raising {
        rules.support.0
    } else if matches!(enemy.demeanour, Demeanour::Inhaling | Demeanour::Screaming) {
        rules.screamer.0
    } else {
        0.0
    }
}
