//! Searching in company, and calling a search off.

use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::BehaviourName::{CovermeInvestigate, Fight, PursuitSync, Search};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};

use super::search::{Investigate, lost_quarry};
use super::thought::Quarry;
use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;
use crate::squad::Peer;

/// A search is given up within this of where the target vanished.
const NEARBY: Metres = Metres(10.0);

impl<'a> Thought<'a, '_> {
    /// Squad-mates of its kind who are after its target, and cannot see them either.
    pub(super) fn fellow_searchers(&self) -> impl Iterator<Item = &'a Peer<'a>> {
        let target = self.quarry.map(|quarry| quarry.player);
        self.squad_mates().filter(move |mate| {
            mate.body.kind == self.body.kind
                && mate.target == target
                && !mate.sees_target
                && !mate.body.statuses.is_held(self.now())
        })
    }

    /// Where to come at `hidden` from, if a squad-mate is already taking the near way round.
    pub(super) fn far_side(&mut self, quarry: &Quarry, hidden: Cell) -> Option<Cell> {
        let (context, at) = (self.context, self.body.at);
        let partner = self.squad_mates().find(|mate| {
            mate.body.kind == self.body.kind
                && mate.body.id < self.body.id
                && mate.target == Some(quarry.player)
                && (mate.sees_target || mate.doing == CovermeInvestigate)
        })?;
        let near_way = if partner.sees_target { partner.body.at } else { quarry.at() };
        let radius = self.rules().positioning.flank;
        let cell = self.turning_point(hidden.into(), near_way.bearing(hidden)?, radius)?;
        let walk = self.planner.atlas.distance(context, at, cell.into())?.metres();
        let is_worth_it = walk.0 <= at.distance(hidden).0 + 2.0 * radius.0;
        (is_worth_it && self.is_open(cell) && self.threatens(cell, hidden)).then_some(cell)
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
        // Two that leave a fight on the same tick cannot yet see what the other has turned to.
        let is_setting_out = |mate: &Peer<'_>| {
            mate.doing == CovermeInvestigate || (mate.doing == Fight && it.is_running(Fight))
        };
        let covers = || {
            it.fellow_searchers().any(is_setting_out)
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
        // Time spent pinning the target down was covering too.
        let stood = it.out_of_sight_for().unwrap_or_default() - it.rules().positioning.keep_lane;
        let Some(quarry) = it.quarry.filter(|_| it.running_for().max(stood) < self.cover) else {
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
        let (terrain, now) = (it.context.terrain, it.now());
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
