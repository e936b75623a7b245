//! Keeping in step with allies, each by what it can tell of the others.

use skyholm_core::Tick;

use crate::allies::Peer;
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
