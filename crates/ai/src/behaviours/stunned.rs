//! Doing nothing for as long as a stun lasts, or stumbling about if a blast caused it.

use skyholm_content::Class;
use skyholm_core::{Cell, Facing, Metres, Purpose};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Status;
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::intent::Motion;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::tactics::dodge::may_hop_to;

pub struct Stunned;

impl Behaviour for Stunned {
    /// The cell that it is stumbling to.
    type State = Option<Cell>;

    const STACK: Stack = &[BehaviourName::Stunned];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        require(context.body.statuses.has(Status::Stunned, context.now), Unmet::NotStunned)
    }

    fn run(
        &self,
        to: &mut Option<Cell>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        controls.navigator.hold(HoldPurpose::Controlled);
        if context.now < controls.blackboard.morale.dazed_until && context.kind.class != Class::Boss
        {
            let at = context.body.at;
            let is_open = |cell: &Cell| *cell != at && may_hop_to(context, controls, *cell);
            let whim = context.somewhere_near(at, Metres::CELL, Purpose::Position);
            let straight = Facing::STRAIGHT.into_iter().map(|way| at.step(way));
            *to = to
                .filter(is_open)
                .or_else(|| straight.filter(is_open).min_by_key(|cell| cell.gap(whim)));
            controls.navigator.steering.motion = to.map_or(Motion::Stand, Motion::Stumble);
        }
        Flow::Running
    }
}
