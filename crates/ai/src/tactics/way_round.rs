//! Coming at a target by another way than the shortest: to flank them, or to be able to attack at all.

use skyholm_core::terrain::Length;
use skyholm_core::{Cell, Facing, Metres, Ticks};
use skyholm_protocol::behaviour::{Failure, ImpulseName};

use super::chase::spend_chase_budget;
use crate::behaviour::Controls;
use crate::blackboard::{Blackboard, WayRound, WayRoundFor};
use crate::context::{BehaviourContext, Target};
use crate::navigation::{NavigationState, Progress, Visit, plan_detour};

/// It flanks a target who is no further off than this.
const FLANKING_RANGE: Metres = Metres(48.0);
/// The far way round may be twice as long as the near one, and this much more.
const LONGER: Metres = Metres(16.0);
const MOST_CELLS: u16 = 1_200;
/// More than this many come from all sides anyway.
const CROWD: usize = 12;
/// A target who has moved this far is behind something else.
const MOVED_ON: Metres = Metres(12.0);
const ONE_FLANK: Ticks = Ticks(80);

/// Drops a detour that its target has made pointless.
pub fn review_way_round(
    context: &BehaviourContext<'_>,
    blackboard: &mut Blackboard,
    navigation: &mut NavigationState,
) {
    let is_wanted = |way: &WayRound| {
        context.target.is_some_and(|target| match way.purpose {
            WayRoundFor::Flank => !target.is_in_sight() && target.at.is_within(MOVED_ON, way.of),
            WayRoundFor::Vantage => target.at == way.of,
        })
    };
    if blackboard.way_round.take_if(|way| !is_wanted(way)).is_some() {
        navigation.drop_detour();
    }
}

/// A pincer: of those who are after one hidden target, every second takes the far way round.
/// Says whether this one is doing so.
pub fn flank(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    target: &Target<'_>,
) -> bool {
    if controls.blackboard.way_round.is_none()
        && is_its_turn_to_flank(context, controls.blackboard, target)
    {
        match plan_flank(context, controls, target) {
            Err(Failure::Deferred) => {}
            Err(_) => controls.blackboard.flank_ready = context.now + ONE_FLANK,
            Ok(to) => {
                controls.report_impulse(ImpulseName::Flank);
                controls.blackboard.flank_ready = context.now + ONE_FLANK;
                controls.blackboard.way_round =
                    Some(WayRound { of: target.at, to, purpose: WayRoundFor::Flank });
            }
        }
    }
    let Controls { blackboard, navigator, .. } = controls;
    let Some(WayRound { of, purpose: WayRoundFor::Flank, .. }) = blackboard.way_round else {
        return false;
    };
    if !navigator.state.has_detour() {
        blackboard.way_round = None;
        return false;
    }
    let progress = navigator.go(of);
    spend_chase_budget(context, controls, target, progress);
    true
}

fn is_its_turn_to_flank(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    target: &Target<'_>,
) -> bool {
    let (at, now) = (context.body.at, context.now);
    let may_flank = now >= blackboard.flank_ready
        && !target.is_in_sight()
        && target.record.notes.sighting.is_some_and(|seen| seen.at.is_within(MOVED_ON, target.at))
        && target.at.is_within(FLANKING_RANGE, at)
        && context.terrain.is_joined(at, target.at)
        && !context.is_held();
    may_flank && {
        let fellows = context
            .comrades()
            .filter(|peer| peer.presses == Some(target.player) && !peer.body.statuses.is_held(now));
        let (all, ahead) = fellows.take(CROWD).fold((0, 0), |(all, ahead), peer| {
            (all + 1, ahead + usize::from(peer.id < context.body.id))
        });
        all < CROWD && ahead % 2 == 1
    }
}

/// The search spreads through the ground from which the hiding place cannot be seen. It comes to
/// the edge of that first by the near way round, and goes on until it meets another edge.
fn plan_flank(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    target: &Target<'_>,
) -> Result<Cell, Failure> {
    let (terrain, at) = (context.terrain, context.body.at);
    let hidden = hiding_places(context, target).next().ok_or(Failure::NoLane)?;
    let furthest = Metres(at.distance(hidden).0 + LONGER.0);
    // One that needs room swings wide, since its target may be anywhere behind there.
    let nearest = Metres(1.5 * context.kind.personal_space().max(context.arsenal.min_range()).0);
    let mut near_way: Option<(Facing, Metres)> = None;
    plan_detour(&mut controls.navigator, target.at, MOST_CELLS, &mut |cell, walk: Length| {
        let (side, walk) = (hidden.bearing(cell).unwrap_or_default(), walk.metres());
        let is_too_far = near_way.is_some_and(|(_, near)| walk.0 > 2.0 * near.0 + LONGER.0);
        let is_too_near = near_way.is_some() && cell.distance(hidden) < nearest;
        if is_too_far || is_too_near || !cell.is_within(furthest, hidden) {
            return Visit::DeadEnd;
        }
        if !terrain.sees(cell, hidden) {
            return Visit::GoOn;
        }
        let (near_side, _) = *near_way.get_or_insert((side, walk));
        if near_side.turn_to(side).abs() >= 2 { Visit::Stop } else { Visit::DeadEnd }
    })
}

/// The cells by the target's last known position that it cannot see, nearest first.
pub fn hiding_places<'a>(
    context: &BehaviourContext<'a>,
    target: &Target<'_>,
) -> impl Iterator<Item = Cell> + use<'a> {
    let (terrain, at, believed) = (context.terrain, context.body.at, target.at);
    let nearby = terrain.spread(believed).take_while(move |cell| cell.steps(believed) <= 3);
    nearby.filter(move |cell| !terrain.sees(at, *cell))
}

/// When it is as near as it can get and still cannot attack, it makes for where it could. `None`
/// unless it is doing so.
pub fn go_to_vantage(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    target: &Target<'_>,
) -> Option<Progress> {
    let (at, Controls { blackboard, navigator, .. }) = (context.body.at, controls);
    let is_balked = navigator.state.blocker(Ticks::ZERO) == Some(target.player)
        || (target.is_in_sight() && at.distance(target.at) < context.arsenal.min_range());
    let planned = blackboard.way_round.filter(|way| way.purpose == WayRoundFor::Vantage);
    if planned.is_some_and(|way| way.to == at) {
        return Some(Progress::Arrived);
    }
    if planned.is_none() || !navigator.state.has_detour() {
        if !(is_balked || planned.is_some())
            || context.is_held()
            || context.threatens(at, target.at)
        {
            return None;
        }
        let most = context.rules.positioning.detour_cells;
        let is_vantage = |cell| context.is_open(cell) && context.threatens(cell, target.at);
        let visit = &mut |cell, _| if is_vantage(cell) { Visit::Stop } else { Visit::GoOn };
        let to = plan_detour(navigator, target.at, most, visit).ok()?;
        blackboard.way_round = Some(WayRound { of: target.at, to, purpose: WayRoundFor::Vantage });
    }
    Some(navigator.go(target.at))
}
