//! Looking for a target that it cannot see.

use skyholm_core::{Cell, Metres, Purpose, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};

use super::thought::Quarry;
use super::{Behaviour, Flow, Step, Thought};
use crate::knowledge::Check;
use crate::positioning::Progress;

/// How far from where a player vanished they are supposed to be hiding.
const HIDING: Metres = Metres(12.0);
/// An angle is judged by how many of the nearest hidden cells it shows, of this many.
const GUESSES: usize = 6;
/// From any further beyond its range than this, no angle is near enough to find.
const APPROACH: Metres = Metres(28.0);
/// A new angle that showed nothing is not tried again for this long.
const ONE_ANGLE: Ticks = Ticks(80);

pub(super) fn lost_quarry(it: &Thought<'_, '_>) -> Option<Quarry> {
    it.reachable_quarry().filter(|quarry| quarry.record.is_lead(it.context))
}

/// Goes round to where it expects to see the hidden target, keeping its range.
pub(super) struct Uncover {
    pub range: Metres,
}

impl Behaviour for Uncover {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Search, BehaviourName::Uncover]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        // A sound heard between two reports must not flip it to and from `Investigate`.
        let is_placed = |Quarry { record, .. }| {
            record.latest.is_exact()
                || record.sighting.is_some_and(|seen| {
                    record.latest.observed.since(seen.observed) <= Ticks::SECOND
                })
        };
        let is_near = |quarry: &Quarry| {
            it.is_running(BehaviourName::Uncover)
                || quarry.at().is_within(Metres(self.range.0 + APPROACH.0), it.body.at)
        };
        lost_quarry(it).filter(is_near).is_some_and(is_placed) && !it.is_held()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(quarry) = it.quarry else { return Flow::Running };
        it.face(quarry.at());
        match it.step() {
            // A turn of the head may be all that it takes.
            Step::Start if it.overlooks(quarry.at()) && !it.is_looking_at(quarry.at()) => {
                it.hold(HoldPurpose::Look);
            }
            Step::Start => return self.find_angle(it, &quarry),
            Step::Waiting(until) if it.now() >= until => return Flow::Over(ONE_ANGLE),
            Step::Waiting(_) => it.stand_aside(HoldPurpose::Look),
            step => {
                let progress = match step {
                    Step::Rounding(cell) if it.is_open(cell) => it.go(cell.into()),
                    _ => it.follow(),
                };
                match it.pay_for(&quarry, progress) {
                    Progress::Arrived => {
                        it.set_step(Step::Waiting(it.now() + it.rules().positioning.look_around));
                    }
                    Progress::Failed => it.set_step(Step::Start),
                    Progress::Moving | Progress::Waiting => {}
                }
            }
        }
        Flow::Running
    }
}

impl Uncover {
    fn find_angle(&self, it: &mut Thought<'_, '_>, quarry: &Quarry) -> Flow {
        let terrain = it.context.terrain;
        if terrain.steps(it.body.at).all(|(_, cell)| !it.is_open(cell)) {
            return Flow::Over(it.rules().positioning.reassess);
        }
        let nearby = terrain.spread(quarry.at()).take_while(|cell| cell.steps(quarry.at()) <= 3);
        let hidden: Vec<_> =
            nearby.filter(|cell| !terrain.sees(it.body.at, *cell)).take(GUESSES).collect();
        let Some(&nearest) = hidden.first() else { return Flow::Over(Ticks::SECOND) };
        let cost = |it: &Thought<'_, '_>, cell, walk| {
            let lane = it.lane_cost(quarry, nearest, self.range, cell, walk)?;
            let unseen = hidden.iter().filter(|guess| !terrain.sees(cell, **guess)).count();
            Some(lane + unseen as f32 * Metres::CELL.0)
        };
        let way = match it.far_side(quarry, nearest) {
            Some(cell) => Ok(Step::Rounding(cell)),
            None => it.seek(cost).map(|_| Step::Moving),
        };
        match way {
            Ok(step) => {
                if it.is_presearching() && !it.is_running(BehaviourName::Uncover) {
                    it.impulse(ImpulseName::PresearchUncover);
                }
                it.set_step(step);
                it.follow();
            }
            Err(Failure::Deferred) => it.hold(HoldPurpose::Planning),
            Err(_) => return Flow::Over(it.rules().positioning.reassess),
        }
        Flow::Running
    }
}

/// Goes to where it believes the target to be.
pub(super) struct Investigate;

impl Behaviour for Investigate {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Search, BehaviourName::Investigate]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        lost_quarry(it).is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((quarry, goal)) = it.quarry.and_then(|quarry| Some((quarry, quarry.approach?)))
        else {
            return Flow::Running;
        };
        let (at, believed) = (it.body.at, quarry.at());
        // Only from the very cell can it see what the target could, round the corner.
        let is_barred_from_it = !it.is_open(goal) && it.context.terrain.is_joined(at, believed);
        let is_there = at == goal || (at.steps(goal) <= 1 && is_barred_from_it);
        if is_there || it.is_held() || it.overlooks(believed) {
            it.face(believed);
        }
        match it.step() {
            _ if !is_there => {
                it.set_step(Step::Moving);
                it.close_in(&quarry);
            }
            _ if quarry.is_in_sight() => it.stand_aside(HoldPurpose::Look),
            Step::Looking(until) => {
                if it.now() >= until {
                    let check = Check { at: believed, when: it.now(), spots: 0 };
                    it.mind.knowledge.set_checked(quarry.player, check);
                }
                it.look_around();
            }
            _ if it.overlooks(believed) && !it.is_looking_at(believed) => {
                it.stand_aside(HoldPurpose::Look);
            }
            _ => {
                it.set_step(Step::Looking(it.now() + it.rules().positioning.look_around));
                it.look_around();
            }
        }
        Flow::Running
    }
}

/// Having found nobody there, tries the hidden places nearby.
pub(super) struct Pursuit {
    pub spots: u8,
}

impl Behaviour for Pursuit {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Search, BehaviourName::Pursuit]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let check = it.reachable_quarry().and_then(|quarry| quarry.record.checked);
        check.is_some_and(|check| {
            check.spots <= self.spots && check.at.is_within(Metres(2.0 * HIDING.0), it.body.at)
        })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((quarry, check)) =
            it.quarry.and_then(|quarry| Some((quarry, quarry.record.checked?)))
        else {
            return Flow::Running;
        };
        let pause = Step::Waiting(it.now() + it.rules().positioning.look_around);
        match it.step() {
            Step::Start => it.set_step(Step::Waiting(it.now())),
            Step::Waiting(until) if it.now() >= until => {
                let found = if check.spots < self.spots {
                    seek_hiding_place(it, check.at)
                } else {
                    Err(Failure::NoLane)
                };
                let spots = match found {
                    Ok(_) => check.spots.saturating_add(1),
                    Err(Failure::Deferred) => check.spots,
                    Err(_) => u8::MAX,
                };
                it.mind.knowledge.set_checked(quarry.player, Check { spots, ..check });
                if found.is_ok() {
                    it.set_step(Step::Moving);
                }
            }
            _ => {}
        }
        if it.step() == Step::Moving {
            let progress = it.follow();
            if matches!(it.pay_for(&quarry, progress), Progress::Moving | Progress::Waiting) {
                return Flow::Running;
            }
            it.set_step(pause);
        }
        it.look_around();
        Flow::Running
    }
}

/// It may well guess wrong, and two searchers need not guess alike.
fn seek_hiding_place(it: &mut Thought<'_, '_>, vanished: Cell) -> Result<Cell, Failure> {
    let (terrain, at) = (it.context.terrain, it.body.at);
    let hunch = it.somewhere_near(vanished, HIDING, Purpose::Position);
    it.seek(|it, cell, walk| {
        let could_hide = cell.is_within(HIDING, vanished)
            && !terrain.sees(at, cell)
            && !terrain.sees(vanished, cell);
        could_hide.then(|| cell.distance(hunch).0 + walk.0 / 2.0 + it.crowding(cell))
    })
}
