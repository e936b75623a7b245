//! When an enemy screams.

use serde::{Deserialize, Serialize};
use skyholm_core::Tick;
use skyholm_protocol::behaviour::ImpulseName;
use skyholm_protocol::body::{EnemyBody, Status};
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
    pub fn update(
        &mut self,
        world: AiContext<'_>,
        body: &EnemyBody,
        has_detected: bool,
        log: &mut Log,
    ) {
        let (rules, now) = (&world.content.rules.perception.scream, world.now);
        if has_detected && self.starts.is_none() && now >= self.ready {
            self.starts = Some(now + rules.delay);
        }
        let is_stunned = body.statuses.has(Status::Stunned, now);
        self.starts.take_if(|starts| is_stunned || now >= *starts + rules.duration);
        if self.starts == Some(now) {
            self.ready = now + rules.cooldown;
            log.push(EventKind::Impulse { id: body.id.into(), name: ImpulseName::Scream });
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
