//! The one way that a text file comes in: size limit, encoding, RON, and errors that say where.

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use skyholm_core::printable;
use skyholm_core::terrain::GlyphError;

use super::locate;
use super::syntax::explain;

/// Bad input: the file, the line if one is to blame, and the cause.
#[derive(Clone, Debug, thiserror::Error)]
pub struct InputError {
    pub file: PathBuf,
    pub line: Option<usize>,
    /// From 1, where the parser has stopped on that line.
    pub column: Option<usize>,
    pub cause: String,
    /// The text of the line, or its start if it is long. It is no part of the one-line message.
    pub excerpt: Option<Box<str>>,
}

impl InputError {
    pub fn new(file: &Path, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            column: None,
            cause: cause.to_string(),
            excerpt: None,
        }
    }

    pub fn unreadable(file: &Path, error: &io::Error) -> Self {
        Self::new(file, format_args!("cannot be read: {error}"))
    }

    pub fn unwritable(file: &Path, error: &io::Error) -> Self {
        Self::new(file, format_args!("cannot be written: {error}"))
    }

    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let column = self.column.map(|column| format!(" (column {column})")).unwrap_or_default();
        f.write_str(&printable(&format!("{}{line}: {}{column}", self.file.display(), self.cause)))
    }
}

/// A file's text, with `\n` line ends and no byte-order mark, however it was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    pub const MAX_BYTES: u64 = 16 << 20;

    pub fn read(path: &Path) -> Result<Self, InputError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| InputError::unreadable(path, &error))?;
        if bytes.len() as u64 > Self::MAX_BYTES {
            let cause = format!("is larger than the limit of {} MiB", Self::MAX_BYTES >> 20);
            return Err(InputError::new(path, cause));
        }
        Self::of_bytes(path, &bytes)
    }

    pub fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self, InputError> {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16(&units).map_err(|_| InputError::new(path, "is not valid UTF-16"))
        };
        let text = match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
            _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
                let line = bytes[..error.utf8_error().valid_up_to()].split(|b| *b == b'\n').count();
                InputError::new(path, "is not UTF-8 text; save it as UTF-8").on_line(line)
            })?,
        };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { path: path.to_owned(), text })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file's name without its folder or ending.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn field_names(&self) -> Vec<&str> {
        locate::field_names(&self.text)
    }

    /// The `name` of each entry of an outermost list, as written: reading the list would merge repeats.
    pub(crate) fn names_in(&self, list: &str) -> Vec<&str> {
        locate::texts_in(&self.text, list, |depth, field| depth == 2 && field == Some("name"))
    }

    /// The keys and the values of an outermost map of texts, in turn.
    pub(crate) fn texts_in(&self, map: &str) -> Vec<&str> {
        locate::texts_in(&self.text, map, |depth, _| depth == 1)
    }

    /// Reads the text as RON, with optional values written bare.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME)
            .from_str(&self.text)
            .map_err(|error| InputError {
                column: Some(error.span.end.col),
                ..self.error_at(error.span.end.line, explain(&error, &self.text))
            })
    }

    pub fn error(&self, cause: impl fmt::Display) -> InputError {
        InputError::new(&self.path, cause)
    }

    pub fn error_at(&self, line: usize, cause: impl fmt::Display) -> InputError {
        const MOST_QUOTED: usize = 160;
        let text = line.checked_sub(1).and_then(|index| self.text.lines().nth(index));
        let excerpt = text.map(|text| text.chars().take(MOST_QUOTED).collect());
        InputError { excerpt, ..self.error(cause).on_line(line) }
    }

    /// Blames the value at `path`: field names and list positions, such as `["enemies", "0"]`.
    pub fn error_in(&self, path: &[&str], cause: impl fmt::Display) -> InputError {
        self.error_at(locate::line_of(&self.text, path), cause)
    }

    /// Blames the value at a dotted path, such as `enemies.0`.
    pub fn blame(&self, path: &str, cause: impl fmt::Display) -> InputError {
        self.error_at(self.line_of(path), cause)
    }

    /// The line of the value at a dotted path, or of the nearest that holds it.
    pub fn line_of(&self, path: &str) -> usize {
        locate::line_of(&self.text, &path.split('.').collect::<Vec<_>>())
    }

    /// Blames the row at fault in the list at `rows`.
    pub fn glyph_error(&self, rows: &[&str], error: &GlyphError) -> InputError {
        match error {
            GlyphError::Unknown { at, .. } => {
                self.error_in(&[rows, &[&at.y.to_string()]].concat(), error)
            }
            _ => self.error_in(rows, error),
        }
    }
}
