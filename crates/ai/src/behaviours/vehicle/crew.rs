//! What a crew does when it is not driving in a fight.

use skyholm_content::Role;
use skyholm_core::{Area, Cell, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::intent::Act;
use skyholm_protocol::vehicle::{Helm, Vehicle};

use crate::allies::Peer;
use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::aim::attack;
use crate::tactics::drive::{drive_at, drive_to, driven, road_to};
use crate::tactics::errand::could_crew;

/// A driver stops this many steps from whoever it has come for.
const KERB: i32 = 3;

pub struct Pickup;

impl Behaviour for Pickup {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::VehiclePickup];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let (vehicle, _) = driven(context, blackboard)?;
        context.any_target()?;
        fare(context, vehicle).map(drop).ok_or(Unmet::NoFare)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (rules, Some((vehicle, _))) = (context.rules, context.mount()) else {
            return Flow::Running;
        };
        let Some(fare) = fare(context, vehicle) else { return Flow::Running };
        let has_waited =
            controls.navigator.state.still_for(context.now) >= rules.positioning.reassess * 2;
        if controls.running_for >= rules.vehicles.crews.patience || has_waited {
            return Flow::Over(rules.vehicles.crews.wary);
        }
        if fare.steps(vehicle.at) <= KERB
            || drive_to(context, controls, vehicle, fare.into()) != Progress::Moving
        {
            controls.navigator.steering.helm = Helm::Brake;
            controls.navigator.hold(HoldPurpose::InStep);
        }
        Flow::Running
    }
}

/// Whoever is on their way to it, or else the nearest who could be its gunner.
fn fare(context: &BehaviourContext<'_>, vehicle: &Vehicle) -> Option<Cell> {
    let wants_gunner = vehicle.free_seats(context.world.content).next()? == Role::Gunner;
    let is_fare = |peer: &&Peer<'_>| match peer.bound_for {
        Some(bound_for) => bound_for == vehicle.id,
        None => {
            wants_gunner
                && could_crew(context, peer)
                && context.terrain.roads().is_joined(vehicle.at, peer.body.at)
        }
    };
    let near = context.allies.near(context.body, context.rules.vehicles.crews.hail);
    near.filter(is_fare).map(|peer| peer.body.at).min_by_key(|at| at.gap(vehicle.at))
}

/// Drives to where it believes its target to be, or else follows its guidance.
pub struct Cruise;

impl Behaviour for Cruise {
    type State = ();

    const STACK: Stack = &[BehaviourName::Pressure, BehaviourName::Advance];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let (vehicle, _) = driven(context, blackboard)?;
        destination(context, vehicle).map(drop).ok_or(Unmet::NoRoad)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some((vehicle, _)) = context.mount() else { return Flow::Running };
        let Some(goal) = destination(context, vehicle) else { return Flow::Running };
        let progress = match context.target.filter(|target| target.has_trail) {
            Some(target) => {
                controls.branch = Some(&[BehaviourName::Search, BehaviourName::Investigate]);
                controls.face(target.at);
                drive_at(context, controls, vehicle, &target, goal.from)
            }
            None => drive_to(context, controls, vehicle, goal),
        };
        if progress == Progress::Failed { Flow::Over(Ticks::SECOND) } else { Flow::Running }
    }
}

fn destination(context: &BehaviourContext<'_>, vehicle: &Vehicle) -> Option<Area> {
    let roads = context.terrain.roads();
    let goal = match context.target.filter(|target| target.has_trail) {
        Some(target) => {
            road_to(context, vehicle, target.at).filter(|goal| goal.steps(vehicle.at) > 1)?.into()
        }
        None => context.lead.filter(|lead| !lead.swept)?.way_in,
    };
    (!goal.contains(vehicle.at) && roads.reaches_into(roads.region(vehicle.at)?, goal))
        .then_some(goal)
}

/// A gunner or a passenger, who picks its own target and bids for its own tokens.
pub struct Ride;

impl Behaviour for Ride {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Ride];

    /// With no driver, a gunner stays only while it has someone to shoot at.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(!context.is_driver(), Unmet::Driving)?;
        let (vehicle, _) =
            context.mount().filter(|_| !blackboard.crewing.is_leaving).ok_or(Unmet::Leaving)?;
        let has_mark = || {
            context.seen_target().is_ok_and(|target| context.threatens(context.body.at, target.at))
        };
        require(vehicle.sitter(Role::Driver).is_some() || has_mark(), Unmet::NoDriver)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if let Some(threat) = context.danger_source() {
            controls.face(threat);
        }
        attack(context, controls);
        controls.navigator.hold(HoldPurpose::Ride);
        Flow::Running
    }
}

/// When its seat gives it nothing better to do.
pub struct Dismount;

impl Behaviour for Dismount {
    type State = ();

    const STACK: Stack = &[BehaviourName::Dismount];

    fn check(&self, _: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        Ok(())
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let crewing = &mut controls.blackboard.crewing;
        crewing.wary_until = context.now + context.rules.vehicles.crews.wary;
        // A target that has only just gone out of sight may be back before the wheels have stopped.
        let has_stopped = context.mount().is_none_or(|(vehicle, _)| vehicle.speed.0 <= 0.0);
        if crewing.is_leaving || (has_stopped && controls.running_for >= Ticks::BEAT) {
            controls.action.act = Some(Act::Dismount);
        }
        controls.navigator.hold(HoldPurpose::Mount);
        Flow::Running
    }
}
