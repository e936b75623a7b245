//! Getting out of the way: of a blast that it sees coming, or of a line of fire.

use skyholm_content::{BehaviourSpec, Usage};
use skyholm_core::{Cell, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};

use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

pub(super) struct Avoid;

impl Behaviour for Avoid {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::SelfPreservation, BehaviourName::Avoid]
    }

    /// Once out, it waits for the blast rather than walk back in. One on its own back is past avoiding.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let at = it.body.at;
        let margin = i32::from(it.is_running(BehaviourName::Avoid));
        let is_stuck = it
            .mind
            .conduct
            .nerve
            .stuck
            .is_some_and(|when| it.now().since(when) <= it.rules().conduct.news);
        !it.is_held()
            && !is_stuck
            && at.surroundings(margin).cells().any(|cell| it.is_in_zone(cell))
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        if it.is_in_zone(it.mind.legs.claim().unwrap_or(it.body.at)) {
            match it.seek(|it, cell, walk| (!it.is_in_zone(cell)).then_some(walk.0)) {
                Ok(_) => it.set_step(Step::Moving),
                Err(Failure::Deferred) => it.hold(HoldPurpose::Planning),
                Err(_) => return Flow::Over(Ticks::SECOND),
            }
        }
        if it.follow() == Progress::Arrived {
            it.hold(HoldPurpose::Avoid);
        }
        Flow::Running
    }
}

impl Thought<'_, '_> {
    pub(super) fn is_in_zone(&self, cell: Cell) -> bool {
        self.zones.iter().any(|zone| zone.cells.contains(&cell))
    }

    /// A kind that would get out of a blast does not walk into one either.
    pub fn shies_from(&self, next: Cell) -> bool {
        self.is_in_zone(next)
            && !self.is_in_zone(self.body.at)
            && !self.mood().is_frenzied()
            && self.kind.behaviours.contains(&BehaviourSpec::Avoid)
    }

    /// Not even a hop may close on a player whose chase is barred.
    fn may_hop_to(&self, cell: Cell) -> bool {
        let at = self.body.at;
        let mut barred = self
            .mind
            .pursuit
            .barred(self.now())
            .filter_map(|player| self.mind.knowledge.record(player));
        self.context.terrain.joins(at, cell)
            && self.is_open(cell)
            && !self.planner.is_claimed(cell, self.body.id)
            && barred.all(|record| cell.gap(record.latest.at) >= at.gap(record.latest.at))
    }

    /// A safe cell beside it, when there is no time left to walk there.
    pub(super) fn last_moment_escape(&self) -> Option<Cell> {
        let (at, soon) = (self.body.at, self.now() + self.rules().conduct.dive);
        self.zones.iter().find(|zone| zone.lands <= soon && zone.cells.contains(&at))?;
        let mut beside = self.context.terrain.steps(at).map(|(_, cell)| cell);
        beside.find(|cell| self.may_hop_to(*cell) && !self.is_in_zone(*cell))
    }

    /// Across the line of fire, and if possible to where its counter still reaches.
    pub(super) fn sidestep(&self, threat: Cell) -> Option<Cell> {
        let (terrain, at, now) = (self.context.terrain, self.body.at, self.now());
        let facing = at.bearing(threat).filter(|_| !self.is_held())?;
        let side = if self.body.id.0.wrapping_add(now.0).is_multiple_of(2) { 1 } else { -1 };
        let can_counter = |cell: &Cell| {
            self.kind.kit(Usage::Counter).any(|(_, attack)| attack.reaches(terrain, *cell, threat))
        };
        let cells = [2, -2, 1, -1, 3, -3].map(|turn| at.step(facing.turned(turn * side)));
        cells
            .into_iter()
            .filter(|cell| self.may_hop_to(*cell))
            .min_by_key(|cell| !can_counter(cell))
    }
}
