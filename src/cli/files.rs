//! Finding the files that a command is given, and telling what each one is.

use std::io::Read;
use std::path::{Path, PathBuf};

use skyholm_content::{Additions, Content, InputError, Map, Source};
use skyholm_core::to_tree;

use super::console::Console;
use super::status::Error;
use crate::built_in::built_in;

/// The endings that count within a folder. A file that is named outright may have any.
const ENDINGS: [&str; 6] = ["ron", "map", "save", "json", "jsonl", "gz"];

/// The file itself, or the files in a folder and its subfolders, in order of name.
pub fn within(path: &Path) -> Result<Vec<PathBuf>, InputError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut entries = std::fs::read_dir(path)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .map_err(|error| InputError::unreadable(path, &error))?;
    entries.sort();
    let mut files = Vec::new();
    for entry in entries {
        let hidden = entry.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let ending = entry.extension().unwrap_or_default().to_ascii_lowercase();
        // A link to a folder could lead round in a circle.
        let counts =
            if entry.is_dir() { !entry.is_symlink() } else { ENDINGS.iter().any(|e| ending == *e) };
        if counts && !hidden {
            files.extend(within(&entry)?);
        }
    }
    Ok(files)
}

/// Where nothing on disk has that name: `scenarios` or `trials` is all that are built in, and `NAME` or
/// `scenarios/NAME.ron` is one of them.
pub fn built_in_scenarios(wanted: &Path) -> Result<Option<Vec<Source>>, InputError> {
    if wanted.exists() {
        return Ok(None);
    }
    let mut sources = [built_in().sources("scenarios")?, built_in().sources("trials")?].concat();
    sources.retain(|source| {
        Some(wanted) == source.path().parent()
            || wanted == Path::new(&source.stem())
            || (wanted.extension().is_some() && source.path().ends_with(wanted))
    });
    if sources.is_empty() {
        return Ok(None);
    }
    Console::Error.line(format!(
        "notice: `{}` is not on disk, so the built-in copy is used",
        wanted.display()
    ))?;
    Ok(Some(sources))
}

/// The sorts of file that options write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Trace,
    Save,
    Page,
    Sheet,
}

impl Output {
    /// By how it begins, so that one that is cut short still counts.
    fn of(head: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(head)
            .to_lowercase()
            .replace(['\u{feff}', ' ', '\n', '\r', '"'], "");
        [
            ("{tick:", Self::Trace),
            ("{format:", Self::Save),
            ("<!doctypehtml", Self::Page),
            ("variant,seed,", Self::Sheet),
        ]
        .into_iter()
        .find_map(|(start, sort)| text.starts_with(start).then_some(sort))
    }

    /// Whether the file holds something, and that is of another sort.
    fn would_destroy(self, path: &Path) -> bool {
        let head = |reader: &mut dyn Read| {
            let mut head = Vec::new();
            reader.take(64).read_to_end(&mut head).ok();
            head
        };
        let Some(mut file) = path.is_file().then(|| std::fs::File::open(path).ok()).flatten()
        else {
            return false;
        };
        let mut start = head(&mut file);
        if start.starts_with(&GZIP) {
            start = head(&mut flate2::read::GzDecoder::new(start.as_slice().chain(file)));
        }
        !start.is_empty() && Self::of(&start) != Some(self)
    }
}

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// Refuses, before any work is done, an output that has nowhere to go, or that would replace an
/// input or a file of another sort.
pub fn check_output<'a>(
    output: &Path,
    sort: Output,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Error> {
    let folder = output.parent().filter(|folder| *folder != Path::new(""));
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let cause = if output == Path::new("-") && matches!(sort, Output::Page | Output::Sheet) {
        "only a trace can go to standard output; name a file"
    } else if output.is_dir() {
        "is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "cannot be written: there is no such folder"
    } else if inputs.into_iter().any(|input| real(input) == real(output)) {
        "is also used for something else, which writing it would destroy"
    } else if sort.would_destroy(output) {
        "holds something of another sort, which writing it would destroy; name another file"
    } else {
        return Ok(());
    };
    Err(InputError::new(output, cause).into())
}

pub enum File {
    Save,
    Trace,
    Scores,
    TrialRecords,
    Text(TextKind, Source),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextKind {
    Scenario,
    Map,
    Enemy,
    Settings,
    /// With the name of the rules file that it is.
    Rules(String),
    /// A mod's squads, classes and upgrades.
    Additions,
}

impl File {
    /// Goes by what the file holds, not by its name.
    pub fn identify(path: &Path, content: &Content) -> Result<Self, InputError> {
        let mut head = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(256).read_to_end(&mut head))
            .map_err(|error| InputError::unreadable(path, &error))?;
        // Without its zeros and its mark, UTF-16 passes for ASCII.
        head.retain(|byte| !matches!(byte, 0 | 0xfe | 0xff));
        let text = String::from_utf8_lossy(&head);
        let is_json = text.trim_start_matches('\u{feff}').trim_start().starts_with('{');
        if is_json && text.contains("\"trial\":") {
            return Ok(Self::TrialRecords);
        } else if head.starts_with(&GZIP) || (is_json && text.contains("\"tick\"")) {
            return Ok(Self::Trace);
        } else if is_json && text.contains("\"inspected\"") {
            return Ok(Self::Scores);
        } else if is_json {
            return Ok(Self::Save);
        }
        let source = Source::read(path)?;
        Ok(Self::Text(TextKind::of(&source, content)?, source))
    }
}

impl TextKind {
    /// Whatever shares the most field names with the file, so that a misspelt one is still found.
    fn of(source: &Source, content: &Content) -> Result<Self, InputError> {
        if Map::is_benchmark(source) {
            return Ok(Self::Map);
        }
        let fields = source.field_names();
        // Every setting may be left out, so only its name tells an empty one.
        if fields.is_empty() && source.stem().eq_ignore_ascii_case("settings") {
            return Ok(Self::Settings);
        }
        // The commonest file in a large mod is told without listing every rule.
        if fields.contains(&"glyph") && fields.contains(&"behaviours") {
            return Ok(Self::Enemy);
        }
        let names = |names: &[&str]| names.iter().map(ToString::to_string).collect();
        let mut kinds: Vec<(Self, Vec<String>)> = vec![
            (
                Self::Enemy,
                names(&["glyph", "class", "health", "speed", "selection", "attacks", "behaviours"]),
            ),
            (Self::Scenario, names(&["name", "map", "seconds", "players", "enemies", "expect"])),
            (Self::Map, names(&["name", "rows", "garrisons"])),
            (Self::Settings, names(&["colours", "glyphs", "animation", "mouse", "keys"])),
        ];
        for (file, rules) in to_tree(&content.rules).as_object().into_iter().flatten() {
            let keys = rules.as_object().into_iter().flat_map(serde_json::Map::keys);
            kinds.push((Self::Rules(file.clone()), keys.cloned().collect()));
        }
        // Last, so that it wins a tie with the rules files that have the same lists.
        kinds.push((Self::Additions, names(&Additions::FIELDS)));
        let shared =
            |names: &[String]| names.iter().filter(|name| fields.contains(&name.as_str())).count();
        let best = kinds.into_iter().filter(|(_, names)| shared(names) > 0);
        best.max_by_key(|(_, names)| shared(names)).map(|(kind, _)| kind).ok_or_else(|| {
            source.error_at(
                1,
                "is not a map, enemy, rules file, scenario, settings file, save or trace",
            )
        })
    }
}
