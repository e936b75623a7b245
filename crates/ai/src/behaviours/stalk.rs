//! Shadowing a target from a distance, with no bid to attack.

use skyholm_core::Metres;
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::chase::close_in;

/// While its target is protected.
pub struct Stalk {
    pub range: Metres,
}

impl Behaviour for Stalk {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Stalk];

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        context.seen_target()?;
        let status = context.world.status_of(context.reachable_target()?.player);
        require(
            status.is_some_and(|player| context.now < player.protected_until),
            Unmet::NotProtected,
        )
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(target) = context.target else { return Flow::Running };
        controls.face(target.at);
        if target.at.is_within(self.range, context.body.at)
            || close_in(context, controls, &target) == Progress::Arrived
        {
            controls.navigator.stand_aside(HoldPurpose::Stalk);
        }
        Flow::Running
    }
}

/// Any kind, while it is ordered to suppress combat.
pub struct StalkUnderOrders;

impl Behaviour for StalkUnderOrders {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Stalk];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.orders.suppress_combat(context.now), Unmet::NoOrders)?;
        context.seen_target().and(context.reachable_target()).map(drop)
    }

    fn run(
        &self,
        state: &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        Stalk { range: context.rules.conduct.stalk_range }.run(state, context, controls)
    }
}
