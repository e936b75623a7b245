//! What the page draws of a stretch of a run. Ids are plain numbers in it, to keep the page small.

use std::collections::BTreeMap;

use serde::Serialize;
use skyholm_core::{ActorId, Cell, EnemyId, Text, Tick, VehicleId};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::Phase;
use skyholm_protocol::decision::{Candidate, Components, Ineligible, Selection};
use skyholm_protocol::event::{Event, EventKind};
use skyholm_protocol::vehicle::VehicleChange;

/// A value through time: each entry holds from its tick until the next.
#[derive(Serialize)]
struct Track<T>(Vec<(Tick, T)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Clone, Copy)]
struct When {
    tick: Tick,
    /// The clip has yet to start, so only the latest value matters.
    is_early: bool,
}

impl<T> Track<T> {
    fn set(&mut self, when: When, value: T) {
        if when.is_early {
            self.0.clear();
        }
        self.0.push((when.tick, value));
    }
}

#[derive(Default, Serialize)]
struct Actor {
    kind: Text,
    /// `None` while it is out of the world.
    at: Track<Option<Cell>>,
    down: Track<bool>,
    /// A player's number.
    target: Track<Option<u32>>,
    why: Track<String>,
    doing: Track<Option<BehaviourName>>,
    scores: Track<(Mode, Vec<Score>)>,
}

impl Actor {
    fn is_present(&self) -> bool {
        self.at.0.last().is_some_and(|(_, at)| at.is_some())
    }
}

/// It says what a score's parts are.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Utility,
    Nearest,
    DamageTable,
    Unscored,
}

/// The player's number, why they are ineligible, and the score and its parts in thousandths.
#[derive(Serialize)]
struct Score(u32, Option<&'static str>, Vec<i32>);

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Side {
    Party,
    Enemy,
}

#[derive(Default, Serialize)]
pub struct Clip {
    #[serde(skip)]
    from: Tick,
    stages: Track<Vec<String>>,
    broken_crates: Vec<(Tick, Cell)>,
    actors: BTreeMap<ActorId, Actor>,
    vehicles: BTreeMap<VehicleId, Actor>,
    /// From where to where.
    shots: Vec<(Tick, Side, Cell, Cell)>,
}

impl Clip {
    /// Earlier events only set the scene.
    pub fn starting_at(from: Tick) -> Self {
        Self { from, ..Self::default() }
    }

    fn when(&self, tick: Tick) -> When {
        When { tick, is_early: tick < self.from }
    }

    /// Takes every event of a run, in order.
    pub fn note(&mut self, event: &Event) {
        let when = self.when(event.tick);
        match event.kind {
            EventKind::Stage { ref rows, .. } => self.begin_stage(when, rows),
            EventKind::CrateBroken { at } => self.broken_crates.push((when.tick, at)),
            EventKind::Spawn { id, ref kind, at, .. } => {
                let actor = self.actors.entry(id).or_default();
                actor.kind = kind.clone();
                actor.at.set(when, Some(at));
                actor.down.set(when, false);
            }
            EventKind::Move { id, to, .. } => self.edit(id, |actor| actor.at.set(when, Some(to))),
            EventKind::Gone { id, .. } if when.is_early => _ = self.actors.remove(&id),
            EventKind::Gone { id, .. } => self.edit(id, |actor| actor.at.set(when, None)),
            EventKind::Down { id } => self.edit(id, |actor| actor.down.set(when, true)),
            EventKind::Revive { id, .. } => self.edit(id, |actor| actor.down.set(when, false)),
            EventKind::Behaviour { id, ref stack } => {
                self.edit(id, |actor| actor.doing.set(when, stack.last().copied()));
            }
            EventKind::Select { id, ref selection } => self.edit(id, |actor| {
                let target = selection.target.map(|player| player.0);
                if actor.target.0.last().is_none_or(|(_, old)| *old != target) {
                    actor.target.set(when, target);
                }
                actor.scores.set(when, scores(selection));
            }),
            EventKind::Vehicle { id, ref kind, change, at, .. } => {
                let vehicle = self.vehicles.entry(id).or_default();
                vehicle.kind = kind.clone();
                vehicle.at.set(when, (change != VehicleChange::Wrecked).then_some(at));
            }
            EventKind::Shot { from, to, .. } if !when.is_early => {
                self.shots.push((when.tick, Side::Party, from, to));
            }
            EventKind::Attack { id, phase: Phase::Release, aim, .. } if !when.is_early => {
                let from = self.actors.get(&id.into()).and_then(|actor| actor.at.0.last()?.1);
                self.shots.extend(from.map(|from| (when.tick, Side::Enemy, from, aim)));
            }
            _ => {}
        }
    }

    /// Gives the sentence for a change of target.
    pub fn explain(&mut self, enemy: EnemyId, tick: Tick, sentence: String) {
        let when = self.when(tick);
        self.edit(enemy, |actor| actor.why.set(when, sentence));
    }

    fn begin_stage(&mut self, when: When, rows: &[String]) {
        self.stages.set(when, rows.to_vec());
        if when.is_early {
            (self.actors, self.vehicles, self.broken_crates) = Default::default();
        }
        let everybody = self.actors.values_mut().chain(self.vehicles.values_mut());
        for actor in everybody.filter(|actor| actor.is_present()) {
            actor.at.set(when, None);
        }
    }

    fn edit(&mut self, id: impl Into<ActorId>, change: impl FnOnce(&mut Actor)) {
        if let Some(actor) = self.actors.get_mut(&id.into()) {
            change(actor);
        }
    }
}

fn scores(selection: &Selection) -> (Mode, Vec<Score>) {
    let score = |candidate: &Candidate| {
        let figures = std::iter::once(candidate.score).chain(parts(&candidate.components).1);
        let bar = candidate.cause.map_or("ineligible", Ineligible::word);
        let thousandths = figures.map(|figure| (figure * 1000.0).round() as i32).collect();
        Score(candidate.id.0, (!candidate.eligible).then_some(bar), thousandths)
    };
    let first = selection.candidates.first();
    let mode = first.map_or(Mode::Unscored, |candidate| parts(&candidate.components).0);
    (mode, selection.candidates.iter().map(score).collect())
}

/// In the order of the page's `PARTS`.
fn parts(components: &Components) -> (Mode, Vec<f32>) {
    match components {
        Components::Utility(parts) => (
            Mode::Utility,
            vec![parts.stickiness, parts.priority, parts.desirability, parts.distance.0],
        ),
        Components::Nearest { distance } => (Mode::Nearest, vec![distance.0]),
        Components::DamageTable { damage, support } => {
            (Mode::DamageTable, vec![damage.points(), support.points()])
        }
        Components::Unscored => (Mode::Unscored, Vec::new()),
    }
}
