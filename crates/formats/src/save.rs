//! A save: one JSON object, whose checksum covers the very bytes of its `state`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use skyholm_content::{InputError, Source};
use skyholm_core::{parse_tree, text_of};
use skyholm_game::Game;
use skyholm_seats::Seats;

use super::{FORMAT, Story, Version, make_folder_for, state};

/// How a save's name begins, until it is whole.
pub(super) const DRAFT: &str = ".draft-";

#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    pub game: Game,
    pub seats: Seats,
    pub story: Story,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    format: u32,
    checksum: String,
    #[serde(borrow)]
    state: &'a RawValue,
}

impl Save {
    const MAX_BYTES: usize = 128 << 20;

    pub fn read(path: &Path) -> Result<Self, InputError> {
        let source = read_text(path)?;
        let damaged = |error: serde_json::Error| {
            let what =
                if error.is_eof() { "is a truncated save" } else { "is not a readable save" };
            source.error_at(error.line().max(1), format!("{what}: {error}"))
        };
        serde_json::from_str::<Version>(source.text()).map_err(damaged)?.check(path)?;
        let envelope: Envelope = serde_json::from_str(source.text()).map_err(damaged)?;
        if checksum(envelope.state) != envelope.checksum {
            return Err(source.error("is a damaged or edited save: its checksum does not match"));
        }
        let tree = parse_tree(envelope.state.get().as_bytes()).map_err(damaged)?;
        Self::from_state(tree, envelope.format)
            .map_err(|cause| source.error_at(1, format!("is not a readable save: {cause}")))
    }

    /// The `state` of a file of that format.
    pub fn from_state(state: Value, format: u32) -> Result<Self, String> {
        let save: Self = state::read(state, format)?;
        save.game.validate().map(|()| save)
    }

    pub fn to_state(&self) -> Result<Value, String> {
        state::write(self, self.game.content())
    }

    /// Replaces the file whole or not at all, and never one of a newer format.
    pub fn write(&self, path: &Path) -> Result<(), InputError> {
        check_replaceable(path)?;
        self.to_bytes()
            .and_then(|bytes| replace(path, &bytes))
            .map_err(|e| InputError::unwritable(path, &e))
    }

    /// Copies a file that is about to be replaced, with the same care.
    pub fn set_aside(path: &Path, aside: &Path) -> Result<(), InputError> {
        check_replaceable(path)?;
        check_replaceable(aside)?;
        std::fs::read(path)
            .and_then(|bytes| replace(aside, &bytes))
            .map_err(|e| InputError::unwritable(aside, &e))
    }

    fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let text = text_of(&self.to_state().map_err(io::Error::other)?);
        let state = serde_json::from_slice(&text)?;
        let mut bytes = text_of(&Envelope { format: FORMAT, checksum: checksum(state), state });
        bytes.push(b'\n');
        if bytes.len() > Self::MAX_BYTES {
            return Err(io::Error::other(too_large()));
        }
        Ok(bytes)
    }
}

fn check_replaceable(path: &Path) -> Result<(), InputError> {
    if path.exists() && !path.is_file() {
        return Err(InputError::new(path, "cannot be written: it is not an ordinary file"));
    }
    if let Ok(old) = read_text(path)
        && let Ok(version) = serde_json::from_str::<Version>(old.text())
        && version.format > FORMAT
    {
        return version.check(path);
    }
    Ok(())
}

fn checksum(state: &RawValue) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(state.get().as_bytes()))
}

fn too_large() -> String {
    format!("a save is at most {} MiB", Save::MAX_BYTES >> 20)
}

fn read_text(path: &Path) -> Result<Source, InputError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(Save::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| InputError::unreadable(path, &error))?;
    if bytes.len() > Save::MAX_BYTES {
        return Err(InputError::new(path, format!("is too large: {}", too_large())));
    }
    Source::of_bytes(path, &bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing at the save.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = make_folder_for(&path)?;
    // Made as any other file is, and then given the permissions of the one that it replaces.
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // This makes the rename itself durable, on the platforms that can open a folder.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}
