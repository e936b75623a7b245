//! Moving on a believed player. Every behaviour that does so pays from the same pursuit allowance.

use skyholm_aggro::pursuit::Chase;
use skyholm_core::{Area, Cell, Facing, Metres, Ticks};
use skyholm_protocol::behaviour::HoldPurpose;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Motion;
use skyholm_protocol::vehicle::Helm;

use super::way_round::go_to_vantage;
use crate::behaviour::Controls;
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::knowledge::has_trail;
use crate::navigation::{FlowFieldCache, Navigator, Progress};

/// Goes for the target: by another side of them, if the last chase gave out on this one.
pub fn close_in(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    target: &Target<'_>,
) -> Progress {
    let Some(goal) = target.approach else { return Progress::Failed };
    if let Some(progress) = go_to_vantage(context, controls, target) {
        return spend_chase_budget(context, controls, target, progress);
    }
    let by_way_of = other_side(context, controls, target, goal);
    if by_way_of.is_none() {
        controls.blackboard.chases.clear_failed_side(target.player);
    }
    let progress = controls.navigator.go(by_way_of.unwrap_or(goal));
    spend_chase_budget(context, controls, target, progress)
}

/// Walks on to its claimed cell, as part of the chase.
pub fn follow_in_chase(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    target: &Target<'_>,
) -> Progress {
    let progress = controls.navigator.follow();
    spend_chase_budget(context, controls, target, progress)
}

/// Charges a tick of movement to the allowance, unless it is in attack position or waiting for a
/// token. If that was the last, it stops.
pub fn spend_chase_budget(
    context: &BehaviourContext<'_>,
    Controls { blackboard, navigator, .. }: &mut Controls<'_>,
    target: &Target<'_>,
    progress: Progress,
) -> Progress {
    let body = context.body;
    let is_paused =
        progress != Progress::Moving || body.refused.is_some() || is_in_position(context, target);
    let goal = target.approach.filter(|_| !is_paused);
    let Some(remaining) = goal.and_then(|goal| navigator.walk_between(body.at, goal)) else {
        return progress;
    };
    let mut chase = Chase::new(remaining);
    chase.is_detour = navigator.state.is_on_detour();
    chase.side = target.at.bearing(body.at);
    // In a dead end a bar allows no step at all, so it must not begin on top of a long hold.
    chase.may_expire = navigator.state.still_for(context.now) <= Ticks::SECOND;
    navigator.chased = Some(target.player);
    let why @ Some(_) = blackboard.chases.spend(target.player, chase, context.world) else {
        return progress;
    };
    navigator.log.push(EventKind::PursuitEnd { id: body.id, target: target.player, why });
    navigator.keep_away_from_barred(&blackboard.chases);
    (navigator.steering.motion, navigator.steering.helm) = (Motion::Stand, Helm::Brake);
    navigator.hold(HoldPurpose::Barred);
    Progress::Waiting
}

/// A shooter with a lane, or anyone beside their target.
fn is_in_position(context: &BehaviourContext<'_>, target: &Target<'_>) -> bool {
    let body = context.body;
    target.is_in_sight()
        && (context.kind.shoots() || body.seat.is_some() || body.at.is_beside(target.at))
        && context.threatens(body.at, target.at)
}

/// Whether `cell` lies on the side of the target where its last chase gave out.
pub fn is_on_failed_side(blackboard: &Blackboard, target: &Target<'_>, cell: Cell) -> bool {
    let failed = blackboard.chases.failed_side(target.player);
    failed
        .zip(target.at.bearing(cell))
        .is_some_and(|(failed, side)| failed.turn_to(side).abs() <= 1)
}

fn other_side(
    context: &BehaviourContext<'_>,
    Controls { blackboard, navigator, .. }: &mut Controls<'_>,
    target: &Target<'_>,
    goal: Cell,
) -> Option<Cell> {
    let at = context.body.at;
    let failed = blackboard
        .chases
        .failed_side(target.player)
        .filter(|_| is_on_failed_side(blackboard, target, at))?;
    let radius = context.rules.positioning.flank.min(at.distance(goal));
    let sides =
        [2, -2].map(|turn| flanking_point(navigator, goal.into(), failed.turned(turn), radius));
    let fresh =
        sides.into_iter().flatten().filter(|cell| !is_on_failed_side(blackboard, target, *cell));
    fresh.min_by_key(|cell| cell.gap(at))
}

/// A cell about `radius` to one side of `goal`, from which the rest of the way is short.
pub fn flanking_point(
    navigator: &mut Navigator<'_>,
    goal: Area,
    side: Facing,
    radius: Metres,
) -> Option<Cell> {
    let (BehaviourContext { terrain, body, .. }, centre) = (navigator.context, goal.centre());
    let steps = (radius.0 / centre.distance(centre.step(side)).0).round() as i32;
    let cell = terrain.nearest_in(terrain.region(body.at)?, centre.stride(side, steps))?;
    let is_on_that_side =
        centre.bearing(cell).is_some_and(|bearing| bearing.turn_to(side).abs() <= 1);
    let rest = navigator.walk_between(cell, goal)?.metres();
    (is_on_that_side && !cell.is_beside(centre) && rest.0 <= 2.0 * radius.0).then_some(cell)
}

/// Whether it knows of anyone that it could go after, now or once a bar has ended.
pub fn has_evidence_to_act_on(
    &BehaviourContext { world, body, knowledge, .. }: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    flow_fields: &mut FlowFieldCache,
) -> bool {
    knowledge.records().filter(|(player, _)| world.is_standing(*player)).any(|(player, record)| {
        // More noise from where it has already looked shows no new way to get there.
        let is_echo = !record.latest.is_exact()
            && record.notes.searched.is_some_and(|search| search.at == record.latest.at);
        blackboard.chases.is_barred(player, world.now)
            || (has_trail(record, world)
                && !is_echo
                && flow_fields.approach(world, body, knowledge, &record.latest).is_some())
    })
}
