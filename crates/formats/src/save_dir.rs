//! Where play keeps its files.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use skyholm_content::InputError;
use skyholm_core::Seed;

use super::save::DRAFT;

const TRACE_ENDING: &str = "jsonl.gz";
/// Besides the latest.
const TRACES_KEPT: usize = 10;
/// No game is still writing a draft of this age.
const ABANDONED: Duration = Duration::from_secs(3600);

/// The folder need not exist: it is made when something is first written there.
#[derive(Clone, Debug)]
pub struct SaveDir {
    folder: PathBuf,
    /// From 1. Each game that runs at once has its own, with its own save and recording.
    slot: u32,
    /// Holds the slot until the process ends, however it ends.
    _lock: Option<Arc<File>>,
}

impl SaveDir {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), slot: 1, _lock: None }
    }

    /// The `chosen` folder, or else `SKYHOLM_SAVE_DIR`, or else the platform's data folder.
    pub fn locate(chosen: Option<PathBuf>) -> Self {
        let named = || std::env::var_os("SKYHOLM_SAVE_DIR").filter(|name| !name.is_empty());
        let usual = || directories::ProjectDirs::from("", "", "skyholm");
        let folder = chosen
            .or_else(|| named().map(PathBuf::from))
            .or_else(|| usual().map(|dirs| dirs.data_dir().to_owned()));
        Self::new(folder.unwrap_or_else(|| ".skyholm".into()))
    }

    /// Takes the first slot that no running game has. Where nothing can be locked, that is the first.
    pub fn claim(self) -> Self {
        self.sweep();
        let mut next = Self::new(&self.folder);
        fs::create_dir_all(&self.folder).ok();
        while let Ok(lock) = File::create(next.slotted(".playing", "lock")) {
            match lock.try_lock() {
                Ok(()) => return Self { _lock: Some(Arc::new(lock)), ..next },
                Err(TryLockError::WouldBlock) => next.slot += 1,
                Err(TryLockError::Error(_)) => break,
            }
        }
        next
    }

    /// Whether no other game was running when this one began.
    pub fn is_first(&self) -> bool {
        self.slot == 1
    }

    /// The save that a new run's has taken the place of.
    pub fn previous(&self) -> PathBuf {
        self.slotted("previous-current", "save")
    }

    /// Where a save that cannot be read is put, so that it takes the place of no good one.
    pub fn damaged(&self) -> PathBuf {
        self.slotted("damaged", "save")
    }

    /// The save that "continue" opens.
    pub fn current(&self) -> PathBuf {
        self.slotted("current", "save")
    }

    /// The trace of the inspector's latest experiment.
    pub fn experiment(&self) -> PathBuf {
        self.slotted("experiment", TRACE_ENDING)
    }

    pub fn settings(&self) -> PathBuf {
        self.folder.join("settings.ron")
    }

    pub fn trials(&self) -> PathBuf {
        self.folder.join("trials.jsonl")
    }

    pub fn scores(&self) -> PathBuf {
        self.folder.join("scores.jsonl")
    }

    /// Writes a finished run's summary under a name that no other has.
    pub fn keep_summary(&self, seed: Seed, text: &str) -> Result<PathBuf, InputError> {
        let folder = self.folder.join("runs");
        let write = || {
            fs::create_dir_all(&folder)?;
            let mut number = 1;
            loop {
                let path = folder.join(format!("seed-{}-{number}.txt", seed.0));
                match File::create_new(&path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                    file => return file?.write_all(text.as_bytes()).map(|()| path),
                }
            }
        };
        write().map_err(|error| InputError::unwritable(&folder, &error))
    }

    /// The recording of the latest game played.
    pub fn trace(&self) -> PathBuf {
        self.slotted("latest", TRACE_ENDING)
    }

    /// Moves the latest recording to `traces/`, and removes the oldest there beyond those kept.
    pub fn shelve_trace(&self) -> Result<(), InputError> {
        let archive = self.folder.join("traces");
        let place = |number: u64| archive.join(format!("{number:04}.{TRACE_ENDING}"));
        let number_of = |path: PathBuf| {
            let number = path.file_name()?.to_str()?.split('.').next()?.parse::<u32>().ok()?.into();
            (path == place(number)).then_some(number)
        };
        let shelve = || -> io::Result<()> {
            fs::create_dir_all(&archive)?;
            let mut numbers: Vec<u64> = files_in(&archive).filter_map(number_of).collect();
            numbers.sort_unstable();
            fs::rename(self.trace(), place(numbers.last().map_or(1, |last| last + 1)))?;
            numbers
                .iter()
                .rev()
                .skip(TRACES_KEPT - 1)
                .try_for_each(|old| fs::remove_file(place(*old)))
        };
        if self.trace().is_file() {
            shelve().map_err(|error| InputError::unwritable(&archive, &error))
        } else {
            Ok(())
        }
    }

    fn slotted(&self, name: &str, ending: &str) -> PathBuf {
        let slot = if self.is_first() { String::new() } else { format!("-{}", self.slot) };
        self.folder.join(format!("{name}{slot}.{ending}"))
    }

    /// Removes the half-written saves of games that were killed.
    fn sweep(&self) {
        let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
        for path in files_in(&self.folder) {
            let is_draft =
                path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT));
            if is_draft && age(&path) > Some(ABANDONED) {
                fs::remove_file(path).ok();
            }
        }
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn names_in(folder: &Path) -> Vec<String> {
        let mut names: Vec<_> =
            files_in(folder).map(|path| path.file_name().unwrap().display().to_string()).collect();
        names.sort();
        names
    }

    #[test]
    fn the_newest_ten_traces_are_kept_and_no_file_of_the_users_is_touched() {
        let folder = tempfile::tempdir().unwrap();
        let (saves, archive) = (SaveDir::new(folder.path()), folder.path().join("traces"));
        fs::create_dir(&archive).unwrap();
        fs::write(archive.join("0001.keep.jsonl.gz"), "").unwrap();
        for game in 1..=13 {
            fs::write(saves.trace(), game.to_string()).unwrap();
            saves.shelve_trace().unwrap();
        }
        let read = |name| fs::read_to_string(archive.join(name)).unwrap();
        let kept: Vec<_> = names_in(&archive).into_iter().map(read).collect();
        assert_eq!(kept, ["", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"]);
    }

    #[test]
    fn only_abandoned_drafts_are_swept_up() {
        let folder = tempfile::tempdir().unwrap();
        for (name, time) in [
            (".draft-old", SystemTime::UNIX_EPOCH),
            (".draft-new", SystemTime::now()),
            ("old.save", SystemTime::UNIX_EPOCH),
        ] {
            File::create(folder.path().join(name)).unwrap().set_modified(time).unwrap();
        }
        SaveDir::new(folder.path()).claim();
        assert_eq!(names_in(folder.path()), [".draft-new", ".playing.lock", "old.save"]);
    }
}
