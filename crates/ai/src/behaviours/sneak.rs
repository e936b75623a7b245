//! Closing on a target unnoticed: behind their back, or under the ground.

use skyholm_core::Metres;
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::{Posture, Status};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::navigation::Progress;
use crate::tactics::chase::close_in;

/// Hysteresis: it starts only with this much ground to cover.
const WORTH_SNEAKING: Metres = Metres(5.0);

pub struct Surprise {
    pub within: Metres,
}

impl Behaviour for Surprise {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Surprise];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let is_unseen = context.body.statuses.has(Status::Cloaked, context.now);
        if blackboard.is_doing(BehaviourName::Surprise) {
            // Under a cloak, it loses nothing when they turn round.
            let target = context.trailed_target()?;
            require(is_unseen || target.has_back_to(context.body.at), Unmet::Faced)?;
            return check_can_sneak(context, blackboard, &target, self.within);
        }
        let target = context.seen_target()?;
        require(target.has_back_to(context.body.at), Unmet::Faced)?;
        check_can_sneak(context, blackboard, &target, Metres(self.within.0 + WORTH_SNEAKING.0))
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        close_quietly(context, controls)
    }
}

pub struct Burrow {
    pub within: Metres,
}

impl Behaviour for Burrow {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Burrow];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let margin =
            if blackboard.is_doing(BehaviourName::Burrow) { Metres(0.0) } else { WORTH_SNEAKING };
        check_can_sneak(
            context,
            blackboard,
            &context.trailed_target()?,
            Metres(self.within.0 + margin.0),
        )
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        controls.action.posture = Posture::Burrowed;
        close_quietly(context, controls)
    }
}

fn check_can_sneak(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    target: &Target<'_>,
    within: Metres,
) -> Result<(), Unmet> {
    require(!target.at.is_within(within, context.body.at), Unmet::TooNear)?;
    context.can_move()?;
    require(!blackboard.hurt_by.is_some_and(|(_, when)| context.is_news(when)), Unmet::JustHit)
}

/// With no bid to attack. It gives up as soon as its way is not clear.
fn close_quietly(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
    let Some(target) = context.target else { return Flow::Running };
    if target.is_in_sight() {
        controls.face(target.at);
    }
    match close_in(context, controls, &target) {
        Progress::Moving => Flow::Running,
        _ => Flow::Over(context.rules.positioning.reassess),
    }
}
