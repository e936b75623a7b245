//! Searching in company, and calling a search off.

use super::search::{Investigate, lost_quarry};
use super::{Behaviour, Flow, Step, Thought};
use crate::ai::positioning::Progress;
use crate::ai::squad::Peer;
use crate::base::{Metres, Ticks};
use crate::protocol::BehaviourName::{self, CovermeInvestigate, PursuitSync, Search};
use crate::protocol::{Failure, HoldPurpose};

/// A search is given up within this of where the target vanished.
const NEARBY: Metres = Metres(10.0);

impl<'a> Thought<'a, '_> {
    /// Squad-mates of its kind who are after its target, and cannot see them either.
    pub(super) fn fellow_searchers(&self) -> impl Iterator<Item = Peer<'a>> {
        let target = self.quarry.map(|quarry| quarry.player);
        self.squad_mates().filter(move |mate| {
            mate.body.kind == self.body.kind
                && mate.target == target
                && !mate.sees_target
                && !mate.body.statuses.is_held(self.now())
        })
    }
}

/// The first of the searchers goes to look, and the last covers it.
pub(super) struct PairUp {
    pub cover: Ticks,
}

fn goes_first(it: &Thought<'_, '_>) -> bool {
    let mut others = it.fellow_searchers().peekable();
    it.is_running(CovermeInvestigate)
        || (others.peek().is_some() && others.all(|mate| mate.body.id > it.body.id))
}

impl Behaviour for PairUp {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Search, CovermeInvestigate]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let covers = || {
            it.fellow_searchers().any(|mate| mate.doing == CovermeInvestigate)
                && it.fellow_searchers().all(|mate| mate.body.id < it.body.id)
        };
        lost_quarry(it).is_some_and(|quarry| !quarry.is_in_sight())
            && !it.is_held()
            && (goes_first(it) || covers())
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        if goes_first(it) {
            return Investigate.run(it);
        }
        let Some(quarry) = it.quarry.filter(|_| it.running_for() < self.cover) else {
            return Flow::Over(it.rules().conduct.impulse_rest);
        };
        it.enter(&[Search, PursuitSync]);
        it.face(quarry.at());
        it.stand_aside(HoldPurpose::InStep);
        Flow::Running
    }
}

pub(super) struct Postsearch;

impl Behaviour for Postsearch {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Search, BehaviourName::Postsearch]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let check = it.reachable_quarry().and_then(|quarry| quarry.record.checked);
        check.is_some() && !it.mind.conduct.has_given_up && !it.is_held()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(vanished) = it.quarry.and_then(|quarry| Some(quarry.record.checked?.at)) else {
            return Flow::Running;
        };
        let (terrain, now) = (it.common.terrain, it.now());
        let pause = Step::Waiting(now + it.rules().positioning.look_around);
        match it.step() {
            Step::Start => {
                let found = it.seek(|it, cell, walk| {
                    let hemmed_in = 8 - terrain.steps(cell).count();
                    (cell.is_within(NEARBY, vanished) && terrain.sees(cell, vanished)).then(|| {
                        hemmed_in as f32 * Metres::CELL.0 + walk.0 / 2.0 + it.crowding(cell)
                    })
                });
                match found {
                    Ok(_) => it.set_step(Step::Moving),
                    Err(Failure::Deferred) => it.hold(HoldPurpose::Planning),
                    Err(_) => return Flow::Over(Ticks::ZERO),
                }
                it.follow();
            }
            Step::Waiting(until) if now >= until => return Flow::Over(Ticks::ZERO),
            Step::Waiting(_) => it.look_around(),
            _ if it.follow() == Progress::Moving => {}
            _ => it.set_step(pause),
        }
        Flow::Running
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.mind.conduct.has_given_up = true;
    }
}
