//! What an enemy believes about each player, and how it came to.

mod gist;
mod sensors;
mod sharing;
mod voice;

pub(super) use gist::Gist;
use sensors::{exactness, observation, quality};
use serde::{Deserialize, Serialize};
pub(super) use sharing::Grapevine;
use skyholm_core::{Cell, EnemyId, Facing, PerPlayer, PlayerId, Tick, Ticks};
use skyholm_protocol::decision::{Evidence, Relay, Sensor};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, PlayerStatus, Sighting};
use skyholm_protocol::snapshot::Belief;
use smallvec::SmallVec;
pub(super) use voice::Voice;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Knowledge {
    records: PerPlayer<Record>,
    /// It has learned of a player since its last selection.
    has_news: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub latest: Evidence,
    /// By anyone.
    pub sighting: Option<Evidence>,
    /// The latest sighting by itself or a squad-mate.
    pub spotted: Option<(Cell, Tick)>,
    /// While it sees the player with its own eyes.
    pub watch: Option<Watch>,
    pub last_watched: Option<Tick>,
    /// It went to look, and found nobody.
    pub checked: Option<Check>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Watch {
    pub since: Tick,
    pub at: Cell,
    pub facing: Facing,
    stride: Option<Stride>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Stride {
    heading: Facing,
    stepped: Tick,
    /// The step before went the same way, a beat earlier.
    steady: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Check {
    pub at: Cell,
    pub when: Tick,
    /// The hiding places nearby that it has tried since.
    pub spots: u8,
}

impl Knowledge {
    pub fn record(&self, player: PlayerId) -> Option<&Record> {
        self.records.get(player)
    }

    pub fn records(&self) -> impl Iterator<Item = (PlayerId, &Record)> + Clone {
        self.records.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    pub fn set_checked(&mut self, player: PlayerId, check: Check) {
        if let Some(record) = self.records.get_mut(player) {
            record.checked = Some(check);
        }
    }

    /// Takes in the senses, and says whether it has just spotted a player or been hit by a new one.
    pub fn sense(&mut self, context: AiContext<'_>, percept: &Percept, log: &mut Log) -> bool {
        let (id, now) = (percept.body.id, context.now);
        let own = |origin, at| Evidence { at, observed: now, observer: id, origin, relay: None };
        let mut has_detected = false;
        for (of, record) in self.records.iter_mut() {
            if percept.seen.iter().all(|sighting| sighting.player != of)
                && record.watch.take().is_some()
            {
                log.push(EventKind::Sight { id, of, seen: false });
            }
        }
        for sighting in &percept.seen {
            if self.record(sighting.player).is_none_or(|record| record.watch.is_none()) {
                has_detected = true;
                log.push(EventKind::Sight { id, of: sighting.player, seen: true });
            }
            let evidence = own(Sensor::Vision, sighting.at);
            self.learn(id, sighting.player, evidence, log).see(sighting, evidence);
        }
        if percept.stimuli.is_empty() {
            return has_detected;
        }
        // Best first, so that a worse sensor's report of the same moment leaves no trace.
        let mut felt: SmallVec<[_; 8]> = percept.stimuli.iter().filter_map(observation).collect();
        felt.sort_by_key(|(sensor, ..)| std::cmp::Reverse(exactness(*sensor)));
        for (sensor, player, at) in felt {
            has_detected |= sensor == Sensor::Damage && self.record(player).is_none();
            self.learn(id, player, own(sensor, at), log);
        }
        has_detected
    }

    /// Keeps `evidence` if it is newer than what it has, or as new and more exact.
    fn learn(
        &mut self,
        id: EnemyId,
        of: PlayerId,
        evidence: Evidence,
        log: &mut Log,
    ) -> &mut Record {
        let before = self.record(of).map(|record| record.latest);
        self.has_news |= before.is_none();
        let record = self.records.get_or(of, || Record::new(evidence));
        if before.is_none_or(|before| quality(&evidence) > quality(&before)) {
            record.latest = evidence;
            if before.is_none_or(|before| {
                (before.sensor(), before.at) != (evidence.sensor(), evidence.at)
            }) {
                log.push(EventKind::Evidence { id, of, sensor: evidence.sensor(), evidence });
            }
        }
        record
    }

    /// Takes over another's records, as if told them.
    pub fn inherit(&mut self, id: EnemyId, theirs: &Self, relay: Relay, log: &mut Log) {
        for (of, record) in theirs.records() {
            self.learn(id, of, Evidence { relay: Some(relay), ..record.latest }, log);
        }
    }

    pub fn forget(&mut self, context: AiContext<'_>) {
        if !self.records.iter().all(|(player, record)| record.is_current(player, context)) {
            self.records.retain(|player, record| record.is_current(player, context));
        }
        // Fresh sounds keep a record alive, but not the old sighting in it.
        let memory = context.content.rules.perception.memory;
        for (_, record) in self.records.iter_mut() {
            record.sighting.take_if(|sighting| context.now.since(sighting.observed) >= memory);
        }
    }

    /// A bit for each of the first few of `party` whose record is too old to pass on.
    pub fn forgotten(&self, party: &[PlayerStatus], context: AiContext<'_>) -> u16 {
        let is_forgotten = |status: &PlayerStatus| {
            self.record(status.id).is_some_and(|record| record.is_forgotten(context))
        };
        party
            .iter()
            .take(gist::PLAYERS)
            .rfold(0, |bits, status| bits << 1 | u16::from(is_forgotten(status)))
    }

    /// When it will next forget something.
    pub fn next_change(&self, memory: Ticks) -> Tick {
        let oldest = |(_, record): (_, &Record)| {
            record.sighting.unwrap_or(record.latest).observed.min(record.latest.observed)
        };
        self.records().map(oldest).min().map_or(Tick::NEVER, |observed| observed + memory)
    }

    pub fn beliefs(&self) -> Vec<Belief> {
        let belief = |(player, record): (PlayerId, &Record)| Belief {
            player,
            latest: record.latest,
            sighting: record.sighting,
            in_sight: record.watch.is_some(),
        };
        self.records().map(belief).collect()
    }
}

impl Record {
    fn new(latest: Evidence) -> Self {
        Self {
            latest,
            sighting: None,
            spotted: None,
            watch: None,
            last_watched: None,
            checked: None,
        }
    }

    pub fn is_forgotten(&self, context: AiContext<'_>) -> bool {
        context.now.since(self.latest.observed) >= context.content.rules.perception.memory
    }

    fn is_current(&self, player: PlayerId, context: AiContext<'_>) -> bool {
        context.status_of(player).is_some() && !self.is_forgotten(context)
    }

    /// Whether the believed cell is worth going to. More of the same sound from a place that it
    /// has just checked is not, for as long as guidance takes to refresh.
    pub fn is_lead(&self, context: AiContext<'_>) -> bool {
        let patience = context.content.rules.director.guidance.refresh;
        self.checked.is_none_or(|check| {
            let since = self.latest.observed.since(check.when);
            since > patience || (since > Ticks::ZERO && self.latest.at != check.at)
        })
    }

    fn see(&mut self, sighting: &Sighting, evidence: Evidence) {
        let (Sighting { at, facing, .. }, now) = (*sighting, evidence.observed);
        let stride = self.watch.and_then(|watch| watch.stride_to(at, now));
        self.watch =
            Some(Watch { since: self.watch.map_or(now, |watch| watch.since), at, facing, stride });
        (self.sighting, self.spotted) = (Some(evidence), Some((at, now)));
        (self.last_watched, self.checked) = (Some(now), None);
    }
}

impl Watch {
    fn stride_to(self, at: Cell, now: Tick) -> Option<Stride> {
        let Some(heading) = self.at.bearing(at) else { return self.stride };
        let in_step =
            |last: Stride| last.heading == heading && now.since(last.stepped) <= Ticks::BEAT;
        self.at.is_beside(at).then(|| Stride {
            heading,
            stepped: now,
            steady: self.stride.is_some_and(in_step),
        })
    }

    /// The way that the player is walking and the steps that they will have taken by `then`,
    /// if they have been seen to walk steadily.
    pub fn course(self, now: Tick, then: Tick) -> Option<(Facing, u32)> {
        let stride = self
            .stride
            .filter(|stride| stride.steady && now.since(stride.stepped) < Ticks::BEAT)?;
        Some((stride.heading, then.since(stride.stepped).0 / Ticks::BEAT.0))
    }
}
