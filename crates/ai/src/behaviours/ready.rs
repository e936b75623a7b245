//! Turning to a newly met target, and taking a moment before it fights.

use skyholm_core::Ticks;
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;

pub struct Ready {
    pub time: Ticks,
}

impl Behaviour for Ready {
    type State = ();

    const STACK: Stack = &[BehaviourName::Ready];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        context.seen_target()?;
        require(!blackboard.engagement.is_ready, Unmet::AlreadyReady)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(target) = context.target.filter(|_| controls.running_for < self.time) else {
            return Flow::Over(Ticks::ZERO);
        };
        controls.face(target.at);
        controls.navigator.stand_aside(HoldPurpose::Ready);
        Flow::Running
    }

    fn clean_up((): &(), _: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
        blackboard.engagement.is_ready = true;
    }
}
