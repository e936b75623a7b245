//! What the inspector needs of a game beyond playing it.

use std::sync::Arc;

use skyholm_content::Content;
use skyholm_core::{ActorId, EnemyId};
use skyholm_protocol::command::Input;
use skyholm_protocol::decision_trace::DecisionTrace;
use skyholm_protocol::event::Event;
use skyholm_protocol::log::Log;

use super::Game;

impl Game {
    /// Plays the same tick as [`Self::step`], and also notes how one enemy deliberated.
    pub fn step_watching(
        &mut self,
        input: &Input,
        enemy: EnemyId,
    ) -> (Vec<Event>, Option<DecisionTrace>) {
        let mut log = self.play(input, Log::watching(self.now(), enemy));
        let account = log.take_decision_trace();
        (log.into_events(), account)
    }

    /// A copy to come back to, without the caches.
    #[must_use]
    pub fn keyframe(&self) -> Self {
        let mut copy = self.clone();
        copy.stage.minds.forget_caches();
        copy
    }

    /// Plays on under other figures. Unless a kind's lists change, nothing under way is dropped.
    pub fn retune(&mut self, content: &Arc<Content>) {
        if !content.can_succeed(&self.content) {
            return;
        }
        self.stage.sim.retune(&self.content, content, self.run.now);
        if content.has_the_shape_of(&self.content) {
            self.content = content.clone();
            self.stage.minds.forget_caches();
        } else {
            self.replace_content(content.clone());
        }
    }

    pub fn is_invulnerable(&self, id: ActorId) -> bool {
        self.stage.sim.is_invulnerable(id)
    }

    /// Whether the director admits new enemies.
    pub fn admits(&self) -> bool {
        self.run.admissions != super::Admissions::Closed
    }
}
