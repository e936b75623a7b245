//! Plays a scenario and judges it.

use std::collections::BTreeMap;
use std::path::Path;

use skyholm_content::{Content, InputError, Scenario, Source, Staged};
use skyholm_core::{PlayerId, Seed, Text, Tick};
use skyholm_game::{Admissions, Course, Game, Setup};
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::Event;
use skyholm_seats::Seats;

use super::expect::{Expectations, Verdict};
use super::{Findings, HeadlessRun, Moment, RunOptions};
use crate::trial::Judge;

/// A scenario that has passed every check that can be made without playing it.
pub struct ScenarioTest {
    source: Source,
    staged: Staged,
    /// The scenario under each of its breaks.
    broken: Vec<Staged>,
}

pub struct Report {
    pub verdicts: Vec<Verdict>,
    pub findings: Findings,
}

impl Report {
    pub fn failures(&self) -> impl Iterator<Item = &Verdict> {
        self.verdicts.iter().filter(|verdict| verdict.failure.is_some())
    }

    pub fn passes(&self) -> bool {
        self.failures().next().is_none() && self.findings.is_empty()
    }
}

impl ScenarioTest {
    pub fn load(source: Source, content: &Content, set: &[String]) -> Result<Self, InputError> {
        let staged = Staged::read(&source, content, set)?;
        let (players, enemies) = (staged.scenario.players.len(), staged.scenario.enemies.len());
        let limits =
            [("players", players, Game::MAX_PLAYERS), ("enemies", enemies, Game::MAX_ENEMIES)];
        if let Some((field, count, most)) = limits.into_iter().find(|(_, count, most)| count > most)
        {
            return Err(source.blame(field, format!("{count} {field}; the most is {most}")));
        }
        Expectations::compile(&staged, &source)?;
        if let Some(trial) = &staged.scenario.trial {
            Judge::expectations(&staged, &source, trial)?;
        }
        Ok(Self { broken: staged.breaks(&source)?, source, staged })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.staged.scenario
    }

    pub(super) fn staged(&self) -> &Staged {
        &self.staged
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The game at tick 0, and the events that set it up.
    pub(super) fn start(&self, seed: Seed) -> Result<(Game, Vec<Event>), InputError> {
        start(&self.staged, seed).map_err(|cause| self.source.error(cause))
    }

    pub(super) fn expectations(&self) -> Result<Expectations, InputError> {
        Expectations::compile(&self.staged, &self.source)
    }

    pub fn play(&self, seed: Seed, trace: Option<&Path>) -> Result<Report, InputError> {
        self.judge(&self.staged, seed, trace)
    }

    /// Each break's name, and how the scenario's own expectations fare under it.
    pub fn play_breaks(&self, seed: Seed) -> Result<Vec<(&Text, Report)>, InputError> {
        let names = self.scenario().breaks.iter().map(|(name, _)| name);
        let reports = self.broken.iter().map(|staged| self.judge(staged, seed, None));
        names.zip(reports).map(|(name, report)| Ok((name, report?))).collect()
    }

    fn judge(
        &self,
        staged: &Staged,
        seed: Seed,
        trace: Option<&Path>,
    ) -> Result<Report, InputError> {
        let mut expectations = self.expectations()?;
        let (game, opening) = start(staged, seed).map_err(|cause| self.source.error(cause))?;
        let (content, world) = (&*staged.content, &game.inspect());
        let now = game.now();
        expectations.see_events(&Moment {
            content,
            now,
            before: world,
            events: &opening,
            after: world,
        });

        let mut bots = bots(&staged.scenario, &game);
        let mut run =
            HeadlessRun::new(game, &opening, RunOptions { trace, audit: true, report: false })?;
        let (mut script, end) = (timetable(&staged.scenario), now + staged.scenario.seconds);
        for tick in (now.0..end.0).map(Tick) {
            let mut input = script.remove(&tick).unwrap_or_default();
            if let Some(bots) = bots.as_mut().filter(|_| tick.is_beat()) {
                input.commands = bots.automatic_commands(content, &run.game().view());
            }
            run.step(&input, |moment| {
                expectations.see_events(moment);
                expectations.see_state(moment);
            });
        }
        Ok(Report { verdicts: expectations.verdicts(end), findings: run.finish()?.1 })
    }
}

pub(super) fn start(staged: &Staged, seed: Seed) -> Result<(Game, Vec<Event>), String> {
    let scenario = &staged.scenario;
    let setup = Setup {
        seed,
        difficulty: scenario.difficulty,
        admissions: match (scenario.director, scenario.garrisons) {
            (true, _) => Admissions::Paced,
            (false, true) => Admissions::Garrisons,
            (false, false) => Admissions::Closed,
        },
        map: staged.map.clone(),
        course: Course::Authored,
        players: scenario.players.iter().map(Into::into).collect(),
        enemies: staged.enemies(),
        vehicles: staged.vehicles(),
    };
    Game::start(staged.content.clone(), &setup)
}

/// The seats, if a bot has any. The others are left to their scripts.
pub(super) fn bots(scenario: &Scenario, game: &Game) -> Option<Seats> {
    let players = game.players();
    let mut seats = Seats::new(&players, players.len());
    let bots = players.iter().zip(&scenario.players).filter(|(_, player)| player.bot);
    bots.map(|(body, player)| seats.hand_to_bot(body.id, player.style.unwrap_or_default()))
        .last()
        .map(|()| seats)
}

/// Within a tick: the world's script, then each player's in turn.
pub(super) fn timetable(scenario: &Scenario) -> BTreeMap<Tick, Input> {
    let edits =
        scenario.script.iter().map(|(time, edit)| (*time, Intervention::World(edit.clone())));
    let actions = scenario.players.iter().zip((1..).map(PlayerId)).flat_map(|(player, id)| {
        player.script.iter().map(move |&(time, action)| (time, Intervention::Player(id, action)))
    });
    let mut inputs = BTreeMap::<Tick, Input>::new();
    for (time, intervention) in edits.chain(actions) {
        inputs.entry(Tick(time.0)).or_default().interventions.push(intervention);
    }
    inputs
}
