//! Whether the run is playing, and how fast.

use std::time::Duration;

use skyholm_core::{Tick, Ticks};

use super::action::Way;

/// How each speed is shown, how long a picture stays, and the ticks from one to the next.
const SPEEDS: [(&str, u64, u32); 8] = [
    ("0.1×", 1000, 1),
    ("0.25×", 400, 1),
    ("0.5×", 200, 1),
    ("1×", 100, 1),
    ("2×", 50, 1),
    ("4×", 50, 2),
    ("8×", 50, 4),
    ("32×", 50, 16),
];

const REAL_TIME: usize = 3;

pub struct Clock {
    speed: usize,
    /// While playing: the tick at which it stops.
    pub playing: Option<Tick>,
    /// Where it is to go once that is loaded.
    pub wanted: Option<Tick>,
    /// The run can be played on past its end.
    pub is_open_ended: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: REAL_TIME, playing: None, wanted: None, is_open_ended: false }
    }
}

impl Clock {
    pub fn speed(&self) -> &'static str {
        SPEEDS[self.speed].0
    }

    pub fn interval(&self) -> Duration {
        Duration::from_millis(SPEEDS[self.speed].1)
    }

    /// The ticks from one picture to the next.
    pub fn stride(&self) -> Ticks {
        Ticks(SPEEDS[self.speed].2)
    }

    pub fn change_speed(&mut self, way: Way) {
        self.speed = self.speed.saturating_add_signed(way.sign()).min(SPEEDS.len() - 1);
    }
}
