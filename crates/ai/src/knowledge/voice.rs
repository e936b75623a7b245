//! When an enemy screams.

use serde::{Deserialize, Serialize};
use skyholm_core::{EnemyId, Tick, Ticks};
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::body::{EnemyBody, Phase, Status};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::AiContext;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Voice {
    /// When the scream that is coming, or under way, starts.
    starts: Option<Tick>,
    ready: Tick,
}

impl Voice {
    /// Says whether a scream has just run its course.
    pub fn update(
        &mut self,
        world: AiContext<'_>,
        body: &EnemyBody,
        has_detected: bool,
        log: &mut Log,
    ) -> bool {
        let (rules, now, id) = (&world.content.rules.perception.scream, world.now, body.id);
        let is_stunned = body.statuses.has(Status::Stunned, now);
        if has_detected && self.starts.is_none() && now >= self.ready && !is_stunned {
            self.starts = Some(now + rules.delay);
        }
        let ended = self.starts.take_if(|starts| is_stunned || now >= *starts + rules.duration);
        if ended.is_some() {
            log.push(EventKind::Scream {
                id,
                phase: if is_stunned { Phase::Cancel } else { Phase::Release },
            });
        }
        if self.starts == Some(now) {
            self.ready = now + rules.cooldown;
            log.push(EventKind::Impulse { id: id.into(), name: ImpulseName::Scream });
            log.push(EventKind::Scream { id, phase: Phase::Commit });
        }
        ended.is_some() && !is_stunned
    }

    /// Draws breath to scream, whatever its cooldown.
    pub fn call(&mut self, world: AiContext<'_>, id: EnemyId, log: &mut Log) {
        if self.starts.is_none() {
            self.starts =
                Some(world.now + world.content.rules.perception.scream.delay.max(Ticks::ONE));
            log.push(EventKind::Scream { id, phase: Phase::Prepare });
        }
    }

    /// When the scream that is coming, or under way, starts.
    pub fn starts(self) -> Option<Tick> {
        self.starts
    }

    /// Drops the scream that it was about to give, as if it had given it.
    pub fn leave_to_mate(&mut self, cooldown: Ticks) {
        if let Some(starts) = self.starts.take() {
            self.ready = starts + cooldown;
        }
    }

    /// With no scream under way or coming.
    pub fn is_silent(self) -> bool {
        self.starts.is_none()
    }

    pub fn is_screaming(self, now: Tick) -> bool {
        self.starts.is_some_and(|starts| now >= starts)
    }
}
