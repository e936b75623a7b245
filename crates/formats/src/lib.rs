//! What a game leaves on disk: saves, traces, and the folder that holds them.

mod json_lines;
mod migrate;
mod names;
mod playback;
mod recorder;
mod save;
mod save_dir;
mod scores;
mod settings;
mod state;
mod story;
mod trace;
mod tree;

use std::path::Path;

pub use playback::{Ending, Playback, RecordedTick};
pub use recorder::{Recorder, roll_call};
pub use save::Save;
pub use save_dir::SaveDir;
pub use scores::{Score, TrialRecord};
pub use settings::{Colours, Glyphs, Settings, Switch};
use skyholm_content::InputError;
pub use story::{Exploit, Fall, Story};
pub use trace::{LineKind, Start, TraceLine, TraceReader, parse_event};

/// The version of the save and trace formats that this release writes.
const FORMAT: u32 = 2;

/// All that must be understood of a file to know whether the rest can be.
#[derive(serde::Deserialize)]
struct Version {
    format: u32,
}

impl Version {
    fn check(&self, path: &Path) -> Result<(), InputError> {
        let cause = match self.format {
            1..=FORMAT => return Ok(()),
            0 => "has format 0, which does not exist".to_owned(),
            newer => format!("has format {newer}, from a newer Skyholm; this one reads {FORMAT}"),
        };
        Err(InputError::new(path, cause))
    }
}

/// The folder that holds `path`, made if it is missing.
fn make_folder_for(path: &Path) -> std::io::Result<&Path> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).map(|()| folder)
}
