//! Peeling: getting the enemies off an ally who is hurt.

use skyholm_content::{AbilityForm, Effect};
use skyholm_core::Ticks;
use skyholm_protocol::body::Status;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::SeenEnemy;

use super::notes::{Notes, in_earshot};
use crate::context::{SeatContext, health_share};
use crate::tactics::{ability_value, ready_abilities};

/// A taunt if it is the healthier, or else a stun, a root or a shove for the nearest attacker.
pub fn peel(context: SeatContext<'_>, notes: &Notes) -> Option<Command> {
    let hurt = context.rules().peel.below.0;
    let victim = |enemy: &SeenEnemy| {
        let target = notes.target_of(context, enemy);
        target.filter(|ally| ally.id != context.me.id && health_share(ally) < hurt)
    };
    let mut attackers: Vec<_> = context
        .view
        .enemies
        .iter()
        .filter(|enemy| !enemy.statuses.has(Status::Stunned, context.view.now))
        .filter_map(|enemy| Some((enemy.at.gap(victim(enemy)?.at), enemy.at)))
        .collect();
    attackers.sort_by_key(|(gap, _)| *gap);
    ready_abilities(context).find_map(|(slot, ability)| {
        if let AbilityForm::Taunt { radius, .. } = ability.form {
            let is_of_use = health_share(context.me) >= hurt
                && in_earshot(context, radius).any(|enemy| victim(enemy).is_some());
            return context.allowed(Command::Use(slot, context.me.at)).filter(|_| is_of_use);
        }
        let holds_up = ability.windup == Ticks::ZERO
            && ability.effects.iter().any(|effect| !matches!(effect, Effect::Slow(_)));
        attackers.iter().filter(|_| holds_up).find_map(|&(_, aim)| {
            let command = context.allowed(Command::Use(slot, aim))?;
            let cells = || {
                skyholm_referee::reach_of(&context.view.terrain, ability.form, context.me.at, aim)
            };
            // A blast that would catch the party has no value.
            (ability_value(context, &ability, aim) > 0.0 && cells().contains(&aim))
                .then_some(command)
        })
    })
}
