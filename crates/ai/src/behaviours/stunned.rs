//! Doing nothing, for as long as a stun lasts.

use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Status;
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;

pub struct Stunned;

impl Behaviour for Stunned {
    type State = ();

    const STACK: Stack = &[BehaviourName::Stunned];

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        require(context.body.statuses.has(Status::Stunned, context.now), Unmet::NotStunned)
    }

    fn run(&self, (): &mut (), _: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
        controls.navigator.hold(HoldPurpose::Controlled);
        Flow::Running
    }
}
