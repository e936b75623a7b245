//! The first seconds after losing sight: pin the target down, or take their cover away.

use skyholm_content::{Attack, AttackSlot, Form, Usage};
use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::BehaviourName::Presearch;
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::intent::Motion;

use super::search::lost_quarry;
use super::thought::Quarry;
use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

/// The furthest that it walks to get on top of cover.
const RUN_UP: Metres = Metres(24.0);

impl<'a> Thought<'a, '_> {
    pub(super) fn is_presearching(&self) -> bool {
        self.out_of_sight_for().is_some_and(|time| time < self.rules().conduct.presearch)
    }

    /// The target that it has just lost, or that this behaviour has been working on since.
    fn just_lost(&self, running: BehaviourName) -> Option<Quarry> {
        let is_fresh = self.is_presearching() || self.is_running(running);
        lost_quarry(self).filter(|quarry| is_fresh && !quarry.is_in_sight())
    }

    fn gun(&self) -> Option<(AttackSlot, &'a Attack)> {
        self.kind.kit(Usage::Ordinary).find(|(_, attack)| matches!(attack.form, Form::Shot { .. }))
    }

    fn keep_firing_at(&mut self, aim: Cell) {
        self.face(aim);
        if let Some((slot, _)) = self.gun() {
            self.bid_blind(slot, aim);
        }
        self.stand_aside(self.poise());
    }
}

pub(super) struct DestroyCover;

/// The crate beside where the target vanished, if it can be hit from here.
fn crate_to_break(it: &Thought<'_, '_>) -> Option<Cell> {
    let (terrain, at) = (it.context.terrain, it.body.at);
    let (believed, (_, gun)) = (it.just_lost(BehaviourName::DestroyCover)?.at(), it.gun()?);
    let can_hit = |cell: &Cell| {
        terrain.tile(*cell).surface == Surface::Crate
            && (gun.min_range..=gun.max_range).contains(&at.distance(*cell))
            && terrain.flight(at, at, *cell, 0).stopped_by == Some(*cell)
    };
    believed.surroundings(2).cells().filter(can_hit).min_by_key(|cell| cell.gap(believed))
}

impl Behaviour for DestroyCover {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Presearch, BehaviourName::DestroyCover]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        crate_to_break(it).is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let presearch = it.rules().conduct.presearch;
        let Some(aim) = crate_to_break(it).filter(|_| it.running_for() < presearch) else {
            return Flow::Over(presearch);
        };
        it.keep_firing_at(aim);
        Flow::Running
    }
}

pub(super) struct SuppressingFire {
    pub duration: Ticks,
}

impl SuppressingFire {
    /// Counted from the loss of sight, so that a grenade thrown first does not prolong its stand.
    fn time_left(&self, it: &Thought<'_, '_>) -> Ticks {
        let whole = it.rules().positioning.keep_lane + self.duration;
        it.out_of_sight_for().map_or(Ticks::ZERO, |time| whole - time)
    }
}

/// Where it last saw the target, unless newer evidence puts them elsewhere.
fn cell_to_pin(it: &Thought<'_, '_>) -> Option<Cell> {
    let (quarry, (_, gun)) = (it.just_lost(BehaviourName::SuppressingFire)?, it.gun()?);
    let (seen, _) = quarry.record.spotted?;
    let has_moved = !quarry.at().is_within(it.rules().perception.hearing.block, seen);
    (!has_moved && gun.reaches(it.context.terrain, it.body.at, seen)).then_some(seen)
}

impl Behaviour for SuppressingFire {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Presearch, BehaviourName::SuppressingFire]
    }

    /// Of several in a squad, the last pins and the others go round.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        self.time_left(it) > Ticks::ZERO
            && cell_to_pin(it).is_some()
            && it.fellow_searchers().all(|mate| mate.body.id < it.body.id)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((aim, (_, gun))) = cell_to_pin(it).zip(it.gun()) else { return Flow::Running };
        // With no time for another burst, it is better off on the move.
        if self.time_left(it) < gun.prepare + gun.commit {
            return Flow::Over(it.rules().conduct.presearch);
        }
        it.keep_firing_at(aim);
        Flow::Running
    }
}

pub(super) struct LeapOnCover;

/// The low cover that could be hiding a target who crouched where they were last seen.
fn cover_to_mount(it: &Thought<'_, '_>) -> Option<Cell> {
    let (terrain, at) = (it.context.terrain, it.body.at);
    let believed = it.just_lost(BehaviourName::LeapOnCover)?.at();
    let is_cover = |cell: &Cell| terrain.tile(*cell).surface == Surface::Cover && it.is_open(*cell);
    let cover = believed
        .surroundings(1)
        .cells()
        .filter(is_cover)
        .min_by_key(|cell| (cell.gap(believed), cell.gap(at)));
    cover.filter(|cover| {
        terrain.cover_hides(believed, at) && it.threatens(*cover, believed) && !it.is_held()
    })
}

impl Behaviour for LeapOnCover {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Presearch, BehaviourName::LeapOnCover]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        cover_to_mount(it).is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (Some(quarry), Some(cover)) = (it.quarry, cover_to_mount(it)) else {
            return Flow::Running;
        };
        let (terrain, rules) = (it.context.terrain, &it.rules().conduct);
        it.face(quarry.at());
        if terrain.can_climb(it.body.at, cover) {
            it.release_claim();
            it.intent.motion = Motion::Climb(cover);
            it.mind.conduct.perched_until = it.now() + rules.perch;
            return Flow::Running;
        }
        if it.step() == Step::Start {
            match it.seek(|_, cell, walk| {
                (walk <= RUN_UP && terrain.can_climb(cell, cover)).then_some(walk.0)
            }) {
                Ok(_) => it.set_step(Step::Moving),
                Err(Failure::Deferred) => {
                    it.hold(HoldPurpose::Planning);
                    return Flow::Running;
                }
                Err(_) => return Flow::Over(rules.presearch),
            }
        }
        let progress = it.follow();
        if it.pay_for(&quarry, progress) == Progress::Moving {
            Flow::Running
        } else {
            Flow::Over(rules.presearch)
        }
    }
}
