//! What the timeline, the plots and the jumps need of a whole run: each enemy's life in brief.

use std::collections::BTreeMap;

use skyholm_content::DamageKind;
use skyholm_core::{ActorId, Cell, EnemyId, Hp, PlayerId, Text, Tick};
use skyholm_protocol::body::Phase;
use skyholm_protocol::decision::Selection;
use skyholm_protocol::event::{Departure, Event, EventKind};
use skyholm_protocol::snapshot::Snapshot;

use crate::why::{Records, describe_selection};

/// In rising order of what is shown when several share a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// It looked for a place to stand.
    Search,
    Attempt,
    Unstranded,
    Attack,
    Stranded,
    Recovery,
    Threat,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub tick: Tick,
    pub previous: Option<PlayerId>,
    pub target: Option<PlayerId>,
    pub sentence: String,
}

#[derive(Clone, Debug)]
pub struct Fate {
    pub tick: Tick,
    /// The error is a word of another release's.
    pub why: Result<Departure, Text>,
    pub last_blow: Option<(ActorId, Hp, DamageKind)>,
}

impl Fate {
    pub fn word(&self) -> &str {
        self.why.as_ref().map_or_else(|word| &**word, |why| why.word())
    }
}

/// Every list is in order of time.
#[derive(Clone, Debug)]
pub struct Life {
    pub kind: Text,
    pub arrived: Tick,
    /// Where it is at the end of the timeline, or was when it went.
    pub last_at: Cell,
    pub fate: Option<Fate>,
    pub switches: Vec<Switch>,
    pub marks: Vec<(Tick, Mark)>,
    pub scores: Vec<(Tick, PlayerId, f32)>,
    /// Only where it changes.
    pub danger: Vec<(Tick, f32)>,
}

impl Life {
    pub fn switch_by(&self, tick: Tick) -> Option<&Switch> {
        self.switches[..self.switches.partition_point(|switch| switch.tick <= tick)].last()
    }

    pub fn fate_by(&self, tick: Tick) -> Option<&Fate> {
        self.fate.as_ref().filter(|fate| fate.tick <= tick)
    }

    /// From `from` up to but not including `to`.
    pub fn marks_in(&self, from: Tick, to: Tick) -> &[(Tick, Mark)] {
        let place = |tick| self.marks.partition_point(|(when, _)| *when < tick);
        &self.marks[place(from)..place(to.max(from))]
    }

    pub fn last_mark(&self, mark: Mark, by: Tick) -> Option<Tick> {
        let marks = self.marks_in(Tick(0), Tick(by.0.saturating_add(1)));
        marks.iter().rfind(|(_, other)| *other == mark).map(|(tick, _)| *tick)
    }
}

#[derive(Clone, Default)]
pub struct Index {
    pub lives: BTreeMap<EnemyId, Life>,
    /// Only where it changes.
    pub intensity: Vec<(Tick, f32)>,
    records: Records,
    last_blow: Option<(Tick, ActorId, (ActorId, Hp, DamageKind))>,
}

impl Index {
    /// `foreign` is as for a salvaged event.
    pub fn note(&mut self, Event { tick, kind: event_kind }: &Event, foreign: Option<&Text>) {
        let tick = *tick;
        match *event_kind {
            EventKind::Spawn { id: ActorId::Enemy(id), ref kind, at, .. } => {
                self.add(id, kind, at, tick);
            }
            EventKind::Move { id: ActorId::Enemy(id), to, .. } => {
                self.edit(id, |life| life.last_at = to);
            }
            EventKind::Damage { id, source, dealt, kind, .. } if foreign.is_none() => {
                self.last_blow = Some((tick, id, (source, dealt, kind)));
            }
            EventKind::Gone { id: ActorId::Enemy(id), why, .. } => {
                let blow = self.last_blow.filter(|blow| (blow.0, blow.1) == (tick, id.into()));
                let why = foreign.cloned().map_or(Ok(why), Err);
                let fate = Fate { tick, why, last_blow: blow.map(|blow| blow.2) };
                self.edit(id, |life| life.fate = Some(fate));
            }
            EventKind::Evidence { id, of, evidence, .. } => {
                self.records.insert((id, of), evidence);
            }
            EventKind::Select { id, ref selection } => self.select(id, tick, selection, foreign),
            _ => {
                if let Some((id, mark)) = mark_of(event_kind) {
                    self.edit(id, |life| life.marks.push((tick, mark)));
                }
            }
        }
    }

    /// Takes down what no event carries, as `tick` left it.
    pub fn sample(&mut self, tick: Tick, snapshot: &Snapshot) {
        let add = |series: &mut Vec<(Tick, f32)>, value: f32| {
            if (series.last().map_or(0.0, |last| last.1) - value).abs() >= 0.005 {
                series.push((tick, value));
            }
        };
        add(&mut self.intensity, snapshot.director.intensity);
        for enemy in &snapshot.enemies {
            self.edit(enemy.body.id, |life| add(&mut life.danger, enemy.mind.danger));
        }
    }

    /// Keeps what came before `snapshot`. The caller notes the latest evidence over again.
    pub fn truncate(&mut self, snapshot: &Snapshot) {
        let end = snapshot.now;
        self.lives.retain(|id, life| life.arrived < end || snapshot.enemy(*id).is_some());
        for (id, life) in &mut self.lives {
            life.last_at = snapshot.enemy(*id).map_or(life.last_at, |enemy| enemy.body.at);
            life.fate.take_if(|fate| fate.tick >= end);
            life.switches.retain(|switch| switch.tick < end);
            life.marks.retain(|mark| mark.0 < end);
            life.scores.retain(|score| score.0 < end);
            life.danger.retain(|danger| danger.0 < end);
        }
        self.intensity.retain(|intensity| intensity.0 < end);
        (self.records, self.last_blow) = (Records::new(), None);
    }

    /// Keeps only what an explanation of `tick`, or of a later one, may draw on.
    pub fn forget_before(&mut self, tick: Tick) {
        let tells_of_its_fate =
            |mark| matches!(mark, Mark::Attempt | Mark::Stranded | Mark::Unstranded);
        for life in self.lives.values_mut() {
            let superseded = life.switches.partition_point(|switch| switch.tick < tick);
            life.switches.drain(..superseded.saturating_sub(1));
            life.marks.retain(|&(_, mark)| tells_of_its_fate(mark));
            (life.scores, life.danger) = Default::default();
        }
        self.intensity.clear();
    }

    fn add(&mut self, id: EnemyId, kind: &Text, at: Cell, arrived: Tick) {
        let life = Life {
            kind: kind.clone(),
            arrived,
            last_at: at,
            fate: None,
            switches: Vec::new(),
            marks: Vec::new(),
            scores: Vec::new(),
            danger: Vec::new(),
        };
        self.lives.insert(id, life);
    }

    fn edit(&mut self, id: EnemyId, change: impl FnOnce(&mut Life)) {
        if let Some(life) = self.lives.get_mut(&id) {
            change(life);
        }
    }

    fn select(&mut self, id: EnemyId, tick: Tick, selection: &Selection, foreign: Option<&Text>) {
        let Some(life) = self.lives.get_mut(&id) else { return };
        life.scores.extend(
            selection.candidates.iter().map(|candidate| (tick, candidate.id, candidate.score)),
        );
        if selection.is_switch() {
            let Selection { previous, target, .. } = *selection;
            let sentence =
                describe_selection(id, tick, selection, foreign.map(|word| &**word), &self.records);
            life.switches.push(Switch { tick, previous, target, sentence });
        }
    }
}

fn mark_of(event_kind: &EventKind) -> Option<(EnemyId, Mark)> {
    Some(match *event_kind {
        EventKind::Threat { id, .. } => (id, Mark::Threat),
        EventKind::Recovery { id, .. } => (id, Mark::Recovery),
        EventKind::Attack { id, phase: Phase::Prepare, .. } => (id, Mark::Attack),
        EventKind::Claim { id, at: Some(_) } => (id, Mark::Search),
        EventKind::Attempt { id, .. } => (id, Mark::Attempt),
        EventKind::Stranded { id } => (id, Mark::Stranded),
        EventKind::Unstranded { id } => (id, Mark::Unstranded),
        _ => return None,
    })
}
