//! Going for a player's vehicle on foot, to take it or to flip it.

use skyholm_content::Usage;
use skyholm_core::Metres;
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::aim::{bid, poise};
use crate::tactics::chase::close_in;

/// It leaves a vehicle that is further than this beyond its reach to its ordinary attacks.
const CHASE: Metres = Metres(14.0);

pub struct Board;

impl Behaviour for Board {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::VehicleBoard];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        check_assault(Usage::Board, context, blackboard)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        assail(Usage::Board, context, controls)
    }
}

pub struct Grapple;

impl Behaviour for Grapple {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::Grapple];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        check_assault(Usage::Grapple, context, blackboard)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        assail(Usage::Grapple, context, controls)
    }
}

fn check_assault(
    usage: Usage,
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
) -> Result<(), Unmet> {
    let body = context.body;
    require(context.kind.kit(usage).next().is_some(), Unmet::NoSuchAttack)?;
    let player = context.seen_target()?.player;
    let rider = context
        .seen
        .iter()
        .find(|seen| seen.is_riding && seen.player == player)
        .ok_or(Unmet::NotRiding)?;
    let mut ready = context
        .kind
        .kit(usage)
        .filter(|(slot, _)| context.now >= body.ready[slot.index()])
        .peekable();
    require(ready.peek().is_some(), Unmet::AttackNotReady)?;
    require(
        ready.any(|(_, attack)| rider.at.is_within(Metres(attack.max_range.0 + CHASE.0), body.at)),
        Unmet::TooFar,
    )?;
    context.can_move()?;
    require(context.terrain.is_joined(body.at, rider.at), Unmet::NotOnFoot)?;
    require(!blackboard.chases.is_barred(player, context.now), Unmet::Barred)
}

fn assail(usage: Usage, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
    let Some(target) = context.target else { return Flow::Running };
    controls.face(target.at);
    if bid(context, controls, usage, None)
        || context.body.at.is_beside(target.at)
        || close_in(context, controls, &target) == Progress::Arrived
    {
        controls.navigator.hold(poise(context));
    }
    Flow::Running
}
