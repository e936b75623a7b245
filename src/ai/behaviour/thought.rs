//! One mind's turn: all that its behaviours may read, and the intent that they fill in.

use super::Step;
use super::prospect::Lead;
use crate::ai::knowledge::Record;
use crate::ai::mind::Mind;
use crate::ai::positioning::Planner;
use crate::ai::squad::Allies;
use crate::base::{Cell, PlayerId, Tick, Ticks};
use crate::content::{Kind, Rules};
use crate::protocol::{Briefing, Common, EnemyBody, HoldPurpose, ImpulseName, Intent, Log, What};

pub struct Thought<'a, 'p> {
    pub common: Common<'a>,
    pub kind: &'a Kind,
    pub body: &'a EnemyBody,
    pub mind: &'a mut Mind,
    pub allies: &'a Allies<'a>,
    pub briefing: &'a Briefing,
    pub planner: &'a mut Planner<'p>,
    pub log: &'a mut Log,

    pub quarry: Option<Quarry>,
    /// The guidance block most worth going to.
    pub(super) lead: Option<Lead>,
    /// Where it has been shot from by someone that it cannot answer, and when.
    pub(super) sniper: Option<(Cell, Tick)>,

    pub intent: Intent,
    pub holding: Option<(HoldPurpose, Tick)>,
}

/// Its target, as it believes them to be.
#[derive(Clone, Copy, Debug)]
pub struct Quarry {
    pub player: PlayerId,
    pub record: Record,
    /// The cell to walk towards to get at them, if there is one.
    pub approach: Option<Cell>,
}

impl Quarry {
    pub fn at(&self) -> Cell {
        self.record.latest.at
    }

    pub fn is_in_sight(&self) -> bool {
        self.record.watch.is_some()
    }
}

impl<'a, 'p> Thought<'a, 'p> {
    pub fn new(
        common: Common<'a>,
        body: &'a EnemyBody,
        mind: &'a mut Mind,
        allies: &'a Allies<'a>,
        briefing: &'a Briefing,
        planner: &'a mut Planner<'p>,
        log: &'a mut Log,
    ) -> Self {
        let quarry = mind.aggro.target().and_then(|player| {
            let record = *mind.knowledge.record(player)?;
            Some(Quarry {
                player,
                record,
                approach: planner.atlas.approach(common, body, &record.latest),
            })
        });
        let intent =
            Intent { alert: mind.knowledge.records().next().is_some(), ..Intent::default() };
        let kind = &common.content[body.kind];
        Self {
            common,
            kind,
            body,
            mind,
            allies,
            briefing,
            planner,
            log,
            quarry,
            lead: None,
            sniper: None,
            intent,
            holding: None,
        }
    }

    pub fn now(&self) -> Tick {
        self.common.now
    }

    pub fn rules(&self) -> &'a Rules {
        &self.common.content.rules
    }

    /// Rooted or stunned.
    pub fn is_held(&self) -> bool {
        self.body.statuses.is_held(self.now())
    }

    pub fn is_party_down(&self) -> bool {
        self.common.notices.iter().all(|notice| !notice.standing)
    }

    /// Its target, if there is a way to get at them.
    pub(super) fn reachable_quarry(&self) -> Option<Quarry> {
        self.quarry.filter(|quarry| quarry.approach.is_some())
    }

    /// Whether it could attack `to` from `from`.
    pub(super) fn threatens(&self, from: Cell, to: Cell) -> bool {
        self.kind.threatens(self.rules(), self.common.terrain, from, to)
    }

    /// Whether, with a turn of its head, it could see `cell` from where it stands.
    pub(super) fn overlooks(&self, cell: Cell) -> bool {
        cell.is_within(self.kind.sight(self.rules()), self.body.at)
            && self.common.terrain.sees(self.body.at, cell)
    }

    /// Whether it would see someone on `cell` right now.
    pub(super) fn is_looking_at(&self, cell: Cell) -> bool {
        self.rules().perception.is_in_view(self.body.at, self.body.facing, cell)
            && self.overlooks(cell)
    }

    pub(super) fn face(&mut self, cell: Cell) {
        self.intent.face = self.body.at.bearing(cell);
    }

    /// Stands and turns on the spot.
    pub(super) fn look_around(&mut self) {
        self.intent.face = Some(self.body.facing.turned(1));
        self.stand_aside(HoldPurpose::Look);
    }

    /// Holds, but lets any ally past.
    pub(super) fn stand_aside(&mut self, purpose: HoldPurpose) {
        self.intent.gives_way = true;
        self.hold(purpose);
    }

    pub(super) fn step(&self) -> Step {
        self.mind.conduct.step
    }

    pub(super) fn set_step(&mut self, step: Step) {
        self.mind.conduct.step = step;
    }

    /// How long the running behaviour has run.
    pub(super) fn running_for(&self) -> Ticks {
        self.mind.conduct.running.map_or(Ticks::ZERO, |(_, since)| self.now().since(since))
    }

    pub(super) fn impulse(&mut self, name: ImpulseName) {
        self.log.push(What::Impulse { id: self.body.id, name });
    }
}
