//! A timeline and whatever is still to go on it: the rest of a trace, a script, or the play of bots.
//!
//! It is filled a tick at a time, so that the first ticks can be shown before the last are read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use skyholm_content::{BuiltIn, InputError};
use skyholm_core::{Seed, Tick, Ticks};
use skyholm_formats::{Ending, Playback, RecordedTick};
use skyholm_game::Game;
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::Event;
use skyholm_seats::Seats;

use super::ScenarioTest;
use super::scenario_test::{bots, timetable};
use super::timeline::{Sketch, Timeline, World, as_lines};

/// What is to be played.
#[derive(Clone, Default)]
pub struct Plan {
    pub inputs: BTreeMap<Tick, Input>,
    pub until: Tick,
    /// Who gives the commands, and from when.
    pub bots: Option<(Tick, Seats)>,
}

impl Plan {
    pub fn add(&mut self, tick: Tick, intervention: Intervention) {
        self.inputs.entry(tick).or_default().interventions.push(intervention);
    }
}

pub struct Recording {
    pub timeline: Timeline,
    /// As the timeline's last tick left it.
    head: World,
    playback: Option<Playback>,
    plan: Plan,
    /// Why these rules cannot play the trace again.
    pub refusal: Option<String>,
    /// Where the trace breaks off.
    pub cut: Option<InputError>,
}

impl Recording {
    /// Goes on from the end of `timeline`, at which `game` stands.
    pub fn new(timeline: Timeline, game: Game, plan: Plan) -> Self {
        Self::of(timeline, World::Game(Box::new(game)), plan).started()
    }

    fn of(timeline: Timeline, head: World, plan: Plan) -> Self {
        Self { timeline, head, playback: None, plan, refusal: None, cut: None }
    }

    /// There is always a tick to show.
    fn started(mut self) -> Self {
        self.plan.until = self.plan.until.max(self.timeline.first() + Ticks::ONE);
        self.load_through(self.timeline.first());
        self
    }

    pub fn of_scenario(test: &ScenarioTest) -> Result<Self, InputError> {
        let scenario = test.scenario();
        let (game, opening) = test.start(Seed(scenario.seed))?;
        let plan = Plan {
            inputs: timetable(scenario),
            until: game.now() + scenario.seconds,
            bots: bots(scenario, &game).map(|seats| (game.now(), seats)),
        };
        Ok(Self::new(Timeline::new(&game, &opening), game, plan))
    }

    pub fn of_trace(path: &Path, built_in: &BuiltIn) -> Result<Self, InputError> {
        let (playback, beginning) = Playback::open(path)?;
        let recording = match beginning {
            Ok((game, opening)) => Self::of(
                Timeline::new(&game, &opening),
                World::Game(Box::new(game)),
                Plan::default(),
            ),
            Err(error) => {
                let sketch = Sketch::blank(Arc::new(built_in.content()?), playback.first);
                let head = World::Sketch(Box::new(sketch));
                let recording = Self::of(Timeline::starting(head.clone()), head, Plan::default());
                Self { refusal: Some(error.cause), ..recording }
            }
        };
        Ok(Self { playback: Some(playback), ..recording }.started())
    }

    pub fn is_loaded(&self) -> bool {
        self.playback.is_none() && self.timeline.end() >= self.plan.until
    }

    /// Or as far as it goes.
    pub fn load_through(&mut self, tick: Tick) {
        while !self.is_loaded() && self.timeline.end() <= tick {
            self.load_tick();
        }
    }

    /// Plans to play on until then, if it is later.
    pub fn extend(&mut self, until: Tick) {
        self.plan.until = self.plan.until.max(until);
    }

    /// The last tick that it is known to be going to have.
    pub fn horizon(&self) -> Tick {
        Tick(self.plan.until.0.saturating_sub(1)).max(self.timeline.last())
    }

    /// The first tick whose commands are not anybody's recorded ones.
    pub fn bots_from(&self) -> Option<Tick> {
        self.plan.bots.as_ref().map(|(from, _)| *from)
    }

    fn load_tick(&mut self) {
        let tick = self.timeline.end();
        let Some(mut playback) = self.playback.take() else { return self.play(tick) };
        let mut recorded = playback.take(tick);
        let opening = std::mem::take(&mut playback.opening);
        if matches!(self.head, World::Sketch(_)) && tick == self.timeline.first() {
            let taken = recorded.iter_mut().flat_map(|recorded| recorded.lines.drain(..));
            let lines: Vec<_> = opening.into_iter().chain(taken).map(|line| line.text).collect();
            self.sketch(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        } else if let Some(recorded) = &recorded {
            self.follow(&playback, recorded);
        }
        match (recorded, &playback.ending, &self.head) {
            (Some(_), ..) => self.playback = Some(playback),
            (_, Some(Ending::Cut(error)), _) => self.cut = Some(error.clone()),
            (_, Some(Ending::Whole { hash: Some(hash) }), World::Game(game))
                if *hash != game.hash() =>
            {
                self.refusal = Some(divergence(tick));
            }
            _ => {}
        }
    }

    fn play(&mut self, tick: Tick) {
        let World::Game(game) = &mut self.head else { return self.sketch(&[]) };
        let mut input = self.plan.inputs.remove(&tick).unwrap_or_default();
        if let Some((_, bots)) =
            self.plan.bots.as_mut().filter(|bots| tick >= bots.0 && tick.is_beat())
        {
            input.commands = bots.automatic_commands(game.content(), &game.view());
        }
        let events = game.step(&input);
        self.timeline.record(&input, &events, game);
    }

    /// Plays a recorded tick again. From the first that comes out otherwise, it is only read.
    fn follow(&mut self, playback: &Playback, recorded: &RecordedTick) {
        let lines: Vec<&str> = recorded.lines.iter().map(|line| line.text.as_str()).collect();
        if let World::Game(game) = &mut self.head {
            let tick = game.now();
            if let Ok(input) = &recorded.input
                && recorded.hash.as_ref().is_none_or(|hash| *hash == game.hash())
            {
                let events = game.step(input);
                if agrees(playback, recorded, &events) {
                    return self.timeline.record_as(input, &events, lines, game);
                }
            }
            let unreadable = recorded.input.as_ref().err().map(|error| error.cause.clone());
            self.refusal = Some(unreadable.unwrap_or_else(|| divergence(tick)));
            self.head = self.timeline.world_before(tick);
        }
        self.sketch(&lines);
    }

    fn sketch(&mut self, lines: &[&str]) {
        self.timeline.record_sketch(lines, &mut self.head);
    }

    /// The game with `tick` about to be played. It reads the whole trace first, to know that it may.
    pub fn game_before(&mut self, tick: Tick) -> Result<Game, String> {
        while self.playback.is_some() && self.refusal.is_none() {
            self.load_tick();
        }
        let game = self.timeline.world_before(tick).game().filter(|_| self.refusal.is_none());
        game.ok_or_else(|| self.refusal.clone().unwrap_or_default())
    }

    /// The run up to `tick`, and the plan that would play the rest as it went.
    pub fn split(&mut self, tick: Tick) -> Result<(Timeline, Game, Plan), String> {
        let game = self.game_before(tick)?;
        let mut plan = self.plan.clone();
        let played = self.timeline.inputs().range(game.now()..);
        plan.inputs.extend(played.map(|(tick, input)| (*tick, input.clone())));
        plan.until = plan.until.max(self.timeline.end());
        // Bots go on only where the recorded commands run out, so that nothing else is changed.
        plan.bots = match plan.bots {
            Some((from, bots)) => Some((from.max(self.timeline.end()), bots)),
            None => self.stand_ins(&game).map(|bots| (plan.until, bots)),
        };
        Ok((self.timeline.until(&game), game, plan))
    }

    /// Bots for the players who have given commands, if any have.
    fn stand_ins(&self, game: &Game) -> Option<Seats> {
        let commands = self.timeline.inputs().values().flat_map(|input| &input.commands);
        let commanded: BTreeSet<_> = commands.map(|(player, _)| *player).collect();
        let mut players = game.players();
        players.retain(|body| commanded.contains(&body.id));
        (!players.is_empty()).then(|| Seats::new(&players, 0))
    }

    /// Writes what has been played as a trace, experiments included.
    pub fn write(&mut self, path: &Path) -> Result<(), InputError> {
        let game =
            self.game_before(self.timeline.first()).map_err(|why| InputError::new(path, why))?;
        self.timeline.write(game, path)
    }
}

fn divergence(tick: Tick) -> String {
    format!("it was recorded under other rules, or edited: these part from it at tick {}", tick.0)
}

/// Lines of unknown types are passed over, as `verify` does.
fn agrees(playback: &Playback, recorded: &RecordedTick, events: &[Event]) -> bool {
    let texts = as_lines(events);
    let mut played = events.iter().zip(&texts).peekable();
    let all_match = recorded.lines.iter().all(|line| {
        played.next_if(|(_, text)| **text == line.text).is_some()
            || playback.event(line).is_ok_and(|event| {
                event.is_none_or(|event| played.next().is_some_and(|(played, _)| *played == event))
            })
    });
    all_match && (recorded.is_partial || played.next().is_none())
}
