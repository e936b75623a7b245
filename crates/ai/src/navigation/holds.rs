//! Standing still: every hold has a purpose and an end, and none goes on for long.

use skyholm_core::{Cell, Ticks};
use skyholm_protocol::behaviour::HoldPurpose::{Controlled, Guard, Queue, Stranded};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Motion;
use smallvec::SmallVec;

use super::navigator::Navigator;
use crate::context::BehaviourContext;

/// Shifts its ground when it has stood for too long, by trading places if there is no room.
pub fn shift_if_restless(navigator: &mut Navigator<'_>) {
    let context @ &BehaviourContext { terrain, body, now, .. } = navigator.context;
    let (at, hold) = (body.at, navigator.steering.hold);
    let beside = || terrain.steps(at).map(|(_, next)| next);
    if navigator.is_barred() {
        navigator.steering.keeps_off =
            beside().filter(|next| navigator.breaks_bar(at, *next)).collect();
    }
    if matches!(hold, Some((Controlled | Guard | Stranded, _))) {
        navigator.state.active_at = now;
    }
    let is_restless = navigator.state.still_for(now) >= context.rules.positioning.restless_after;
    if hold.is_none() || body.seat.is_some() || !is_restless {
        return;
    }
    let mut steps: SmallVec<[Cell; 8]> = beside().collect();
    steps.retain(|next| {
        let is_fixed = context.allies.at(*next).is_some_and(|ally| {
            ally.statuses.is_held(now) || ally.is_busy(now) || ally.seat.is_some()
        });
        !is_fixed && context.player_at(*next).is_none() && !navigator.breaks_bar(at, *next)
    });
    if steps.iter().any(|next| context.is_open(*next)) {
        steps.retain(|next| context.is_open(*next));
    }
    steps.sort_by_key(|next| (navigator.state.came_from() == Some(*next), next.gap(at)));

    // It keeps its view, or its cover. With no target it may still be hiding from someone.
    let known = context.knowledge.records().map(|(_, record)| record.latest);
    let latest = known.max_by_key(|evidence| evidence.observed).map(|evidence| evidence.at);
    let believed = context.target.map(|target| target.at).or(latest);
    let view = |cell| believed.map(|believed| terrain.sees(cell, believed));
    let own_view = view(at);
    if let Some(&next) = steps.iter().find(|next| view(**next) == own_view).or(steps.first()) {
        navigator.release_claim();
        navigator.steering.motion = Motion::Squeeze(next);
    }
}

/// Announces the hold that this tick's decision came to, unless it merely goes on.
pub fn announce_hold(Navigator { context, state, steering, log, .. }: &mut Navigator<'_>) {
    let Some((purpose, until)) = steering.hold else {
        state.hold = None;
        return;
    };
    if purpose != Queue {
        state.stalled = Ticks::ZERO;
    }
    if !state.hold.is_some_and(|(same, ends)| same == purpose && context.now < ends) {
        state.hold = steering.hold;
        log.push(EventKind::Hold { id: context.body.id, purpose, until });
    }
}
