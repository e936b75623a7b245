//! A run that can be gone back over: its inputs, its events, and keyframes to replay from.
//!
//! Nothing that is shown of a tick is stored. It is made by playing that tick again on a copy, so
//! it is the same however the tick is reached, and no run is changed by being looked at.

mod event_log;
mod index;
mod keyframes;
mod playhead;
mod sketch;
mod sketch_vehicles;
mod world;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use event_log::EventLog;
use index::Index;
pub use index::{Fate, Life, Mark};
use keyframes::{Kept, Keyframes};
pub use playhead::{Playhead, TimelineFrame};
pub(super) use sketch::Sketch;
use skyholm_content::InputError;
use skyholm_core::{EnemyId, Tick, Ticks};
use skyholm_formats::{Recorder, roll_call};
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::{Event, EventKind};
pub(super) use world::World;

use super::salvage;
use super::why::earlier_switches;

/// How often danger and intensity are taken down. Keyframes fall on the same ticks.
const SAMPLE_PERIOD: Ticks = Ticks(5);

#[derive(Clone)]
pub struct Timeline {
    first: Tick,
    /// The first tick that is not on it.
    end: Tick,
    sketched_from: Tick,
    opening: Vec<Event>,
    inputs: BTreeMap<Tick, Input>,
    keyframes: Keyframes,
    event_log: EventLog,
    index: Index,
}

pub(super) fn as_lines(events: &[Event]) -> Vec<String> {
    events.iter().map(Event::line).collect()
}

impl Timeline {
    /// `opening` is empty for a game that was loaded.
    pub fn new(game: &Game, opening: &[Event]) -> Self {
        let mut timeline = Self::starting(World::Game(Box::new(game.clone())));
        timeline.opening = if opening.is_empty() { roll_call(game) } else { opening.to_vec() };
        for event in &timeline.opening {
            timeline.index.note(event, None);
        }
        for (tick, id, selection) in earlier_switches(game) {
            timeline.index.note(&Event { tick, kind: EventKind::Select { id, selection } }, None);
        }
        timeline
            .event_log
            .write(timeline.first, as_lines(&timeline.opening).iter().map(String::as_str));
        timeline
    }

    pub(super) fn starting(world: World) -> Self {
        Self {
            first: world.now(),
            end: world.now(),
            sketched_from: Tick::NEVER,
            opening: Vec::new(),
            inputs: BTreeMap::new(),
            keyframes: Keyframes::new(world),
            event_log: EventLog::default(),
            index: Index::default(),
        }
    }

    /// Adds the tick that `game` has just played.
    pub fn record(&mut self, input: &Input, events: &[Event], game: &Game) {
        self.record_as(input, events, as_lines(events).iter().map(String::as_str), game);
    }

    /// The same, with the events as a trace has them.
    pub(super) fn record_as<'a>(
        &mut self,
        input: &Input,
        events: &[Event],
        lines: impl IntoIterator<Item = &'a str>,
        game: &Game,
    ) {
        let tick = self.end;
        if *input != Input::default() {
            self.inputs.insert(tick, input.clone());
        }
        for event in events {
            self.index.note(event, None);
        }
        if self.close_tick(lines) {
            let snapshot = game.inspect();
            self.index.sample(tick, &snapshot);
            self.keyframes.offer(&snapshot, || Kept::of(game));
        }
    }

    /// Adds a tick that can only be read, and moves `world` on by it.
    pub(super) fn record_sketch(&mut self, lines: &[&str], world: &mut World) {
        self.sketched_from = self.sketched_from.min(self.end);
        world.follow(lines.iter().copied(), |salvaged| {
            self.index.note(&salvaged.event, salvaged.foreign.as_ref());
        });
        if self.close_tick(lines.iter().copied())
            && let World::Sketch(sketch) = &*world
        {
            self.keyframes.offer(&sketch.snapshot, || Kept::Sketch(sketch.clone()));
        }
    }

    /// Says whether a sample is due.
    fn close_tick<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>) -> bool {
        self.event_log.write(self.end, lines);
        self.end = self.end + Ticks::ONE;
        self.end.is_every(SAMPLE_PERIOD, self.first.0)
    }

    pub fn first(&self) -> Tick {
        self.first
    }

    pub fn last(&self) -> Tick {
        Tick(self.end.0.saturating_sub(1)).max(self.first)
    }

    /// The first tick that is not on it.
    pub fn end(&self) -> Tick {
        self.end
    }

    /// From this tick on there are only events to go by.
    pub fn sketched_from(&self) -> Tick {
        self.sketched_from
    }

    pub fn lives(&self) -> &BTreeMap<EnemyId, Life> {
        &self.index.lives
    }

    pub fn intensity(&self) -> &[(Tick, f32)] {
        &self.index.intensity
    }

    /// The JSON of every event.
    pub fn lines(
        &self,
        ticks: RangeInclusive<Tick>,
    ) -> impl DoubleEndedIterator<Item = (Tick, String)> {
        self.event_log.lines(ticks)
    }

    pub(super) fn inputs(&self) -> &BTreeMap<Tick, Input> {
        &self.inputs
    }

    pub(super) fn opening(&self) -> &[Event] {
        &self.opening
    }

    pub(super) fn input(&self, tick: Tick) -> Input {
        self.inputs.get(&tick).cloned().unwrap_or_default()
    }

    /// The world with `tick` about to be played.
    pub(super) fn world_before(&self, tick: Tick) -> World {
        let mut world = self.keyframes.before(tick).restore();
        self.run(&mut world, tick);
        world
    }

    fn run(&self, world: &mut World, until: Tick) {
        let until = until.min(self.end);
        while let World::Game(game) = world
            && game.now() < until.min(self.sketched_from)
        {
            game.step(&self.input(game.now()));
        }
        if world.now() < until {
            let lines: Vec<_> = self.lines(world.now()..=Tick(until.0 - 1)).collect();
            while world.now() < until {
                let now = world.now();
                let own = &lines[lines.partition_point(|line| line.0 < now)..];
                world.follow(
                    own.iter().take_while(|line| line.0 == now).map(|line| &*line.1),
                    |_| (),
                );
            }
        }
    }

    /// The timeline as it was when `game`, which is one of its own, had been reached.
    pub(super) fn until(&self, game: &Game) -> Self {
        let (mut timeline, end) = (self.clone(), game.now());
        if end == self.first {
            return Self::new(game, &self.opening);
        }
        timeline.end = end;
        timeline.inputs.split_off(&end);
        timeline.keyframes.truncate(end);
        timeline.event_log.truncate(end);
        timeline.index.truncate(&game.inspect());
        // Nothing older is still in anybody's mind, so no chain of tellings can reach it.
        let since = Tick(end.0.saturating_sub(game.content().rules.perception.memory.0));
        let told =
            timeline.event_log.lines(since..=end).filter(|line| line.1.contains("\"sensor\""));
        for salvaged in told.filter_map(|(_, line)| salvage::read(&line)) {
            timeline.index.note(&salvaged.event, None);
        }
        timeline
    }

    /// Trades speed of seeking for memory, on a timeline that is only kept in case it is wanted.
    pub fn reduce_memory(&mut self) {
        self.keyframes.reduce_memory();
    }

    /// Keeps only what it takes to show and explain `tick` and later ones, so that a run of any
    /// length can be followed in the same memory. No earlier tick may be asked for again.
    pub(super) fn forget_before(&mut self, tick: Tick) {
        let tick = tick.min(self.last());
        // A playhead also shows the tick before its own.
        let kept_from = self.keyframes.forget_before(Tick(tick.0.saturating_sub(1)));
        self.inputs = self.inputs.split_off(&kept_from);
        self.event_log.forget_before(kept_from);
        self.index.forget_before(tick);
    }

    /// For a game in play, which may never be inspected.
    pub fn with_low_memory(game: &Game, opening: &[Event]) -> Self {
        let mut timeline = Self::new(game, opening);
        timeline.reduce_memory();
        timeline
    }

    /// Plays it all again into a trace.
    pub(super) fn write(&self, mut game: Game, path: &Path) -> Result<(), InputError> {
        let mut recorder = Recorder::create(path, &game, &self.opening)?;
        for tick in (self.first.0..self.end.0).map(Tick) {
            let input = self.input(tick);
            recorder.record(tick, &input, &game.step(&input));
            recorder.checkpoint(&game);
        }
        recorder.finish(&game)
    }
}
