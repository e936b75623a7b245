//! The checks that span fields or files. Single figures check themselves as they are read.

mod attack;
mod kind;
mod rules;
mod selection;
mod stages;
mod vehicles;

use std::fmt;
use std::path::Path;

use rules::{
    check_aggro, check_alarm, check_bots, check_conduct, check_party, check_perception,
    check_positioning, check_stealth, check_threat, check_upgrades,
};
use skyholm_core::{Metres, Speed};
use unicode_width::UnicodeWidthChar;
use vehicles::check_vehicles;

use super::{Content, InputError, Kind, Layer, Source};

/// Something that parsed but cannot be played by.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// `enemies` or `rules`.
    folder: &'static str,
    file: String,
    fault: Fault,
}

/// The dotted path of a value within its file, and what is wrong with it.
type Fault = (String, String);

fn require(holds: bool, path: &str, cause: impl fmt::Display) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((path.to_owned(), cause.to_string())) }
}

impl Flaw {
    pub(super) fn in_layer(&self, layer: &Layer) -> InputError {
        let sources = if self.folder == "rules" { &layer.rules } else { &layer.enemies };
        let (path, cause) = &self.fault;
        match sources.iter().find(|source| source.stem().eq_ignore_ascii_case(&self.file)) {
            Some(source) => source.blame(path, format!("{path}: {cause}")),
            // The file at fault is fine by itself, and another in the layer contradicts it.
            None => InputError::new(
                layer.rules.first().map_or(Path::new("content"), |s| s.path()),
                self,
            ),
        }
    }

    /// For a flaw in a list's entry that was written elsewhere: at `entry` of `source`.
    pub(super) fn in_entry(&self, source: &Source, entry: &str) -> InputError {
        let (path, cause) = &self.fault;
        let path = [entry].into_iter().chain(path.split('.').skip(2)).collect::<Vec<_>>().join(".");
        source.blame(&path, format!("{path}: {cause}"))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}: {}", self.file, self.fault.0, self.fault.1)
    }
}

const POSITIVE: &str = "must be more than 0";
const FASTEST_BODY: Speed = Speed(20.0);
const WIDEST_SEARCH: Metres = Metres(300.0);

impl Content {
    pub fn validate(&self) -> Result<(), Flaw> {
        let rules = |file: &str, fault| Flaw { folder: "rules", file: file.to_owned(), fault };
        check_perception(&self.rules).map_err(|fault| rules("perception", fault))?;
        check_aggro(&self.rules).map_err(|fault| rules("aggro", fault))?;
        check_threat(&self.rules).map_err(|fault| rules("threat", fault))?;
        check_positioning(&self.rules).map_err(|fault| rules("positioning", fault))?;
        check_conduct(&self.rules).map_err(|fault| rules("conduct", fault))?;
        check_upgrades(&self.rules).map_err(|fault| rules("upgrades", fault))?;
        check_party(&self.rules).map_err(|fault| rules("party", fault))?;
        self.check_director().map_err(|fault| rules("director", fault))?;
        check_vehicles(&self.rules).map_err(|fault| rules("vehicles", fault))?;
        check_bots(&self.rules).map_err(|fault| rules("bots", fault))?;
        check_alarm(&self.rules).map_err(|fault| rules("alarm", fault))?;
        check_stealth(&self.rules).map_err(|fault| rules("stealth", fault))?;
        self.check_stages().map_err(|fault| rules("stages", fault))?;
        self.kinds.iter().try_for_each(|kind| {
            let flaw = |fault| Flaw { folder: "enemies", file: kind.name.to_string(), fault };
            self.check_kind(kind).map_err(flaw)
        })
    }

    fn kind_at(&self, path: &str, name: &str) -> Result<&Kind, Fault> {
        self.kind_named(name).map(|id| &self[id]).map_err(|cause| (path.to_owned(), cause))
    }
}

fn check_glyph(glyph: char) -> Result<(), Fault> {
    let shows = glyph.width() == Some(1) && !glyph.is_whitespace();
    require(shows, "glyph", "must be a visible character, one column wide")
}
