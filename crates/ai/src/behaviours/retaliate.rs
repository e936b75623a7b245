//! Answering a player who shoots from where no ordinary attack could ever reach.

use skyholm_content::Usage;
use skyholm_core::{Cell, PlayerId, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::tactics::aim::{bid_indirect, choose_indirect, poise};

/// How long it bears a grudge. This outlasts a reload, and the slowest gun.
const GRUDGE: Ticks = Ticks(70);

pub struct Retaliate;

impl Behaviour for Retaliate {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Retaliate];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let sniper = sniper(context)?;
        require(
            choose_indirect(context, blackboard, Usage::Reprisal, sniper).is_some(),
            Unmet::AttackNotReady,
        )
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if let Ok(sniper) = sniper(context) {
            bid_indirect(context, controls, Usage::Reprisal, sniper);
        }
        controls.navigator.hold(poise(context));
        Flow::Running
    }
}

fn sniper(context: &BehaviourContext<'_>) -> Result<(PlayerId, Cell), Unmet> {
    require(context.kind.kit(Usage::Reprisal).next().is_some(), Unmet::NoSuchAttack)?;
    context.sniper_within(GRUDGE)
}
