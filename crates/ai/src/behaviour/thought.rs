//! One mind's turn: all that its behaviours may read, and the intent that they fill in.

use std::sync::Arc;

use skyholm_content::{Kind, Role, Rules};
use skyholm_core::{Cell, Degrees, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose, ImpulseName};
use skyholm_protocol::body::{EnemyBody, Zone};
use skyholm_protocol::encounter::{Briefing, Task};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Intent;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, Sighting};
use skyholm_protocol::vehicle::Vehicle;

use super::Step;
use super::nerve::Mood;
use super::prospect::Lead;
use crate::crowd::Place;
use crate::knowledge::Record;
use crate::mind::Mind;
use crate::positioning::Planner;
use crate::squad::{Allies, Peer};

/// Everything ahead of a player's shoulders.
pub(super) const FRONT: Degrees = Degrees(180.0);

/// What every mind is given alike on one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub context: AiContext<'a>,
    pub allies: &'a Allies<'a>,
    pub briefing: &'a Briefing,
}

pub struct Thought<'a, 'p> {
    pub context: AiContext<'a>,
    pub kind: &'a Kind,
    pub body: &'a EnemyBody,
    pub seen: &'a [Sighting],
    pub(super) vehicles: &'a [Vehicle],
    pub(super) zones: &'a [Arc<Zone>],
    pub mind: &'a mut Mind,
    pub(super) place: Place,
    pub allies: &'a Allies<'a>,
    pub briefing: &'a Briefing,
    /// Its squad's.
    pub(super) task: Option<&'a Task>,
    pub planner: &'a mut Planner<'p>,
    pub log: &'a mut Log,

    pub quarry: Option<Quarry>,
    /// The guidance block most worth going to.
    pub(super) lead: Option<Lead>,
    /// Where it has been shot from by someone that it cannot answer, and when.
    pub(super) sniper: Option<(Cell, Tick)>,

    /// The stack for this tick, where a behaviour is deeper into itself than its own.
    pub(super) branch: Option<&'static [BehaviourName]>,
    pub intent: Intent,
    /// Whose allowance has paid for this tick.
    pub(super) chased: Option<PlayerId>,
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

    /// As far as it can see.
    pub fn has_back_to(&self, cell: Cell) -> bool {
        self.record.watch.is_some_and(|watch| !watch.facing.cone_holds(FRONT, watch.at, cell))
    }
}

impl<'a, 'p> Thought<'a, 'p> {
    pub fn new(
        Surroundings { context, allies, briefing }: Surroundings<'a>,
        (place, Percept { body, seen, zones, vehicles, .. }): (Place, &'a Percept),
        mind: &'a mut Mind,
        planner: &'a mut Planner<'p>,
        log: &'a mut Log,
    ) -> Self {
        let quarry = mind.aggro.target().and_then(|player| {
            let record = *mind.knowledge.record(player)?;
            Some(Quarry {
                player,
                record,
                approach: planner.atlas.approach(context, body, &record.latest),
            })
        });
        let intent = Intent { alert: !mind.knowledge.is_empty(), ..Intent::default() };
        let kind = &context.content[body.kind];
        Self {
            context,
            kind,
            body,
            seen,
            vehicles,
            zones,
            place,
            task: briefing.task(body.squad),
            branch: None,
            mind,
            allies,
            briefing,
            planner,
            log,
            quarry,
            lead: None,
            sniper: None,
            intent,
            chased: None,
            holding: None,
        }
    }

    pub fn now(&self) -> Tick {
        self.context.now
    }

    pub fn rules(&self) -> &'a Rules {
        &self.context.content.rules
    }

    /// Rooted or stunned.
    pub fn is_held(&self) -> bool {
        self.body.statuses.is_held(self.now())
    }

    pub fn is_party_down(&self) -> bool {
        self.context.party.iter().all(|status| !status.standing)
    }

    /// Its target, if there is a way to get at them.
    pub(super) fn reachable_quarry(&self) -> Option<Quarry> {
        self.quarry.filter(|quarry| quarry.approach.is_some())
    }

    pub(super) fn seen_quarry(&self) -> Option<Quarry> {
        self.quarry.filter(Quarry::is_in_sight)
    }

    /// `None` while it sees its target, or if it never has.
    pub(super) fn out_of_sight_for(&self) -> Option<Ticks> {
        let watched = self.quarry.filter(|quarry| !quarry.is_in_sight())?.record.last_watched?;
        Some(self.now().since(watched))
    }

    pub(super) fn was_hit_since(&self, tick: Tick) -> bool {
        self.mind.conduct.hurt_by.is_some_and(|(_, when)| when > tick)
    }

    /// It was hit just now.
    pub(super) fn is_stung(&self) -> bool {
        self.mind
            .conduct
            .hurt_by
            .is_some_and(|(_, when)| self.now().since(when) <= self.rules().conduct.news)
    }

    /// Everyone else nearby.
    pub(super) fn comrades(&self) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
        self.allies.near(self.body, self.rules().conduct.comrades)
    }

    /// In id order, itself included.
    pub(super) fn squad(&self) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
        self.allies.squad(self.place)
    }

    /// Its comrades who are in its squad, in id order.
    pub(super) fn squad_mates(&self) -> impl Iterator<Item = &'a Peer<'a>> + use<'a> {
        let (body, range) = (self.body, self.rules().conduct.comrades);
        self.squad()
            .filter(move |mate| mate.body.id != body.id && mate.body.at.is_within(range, body.at))
    }

    pub(super) fn mood(&self) -> Mood {
        self.mind.conduct.mood()
    }

    pub(super) fn set_mood(&mut self, mood: Mood) {
        self.mind.conduct.nerve.mood = mood;
    }

    /// Whether this was the top of its stack on the tick before.
    pub(super) fn is_running(&self, name: BehaviourName) -> bool {
        self.mind.conduct.doing() == name
    }

    pub(super) fn enter(&mut self, branch: &'static [BehaviourName]) {
        self.branch = Some(branch);
    }

    /// Whether it could attack `to` from `from`.
    pub(super) fn threatens(&self, from: Cell, to: Cell) -> bool {
        let (rules, terrain) = (self.rules(), self.context.terrain);
        match self.body.seat.filter(|seat| seat.role != Role::Passenger) {
            None => self.kind.threatens(rules, terrain, from, to),
            Some(seat) => {
                from.is_within(self.kind.sight(rules), to)
                    && self.attack_in(seat.model.gun()).reaches(terrain, from, to)
                    && terrain.sees(from, to)
            }
        }
    }

    /// Whether, with a turn of its head, it could see `cell` from where it stands.
    pub(super) fn overlooks(&self, cell: Cell) -> bool {
        cell.is_within(self.kind.sight(self.rules()), self.body.at)
            && self.context.terrain.sees(self.body.at, cell)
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

    pub(super) fn restart_clock(&mut self) {
        let now = self.now();
        self.mind.conduct.running = self.mind.conduct.running.map(|(index, _)| (index, now));
    }

    pub(super) fn impulse(&mut self, name: ImpulseName) {
        self.log.push(EventKind::Impulse { id: self.body.id.into(), name });
    }
}
