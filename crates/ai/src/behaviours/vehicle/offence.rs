//! How a driver fights.

use skyholm_content::{Rules, Usage};
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::vehicle::{Helm, Vehicle};

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::navigation::Progress;
use crate::tactics::aim::{attack, bid, choose_attack, poise};
use crate::tactics::drive::{drive_at, driven, road_to, steer};

/// It circles while it is no further than this beyond the range that it likes.
const ORBIT: Metres = Metres(10.0);
/// A strafing run goes by this many cells to one side of the target, and ends this many past them.
const RUN: (i32, i32) = (3, 5);
/// The longest that a run lasts, or that a driver waits for its turn to ram.
const LONGEST_RUN: Ticks = Ticks(35);

pub struct Ram;

impl Behaviour for Ram {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::VehicleRam];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        driven(context, blackboard)?;
        let target = prey(context, blackboard)?;
        require(context.terrain.roads().is_joined(context.body.at, target.at), Unmet::NoRoad)?;
        choose_attack(context, blackboard, Usage::Ram, None).map(drop).ok_or(Unmet::NoRam)
    }

    /// It stops, and lines the vehicle up.
    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Some((vehicle, _)), Some(target)) = (context.mount(), context.target) else {
            return Flow::Running;
        };
        if controls.running_for >= LONGEST_RUN {
            return Flow::Over(context.rules.vehicles.crews.run_rest);
        }
        let heading = vehicle.at.bearing(target.at).unwrap_or(vehicle.facing);
        controls.navigator.steering.helm = Helm::Pivot(heading);
        controls.face(target.at);
        if vehicle.facing == heading && vehicle.speed.0 <= 0.0 {
            bid(context, controls, Usage::Ram, None);
        }
        controls.navigator.hold(HoldPurpose::Steer);
        Flow::Running
    }
}

/// A strafing run.
pub struct VehicleCharge;

impl Behaviour for VehicleCharge {
    /// Where the run ends.
    type State = Option<Cell>;

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::VehicleCharge];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let ((vehicle, model), target) = (driven(context, blackboard)?, prey(context, blackboard)?);
        if blackboard.is_doing(BehaviourName::VehicleCharge) {
            return Ok(());
        }
        let distance = vehicle.at.distance(target.at).0;
        require(model.circles, Unmet::NoStrafing)?;
        require(distance >= model.range.0, Unmet::TooNear)?;
        require(distance <= model.range.0 + ORBIT.0, Unmet::TooFar)?;
        require(vehicle.sitter(model.gunner()).is_some(), Unmet::NoGunner)?;
        end_of_run(context, vehicle, target.at).map(drop).ok_or(Unmet::NoRoad)
    }

    fn run(
        &self,
        end: &mut Option<Cell>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Some((vehicle, _)), Some(target)) = (context.mount(), context.target) else {
            return Flow::Running;
        };
        *end = end.or_else(|| end_of_run(context, vehicle, target.at));
        controls.face(target.at);
        attack(context, controls);
        let ahead =
            end.filter(|end| end.steps(vehicle.at) > 1 && controls.running_for < LONGEST_RUN);
        match ahead.map(|end| drive_at(context, controls, vehicle, &target, end)) {
            Some(Progress::Moving) => Flow::Running,
            _ => Flow::Over(Ticks::ZERO),
        }
    }

    fn cooldown(_: &Option<Cell>, rules: &Rules) -> Ticks {
        rules.vehicles.crews.run_rest
    }
}

/// Where a run past the target would end, if there is a straight road to it.
fn end_of_run(context: &BehaviourContext<'_>, vehicle: &Vehicle, target: Cell) -> Option<Cell> {
    let (roads, way) = (context.terrain.roads(), vehicle.at.bearing(target)?);
    let ends = [2, -2].map(|side| target.stride(way.turned(side), RUN.0).stride(way, RUN.1));
    ends.into_iter()
        .find(|end| roads.run_up(vehicle.at, *end, vehicle.at.distance(*end)).contains(end))
}

pub struct VehicleFight;

impl Behaviour for VehicleFight {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::VehicleFight];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let ((vehicle, _), target) = (driven(context, blackboard)?, prey(context, blackboard)?);
        road_to(context, vehicle, target.at).map(drop).ok_or(Unmet::NoRoad)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Some((vehicle, model)), Some(target)) = (context.mount(), context.target) else {
            return Flow::Running;
        };
        let (at, aim) = (vehicle.at, target.at);
        controls.face(aim);
        bid(context, controls, Usage::Ordinary, Some(context.rules.conduct.presearch));

        let is_near = at.distance(aim).0 <= model.range.0 + ORBIT.0;
        let is_restless = controls.navigator.state.still_for(context.now)
            >= context.rules.positioning.reassess * 2;
        let off_range = |cell: Cell| {
            (cell.distance(aim).0 - model.range.0).abs()
                + if context.threatens(cell, aim) { 0.0 } else { ORBIT.0 }
        };
        let progress = match road_to(context, vehicle, aim) {
            _ if context.threatens(at, aim) && is_near && !model.circles && !is_restless => {
                Progress::Arrived
            }
            Some(goal) if goal != at && !(is_near && context.terrain.shot_clear(at, aim)) => {
                drive_at(context, controls, vehicle, &target, goal)
            }
            _ => steer(context, controls, vehicle, &off_range),
        };
        if matches!(progress, Progress::Arrived | Progress::Failed) {
            // Its armour is in front.
            controls.navigator.steering.helm = at.bearing(aim).map_or(Helm::Brake, Helm::Pivot);
            controls.navigator.hold(poise(context));
        }
        Flow::Running
    }
}

/// Its target, if it has just seen them and may close on them.
fn prey<'a>(context: &BehaviourContext<'a>, blackboard: &Blackboard) -> Result<Target<'a>, Unmet> {
    let target = context.any_target()?;
    require(
        target.was_seen_within(context.rules.positioning.keep_lane, context.now),
        Unmet::NotSeenLately,
    )?;
    require(!blackboard.chases.is_barred(target.player, context.now), Unmet::Barred)
        .map(|()| target)
}
