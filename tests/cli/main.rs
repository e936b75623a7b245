//! Drives the real binary as a user would.

mod bad_input;
mod batches;
mod bots;
mod commands;
mod compare;
mod considerations;
mod coverage;
mod encodings;
mod encounters;
mod ground;
mod limits;
mod manual;
mod mods;
mod mutated;
mod new_enemy;
mod outputs;
mod records;
mod report;
mod report_page;
mod report_rules;
mod restaged;
mod scenarios;
mod stored;
mod trials;
mod tuning;
mod warnings;

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

const EXAMPLE: &str = include_str!("../../scenarios/two-bullets-steal-a-fusilier.ron");

fn in_project(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).to_string_lossy().into_owned()
}

/// An empty working folder.
struct Desk(TempDir);

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at blanks.
    fn run(&self, line: &str) -> Ran {
        self.feed(&line.split_whitespace().collect::<Vec<_>>(), "")
    }

    fn feed(&self, args: &[&str], input: &str) -> Ran {
        let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_skyholm"))
            .current_dir(self.0.path())
            .env("SKYHOLM_SAVE_DIR", self.path("saves"))
            .args(args)
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in\n{}", self.out);
        self
    }

    #[track_caller]
    fn refuses(self, place: &str, cause: &str) {
        let err = self.exits(2).err;
        assert!(err.contains(place) && err.contains(cause), "no {place:?} and {cause:?} in\n{err}");
    }

    #[track_caller]
    fn summary(self) -> Value {
        serde_json::from_str(self.exits(0).out.lines().last().unwrap()).unwrap()
    }
}

/// The example with one passage replaced, and the place of that passage in `a.ron`.
fn example_with(old: &str, new: &str) -> (String, String) {
    let line = EXAMPLE.lines().position(|line| line.contains(old)).unwrap() + 1;
    (EXAMPLE.replacen(old, new, 1), format!("a.ron:{line}:"))
}
