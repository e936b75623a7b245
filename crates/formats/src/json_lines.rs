//! A file that is only ever added to, a line of JSON at a time, so that two games at once, or a
//! damaged line, lose nothing.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;
use skyholm_content::InputError;

use crate::make_folder_for;

/// Of a line, which does not change with that of saves.
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 16 << 20;

pub fn append(path: &Path, mut line: Value) -> Result<(), InputError> {
    line["format"] = FORMAT.into();
    let write = || -> io::Result<()> {
        make_folder_for(path)?;
        // Starting on a fresh line keeps it apart from one that was cut off.
        OpenOptions::new()
            .create(true)
            .append(true)
            .open(path)?
            .write_all(format!("\n{line}").as_bytes())
    };
    write().map_err(|error| InputError::unwritable(path, &error))
}

/// Without the lines that cannot be read.
pub fn read<T: DeserializeOwned>(path: &Path) -> Vec<T> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)).ok();
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    lines.filter_map(|line| serde_json::from_str(line).ok()).collect()
}
