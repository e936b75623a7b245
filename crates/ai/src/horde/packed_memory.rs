//! An enemy's records, boiled down to what is needed to pass them on.
//!
//! In a crowd, fresher word of a player reaches everyone on nearly every tick. It goes in here,
//! and the mind, which is many times the size, reads it when it next has use for it.

use skyholm_core::{Cell, EnemyId, PlayerId, Tick};
use skyholm_protocol::decision::{Evidence, Relay, Sensor};
use skyholm_protocol::percept::PlayerStatus;

use crate::knowledge::Knowledge;

/// The players that it has room for.
pub(super) const PLAYERS: usize = 4;
/// For each of them: the latest evidence, the latest sighting, and the squad's latest sighting.
pub(super) const TOPICS: usize = 3 * PLAYERS;
pub(super) const SIGHTING: usize = PLAYERS;
pub(super) const SPOTTED: usize = 2 * PLAYERS;

/// How good a record is on each topic, in the order of `skyholm_aggro::memory::quality`. 0 is nothing.
pub(super) type Ranks = [i32; TOPICS];

// From the top, a rank holds its freshness, these two flags, and its sensor's exactness.
const A_TICK: i32 = 1 << 5;
const EXACT: i32 = 1 << 4;
pub(super) const FIRST_HAND: i32 = 1 << 3;
/// In ticks: older than any memory that content may ask for.
const OLDEST: u32 = 1 << 24;

/// What a rank leaves out of an observation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clue {
    at: (i16, i16),
    observer: u32,
}

#[derive(Clone, Debug)]
pub struct PackedMemory {
    /// The tick from which the ranks' freshness is counted.
    as_of: Tick,
    /// A bit for each topic on which the mind is behind.
    unread: u16,
    ranks: Ranks,
    pub(super) clues: [Clue; TOPICS],
    players: [Option<PlayerId>; PLAYERS],
    relays: [Option<Relay>; SPOTTED],
}

impl PackedMemory {
    pub fn of(knowledge: &Knowledge, party: &[PlayerStatus], now: Tick) -> Self {
        let mut packed = Self {
            as_of: now,
            unread: 0,
            ranks: [0; TOPICS],
            clues: [Clue::default(); TOPICS],
            players: [None; PLAYERS],
            relays: [None; SPOTTED],
        };
        for (seat, status) in party.iter().take(PLAYERS).enumerate() {
            packed.players[seat] = Some(status.id);
            let Some(record) = knowledge.record(status.id) else { continue };
            packed.note(seat, &record.latest);
            record
                .notes
                .sighting
                .iter()
                .for_each(|sighting| packed.note(SIGHTING + seat, sighting));
            if let Some((at, when)) = record.notes.spotted {
                packed.ranks[SPOTTED + seat] = packed.freshness(when);
                packed.clues[SPOTTED + seat] = Clue::new(at, EnemyId(0));
            }
        }
        packed
    }

    fn note(&mut self, topic: usize, evidence: &Evidence) {
        self.ranks[topic] = self.freshness(evidence.observed)
            | if evidence.is_exact() { EXACT } else { 0 }
            | if evidence.relay.is_none() { FIRST_HAND } else { 0 }
            | i32::from(evidence.origin.exactness());
        self.clues[topic] = Clue::new(evidence.at, evidence.observer);
    }

    fn freshness(&self, observed: Tick) -> i32 {
        (OLDEST + 1 - self.as_of.since(observed).0.min(OLDEST)) as i32 * A_TICK
    }

    pub(super) fn ranks(&mut self, now: Tick) -> Ranks {
        let aged = now.since(std::mem::replace(&mut self.as_of, now)).0.min(OLDEST) as i32 * A_TICK;
        for rank in &mut self.ranks {
            *rank = (*rank - aged).max(0);
        }
        self.ranks
    }

    pub(super) fn player(&self, topic: usize) -> Option<PlayerId> {
        self.players[topic % PLAYERS]
    }

    pub(super) fn knows(&self, topic: usize) -> bool {
        self.ranks[topic] != 0
    }

    /// Whether it had the same cell from an ally already.
    pub(super) fn has_heard(&self, topic: usize, clue: Clue) -> bool {
        self.knows(topic) && self.ranks[topic] & FIRST_HAND == 0 && self.clues[topic].at == clue.at
    }

    pub(super) fn hear(&mut self, topic: usize, rank: i32, clue: Clue, relay: Relay) {
        (self.ranks[topic], self.clues[topic]) = (rank, clue);
        if let Some(last) = self.relays.get_mut(topic) {
            *last = Some(relay);
        }
        self.unread |= 1 << topic;
    }

    pub(super) fn observed(&self, topic: usize) -> Tick {
        Tick(self.as_of.0.saturating_sub(OLDEST + 1 - (self.ranks[topic] / A_TICK) as u32))
    }

    pub(super) fn at(&self, topic: usize) -> Cell {
        self.clues[topic].at.into()
    }

    /// Of a topic that it has just heard of.
    pub(super) fn evidence(&self, topic: usize) -> Evidence {
        Evidence {
            at: self.at(topic),
            observed: self.observed(topic),
            observer: EnemyId(self.clues[topic].observer),
            origin: Sensor::BY_EXACTNESS[(self.ranks[topic] % FIRST_HAND) as usize],
            relay: self.relays[topic],
        }
    }

    pub fn has_unread(&self) -> bool {
        self.unread != 0
    }

    /// Brings the records that it was made from up to date.
    pub fn unpack_into(&mut self, knowledge: &mut Knowledge) {
        for topic in topics(std::mem::take(&mut self.unread)) {
            let Some(player) = self.player(topic) else { continue };
            match (topic, knowledge.notes_mut(player)) {
                (..SIGHTING, _) => drop(knowledge.learn(player, self.evidence(topic))),
                (..SPOTTED, Some(notes)) => notes.sighting = Some(self.evidence(topic)),
                (_, Some(notes)) => notes.spotted = Some((self.at(topic), self.observed(topic))),
                (_, None) => {}
            }
        }
    }
}

impl Clue {
    fn new(at: Cell, observer: EnemyId) -> Self {
        Self { at: (at.x as i16, at.y as i16), observer: observer.0 }
    }
}

/// Those whose bits are set, in order.
pub(super) fn topics(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let topic = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(topic)
    })
}

#[cfg(test)]
mod tests {
    use skyholm_content::Power;
    use skyholm_protocol::decision::Channel;

    use super::*;

    #[test]
    fn an_observation_by_any_sensor_is_passed_on_whole_and_no_fresher() {
        let (id, power) = (PlayerId(7), Power(0.0));
        let party =
            [PlayerStatus { id, standing: true, cloaked: false, protected_until: Tick(0), power }];
        let relay = Relay { by: EnemyId(4), channel: Channel::Scream, told: Tick(130) };
        for origin in Sensor::BY_EXACTNESS {
            let (at, observer) = (Cell::new(2047, 3), EnemyId(99_999));
            let seen = Evidence { at, observed: Tick(100), observer, origin, relay: None };
            let (mut speaker, mut listener) = (Knowledge::default(), Knowledge::default());
            speaker.learn(id, seen);
            let mut told = PackedMemory::of(&speaker, &party, Tick(110));
            let mut heard = PackedMemory::of(&listener, &party, relay.told);
            heard.hear(0, told.ranks(relay.told)[0] & !FIRST_HAND, told.clues[0], relay);
            heard.ranks(Tick(145));
            heard.unpack_into(&mut listener);
            assert_eq!(
                listener.record(id).unwrap().latest,
                Evidence { relay: Some(relay), ..seen }
            );
            assert!(listener.take_news() && !heard.has_unread());
        }
    }
}
