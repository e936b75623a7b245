//! Keeping in step with allies, each by what it can tell of the others.

use skyholm_content::{Class, Usage};
use skyholm_core::{Metres, Tick, Ticks};
use skyholm_protocol::intent::AttackOrder;

use crate::allies::Peer;
use crate::behaviour::Controls;
use crate::context::BehaviourContext;

/// The latest of everyone's times, but not long after its own.
pub fn time_to_go_together(
    context: &BehaviourContext<'_>,
    own: Tick,
    others: impl Iterator<Item = Tick>,
) -> Tick {
    others.fold(own, Tick::max).min(own + context.rules.conduct.emerge_wait)
}

/// Squad-mates of its kind who are after its target, and cannot see them either.
pub fn fellow_searchers<'a>(
    context: &BehaviourContext<'a>,
) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
    let (kind, now, target) =
        (context.body.kind, context.now, context.target.map(|target| target.player));
    context.squad_mates().filter(move |mate| {
        mate.kind == kind
            && mate.target == target
            && !mate.sees_target
            && !mate.body.statuses.is_held(now)
    })
}

/// Whether it comes after all of those, by id.
pub fn is_last_searcher(context: &BehaviourContext<'_>) -> bool {
    fellow_searchers(context).all(|mate| mate.id < context.body.id)
}

/// The allies who are queuing for the cell that it stands on.
pub fn waiting_behind<'a>(
    context: &BehaviourContext<'a>,
) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
    let at = context.body.at;
    context
        .allies
        .near(context.body, Metres(1.5 * Metres::CELL.0))
        .filter(move |ally| ally.waits_for == Some(at))
}

/// Nobody can swap places with an enemy in mid-attack. So once it has had a turn, it puts its attack off
/// for one who has to get closer than it does, or who has long had no turn.
pub fn make_way(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
    const LONG_WITHOUT: Ticks = Ticks(80);
    let (body, now) = (context.body, context.now);
    let is_ordinary = |order: AttackOrder| context.attack_in(order.slot).usage == Usage::Ordinary;
    let may_wait = controls.action.attack.is_some_and(is_ordinary)
        && body.seat.is_none()
        && !context.is_held()
        && context.kind.class != Class::Boss
        && controls.navigator.state.still_for(now) < context.rules.positioning.restless_after;
    let is_due =
        |last_turn: Option<Tick>| last_turn.is_none_or(|last| now.since(last) >= LONG_WITHOUT);
    let comes_first = |ally: &Peer<'_>| {
        let must_close = context.kind.shoots() && !context.world.content[ally.kind].shoots();
        must_close || is_due(ally.last_turn)
    };
    if may_wait
        && !is_due(controls.blackboard.last_attack)
        && waiting_behind(context).any(comes_first)
    {
        (controls.action.attack, controls.navigator.steering.gives_way) = (None, true);
    }
}
