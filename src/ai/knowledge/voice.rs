//! When an enemy screams.

use serde::{Deserialize, Serialize};

use crate::base::Tick;
use crate::protocol::{Common, EnemyBody, ImpulseName, Log, Status, What};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Voice {
    /// When the scream that is coming, or under way, starts.
    starts: Option<Tick>,
    ready: Tick,
}

impl Voice {
    pub fn update(
        &mut self,
        common: Common<'_>,
        body: &EnemyBody,
        has_detected: bool,
        log: &mut Log,
    ) {
        let (rules, now) = (&common.content.rules.perception.scream, common.now);
        if has_detected && self.starts.is_none() && now >= self.ready {
            self.starts = Some(now + rules.delay);
        }
        let is_stunned = body.statuses.has(Status::Stunned, now);
        self.starts.take_if(|starts| is_stunned || now >= *starts + rules.duration);
        if self.starts == Some(now) {
            self.ready = now + rules.cooldown;
            log.push(What::Impulse { id: body.id.into(), name: ImpulseName::Scream });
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
