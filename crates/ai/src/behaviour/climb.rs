//! Standing on low cover, getting down from it, and using it as a way out of a pen.

use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Facing};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::intent::Motion;

use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

impl Thought<'_, '_> {
    pub(super) fn is_perched(&self) -> bool {
        !self.kind.flies && self.context.terrain.tile(self.body.at).surface == Surface::Cover
    }

    fn climbs_from(&self, from: Cell) -> impl Iterator<Item = Cell> {
        let beside = Facing::STRAIGHT.into_iter().map(move |way| from.step(way));
        beside.filter(move |to| self.context.terrain.can_climb(from, *to) && self.is_open(*to))
    }

    /// Whether `cell` is on other ground than `pen`, and that ground runs into a guidance block.
    fn leads_out(&self, cell: Cell, pen: Option<Cell>) -> bool {
        let terrain = self.context.terrain;
        terrain
            .region(cell)
            .filter(|_| pen.is_none_or(|pen| !terrain.is_joined(pen, cell)))
            .is_some_and(|region| {
                self.briefing
                    .guidance
                    .iter()
                    .any(|guidance| terrain.cells_of(region, guidance.block).next().is_some())
            })
    }
}

/// On top of low cover there is nothing to do but fire, or climb down.
pub(super) struct Perch;

impl Behaviour for Perch {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::CureIsolation]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.is_perched()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let is_early = it.now() < it.mind.conduct.perched_until;
        if let Some(quarry) =
            it.quarry.filter(|quarry| is_early && it.threatens(it.body.at, quarry.at()))
        {
            it.enter(&[BehaviourName::Presearch, BehaviourName::LeapOnCover]);
            it.face(quarry.at());
            it.attack();
            it.hold(it.poise());
            return Flow::Running;
        }
        let pen = it.mind.conduct.pen;
        if pen.is_none() {
            it.enter(&[BehaviourName::Presearch, BehaviourName::LeapOnCover]);
        }
        let came_from = it.mind.legs.came_from();
        match it
            .climbs_from(it.body.at)
            .min_by_key(|cell| (!it.leads_out(*cell, pen), Some(*cell) != came_from))
        {
            Some(to) if !it.is_held() => it.intent.motion = Motion::Climb(to),
            _ => it.hold(HoldPurpose::Queue),
        }
        Flow::Running
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        if !it.is_perched() {
            it.mind.conduct.pen = None;
        }
    }
}

pub(super) struct CureIsolation;

/// Low cover beside `cell` with a way to the party on its other side.
fn stile(it: &Thought<'_, '_>, cell: Cell) -> Option<Cell> {
    it.climbs_from(cell)
        .find(|cover| it.climbs_from(*cover).any(|beyond| it.leads_out(beyond, Some(cell))))
}

impl Behaviour for CureIsolation {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::CureIsolation]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.stranding.is_trying() && !it.is_held()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (at, rest) = (it.body.at, it.rules().conduct.impulse_rest);
        if let Some(cover) = stile(it, at) {
            it.release_claim();
            it.intent.motion = Motion::Climb(cover);
            it.mind.conduct.pen = Some(at);
            return Flow::Running;
        }
        if it.step() == Step::Start {
            match it.seek(|it, cell, walk| stile(it, cell).map(|_| walk.0)) {
                Ok(_) => it.set_step(Step::Moving),
                Err(Failure::Deferred) => {
                    it.hold(HoldPurpose::Planning);
                    return Flow::Running;
                }
                Err(_) => return Flow::Over(rest),
            }
        }
        if it.follow() == Progress::Moving { Flow::Running } else { Flow::Over(rest) }
    }
}
