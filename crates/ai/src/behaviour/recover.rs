//! The answer to a threat module's firing: a move, a block or an escalation, then the kit's counter.

use serde::{Deserialize, Serialize};
use skyholm_content::{Module, Response, Usage};
use skyholm_core::{Cell, Metres, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName::Recovery;
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose, ImpulseName};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{Act, Motion};

use super::impulse::Reaction;
use super::retreat::Manner;
use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

/// It waits this long for a counter to become legal, which is time enough to turn and see.
const OPENING: Ticks = Ticks(8);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Composure {
    /// Who fired which threat module, and when, until a recovery answers it.
    pub provoked: Option<(PlayerId, Module, Tick)>,
    pub ready: Tick,
    recoveries: u32,
    under_way: Option<Response>,
}

pub(super) struct Recover;

impl Thought<'_, '_> {
    pub(super) fn wants_to_recover(&self) -> bool {
        self.kind.recovery.is_some() && self.mind.conduct.composure.provoked.is_some()
    }
}

fn stack_of(response: Response) -> &'static [BehaviourName] {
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

impl Behaviour for Recover {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Recovery]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.wants_to_recover() || it.mind.conduct.composure.under_way.is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let now = it.now();
        if let Some(quarry) = it.quarry {
            it.face(quarry.at());
        }
        if let Some((response, threat)) = take_provocation(it) {
            it.enter(stack_of(response));
            it.restart_clock();
            it.log.push(EventKind::Recovery { id: it.body.id, response: stack_of(response)[1] });
            it.set_step(Step::Striking(now));
            begin(it, response, threat);
            return Flow::Running;
        }
        let Some(response) = it.mind.conduct.composure.under_way else {
            return Flow::Over(Ticks::ZERO);
        };
        it.enter(stack_of(response));
        let has_time = it.running_for() < it.rules().threat.recovery_limit;
        match (it.step(), response) {
            (Step::Waiting(until), Response::Blink { .. }) => {
                if now < until {
                    it.intent.blinking = it.mind.legs.claim();
                    it.hold(HoldPurpose::Blink);
                } else {
                    it.intent.motion = Motion::Blink;
                    it.release_claim();
                    it.set_step(Step::Striking(now));
                }
            }
            (Step::Waiting(until), _) if now < until => it.hold(HoldPurpose::Block),
            (Step::Moving, _) if has_time && it.follow() == Progress::Moving => {}
            (Step::Striking(since), _) => {
                let usage =
                    if response == Response::Unleash { Usage::Unleashed } else { Usage::Counter };
                // One counter is all that a recovery has, however it ended.
                let is_spent = it.mind.conduct.last_attack.is_some_and(|when| when > since)
                    || it.kind.kit(usage).all(|(slot, _)| it.body.ready[slot.index()] > now);
                let may_wait = now.since(since) < OPENING;
                if is_spent
                    || !has_time
                    || response == Response::Flight
                    || !(it.bid(usage, None) || may_wait)
                {
                    return Flow::Over(Ticks::ZERO);
                }
                it.hold(it.poise());
            }
            _ => {
                it.release_claim();
                it.set_step(Step::Striking(now));
                return self.run(it);
            }
        }
        Flow::Running
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.mind.conduct.composure.under_way = None;
    }
}

/// The response that is due, and where the threat is believed to be.
fn take_provocation(it: &mut Thought<'_, '_>) -> Option<(Response, Cell)> {
    let (recovery, now) = (it.kind.recovery.as_ref()?, it.now());
    let composure = &mut it.mind.conduct.composure;
    let (source, module, _) = composure.provoked.take()?;
    composure.recoveries = composure.recoveries.wrapping_add(1);
    composure.ready = now + recovery.cooldown;
    let response = recovery.response(composure.recoveries, it.kind.phase(it.body.health), module);
    composure.under_way = Some(response);
    Some((response, it.mind.knowledge.record(source).map_or(it.body.at, |record| record.latest.at)))
}

fn begin(it: &mut Thought<'_, '_>, response: Response, threat: Cell) {
    match response {
        Response::DodgeCounter => {
            it.intent.motion = it.sidestep(threat).map_or(Motion::Stand, Motion::Dodge);
        }
        Response::BlockCounter { duration, .. } => {
            it.intent.act = Some(Act::Block(duration));
            it.hold(HoldPurpose::Block);
            it.set_step(Step::Waiting(it.now() + duration));
        }
        Response::Reposition { distance } => reposition(it, threat, distance),
        Response::StanceSwap { .. } => it.intent.act = Some(Act::SwapStance),
        Response::Blink { distance, range, warning, cuts } => {
            it.intent.act = (cuts > Ticks::ZERO).then_some(Act::Hasten(cuts));
            if let Some(cell) = blink_site(it, threat, distance, range) {
                it.intent.blinking = Some(cell);
                it.hold(HoldPurpose::Blink);
                it.set_step(Step::Waiting(it.now() + warning));
            }
        }
        Response::Hasten { cuts } => it.intent.act = Some(Act::Hasten(cuts)),
        Response::Unleash => {}
        Response::Rally { range } => {
            it.impulse(ImpulseName::Rally);
            it.intent.act = Some(Act::Rally(range));
        }
        Response::Flight => {
            it.mind.conduct.joined = Some(it.now());
            it.react(Reaction::Rout(Manner::Together));
        }
    }
}

fn reposition(it: &mut Thought<'_, '_>, threat: Cell, distance: Metres) {
    let (at, aim) = (it.body.at, it.quarry.map_or(threat, |quarry| quarry.at()));
    let longest = Metres(distance.0 * 2.0);
    let found = it.seek(|it, cell, walk| {
        let blind = if it.threatens(cell, aim) { 0.0 } else { longest.0 };
        // Across the line of fire, not along it.
        let along = (cell.distance(threat).0 - at.distance(threat).0).abs();
        (cell.distance(at) >= distance && walk <= longest)
            .then(|| blind + along + walk.0 + it.crowding(cell))
    });
    it.set_step(Step::Moving);
    if found.is_ok() {
        it.follow();
    }
}

/// Found as a walk is, so a blink never gets it anywhere that its feet could not.
fn blink_site(
    it: &mut Thought<'_, '_>,
    threat: Cell,
    distance: Metres,
    range: Metres,
) -> Option<Cell> {
    let at = it.body.at;
    let found = it.seek(|it, cell, walk| {
        let blind = if it.threatens(cell, threat) { 0.0 } else { distance.0 };
        (cell.steps(at) >= 2 && walk <= distance && cell != threat)
            .then(|| blind + (cell.distance(threat).0 - range.0).abs() + it.crowding(cell) / 2.0)
    });
    found.ok()
}
