//! The turn timer.

use std::time::{Duration, Instant};

use skyholm_core::Tick;
use skyholm_seats::Scene;

/// Allowed beyond what the screens count down, so that the round trip is not the player's loss.
const GRACE: Duration = Duration::from_secs(1);

pub struct Timer {
    /// With none, the world waits for as long as it takes.
    allowance: Option<Duration>,
    /// The beat that is being timed, and when its time is up.
    running: Option<(Tick, Instant)>,
}

impl Timer {
    pub fn new(allowance: Option<Duration>) -> Self {
        Self { allowance, running: None }
    }

    /// Starts afresh whenever a new beat waits for somebody.
    pub fn watch(&mut self, scene: &Scene, now: Instant) {
        let beat = scene.view.now;
        let fresh = self.allowance.map(|allowance| (beat, now + allowance));
        let running = self.running.filter(|(timed, _)| *timed == beat).or(fresh);
        self.running = running.filter(|_| scene.awaited().next().is_some());
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.running.map(|(_, deadline)| deadline)
    }

    pub fn has_run_out(&self, now: Instant) -> bool {
        self.deadline().is_some_and(|deadline| now >= deadline + GRACE)
    }
}
