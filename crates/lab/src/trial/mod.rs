//! Trials: setting one up, judging it as it is played, and playing it without a person.

mod debrief;
mod judge;
mod solver;

use std::collections::BTreeMap;
use std::path::Path;

pub use debrief::enemys_side;
pub use judge::{Judge, Ruling};
use skyholm_content::{Content, InputError, Scenario, Source, Style, Trial};
use skyholm_core::{Seed, Tick, words};
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::Event;
use skyholm_seats::Seats;

use self::solver::Solver;
use crate::headless::{HeadlessRun, RunOptions};
use crate::scenario_test::{ScenarioTest, timetable};

words! {
    /// Who plays a trial in a person's place.
    pub enum Demo {
        Solution,
        Steady,
        Idle,
    }
}

/// A scenario that is known to have a `trial`.
pub struct TrialFile {
    test: ScenarioTest,
    trial: Trial,
}

/// A trial at its first tick.
pub struct Attempt {
    pub game: Game,
    pub opening: Vec<Event>,
    pub seats: Seats,
    pub script: BTreeMap<Tick, Input>,
    pub judge: Judge,
}

impl TrialFile {
    pub fn load(source: Source, content: &Content, set: &[String]) -> Result<Self, InputError> {
        let test = ScenarioTest::load(source, content, set)?;
        let trial = test.scenario().trial.clone();
        let trial = trial.ok_or_else(|| {
            test.source().error_at(1, "is a scenario with no `trial`, so it has no goal")
        })?;
        Ok(Self { test, trial })
    }

    /// A file's name without the number that puts it in order.
    pub fn name_of(source: &Source) -> String {
        let stem = source.stem();
        let name = stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok());
        name.map_or(stem.clone(), |(_, name)| name.to_owned())
    }

    pub fn name(&self) -> String {
        Self::name_of(self.test.source())
    }

    pub fn scenario(&self) -> &Scenario {
        self.test.scenario()
    }

    pub fn trial(&self) -> &Trial {
        &self.trial
    }

    /// A player with neither a seat nor a bot only follows their script.
    pub fn attempt(&self) -> Result<Attempt, InputError> {
        let (game, opening) = self.test.start(Seed(self.scenario().seed))?;
        let people = self.trial.solution.len();
        let cast = game.players().into_iter().zip(&self.scenario().players).enumerate();
        let seated: Vec<_> = cast
            .filter(|(place, (_, player))| *place < people || player.bot)
            .map(|(_, seat)| seat)
            .collect();
        let mut seats =
            Seats::new(&seated.iter().map(|(body, _)| body.clone()).collect::<Vec<_>>(), people);
        for (body, player) in &seated[people..] {
            seats.hand_to_bot(body.id, player.style.unwrap_or_default());
        }
        let judge =
            Judge::new(self.test.staged(), self.test.source(), &self.trial, &game, &opening)?;
        Ok(Attempt { game, opening, seats, script: timetable(self.scenario()), judge })
    }

    /// Plays it to its ruling.
    pub fn demonstrate(
        &self,
        demo: Demo,
        trace: Option<&Path>,
    ) -> Result<(Game, Ruling), InputError> {
        let Attempt { game, opening, mut seats, mut script, mut judge } = self.attempt()?;
        let people = game.players().into_iter().map(|body| body.id).zip(&self.trial.solution);
        let mut solvers = Vec::new();
        for (player, moves) in people {
            match demo {
                Demo::Solution => solvers.push(Solver::new(player, moves)),
                Demo::Steady => seats.hand_to_bot(player, Style::Steady),
                Demo::Idle => {}
            }
        }
        let mut run =
            HeadlessRun::new(game, &opening, RunOptions { trace, ..RunOptions::default() })?;
        loop {
            let game = run.game();
            let mut input = script.remove(&game.now()).unwrap_or_default();
            if game.now().is_beat() {
                let view = game.view();
                let chosen: Vec<_> =
                    solvers.iter_mut().filter_map(|solver| solver.choose(&view)).collect();
                input.commands = seats.commands(game.content(), &view, &chosen);
            }
            let events = run.step(&input, |_| ());
            if let Some(ruling) = judge.see(run.game(), &events) {
                return Ok((run.finish()?.0, ruling));
            }
        }
    }
}
