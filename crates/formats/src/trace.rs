//! Reads a trace a line at a time. A line's body is parsed only when it is asked for, so a trace
//! from another release opens as far as it is understood.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use skyholm_content::InputError;
use skyholm_core::{Seed, Tick, Ticks, digest_of};
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::Event;

use crate::state::{self, GameOnly};
use crate::{FORMAT, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Begin,
    State,
    Input,
    Hash,
    End,
    /// An event, or a type that this release does not know.
    Other,
}

#[derive(Debug)]
pub struct TraceLine {
    pub number: usize,
    pub tick: Tick,
    /// Its `type`.
    pub name: String,
    pub text: String,
}

impl TraceLine {
    pub fn kind(&self) -> LineKind {
        match self.name.as_str() {
            "begin" => LineKind::Begin,
            "state" => LineKind::State,
            "input" => LineKind::Input,
            "hash" => LineKind::Hash,
            "end" => LineKind::End,
            _ => LineKind::Other,
        }
    }
}

/// The `state` line: the game as the recording began, and the events that describe it.
pub struct Start {
    pub game: Game,
    pub opening_lines: usize,
    pub opening_checksum: String,
}

impl Start {
    /// Whether these are the events that the trace opened with when it was recorded.
    pub fn is_opened_by(&self, events: &[Event]) -> bool {
        digest_of(events) == self.opening_checksum
    }
}

/// The one reader of event lines.
pub fn parse_event(line: &str) -> serde_json::Result<Event> {
    serde_json::from_slice(line.as_bytes())
}

pub struct TraceReader {
    path: PathBuf,
    input: Box<dyn BufRead>,
    /// As the `begin` line gives it.
    pub seed: Seed,
    format: u32,
    lines: usize,
    bytes: u64,
    last_tick: Option<Tick>,
    ended: bool,
}

impl TraceReader {
    const MAX_LINE_BYTES: u64 = 128 << 20;
    /// Parsing an event takes many times its length. Only `state` and `input` hold content.
    const MAX_EVENT_BYTES: usize = 8 << 20;
    const MAX_UNPACKED_BYTES: u64 = 16 << 30;

    /// Opens a plain or gzipped trace, and reads its `begin` line.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        Self::open_if(path, |version| version.check(path))
    }

    /// The same for a reader of events alone, which a newer format does not put off.
    pub fn open_any_format(path: &Path) -> Result<Self, InputError> {
        Self::open_if(path, |version| Version { format: version.format.min(FORMAT) }.check(path))
    }

    fn open_if(
        path: &Path,
        check: impl FnOnce(&Version) -> Result<(), InputError>,
    ) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Begin {
            seed: Seed,
        }
        let input = unpacked(path).map_err(|error| InputError::unreadable(path, &error))?;
        let (path, seed) = (path.to_owned(), Seed::default());
        let mut reader = Self {
            path,
            input,
            seed,
            format: FORMAT,
            lines: 0,
            bytes: 0,
            last_tick: None,
            ended: false,
        };
        let first = reader.next_line()?.filter(|line| line.kind() == LineKind::Begin);
        let first = first.ok_or_else(|| reader.error("a trace starts with a `begin` line"))?;
        let version: Version = reader.parse(&first)?;
        check(&version).map_err(|error| error.on_line(1))?;
        reader.format = version.format;
        reader.seed = reader.parse::<Begin>(&first)?.seed;
        Ok(reader)
    }

    /// `None` after the `end` line. A trace that stops before it is an error.
    pub fn next_line(&mut self) -> Result<Option<TraceLine>, InputError> {
        #[derive(Deserialize)]
        struct Head {
            tick: Tick,
            r#type: String,
        }
        let text = match (self.next_text()?, self.ended, self.last_tick) {
            (None, true, _) | (None, _, None) => return Ok(None),
            (Some(_), true, _) => return Err(self.error("the trace goes on after its `end` line")),
            (None, false, Some(tick)) => {
                return Err(self.error(format!("the trace is cut off at tick {}", tick.0)));
            }
            (Some(text), false, _) => text,
        };
        let Head { tick, r#type: name } =
            serde_json::from_slice(text.as_bytes()).map_err(|error| {
                let what = if error.is_eof() { "the trace is cut off" } else { "not a trace line" };
                self.error(format!("{what}: {}", without_position(&error)))
            })?;
        if let Some(last) = self.last_tick.replace(tick)
            && (tick < last || tick.since(last).seconds() > Ticks::MAX_SECONDS)
        {
            return Err(self.error(format!("tick {} cannot follow tick {}", tick.0, last.0)));
        }
        let line = TraceLine { number: self.lines, tick, name, text };
        let holds_content = matches!(line.kind(), LineKind::State | LineKind::Input);
        if !holds_content && line.text.len() > Self::MAX_EVENT_BYTES {
            let limit = Self::MAX_EVENT_BYTES >> 20;
            return Err(self.error(format!("the limit is {limit} MiB for an event")));
        }
        self.ended = line.kind() == LineKind::End;
        Ok(Some(line))
    }

    /// Reads on to the `state` line, which comes before any event.
    pub fn start(&mut self) -> Result<Start, InputError> {
        while let Some(line) = self.next_line()? {
            if line.kind() == LineKind::State {
                return self.checked_start(&line);
            } else if line.kind() != LineKind::Other || self.event(&line)?.is_some() {
                break;
            }
        }
        Err(self.error("the trace has no `state` line to play from"))
    }

    /// Reads a `state` line.
    pub fn checked_start(&self, line: &TraceLine) -> Result<Start, InputError> {
        #[derive(Deserialize)]
        struct StateLine {
            game: Value,
            checksum: String,
            opening_lines: usize,
            opening_checksum: String,
        }
        let refusal = |why: &dyn fmt::Display| {
            self.error(format!("the starting state is edited, or from another release: {why}"))
        };
        let StateLine { game, checksum, opening_lines, opening_checksum } =
            self.parse(line).map_err(|error| refusal(&error.cause))?;
        let tree = Map::from_iter([("game".to_owned(), game)]).into();
        let stored: GameOnly<'_> = state::read(tree, self.format).map_err(|why| refusal(&why))?;
        stored.game.validate().map_err(|why| refusal(&why))?;
        // Of the state as this release would write it, so that the file's layout does not matter.
        let digest =
            || state::write(&stored, stored.game.content()).map(|tree| digest_of(&tree["game"]));
        if stored.game.now() != line.tick
            || (self.has_comparable_hashes() && digest() != Ok(checksum))
        {
            return Err(refusal(&"its checksum does not match"));
        }
        Ok(Start { game: stored.game.into_owned(), opening_lines, opening_checksum })
    }

    /// A hash covers the state in the shape of its own format, so a trace of an older one is held
    /// to its events alone.
    pub fn has_comparable_hashes(&self) -> bool {
        self.format == FORMAT
    }

    pub fn input(&self, line: &TraceLine) -> Result<Input, InputError> {
        self.parse(line)
    }

    /// Private, so that serde's code for each type of line is compiled in this crate alone.
    fn parse<T: DeserializeOwned>(&self, line: &TraceLine) -> Result<T, InputError> {
        serde_json::from_slice(line.text.as_bytes()).map_err(|error| self.malformed(line, &error))
    }

    /// `None` for a line whose type is no event that this release knows.
    pub fn event(&self, line: &TraceLine) -> Result<Option<Event>, InputError> {
        if line.kind() != LineKind::Other {
            return Ok(None);
        }
        let is_unknown = |error: &serde_json::Error| {
            error.to_string().starts_with(&format!("unknown variant `{}`", line.name))
        };
        match parse_event(&line.text) {
            Err(error) if is_unknown(&error) => Ok(None),
            parsed => parsed.map(Some).map_err(|error| self.malformed(line, &error)),
        }
    }

    /// The hash on a `hash` or `end` line, if it [can be compared](Self::has_comparable_hashes).
    pub fn hash(&self, line: &TraceLine) -> Result<Option<String>, InputError> {
        #[derive(Deserialize)]
        struct Hashed {
            hash: String,
        }
        self.parse(line).map(|Hashed { hash }| self.has_comparable_hashes().then_some(hash))
    }

    fn malformed(&self, line: &TraceLine, error: &serde_json::Error) -> InputError {
        let cause = format!("bad `{}` line: {}", line.name, without_position(error));
        InputError::new(&self.path, cause).on_line(line.number)
    }

    fn error(&self, cause: impl fmt::Display) -> InputError {
        InputError::new(&self.path, cause).on_line(self.lines.max(1))
    }

    /// The next line that is not blank.
    fn next_text(&mut self) -> Result<Option<String>, InputError> {
        loop {
            let mut text = String::new();
            let read = self.input.by_ref().take(Self::MAX_LINE_BYTES + 1).read_line(&mut text);
            if matches!(read, Ok(0)) {
                return Ok(None);
            }
            self.lines += 1;
            let length = read.map_err(|e| {
                self.error(format!("is cut off, damaged, or still being played: {e}"))
            })? as u64;
            self.bytes += length;
            if length > Self::MAX_LINE_BYTES || self.bytes > Self::MAX_UNPACKED_BYTES {
                let (line, whole) = (Self::MAX_LINE_BYTES >> 20, Self::MAX_UNPACKED_BYTES >> 30);
                return Err(
                    self.error(format!("the limit is {line} MiB a line, {whole} GiB in all"))
                );
            }
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                return Ok(Some(text.to_owned()));
            }
        }
    }
}

fn unpacked(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(File::open(path)?);
    match file.fill_buf()? {
        [0x1f, 0x8b, ..] => Ok(Box::new(BufReader::new(MultiGzDecoder::new(file)))),
        // As some shells make of `--trace - > FILE`.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Err(io::Error::other("it is UTF-16; save it as UTF-8, or record it with --trace FILE"))
        }
        _ => Ok(Box::new(file)),
    }
}

/// Each line is parsed alone, so the parser's own line number would mislead.
fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
