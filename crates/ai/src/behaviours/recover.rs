//! The answer to a threat module's firing: a move, a block or an escalation, then the kit's counter.

use serde::{Deserialize, Serialize};
use skyholm_content::{Response, Usage};
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{Act, Motion};

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Manner};
use crate::context::BehaviourContext;
use crate::impulses::Reaction;
use crate::navigation::{Navigator, Progress, Spot};
use crate::tactics::aim::{bid, poise};
use crate::tactics::dodge::sidestep;

/// It waits this long for a counter to become legal, which is time enough to turn and see.
const OPENING: Ticks = Ticks(8);

pub struct Recover;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct UnderWay {
    response: Response,
    began: Tick,
    step: Step,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Step {
    Moving,
    /// Blocking, or warning of a blink, until then.
    Waiting(Tick),
    /// Looking for its counter, since then.
    Striking(Tick),
}

impl Behaviour for Recover {
    type State = Option<UnderWay>;

    const STACK: Stack = &[BehaviourName::Recovery];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let is_under_way = blackboard.stack.get(1) == Some(&BehaviourName::Recovery);
        require(is_under_way || context.kind.recovery.is_some(), Unmet::NoRecovery)?;
        require(is_under_way || blackboard.recovery.is_provoked(context.kind), Unmet::NotProvoked)
    }

    fn run(
        &self,
        state: &mut Option<UnderWay>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if let Some(target) = context.target {
            controls.face(target.at);
        }
        if let Some((response, threat)) = take_provocation(context, controls.blackboard) {
            controls.branch = Some(stack_of(response));
            controls.report(EventKind::Recovery {
                id: context.body.id,
                response: stack_of(response)[1],
            });
            let step = begin(context, controls, response, threat);
            *state = Some(UnderWay { response, began: context.now, step });
            return Flow::Running;
        }
        let Some(under_way) = state else { return Flow::Over(Ticks::ZERO) };
        controls.branch = Some(stack_of(under_way.response));
        under_way.go_on(context, controls)
    }
}

impl UnderWay {
    fn go_on(&mut self, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
        let (now, navigator) = (context.now, &mut controls.navigator);
        let has_time = now.since(self.began) < context.rules.threat.recovery_limit;
        match (self.step, self.response) {
            (Step::Waiting(until), Response::Blink { .. }) if now < until => {
                controls.action.blinking = navigator.state.claim();
                navigator.hold(HoldPurpose::Blink);
            }
            (Step::Waiting(_), Response::Blink { .. }) => {
                navigator.steering.motion = Motion::Blink;
                navigator.release_claim();
                self.step = Step::Striking(now);
            }
            (Step::Waiting(until), _) if now < until => navigator.hold(HoldPurpose::Block),
            (Step::Striking(since), _) => {
                if !has_time || !self.counter(since, context, controls) {
                    return Flow::Over(Ticks::ZERO);
                }
                controls.navigator.hold(poise(context));
            }
            (step, _) => {
                if !(matches!(step, Step::Moving)
                    && has_time
                    && navigator.follow() == Progress::Moving)
                {
                    navigator.release_claim();
                    self.step = Step::Striking(now);
                    return self.go_on(context, controls);
                }
            }
        }
        Flow::Running
    }

    /// Says whether it has bid, or may yet. One counter is all that a recovery has, however it ended.
    fn counter(
        &self,
        since: Tick,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> bool {
        let usage =
            if self.response == Response::Unleash { Usage::Unleashed } else { Usage::Counter };
        let is_spent = controls.blackboard.last_attack.is_some_and(|when| when > since)
            || context
                .kind
                .kit(usage)
                .all(|(slot, _)| context.body.ready[slot.index()] > context.now);
        let is_out_of_range = context.seen_target().is_ok_and(|target| {
            context
                .kind
                .kit(usage)
                .all(|(_, counter)| !target.at.is_within(counter.max_range, context.body.at))
        });
        !is_spent
            && !is_out_of_range
            && self.response != Response::Flight
            && (bid(context, controls, usage, None) || context.now.since(since) < OPENING)
    }
}

fn stack_of(response: Response) -> Stack {
    use BehaviourName::Recovery;
    match response {
        Response::DodgeCounter => &[Recovery, BehaviourName::DodgeCounter],
        Response::BlockCounter { .. } => &[Recovery, BehaviourName::BlockCounter],
        Response::Reposition { .. } => &[Recovery, BehaviourName::Reposition],
        Response::StanceSwap { .. } => &[Recovery, BehaviourName::StanceSwap],
        Response::Blink { .. } => &[Recovery, BehaviourName::Blink],
        Response::Hasten { .. } | Response::Unleash | Response::Rally { .. } => {
            &[Recovery, BehaviourName::Escalation]
        }
        Response::Flight => &[Recovery, BehaviourName::Flight],
    }
}

/// The response that is due, and where the threat is believed to be.
fn take_provocation(
    context: &BehaviourContext<'_>,
    Blackboard { recovery, .. }: &mut Blackboard,
) -> Option<(Response, Cell)> {
    let (own, body) = (context.kind.recovery.as_ref()?, context.body);
    let (source, module, _) = recovery.provoked.take()?;
    recovery.count = recovery.count.wrapping_add(1);
    recovery.ready = context.now + own.cooldown;
    let response = own.response(recovery.count, context.kind.phase(body.health), module);
    Some((response, context.knowledge.record(source).map_or(body.at, |record| record.latest.at)))
}

fn begin(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    response: Response,
    threat: Cell,
) -> Step {
    let now = context.now;
    match response {
        Response::DodgeCounter => {
            controls.navigator.steering.motion =
                sidestep(context, controls, threat).map_or(Motion::Stand, Motion::Dodge);
        }
        Response::BlockCounter { duration, .. } => {
            controls.action.act = Some(Act::Block(duration));
            controls.navigator.hold(HoldPurpose::Block);
            return Step::Waiting(now + duration);
        }
        Response::Reposition { distance } => {
            reposition(context, &mut controls.navigator, threat, distance);
            return Step::Moving;
        }
        Response::StanceSwap { .. } => {
            controls.action.act = Some(Act::SwapStance);
            controls.navigator.hold(HoldPurpose::Block);
            return Step::Waiting(now + Ticks::BEAT);
        }
        Response::Blink { distance, range, warning, cuts } => {
            controls.action.act = (cuts > Ticks::ZERO).then_some(Act::Hasten(cuts));
            if let Ok(cell) = blink_site(context, &mut controls.navigator, threat, distance, range)
            {
                controls.action.blinking = Some(cell);
                controls.navigator.hold(HoldPurpose::Blink);
                return Step::Waiting(now + warning);
            }
        }
        Response::Hasten { cuts } => controls.action.act = Some(Act::Hasten(cuts)),
        Response::Unleash => {}
        Response::Rally { range } => {
            controls.report_impulse(ImpulseName::Rally);
            controls.action.act = Some(Act::Rally(range));
        }
        Response::Flight => {
            controls.blackboard.joined_rout = Some(now);
            Reaction::Rout(Manner::Together).start(context, controls);
        }
    }
    Step::Striking(now)
}

fn reposition(
    context: &BehaviourContext<'_>,
    navigator: &mut Navigator<'_>,
    threat: Cell,
    distance: Metres,
) {
    let (at, aim) = (context.body.at, context.target.map_or(threat, |target| target.at));
    let longest = Metres(distance.0 * 2.0);
    let found = navigator.seek(|spot @ Spot { cell, walk, .. }| {
        let blind = if context.threatens(cell, aim) { 0.0 } else { longest.0 };
        // Across the line of fire, not along it.
        let along = (cell.distance(threat).0 - at.distance(threat).0).abs();
        (cell.distance(at) >= distance && walk <= longest)
            .then(|| blind + along + walk.0 + spot.crowding())
    });
    if found.is_ok() {
        navigator.follow();
    }
}

/// Found as a walk is, so a blink never gets it anywhere that its feet could not.
fn blink_site(
    context: &BehaviourContext<'_>,
    navigator: &mut Navigator<'_>,
    threat: Cell,
    distance: Metres,
    range: Metres,
) -> Result<Cell, Failure> {
    navigator.seek(|spot @ Spot { cell, walk, .. }| {
        let blind = if context.threatens(cell, threat) { 0.0 } else { distance.0 };
        (cell.steps(context.body.at) >= 2 && walk <= distance && cell != threat)
            .then(|| blind + (cell.distance(threat).0 - range.0).abs() + spot.crowding() / 2.0)
    })
}
