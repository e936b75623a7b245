//! Plays a trace's inputs again, and holds every line of it to what happens.

use std::collections::VecDeque;
use std::path::Path;

use skyholm_content::{Content, InputError};
use skyholm_core::Tick;
use skyholm_formats::{LineKind, Start, TraceLine, TraceReader};
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::Event;

#[derive(Debug)]
pub enum Verification {
    Same { end: Tick, hash: String },
    Differs { tick: Tick, line: usize, recorded: String, replayed: String },
}

/// Why a replay stops.
enum Halt {
    Verdict(Verification),
    Unreadable(InputError),
}

impl From<InputError> for Halt {
    fn from(error: InputError) -> Self {
        Self::Unreadable(error)
    }
}

/// Under the trace's own content, with the changes in `set`.
pub fn verify(path: &Path, set: &[String]) -> Result<Verification, InputError> {
    match replay(&mut TraceReader::open(path)?, set) {
        Ok(verdict) | Err(Halt::Verdict(verdict)) => Ok(verdict),
        Err(Halt::Unreadable(error)) => Err(error),
    }
}

fn replay(trace: &mut TraceReader, set: &[String]) -> Result<Verification, Halt> {
    let mut start = trace.start()?;
    let content = Content::clone(start.game.content()).changed(set)?;
    if !content.has_the_values_of(start.game.content()) {
        start.game.retune(&content.into());
    }
    if trace.seed != start.game.seed() {
        let [recorded, replayed] = [trace.seed, start.game.seed()].map(|s| format!("seed {}", s.0));
        return Err(differs(start.game.now(), 1, recorded, replayed));
    }
    check_opening(trace, &start)?;
    let mut replay = Replay { game: start.game, unmatched: VecDeque::new() };
    while let Some(line) = trace.next_line()? {
        match line.kind() {
            LineKind::Input => replay.apply_input(&line, &trace.input(&line)?)?,
            LineKind::Hash | LineKind::End => replay.check_hash(&line, trace.hash(&line)?)?,
            LineKind::Begin | LineKind::State => {
                return Err(differs(
                    line.tick,
                    line.number,
                    format!("a second `{}`", line.name),
                    NOTHING,
                ));
            }
            LineKind::Other => replay.check_event(trace, &line)?,
        }
    }
    Ok(Verification::Same { end: replay.game.now(), hash: replay.game.hash() })
}

/// The opening lines describe the starting state, which carries their checksum.
fn check_opening(trace: &mut TraceReader, start: &Start) -> Result<(), Halt> {
    let (mut opening, mut last) = (Vec::new(), 0);
    while opening.len() < start.opening_lines
        && let Some(line) = trace.next_line()?
    {
        opening.extend(trace.event(&line)?);
        last = line.number;
    }
    if start.is_opened_by(&opening) {
        return Ok(());
    }
    Err(differs(start.game.now(), last, "opening lines, up to this one", "another starting state"))
}

const NOTHING: &str = "nothing";

fn differs(
    tick: Tick,
    line: usize,
    recorded: impl Into<String>,
    replayed: impl Into<String>,
) -> Halt {
    let (recorded, replayed) = (recorded.into(), replayed.into());
    Halt::Verdict(Verification::Differs { tick, line, recorded, replayed })
}

struct Replay {
    game: Game,
    /// Events of the latest tick that the trace has yet to show.
    unmatched: VecDeque<Event>,
}

impl Replay {
    /// Plays on to the line's tick. The trace has nothing more before it, so neither may the game.
    fn reach(&mut self, line: &TraceLine) -> Result<(), Halt> {
        loop {
            if let Some(extra) = self.unmatched.front() {
                return Err(differs(extra.tick, line.number, NOTHING, extra.line()));
            }
            if self.game.now() >= line.tick {
                return Ok(());
            }
            self.unmatched = self.game.step(&Input::default()).into();
        }
    }

    fn apply_input(&mut self, line: &TraceLine, input: &Input) -> Result<(), Halt> {
        self.reach(line)?;
        if self.game.now() > line.tick {
            return Err(differs(
                line.tick,
                line.number,
                "input for a tick already played",
                NOTHING,
            ));
        }
        self.unmatched = self.game.step(input).into();
        Ok(())
    }

    fn check_hash(&mut self, line: &TraceLine, recorded: Option<String>) -> Result<(), Halt> {
        self.reach(line)?;
        let Some(recorded) = recorded else { return Ok(()) };
        match self.game.hash() {
            hash if hash == recorded => Ok(()),
            hash => Err(differs(
                line.tick,
                line.number,
                format!("hash {recorded}"),
                format!("hash {hash}"),
            )),
        }
    }

    fn check_event(&mut self, trace: &TraceReader, line: &TraceLine) -> Result<(), Halt> {
        // A line that no longer reads as its type cannot be what the game wrote.
        let Some(recorded) = trace.event(line).transpose() else { return Ok(()) };
        if self.game.now() <= line.tick {
            self.apply_input(line, &Input::default())?;
        }
        match self.unmatched.pop_front() {
            Some(event) if recorded.is_ok_and(|recorded| recorded == event) => Ok(()),
            other => {
                let replayed = other.as_ref().map_or(NOTHING.to_owned(), Event::line);
                Err(differs(line.tick, line.number, &line.text, replayed))
            }
        }
    }
}
