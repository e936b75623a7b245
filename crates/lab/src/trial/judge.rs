//! Says when a trial has been won or lost.

use skyholm_content::{InputError, Source, Staged, Trial};
use skyholm_core::{Text, Tick};
use skyholm_game::Game;
use skyholm_protocol::event::{Event, EventKind, Outcome};
use skyholm_protocol::snapshot::Snapshot;

use crate::Moment;
use crate::expect::Expectations;

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    Won,
    /// And why.
    Lost(Text),
}

impl Ruling {
    pub fn outcome(&self) -> Outcome {
        if *self == Self::Won { Outcome::Won } else { Outcome::Lost }
    }
}

pub struct Judge {
    wins: Expectations,
    loses: Expectations,
    reasons: Vec<Text>,
    seats: usize,
    ends: Tick,
    /// As the last tick left it.
    world: Snapshot,
}

impl Judge {
    pub(super) fn new(
        staged: &Staged,
        source: &Source,
        trial: &Trial,
        game: &Game,
        opening: &[Event],
    ) -> Result<Self, InputError> {
        let [mut wins, mut loses] = Self::expectations(staged, source, trial)?;
        let world = game.inspect();
        let moment = Moment {
            content: game.content(),
            now: game.now(),
            before: &world,
            events: opening,
            after: &world,
        };
        wins.see_events(&moment);
        loses.see_events(&moment);
        let reasons = trial.loses.iter().map(|(reason, _)| reason.clone()).collect();
        Ok(Self {
            wins,
            loses,
            reasons,
            seats: trial.solution.len(),
            ends: game.now() + staged.scenario.seconds,
            world,
        })
    }

    /// Those that win it, and those that lose it.
    pub(crate) fn expectations(
        staged: &Staged,
        source: &Source,
        trial: &Trial,
    ) -> Result<[Expectations; 2], InputError> {
        let wins = trial
            .wins
            .iter()
            .enumerate()
            .map(|(index, expect)| (format!("trial.wins.{index}"), expect));
        let loses = trial
            .loses
            .iter()
            .enumerate()
            .map(|(index, (_, expect))| (format!("trial.loses.{index}.1"), expect));
        Ok([Expectations::of(staged, source, wins)?, Expectations::of(staged, source, loses)?])
    }

    /// Takes in the tick that `game` has just played. A loss outranks a win on the same tick.
    pub fn see(&mut self, game: &Game, events: &[Event]) -> Option<Ruling> {
        let (before, end) = (std::mem::replace(&mut self.world, game.inspect()), game.now());
        let moment = Moment {
            content: game.content(),
            now: before.now,
            before: &before,
            events,
            after: &self.world,
        };
        for expectations in [&mut self.wins, &mut self.loses] {
            expectations.see_events(&moment);
            expectations.see_state(&moment);
        }
        let has_fallen = |event: &Event| matches!(event.kind, EventKind::Down { id } if id.0 as usize <= self.seats);
        if let Some(place) = self.loses.holding(end).position(|holds| holds) {
            Some(Ruling::Lost(self.reasons[place].clone()))
        } else if events.iter().any(has_fallen) {
            Some(Ruling::Lost("You fell.".into()))
        } else if self.wins.holding(end).all(|holds| holds) {
            Some(Ruling::Won)
        } else {
            (end >= self.ends).then(|| Ruling::Lost("The time ran out.".into()))
        }
    }
}
