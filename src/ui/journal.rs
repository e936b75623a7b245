//! What the party has witnessed: the message log, and what it has learnt of the enemies in sight.

use std::collections::{BTreeMap, VecDeque};

use super::barks::Hush;
use crate::base::{Cell, EnemyId, PlayerId, Tick, Ticks};

const MESSAGES_KEPT: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// An enemy's aside, which gives way to anything else of its beat.
    Bark,
    Routine,
    Good,
    Danger,
    /// An enemy turns from one player to another.
    Turn,
}

impl Tone {
    /// How long a message keeps its place in a short log against barks.
    fn lingers(self) -> Ticks {
        match self {
            Self::Bark => Ticks::ZERO,
            Self::Routine => Ticks(4),
            Self::Good => Ticks(9),
            Self::Danger => Ticks(13),
            Self::Turn => Ticks(29),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Message {
    pub tick: Tick,
    pub tone: Tone,
    pub text: String,
}

/// Something from the last beat that stays on the map until the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flash {
    Tracer { from: Cell, to: Cell },
    Blast(Vec<Cell>),
    Death(Cell),
}

#[derive(Debug, Default)]
pub struct Journal {
    pub messages: VecDeque<Message>,
    /// Messages from this tick on are new since a person last decided.
    pub fresh_from: Tick,
    pub flashes: Vec<Flash>,
    /// Whom each enemy in sight has been seen to go for.
    pub quarry: BTreeMap<EnemyId, PlayerId>,
    pub hush: Hush,
}

impl Journal {
    pub fn write(&mut self, tick: Tick, tone: Tone, text: String) {
        if self.messages.len() == MESSAGES_KEPT {
            self.messages.pop_front();
        }
        self.messages.push_back(Message { tick, tone, text });
    }

    /// The `count` messages that matter most now, oldest first.
    pub fn latest(&self, count: usize) -> Vec<&Message> {
        let mut ranked: Vec<_> = self.messages.iter().enumerate().collect();
        ranked.sort_by_key(|(_, message)| message.tick + message.tone.lingers());
        let mut shown = ranked.split_off(ranked.len().saturating_sub(count));
        shown.sort_by_key(|(index, _)| *index);
        shown.into_iter().map(|(_, message)| message).collect()
    }
}
