//! `skyholm auto --timing`: what each tick costs. The one place where a run meets the wall clock.

use std::time::{Duration, Instant};

use serde::Serialize;
use skyholm_core::Ticks;
use skyholm_lab::HeadlessRun;
use skyholm_protocol::encounter::Workload;
use skyholm_protocol::event::Outcome;
use skyholm_seats::Seats;

/// Memory is read this many times, evenly through the run.
const READINGS: u32 = 12;

/// A tick includes its share of the bots' turns.
#[derive(Debug, Serialize)]
pub struct Timing {
    mean_ms: f64,
    p99_ms: f64,
    slowest_ms: f64,
    plans: u64,
    deferred_plans: u64,
    /// In game seconds.
    longest_wait: Ticks,
    /// Empty where the system does not tell.
    resident_kb: Vec<u64>,
}

/// Plays just as [`HeadlessRun::play`] does.
pub fn play(run: &mut HeadlessRun, seats: &mut Seats, span: Ticks) -> Timing {
    let (mut ticks, mut resident_kb) = (Vec::new(), Vec::new());
    while (ticks.len() as u32) < span.0 && run.game().outcome() == Outcome::Running {
        let began = Instant::now();
        run.play(seats, Ticks::ONE);
        ticks.push(began.elapsed());
        if (ticks.len() as u32).is_multiple_of(span.0.div_ceil(READINGS)) {
            resident_kb.extend(resident());
        }
    }
    ticks.sort();
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    let rank = |percent: usize| ticks.get((ticks.len() * percent).div_ceil(100).saturating_sub(1));
    let Workload { plans, deferred, longest_wait } = run.game().workload();
    Timing {
        mean_ms: milliseconds(ticks.iter().sum::<Duration>() / ticks.len().max(1) as u32),
        p99_ms: rank(99).copied().map_or(0.0, milliseconds),
        slowest_ms: rank(100).copied().map_or(0.0, milliseconds),
        plans,
        deferred_plans: deferred,
        longest_wait,
        resident_kb,
    }
}

fn resident() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
