//! A driver's hands: following a road, or picking the best of eight ways.

use skyholm_content::Model;
use skyholm_core::{Area, Cell, Facing, Ticks};
use skyholm_protocol::behaviour::{Failure, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::vehicle::{Helm, Vehicle};

use super::chase::spend_chase_budget;
use crate::behaviour::Controls;
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::navigation::Progress;

/// The metres off its best line that a driver accepts to spare itself an eighth of a turn.
const TURN_COST: f32 = 1.5;
/// A way is judged by this many cells ahead.
const LOOK_AHEAD: i32 = 3;

/// The vehicle that it drives, and means to go on driving.
pub fn driven<'a>(
    context: &BehaviourContext<'a>,
    blackboard: &Blackboard,
) -> Result<(&'a Vehicle, &'a Model), Unmet> {
    context
        .mount()
        .filter(|_| context.is_driver() && !blackboard.crewing.is_leaving)
        .ok_or(Unmet::NotDriving)
}

/// Where to drive to get at a believed cell: there, or else to where the gun bears on it.
pub fn road_to(context: &BehaviourContext<'_>, vehicle: &Vehicle, target: Cell) -> Option<Cell> {
    let (terrain, roads) = (context.terrain, context.terrain.roads());
    if roads.is_joined(vehicle.at, target) {
        return Some(target);
    }
    let gun = &context.world.content.model(vehicle.model).gun;
    let bears = |cell: &Cell| gun.reaches(terrain, *cell, target) && terrain.sees(*cell, target);
    Some(vehicle.at)
        .filter(bears)
        .or_else(|| roads.nearest_in(roads.region(vehicle.at)?, target).filter(bears))
}

pub fn drive_to(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    vehicle: &Vehicle,
    goal: Area,
) -> Progress {
    let (roads, at, navigator) = (context.terrain.roads(), vehicle.at, &mut controls.navigator);
    navigator.state.head_for(goal);
    if goal.contains(at) {
        return Progress::Arrived;
    }
    let Some(field) = navigator.planner.flow_fields.road(context.world, at, goal) else {
        navigator.fail(Failure::NoRoute);
        return Progress::Failed;
    };
    let mut way_on = |from: Cell, facing: Facing| {
        let ways = field
            .downhill(roads, from)
            .filter_map(|(length, next)| Some((length, from.bearing(next)?)));
        ways.min_by_key(|(length, way)| (*length, facing.turn_to(*way).abs())).map(|(_, way)| way)
    };
    let Some(heading) = way_on(at, vehicle.facing) else { return Progress::Failed };
    // It slows for a corner and for the end of the road, but never to a stop short of them.
    let is_straight =
        way_on(at.step(heading), heading).is_some_and(|next| heading.turn_to(next).abs() <= 1);
    let eases = !is_straight && vehicle.is_fast(context.world.content);
    take_helm(context, controls, if eases { Helm::Pivot } else { Helm::Ahead }, heading)
}

/// Drives at its target, out of its pursuit allowance.
pub fn drive_at(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    vehicle: &Vehicle,
    target: &Target<'_>,
    goal: Cell,
) -> Progress {
    let progress = drive_to(context, controls, vehicle, goal.into());
    spend_chase_budget(context, controls, target, progress)
}

/// Context steering: takes the open way whose end has the least `cost`, in metres.
pub fn steer(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    vehicle: &Vehicle,
    cost: &dyn Fn(Cell) -> f32,
) -> Progress {
    let (roads, at) = (context.terrain.roads(), vehicle.at);
    let judge = |way: Facing| {
        let is_clear = |steps: &i32| {
            roads.can_step(at.stride(way, steps - 1), way)
                && context.is_open(at.stride(way, *steps))
        };
        let room = (1..=LOOK_AHEAD).take_while(is_clear).last()?;
        let awkwardness = vehicle.facing.turn_to(way).abs() + 2 * (LOOK_AHEAD - room);
        Some((cost(at.stride(way, room)) + TURN_COST * awkwardness as f32, way))
    };
    match Facing::ALL.into_iter().filter_map(judge).min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, way)) => take_helm(context, controls, Helm::Ahead, way),
        None => Progress::Failed,
    }
}

fn take_helm(
    context: &BehaviourContext<'_>,
    Controls { navigator, action, .. }: &mut Controls<'_>,
    helm: fn(Facing) -> Helm,
    heading: Facing,
) -> Progress {
    navigator.steering.helm = helm(heading);
    action.face.get_or_insert(heading);
    if navigator.state.still_for(context.now) > Ticks::SECOND {
        navigator.hold(HoldPurpose::Steer);
    }
    Progress::Moving
}
