//! Obeying the encounter: an order to ambush, and a command script.

use skyholm_core::{Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Ambush, Blackboard, ScriptStep};
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::ambush::pounce;
use crate::tactics::chase::close_in;

/// Gets in place, waits for the pack, and pounces with it.
pub struct ObeyAmbush;

impl Behaviour for ObeyAmbush {
    type State = ();

    const STACK: Stack = &[BehaviourName::Obey];

    fn check(&self, _: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.ambush.is_some(), Unmet::NoOrders)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Some(target), Some(ambush)) = (context.target, controls.blackboard.ambush) else {
            return Flow::Running;
        };
        let (body, order) =
            (context.body, pounce(context.world, context.body, context.knowledge, ambush));
        controls.face(target.at);
        if context.allies.is_springing(body.squad) {
            (controls.action.attack, controls.blackboard.ambush) = (order, None);
        } else if order.is_some() {
            let in_place_since = ambush.in_place_since.or(Some(context.now));
            controls.blackboard.ambush = Some(Ambush { in_place_since, ..ambush });
        }
        if order.is_some()
            || (target.is_in_sight() && context.terrain.melee_clear(body.at, target.at))
        {
            controls.navigator.hold(HoldPurpose::Ambush);
        } else if !target.is_in_sight() && body.at.steps(target.at) <= 1 {
            // The player has moved on since the order was given.
            return Flow::Over(Ticks::ZERO);
        } else {
            close_in(context, controls, &target);
        }
        Flow::Running
    }

    fn clean_up((): &(), _: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
        blackboard.ambush = None;
    }
}

pub struct ObeyScript;

impl Behaviour for ObeyScript {
    /// When the wait that it is in ends.
    type State = Option<Tick>;

    const STACK: Stack = &[BehaviourName::Obey];
    const IS_URGENT: bool = true;

    fn check(&self, _: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(!blackboard.orders.script.is_empty(), Unmet::NoOrders)
    }

    fn run(
        &self,
        waits_until: &mut Option<Tick>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (body, Controls { blackboard, navigator, action, branch, .. }) =
            (context.body, controls);
        let Some(&step) = blackboard.orders.script.first() else { return Flow::Over(Ticks::ZERO) };
        let is_done = match step {
            ScriptStep::Go(cell) => {
                let is_taken = body.at.is_beside(cell) && !context.is_open(cell);
                is_taken || matches!(navigator.go(cell), Progress::Arrived | Progress::Failed)
            }
            ScriptStep::Face(facing) => {
                action.face = Some(facing);
                navigator.hold(HoldPurpose::Obey);
                body.facing == facing
            }
            ScriptStep::Wait(time) => {
                *branch = Some(&[BehaviourName::Obey, BehaviourName::Null]);
                navigator.stand_aside(HoldPurpose::Obey);
                context.now >= *waits_until.get_or_insert(context.now + time)
            }
        };
        if is_done {
            blackboard.orders.script.remove(0);
            *waits_until = None;
            // A garrison's post is wherever its script leaves it.
            blackboard.post = blackboard.post.map(|_| (body.at, body.facing));
        }
        Flow::Running
    }
}
