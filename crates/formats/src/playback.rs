//! Reads a trace a tick at a time, as far as it goes and whatever rules it was recorded under.

use std::path::Path;

use skyholm_content::InputError;
use skyholm_core::Tick;
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::Event;

use super::{LineKind, TraceLine, TraceReader};

#[derive(Debug)]
pub struct RecordedTick {
    pub input: Result<Input, InputError>,
    /// Of the state before the tick.
    pub hash: Option<String>,
    /// Its events, and any lines of types that this release does not know.
    pub lines: Vec<TraceLine>,
    /// The trace breaks off in it, so that there may have been more.
    pub is_partial: bool,
}

#[derive(Clone, Debug)]
pub enum Ending {
    Whole { hash: Option<String> },
    Cut(InputError),
}

pub struct Playback {
    reader: TraceReader,
    pub first: Tick,
    /// The lines that set the world up, before the first tick's own.
    pub opening: Vec<TraceLine>,
    ahead: Option<TraceLine>,
    /// Known once there is no further tick.
    pub ending: Option<Ending>,
}

/// A game as its recording began, and the events that describe it.
type Beginning = (Game, Vec<Event>);

impl Playback {
    /// The inner error says why the trace cannot be played again, though it can be read.
    pub fn open(path: &Path) -> Result<(Self, Result<Beginning, InputError>), InputError> {
        let mut reader = TraceReader::open(path)?;
        let ahead = reader.next_line()?;
        let first = ahead.as_ref().map_or(Tick(0), |line| line.tick);
        let mut playback = Self { reader, first, opening: Vec::new(), ahead, ending: None };
        let beginning = playback.begin(path);
        Ok((playback, beginning))
    }

    fn begin(&mut self, path: &Path) -> Result<Beginning, InputError> {
        let is_unknown = |it: &Self, line: &TraceLine| {
            line.kind() == LineKind::Other && matches!(it.reader.event(line), Ok(None))
        };
        while self.ahead.as_ref().is_some_and(|line| is_unknown(self, line)) {
            let line = self.next_if(|_| true);
            self.opening.extend(line);
        }
        let state = self.next_if(|line| line.kind() == LineKind::State);
        let state =
            state.ok_or_else(|| InputError::new(path, "has no `state` line to play from"))?;
        let start =
            self.reader.checked_start(&state).map_err(|error| error.on_line(state.number))?;
        let (mut events, first) = (Vec::new(), self.first);
        while events.len() < start.opening_lines
            && let Some(line) =
                self.next_if(|line| line.kind() == LineKind::Other && line.tick == first)
        {
            let event = self.reader.event(&line);
            self.opening.push(line);
            events.extend(event?);
        }
        if !start.is_opened_by(&events) || start.game.now() != first {
            return Err(InputError::new(path, "its opening lines do not describe its `state`"));
        }
        Ok((start.game, events))
    }

    /// Ask for each tick in turn. `None` if the trace ends before this one.
    pub fn take(&mut self, tick: Tick) -> Option<RecordedTick> {
        let input = Ok(Input::default());
        let mut taken = RecordedTick { input, hash: None, lines: Vec::new(), is_partial: false };
        let mut was_played = false;
        while let Some(line) = self.next_if(|line| line.tick <= tick) {
            match line.kind() {
                LineKind::End => {
                    let whole = |hash| Ending::Whole { hash };
                    self.ending = Some(self.reader.hash(&line).map_or_else(Ending::Cut, whole));
                    return None;
                }
                LineKind::Hash => taken.hash = self.reader.hash(&line).ok().flatten(),
                LineKind::Input => (taken.input, was_played) = (self.reader.input(&line), true),
                LineKind::Begin | LineKind::State => {}
                LineKind::Other => {
                    taken.lines.push(line);
                    was_played = true;
                }
            }
        }
        taken.is_partial = self.ahead.is_none();
        (was_played || !taken.is_partial).then_some(taken)
    }

    /// `None` for a type that this release does not know.
    pub fn event(&self, line: &TraceLine) -> Result<Option<Event>, InputError> {
        self.reader.event(line)
    }

    fn next_if(&mut self, is_wanted: impl FnOnce(&TraceLine) -> bool) -> Option<TraceLine> {
        let line = self.ahead.take_if(|line| is_wanted(line))?;
        if line.kind() != LineKind::End {
            match self.reader.next_line() {
                Ok(next) => self.ahead = next,
                Err(error) => self.ending = Some(Ending::Cut(error)),
            }
        }
        Some(line)
    }
}
