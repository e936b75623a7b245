//! The answer to a threat module's firing: a move or a block, then the kit's counter.

use super::{Behaviour, Flow, Step, Thought};
use crate::ai::positioning::Progress;
use crate::base::{Cell, Metres, Ticks};
use crate::content::{Recovery, Response, Usage};
use crate::protocol::{BehaviourName, HoldPurpose, Motion, What};

/// It waits this long for a counter to become legal, which is time enough to turn and see.
const OPENING: Ticks = Ticks(8);

pub(super) struct Recover(pub Option<Recovery>);

impl Thought<'_, '_> {
    pub(super) fn wants_to_recover(&self) -> bool {
        self.kind.recovery.is_some() && self.mind.conduct.provoked.is_some()
    }
}

impl Behaviour for Recover {
    fn stack(&self) -> &'static [BehaviourName] {
        match self.0.map(|recovery| recovery.response) {
            Some(Response::DodgeCounter) | None => {
                &[BehaviourName::Recovery, BehaviourName::DodgeCounter]
            }
            Some(Response::BlockCounter { .. }) => {
                &[BehaviourName::Recovery, BehaviourName::BlockCounter]
            }
            Some(Response::Reposition { .. }) => {
                &[BehaviourName::Recovery, BehaviourName::Reposition]
            }
        }
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let is_under_way =
            it.mind.conduct.stack.ends_with(self.stack()) && it.step() != Step::Start;
        it.wants_to_recover() || is_under_way
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (Some(recovery), now) = (self.0, it.now()) else { return Flow::Over(Ticks::ZERO) };
        if let Some(quarry) = it.quarry {
            it.face(quarry.at());
        }
        if let Some((source, _)) = it.mind.conduct.provoked.take() {
            let threat =
                it.mind.knowledge.record(source).map_or(it.body.at, |record| record.latest.at);
            it.mind.conduct.recovery_ready = now + recovery.cooldown;
            it.mind.conduct.running = it.mind.conduct.running.map(|(index, _)| (index, now));
            it.log.push(What::Recovery { id: it.body.id, response: self.stack()[1] });
            begin(it, recovery.response, threat);
            return Flow::Running;
        }
        let has_time = it.running_for() < it.rules().threat.recovery_limit;
        match it.step() {
            Step::Waiting(until) if now < until => it.hold(HoldPurpose::Block),
            Step::Moving if has_time && it.follow() == Progress::Moving => {}
            Step::Striking(since) => {
                // A counter that has been started, however it ended, has paid its cooldown since.
                let is_spent =
                    it.kind.kit(Usage::Counter).all(|(slot, _)| it.body.ready[slot.index()] > now);
                let may_wait = now.since(since) < OPENING;
                if is_spent || !has_time || !(it.bid(Usage::Counter, None) || may_wait) {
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
}

fn begin(it: &mut Thought<'_, '_>, response: Response, threat: Cell) {
    let (at, now) = (it.body.at, it.now());
    match response {
        Response::DodgeCounter => {
            it.intent.motion = sidestep(it, threat).map_or(Motion::Stand, Motion::Dodge);
            it.set_step(Step::Striking(now));
        }
        Response::BlockCounter { duration, .. } => {
            it.intent.block = Some(duration);
            it.hold(HoldPurpose::Block);
            it.set_step(Step::Waiting(now + duration));
        }
        Response::Reposition { distance } => {
            let aim = it.quarry.map_or(threat, |quarry| quarry.at());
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
    }
}

/// Across the line of fire, and if possible to where its counter still reaches.
fn sidestep(it: &mut Thought<'_, '_>, threat: Cell) -> Option<Cell> {
    let (terrain, at) = (it.common.terrain, it.body.at);
    let facing = at.bearing(threat).filter(|_| !it.is_held())?;
    let side = if it.body.id.0.wrapping_add(it.now().0).is_multiple_of(2) { 1 } else { -1 };
    let mut cells: Vec<Cell> =
        [2, -2, 1, -1, 3, -3].map(|turn| at.step(facing.turned(turn * side))).into();
    cells.retain(|cell| terrain.joins(at, *cell) && it.is_open(*cell) && !it.breaks_bar(at, *cell));
    let can_counter = |cell: &Cell| {
        it.kind.kit(Usage::Counter).any(|(_, attack)| attack.reaches(terrain, *cell, threat))
    };
    cells.into_iter().min_by_key(|cell| !can_counter(cell))
}
