//! Walking to the vehicle that an impulse has sent it to, righting it and getting in.

use skyholm_core::{Ticks, VehicleId};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::intent::Act;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;

pub struct EnterVehicle;

impl Behaviour for EnterVehicle {
    type State = ();

    const STACK: Stack = &[BehaviourName::Vehicle];

    fn check(&self, _: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.crewing.errand.is_some_and(|errand| !errand.is_flipped), Unmet::NoErrand)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        run_errand(Act::Mount, context, controls)
    }
}

pub struct RightVehicle;

impl Behaviour for RightVehicle {
    type State = ();

    const STACK: Stack = &[BehaviourName::VehicleFlip];

    fn check(&self, _: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(
            blackboard.crewing.errand.is_some_and(|errand| errand.is_flipped),
            Unmet::NoFlippedErrand,
        )
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        run_errand(Act::Heave, context, controls)
    }
}

/// Walks up to the vehicle, and then does `act` to it.
fn run_errand(
    act: fn(VehicleId) -> Act,
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
) -> Flow {
    let (rules, at) = (&context.rules.vehicles.crews, context.body.at);
    let Some(errand) = controls.blackboard.crewing.errand else { return Flow::Over(Ticks::ZERO) };
    controls.face(errand.at);
    let is_there = at == errand.at || context.terrain.melee_clear(at, errand.at);
    if controls.running_for >= rules.patience
        || (!is_there && controls.navigator.go(errand.at) == Progress::Failed)
    {
        let crewing = &mut controls.blackboard.crewing;
        (crewing.errand, crewing.wary_until) = (None, context.now + rules.wary);
        return Flow::Over(Ticks::ZERO);
    }
    if is_there {
        controls.action.act = Some(act(errand.vehicle));
        controls.navigator.stand_aside(HoldPurpose::Mount);
    }
    Flow::Running
}
