//! Build-up, peak and relief. Pacing only ever withholds admissions; it freezes nobody.

use serde::{Deserialize, Serialize};
use skyholm_core::{Area, Tick, Ticks};
use skyholm_protocol::encounter::{Head, Pace};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use super::Situation;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pacing {
    pub intensity: f32,
    pub pace: Pace,
    until: Tick,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { intensity: 0.0, pace: Pace::BuildUp, until: Tick(0) }
    }
}

impl Pacing {
    pub fn update(&mut self, situation: &Situation<'_>, log: &mut Log) {
        let (rules, truth, now) =
            (&situation.content.rules.director.pacing, situation.truth, situation.now);
        let party: Vec<_> = truth.standing().map(|player| player.at).collect();
        let around = party
            .iter()
            .copied()
            .fold(Area::from(party.first().copied().unwrap_or_default()), Area::including)
            .widened(rules.crowd_range.cells());
        let is_close = |head: &&Head| {
            around.contains(head.at)
                && party.iter().any(|at| at.is_within(rules.crowd_range, head.at))
        };
        let crowd: f32 =
            truth.census.iter().filter(is_close).map(|head| situation.weight(head)).sum();
        let (party, tick) = (truth.players.len().max(1) as f32, Ticks::ONE.seconds() as f32);
        let strain = (truth.harm * rules.harm.0 + crowd * rules.crowd.0 * tick) / party;
        self.intensity = (self.intensity + strain - rules.decay.0 * tick).clamp(0.0, 1.0);

        let (pace, lasts) = match self.pace {
            Pace::BuildUp if self.intensity >= rules.peak.0 => (Pace::Peak, rules.peak_lasts),
            Pace::Peak if now >= self.until => (Pace::Relief, rules.relief_lasts),
            Pace::Relief if now >= self.until => (Pace::BuildUp, Ticks::ZERO),
            _ => return,
        };
        (self.pace, self.until) = (pace, now + lasts);
        log.push(EventKind::Pace { pace });
    }
}
