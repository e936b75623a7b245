//! Keeping out of sight and earshot of the enemies that the party sees.

use skyholm_core::Cell;
use skyholm_protocol::body::{PlayerBody, Stance};
use skyholm_protocol::command::Command;
use skyholm_protocol::percept::Sound;
use skyholm_referee::{VisionCone, earshot};

use crate::context::SeatContext;
use crate::route_cache::RouteCache;
use crate::{movement, nearby, targeting};

/// Whether an enemy in sight would see or hear a player who stepped on to `cell`.
pub fn is_exposed(context: SeatContext<'_>, cell: Cell, stance: Stance) -> bool {
    let (rules, terrain) = (&context.content.rules, &context.view.terrain);
    let heard = earshot(rules, context.kit(), stance, Sound::Step);
    context.view.enemies.iter().any(|enemy| {
        enemy.at.is_within(heard, cell)
            || (VisionCone::of(context.content, enemy).holds(rules, cell, stance)
                && terrain.sees(enemy.at, cell))
    })
}

/// The command, if the player is not in that stance already.
pub fn take_stance(context: SeatContext<'_>, stance: Stance) -> Option<Command> {
    context.allowed(Command::Stance(stance)).filter(|_| context.me.stance != stance)
}

/// Follows a leader without giving the party away: it sneaks when they do or when it must, and it
/// hangs back rather than step into an enemy's sight.
pub fn shadow(
    context: SeatContext<'_>,
    leader: &PlayerBody,
    routes: &mut RouteCache,
) -> Option<Command> {
    let step = movement::follow(context, leader, routes);
    step_unseen(context, step, leader.stance).or_else(|| targeting::reload_if_low(context))
}

/// Takes that step if it can be taken unnoticed, and in the `preferred` stance if that will do.
pub fn step_unseen(
    context: SeatContext<'_>,
    step: Option<Command>,
    preferred: Stance,
) -> Option<Command> {
    let at = context.me.at;
    let next = if let Some(Command::Step(way)) = step { at.step(way) } else { at };
    let is_seen = |cell| is_exposed(context, cell, Stance::Sneaking);
    let must_sneak = [at, next].into_iter().any(|cell| is_exposed(context, cell, Stance::Upright));
    take_stance(context, if must_sneak { Stance::Sneaking } else { preferred }).or_else(|| {
        if is_seen(at) {
            context.allowed(Command::Step(nearby::step_towards(context, 3, |cell| !is_seen(cell))?))
        } else {
            // A dash is heard from further off than it carries anyone.
            let is_loud =
                !matches!(step, Some(Command::Step(_))) && !context.view.enemies.is_empty();
            step.filter(|_| !is_seen(next) && !is_loud)
        }
    })
}

/// Whether an enemy in sight would see this player from a few steps nearer.
pub fn is_nearly_seen(context: SeatContext<'_>) -> bool {
    const WARNING_STEPS: i32 = 3;
    let (rules, me) = (&context.content.rules, context.me);
    context.view.enemies.iter().any(|enemy| {
        let nearer = me.at.bearing(enemy.at).map_or(me.at, |way| me.at.stride(way, WARNING_STEPS));
        VisionCone::of(context.content, enemy).holds(rules, nearer, me.stance)
            && context.view.terrain.sees(enemy.at, me.at)
    })
}
