//! Getting out of a blast that it sees coming.

use skyholm_core::Ticks;
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::friendly_fire::is_heedless;

pub struct Avoid;

impl Behaviour for Avoid {
    type State = ();

    const STACK: Stack = &[BehaviourName::SelfPreservation, BehaviourName::Avoid];
    const IS_URGENT: bool = true;

    /// Once out, it waits for the blast rather than walk back in.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        context.can_move()?;
        require(!context.zones.is_empty(), Unmet::NoBlast)?;
        let mut near =
            context.body.at.surroundings(blackboard.is_doing(BehaviourName::Avoid).into()).cells();
        require(near.any(|cell| context.is_in_blast(cell)), Unmet::NoBlast)?;
        require(
            !blackboard.morale.stuck.is_some_and(|when| context.is_news(when)),
            Unmet::GrenadeStuck,
        )
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let navigator = &mut controls.navigator;
        if context.is_in_blast(navigator.state.claim().unwrap_or(context.body.at)) {
            match navigator.seek(|spot| (!context.is_in_blast(spot.cell)).then_some(spot.walk.0)) {
                Ok(_) => {}
                Err(Failure::Deferred) => navigator.hold(HoldPurpose::Planning),
                Err(_) => return Flow::Over(Ticks::SECOND),
            }
        }
        if navigator.follow() == Progress::Arrived {
            navigator.hold(HoldPurpose::Avoid);
        }
        Flow::Running
    }
}

/// Any kind gets out of its own side's blasts, unless it is a boss or berserk.
pub struct StandClear;

impl Behaviour for StandClear {
    type State = ();

    const STACK: Stack = Avoid::STACK;
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(context.zones.iter().any(|zone| zone.by.is_some()), Unmet::NoBlast)?;
        require(!is_heedless(context.kind, blackboard.morale.mood), Unmet::Heedless)?;
        Avoid.check(context, blackboard)
    }

    fn run(
        &self,
        state: &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        Avoid.run(state, context, controls)
    }
}
