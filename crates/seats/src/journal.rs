//! What the party has witnessed: the message log, and what it has learnt of the enemies in sight.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use skyholm_content::KindId;
use skyholm_core::{Cell, EnemyId, PlayerId, Text, Tick, Ticks};
use skyholm_protocol::view::{PartyView, SeenEnemy};

const MESSAGES_KEPT: usize = 500;
/// An enemy that has been out of sight for this long gives up its letter.
const LETTER_KEPT: Ticks = Ticks(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// An enemy's aside, which gives way to anything else of its beat.
    Bark,
    Routine,
    Good,
    Danger,
    /// An enemy turns from one player to another.
    Turn,
    /// About this machine rather than the run, so it is neither saved nor sent to guests.
    Trouble,
}

impl Tone {
    /// How long a message keeps its place in a short log against barks.
    fn lingers(self) -> Ticks {
        match self {
            Self::Bark => Ticks::ZERO,
            Self::Routine => Ticks(4),
            Self::Good => Ticks(9),
            Self::Danger | Self::Trouble => Ticks(13),
            Self::Turn => Ticks(29),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    pub tick: Tick,
    pub tone: Tone,
    pub text: Text,
}

/// Something from the last beat that stays on the map until the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flash {
    Tracer {
        from: Cell,
        to: Cell,
    },
    Blast(Vec<Cell>),
    Death(Cell),
    /// A scream has reached the enemy there.
    Scream {
        from: Cell,
        to: Cell,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct KnownEnemy {
    kind: KindId,
    last_seen: Tick,
    letter: Option<char>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Journal {
    pub messages: VecDeque<Message>,
    /// How many messages there have ever been.
    pub written: usize,
    pub flashes: Vec<Flash>,
    /// Whom each enemy in sight has been seen to go for.
    #[serde(rename = "quarry")]
    pub targets: BTreeMap<EnemyId, PlayerId>,
    met: BTreeMap<EnemyId, KnownEnemy>,
    /// Where and when an enemy in sight last had each player in its own.
    #[serde(default)]
    last_watched: BTreeMap<PlayerId, (Cell, Tick)>,
}

impl Journal {
    pub fn write(&mut self, tick: Tick, tone: Tone, text: &str) {
        self.written += 1;
        self.messages.push_back(Message { tick, tone, text: text.into() });
        self.forget_the_oldest();
    }

    /// The `count` messages that matter most now, oldest first.
    pub fn latest(&self, count: usize) -> Vec<&Message> {
        let mut ranked: Vec<_> = self.messages.iter().enumerate().collect();
        ranked.sort_by_key(|(_, message)| message.tick + message.tone.lingers());
        let mut shown = ranked.split_off(ranked.len().saturating_sub(count));
        shown.sort_by_key(|(index, _)| *index);
        shown.into_iter().map(|(_, message)| message).collect()
    }

    /// A copy that may leave this machine, without the first `known` messages ever written.
    pub fn since(&self, known: usize) -> Self {
        let mut copy = self.clone();
        let old = copy.messages.len().saturating_sub(self.written.saturating_sub(known));
        copy.messages.drain(..old);
        copy.messages.retain(|message| message.tone != Tone::Trouble);
        copy
    }

    /// Puts back the messages that [`Self::since`] left out.
    pub fn follow_on(&mut self, mut earlier: VecDeque<Message>) {
        earlier.append(&mut self.messages);
        self.messages = earlier;
        self.forget_the_oldest();
    }

    /// Gives each enemy in sight a letter, as soon as the party knows of two of its kind.
    pub fn meet(&mut self, enemies: &[SeenEnemy], now: Tick) {
        self.met.retain(|_, known| now.since(known.last_seen) < LETTER_KEPT);
        for &SeenEnemy { id, kind, .. } in enemies {
            let stranger = KnownEnemy { kind, last_seen: now, letter: None };
            self.met.entry(id).or_insert(stranger).last_seen = now;
        }
        for enemy in enemies {
            if self.letter(enemy.id).is_some() {
                continue;
            }
            let kin = self.met.values().filter(|known| known.kind == enemy.kind);
            let taken: Vec<_> = kin.map(|known| known.letter).collect();
            let free = ('A'..='Z').find(|letter| !taken.contains(&Some(*letter)));
            if let Some(known) = self.met.get_mut(&enemy.id).filter(|_| taken.len() > 1) {
                known.letter = free;
            }
        }
    }

    pub fn note_watchers(&mut self, view: &PartyView) {
        for body in
            view.enemies.iter().flat_map(|enemy| &enemy.watches).filter_map(|id| view.player(*id))
        {
            self.last_watched.insert(body.id, (body.at, view.now));
        }
    }

    /// A new stage has no memory of the last.
    pub fn forget_ghosts(&mut self) {
        self.last_watched.clear();
    }

    /// The last known position: where the enemies last saw a player who has since slipped away.
    pub fn ghost(&self, player: PlayerId, now: Tick, memory: Ticks) -> Option<Cell> {
        let (at, when) = *self.last_watched.get(&player)?;
        (when < now && now.since(when) < memory).then_some(at)
    }

    /// What tells an enemy from the others of its kind.
    pub fn letter(&self, id: EnemyId) -> Option<char> {
        self.met.get(&id)?.letter.filter(char::is_ascii_uppercase)
    }

    fn forget_the_oldest(&mut self) {
        self.messages.drain(..self.messages.len().saturating_sub(MESSAGES_KEPT));
    }
}
