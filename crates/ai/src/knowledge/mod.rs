//! Perception memory: what an enemy believes about each player, and how it came to.

mod sensors;
pub mod sharing;
mod tidings;
mod voice;
mod watch;

use sensors::observation;
use serde::{Deserialize, Serialize};
use skyholm_aggro::memory::{self, Learned, Memory};
use skyholm_core::{Cell, EnemyId, PlayerId, Tick, Ticks};
use skyholm_protocol::decision::{Evidence, Relay, Sensor};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Appearance, Percept, Sighting};
use skyholm_protocol::snapshot::Belief;
use smallvec::SmallVec;
pub use tidings::Tidings;
pub use voice::Voice;
pub use watch::Watch;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Knowledge {
    records: Memory<PlayerId, Evidence, Notes>,
    /// It has learned of a player since its last selection.
    has_news: bool,
}

/// Its latest evidence of one player, and its notes on them.
pub type Record = memory::Record<Evidence, Notes>;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Notes {
    /// The latest by anyone.
    pub sighting: Option<Evidence>,
    /// The latest sighting by itself or a squad-mate.
    pub spotted: Option<(Cell, Tick)>,
    /// While it sees the player with its own eyes.
    pub watch: Option<Watch>,
    pub last_watched: Option<Tick>,
    pub searched: Option<Search>,
    /// As it last saw them with its own eyes.
    #[serde(default)]
    pub appearance: Option<Appearance>,
}

impl Notes {
    /// It watches the player, and not their decoy.
    fn sees_them(&self) -> bool {
        self.watch.is_some_and(|watch| !watch.is_decoy)
    }
}

/// It went to look, and found nobody.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Search {
    pub at: Cell,
    pub when: Tick,
    /// The hiding places nearby that it has tried since.
    pub spots: u8,
}

impl Knowledge {
    pub fn record(&self, player: PlayerId) -> Option<&Record> {
        self.records.record(player)
    }

    pub fn records(&self) -> impl Iterator<Item = (PlayerId, &Record)> + Clone {
        self.records.records()
    }

    /// The cells on which it believes somebody to stand.
    pub fn bodies(&self, world: AiContext<'_>) -> impl Iterator<Item = Cell> {
        let standing = self.records().filter(move |(player, _)| world.is_standing(*player));
        standing.filter(|(_, record)| record.latest.is_exact()).map(|(_, record)| record.latest.at)
    }

    pub fn notes_mut(&mut self, player: PlayerId) -> Option<&mut Notes> {
        self.records.record_mut(player).map(|record| &mut record.notes)
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Whether all that it knows of has come from decoys.
    pub fn is_hearsay(&self) -> bool {
        self.records().all(|(_, record)| record.latest.origin == Sensor::Decoy)
    }

    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    pub fn note_search(&mut self, player: PlayerId, search: Search) {
        if let Some(notes) = self.notes_mut(player) {
            notes.searched = Some(search);
        }
    }

    /// Takes in the senses, and says whether it has just spotted a player or been hit by a new one.
    pub fn sense(&mut self, world: AiContext<'_>, percept: &Percept, log: &mut Log) -> bool {
        let (id, now) = (percept.body.id, world.now);
        let own = |origin, at| Evidence { at, observed: now, observer: id, origin, relay: None };
        let mut has_detected = false;
        for (of, record) in self.records.records_mut() {
            let seen = percept.seen.iter().find(|seen| seen.player == of);
            if record.notes.sees_them() && seen.is_none_or(|seen| seen.is_decoy) {
                log.push(EventKind::Sight { id, of, seen: false });
            }
            record.notes.watch.take_if(|_| seen.is_none());
        }
        for sighting @ &Sighting { player: of, at, is_decoy, .. } in &percept.seen {
            if !is_decoy && self.record(of).is_none_or(|record| !record.notes.sees_them()) {
                has_detected = true;
                log.push(EventKind::Sight { id, of, seen: true });
            }
            let evidence = own(if is_decoy { Sensor::Decoy } else { Sensor::Vision }, at);
            self.learn_aloud(id, of, evidence, log);
            if let Some(notes) = self.notes_mut(of) {
                notes.watch = Some(Watch::after(notes.watch, sighting, now));
                notes.appearance = sighting.appearance.or(notes.appearance);
                (notes.sighting, notes.spotted) = (Some(evidence), Some((at, now)));
                (notes.last_watched, notes.searched) = (Some(now), None);
            }
        }
        if percept.stimuli.is_empty() {
            return has_detected;
        }
        // Best first, so that a worse sensor's report of the same moment leaves no trace.
        let mut felt: SmallVec<[_; 8]> = percept.stimuli.iter().filter_map(observation).collect();
        felt.sort_by_key(|(sensor, ..)| std::cmp::Reverse(sensor.exactness()));
        for (sensor, player, at) in felt {
            has_detected |= sensor == Sensor::Damage && self.record(player).is_none();
            self.learn_aloud(id, player, own(sensor, at), log);
        }
        has_detected
    }

    /// Keeps `evidence` if it is newer than what it has, or as new and more exact.
    pub fn learn(&mut self, of: PlayerId, evidence: Evidence) -> Learned<Evidence> {
        let learned = self.records.learn(of, evidence);
        self.has_news |= matches!(learned, Learned::Detected);
        learned
    }

    /// The same, with a line in the trace if the sensor or the cell is new.
    pub fn learn_aloud(&mut self, id: EnemyId, of: PlayerId, evidence: Evidence, log: &mut Log) {
        let is_new = match self.learn(of, evidence) {
            Learned::Detected => true,
            Learned::Replaced(old) => (old.sensor(), old.at) != (evidence.sensor(), evidence.at),
            Learned::Nothing => false,
        };
        if is_new {
            log.push(EventKind::Evidence { id, of, sensor: evidence.sensor(), evidence });
        }
    }

    /// Takes over another's records, as if told them.
    pub fn inherit(&mut self, id: EnemyId, theirs: &Self, relay: Relay, log: &mut Log) {
        for (of, record) in theirs.records() {
            self.learn_aloud(id, of, Evidence { relay: Some(relay), ..record.latest }, log);
        }
    }

    pub fn forget(&mut self, world: AiContext<'_>) {
        let span = world.content.rules.perception.memory;
        self.records.retain(|player| world.status_of(player).is_some());
        self.records.forget(world.now.into(), span.into());
        // Fresh sounds keep a record alive, but not the old sighting in it.
        for (_, record) in self.records.records_mut() {
            record.notes.sighting.take_if(|sighting| world.now.since(sighting.observed) >= span);
        }
    }

    /// When it will next forget something.
    pub fn next_change(&self, span: Ticks) -> Tick {
        let oldest = |(_, record): (_, &Record)| {
            record.notes.sighting.unwrap_or(record.latest).observed.min(record.latest.observed)
        };
        self.records().map(oldest).min().map_or(Tick::NEVER, |observed| observed + span)
    }

    pub fn beliefs(&self) -> Vec<Belief> {
        let belief = |(player, record): (PlayerId, &Record)| Belief {
            player,
            latest: record.latest,
            sighting: record.notes.sighting,
            in_sight: record.notes.sees_them(),
        };
        self.records().map(belief).collect()
    }
}

pub fn is_forgotten(record: &Record, world: AiContext<'_>) -> bool {
    record.is_forgotten(world.now.into(), world.content.rules.perception.memory.into())
}

/// Whether the believed cell is worth going to. More of the same sound from a place that it has
/// just searched is not, for as long as guidance takes to refresh.
pub fn has_trail(record: &Record, world: AiContext<'_>) -> bool {
    let patience = world.content.rules.director.guidance.refresh;
    record.notes.searched.is_none_or(|search| {
        let since = record.latest.observed.since(search.when);
        since > patience || (since > Ticks::ZERO && record.latest.at != search.at)
    })
}
