//! Being one too many: an enemy that is kept waiting for its turn, while another player stands free.

use serde::{Deserialize, Serialize};
use skyholm_core::{PlayerId, Ticks};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Surplus {
    /// The target that it has waited on.
    target: Option<PlayerId>,
    waited: Ticks,
    /// The player that it has left that target for, and has yet to find.
    pub sent_to: Option<PlayerId>,
}

impl Surplus {
    pub fn waited_on(&self, player: PlayerId) -> Ticks {
        if self.target == Some(player) { self.waited } else { Ticks::ZERO }
    }

    /// A new target starts afresh.
    pub fn follow(&mut self, target: Option<PlayerId>) {
        if self.target != target {
            *self = Self { target, ..Self::default() };
        }
    }

    pub fn wait(&mut self, patience: Ticks) {
        self.waited = (self.waited + Ticks::ONE).min(patience * 2);
    }

    /// One attack does not make up for a long wait before each.
    pub fn take_turn(&mut self) {
        self.waited = Ticks(self.waited.0 * 2 / 3);
    }

    pub fn stay(&mut self) {
        (self.waited, self.sent_to) = (Ticks::ZERO, None);
    }
}
