//! Writes a trace as a game is played.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::Value;
use skyholm_content::InputError;
use skyholm_core::{Seed, Tick, Ticks, digest_of, text_of};
use skyholm_game::Game;
use skyholm_protocol::command::Input;
use skyholm_protocol::event::{Arrival, Event, EventKind};
use skyholm_protocol::vehicle::{Attitude, Vehicle, VehicleChange};

use super::{FORMAT, make_folder_for};
use crate::state::{self, GameOnly};

/// The lines that are about the recording rather than the world.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Framing<'a> {
    Begin { format: u32, seed: Seed, seed_text: String, release: &'a str },
    State { checksum: String, opening_lines: usize, opening_checksum: String, game: &'a Value },
    Input(&'a Input),
    Hash { hash: String },
    End { hash: String },
}

#[derive(Serialize)]
struct Stamped<'a> {
    tick: Tick,
    #[serde(flatten)]
    frame: Framing<'a>,
}

enum Sink {
    Plain(Box<dyn Write + Send>),
    Packed(GzEncoder<File>),
}

/// A failed write never disturbs the game: it ends the recording, and `finish` reports it.
pub struct Recorder {
    path: PathBuf,
    out: io::Result<BufWriter<Sink>>,
}

impl Recorder {
    const HASH_PERIOD: Ticks = Ticks(50);

    /// `-` is standard output. With no `opening` events, as after loading a save, the trace opens
    /// with the stage and the actors as they stand.
    pub fn create(path: &Path, game: &Game, opening: &[Event]) -> Result<Self, InputError> {
        let sink = Sink::open(path).map_err(|error| InputError::unwritable(path, &error))?;
        let mut recorder = Self { path: path.to_owned(), out: Ok(BufWriter::new(sink)) };
        let opening = if opening.is_empty() { &roll_call(game) } else { opening };
        let release = env!("CARGO_PKG_VERSION");
        recorder.frame(
            game.now(),
            Framing::Begin {
                format: FORMAT,
                seed: game.seed(),
                seed_text: game.seed().0.to_string(),
                release,
            },
        );
        let stored = state::write(&GameOnly { game: Cow::Borrowed(game) }, game.content())
            .map_err(|cause| InputError::new(path, cause))?;
        let state = Framing::State {
            checksum: digest_of(&stored["game"]),
            opening_lines: opening.len(),
            opening_checksum: digest_of(opening),
            game: &stored["game"],
        };
        recorder.frame(game.now(), state);
        recorder.record(game.now(), &Input::default(), opening);
        // From here on the file can be read, however the program ends.
        recorder.attempt(Write::flush);
        Ok(recorder)
    }

    /// One played tick.
    pub fn record(&mut self, tick: Tick, input: &Input, events: &[Event]) {
        if *input != Input::default() {
            self.frame(tick, Framing::Input(input));
        }
        for event in events {
            self.write(event);
        }
    }

    pub fn is_checkpoint(game: &Game) -> bool {
        game.now().is_every(Self::HASH_PERIOD, 0)
    }

    /// Call after each tick. Every few seconds it writes the state's hash, and flushes so that a
    /// crash loses little.
    pub fn checkpoint(&mut self, game: &Game) {
        if Self::is_checkpoint(game) {
            self.frame(game.now(), Framing::Hash { hash: game.hash() });
            self.attempt(Write::flush);
        }
    }

    pub fn finish(mut self, game: &Game) -> Result<(), InputError> {
        self.frame(game.now(), Framing::End { hash: game.hash() });
        let sink =
            self.out.and_then(|out| out.into_inner().map_err(io::IntoInnerError::into_error));
        match sink.and_then(Sink::close) {
            // A reader that has seen enough is no failure.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(InputError::unwritable(&self.path, &error))
            }
            _ => Ok(()),
        }
    }

    fn frame(&mut self, tick: Tick, frame: Framing) {
        self.write(&Stamped { tick, frame });
    }

    fn write(&mut self, line: &impl Serialize) {
        self.attempt(|out| {
            out.write_all(&text_of(line))?;
            out.write_all(b"\n")
        });
    }

    fn attempt(&mut self, write: impl FnOnce(&mut BufWriter<Sink>) -> io::Result<()>) {
        if let Ok(out) = &mut self.out
            && let Err(error) = write(out)
        {
            self.out = Err(error);
        }
    }
}

/// The events that would have set a game up as it now stands.
pub fn roll_call(game: &Game) -> Vec<Event> {
    let (world, cause) = (game.inspect(), Arrival::Placed);
    let (number, name) = game.stage_title();
    let stage = EventKind::Stage { number, name, rows: world.terrain.rows().to_vec() };
    let crates = world.terrain.broken_crates().iter().map(|&at| EventKind::CrateBroken { at });
    let players = world.players.iter().map(|player| {
        let (id, at) = (player.id.into(), player.at);
        EventKind::Spawn { id, kind: "player".into(), at, cause, squad: None }
    });
    let downed = world.players.iter().filter(|player| !player.is_standing());
    let enemies = world.enemies.iter().map(|enemy| &enemy.body).map(|body| {
        let kind = game.content()[body.kind].name.clone();
        EventKind::Spawn { id: body.id.into(), kind, at: body.at, cause, squad: Some(body.squad) }
    });
    let vehicles = world.vehicles.iter().flat_map(|vehicle| {
        let Vehicle { id, at, facing, health, .. } = *vehicle;
        let kind = game.content().model(vehicle.model).name.clone();
        let attitude = match vehicle.attitude {
            Attitude::Upright => None,
            Attitude::Flipped => Some(VehicleChange::Flipped),
            Attitude::Turtled => Some(VehicleChange::Turtled),
        };
        let changes = std::iter::once(VehicleChange::Placed).chain(attitude);
        let changes = changes.map(move |change| EventKind::Vehicle {
            id,
            kind: kind.clone(),
            change,
            at,
            facing,
            health,
        });
        changes.chain(vehicle.crew.iter().map(move |&(role, rider)| EventKind::Seat {
            id: rider,
            vehicle: id,
            role: Some(role),
        }))
    });
    std::iter::once(stage)
        .chain(crates)
        .chain(players)
        .chain(downed.map(|player| EventKind::Down { id: player.id }))
        .chain(enemies)
        .chain(vehicles)
        .map(|what| Event { tick: game.now(), kind: what })
        .collect()
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Plain(Box::new(io::stdout())));
        }
        make_folder_for(path)?;
        let file = File::create(path)?;
        Ok(if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            Self::Packed(GzEncoder::new(file, Compression::fast()))
        } else {
            Self::Plain(Box::new(file))
        })
    }

    fn close(self) -> io::Result<()> {
        match self {
            Self::Plain(mut out) => out.flush(),
            Self::Packed(out) => out.finish().map(drop),
        }
    }

    fn out(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(out) => out,
            Self::Packed(out) => out,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out().flush()
    }
}
