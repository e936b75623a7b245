//! A scenario's expectations, and the tick on which each was settled.

use skyholm_content::InputError;
use skyholm_core::Tick;
use skyholm_game::Game;
use skyholm_protocol::snapshot::Snapshot;

use super::expect::{Expectations, Verdict};
use super::{Moment, ScenarioTest, Timeline};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClaimState {
    /// What it asks for has yet to happen.
    Awaited,
    /// Nothing has gone against it, but something still may.
    Holding,
    Met(Tick),
    /// With what was found instead.
    Failed(Tick, String),
}

/// It plays the timeline on a game of its own, a tick at a time, because watchers cannot be rewound.
pub struct Checklist {
    expectations: Expectations,
    game: Game,
    latest: Snapshot,
    end: Tick,
    verdicts: Vec<Verdict>,
    /// For each expectation, the ticks on which it came to hold or ceased to. It starts not holding.
    flips: Vec<Vec<Tick>>,
}

impl Checklist {
    /// `None` for a timeline that is no game's.
    pub fn new(test: &ScenarioTest, timeline: &Timeline) -> Result<Option<Self>, InputError> {
        let mut expectations = test.expectations()?;
        let Some(game) = timeline.world_before(timeline.first()).game() else { return Ok(None) };
        let (latest, now) = (game.inspect(), game.now());
        let (content, events) = (&**game.content(), timeline.opening());
        expectations.see_events(&Moment { content, now, before: &latest, events, after: &latest });
        let (end, verdicts) = (now + test.scenario().seconds, expectations.verdicts(now));
        let flips = vec![Vec::new(); verdicts.len()];
        Ok(Some(Self { expectations, game, latest, end, verdicts, flips }))
    }

    pub fn is_done(&self) -> bool {
        self.game.now() >= self.end
    }

    /// Judges one more tick, if the timeline has it.
    pub fn work(&mut self, timeline: &Timeline) {
        let now = self.game.now();
        if self.is_done() || now >= timeline.end() {
            return;
        }
        let events = &self.game.step(&timeline.input(now));
        let before = &std::mem::replace(&mut self.latest, self.game.inspect());
        let moment =
            Moment { content: self.game.content(), now, before, events, after: &self.latest };
        self.expectations.see_events(&moment);
        self.expectations.see_state(&moment);
        self.verdicts = self.expectations.verdicts(self.game.now());
        for (verdict, flips) in self.verdicts.iter().zip(&mut self.flips) {
            if verdict.failure.is_none() != (flips.len() % 2 == 1) {
                flips.push(now);
            }
        }
    }

    /// Each claim, as `tick` left it. One is ticked off only once it is known to stay so.
    pub fn at(&self, tick: Tick, first: Tick) -> Vec<(&str, ClaimState)> {
        let last = Tick(self.end.0 - 1);
        let standing = |verdict: &Verdict, flips: &[Tick]| {
            let settled = flips.last().copied().filter(|flip| *flip > first).unwrap_or(last);
            match &verdict.failure {
                _ if !self.is_done() || tick < settled => {
                    let holds = flips.partition_point(|flip| *flip <= tick) % 2 == 1;
                    if holds { ClaimState::Holding } else { ClaimState::Awaited }
                }
                None => ClaimState::Met(settled),
                Some(found) => ClaimState::Failed(settled, found.clone()),
            }
        };
        let both = self.verdicts.iter().zip(&self.flips);
        both.map(|(verdict, flips)| (verdict.claim.as_str(), standing(verdict, flips))).collect()
    }
}
