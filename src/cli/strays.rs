//! What lies in a content folder where it will not be read, though it looks meant to be.

use std::path::{Path, PathBuf};

use skyholm_content::{Content, InputError, Layer};
use skyholm_core::closest;

use super::console::Console;
use super::files::{File, TextKind};

pub fn warn_of_stray_files(folder: &Path, content: &Content) -> Result<(), InputError> {
    let beside = entries(folder).into_iter().filter_map(|(path, name)| {
        let part = if path.is_dir() {
            // Where letter case does not count, `Enemies` is `enemies`.
            closest(&name, Layer::PARTS)
                .filter(|part| folder.join(part).canonicalize().ok() != path.canonicalize().ok())?
        } else if Path::new(&name).extension().is_some_and(|ending| ending == "ron") {
            match File::identify(&path, content).ok()? {
                File::Text(TextKind::Enemy, _) => "enemies",
                File::Text(TextKind::Rules(_) | TextKind::Additions, _) => "rules",
                _ => return None,
            }
        } else {
            return None;
        };
        Some((path, format!("such files belong in {part}/")))
    });
    let within = Layer::PARTS.iter().flat_map(|part| entries(&folder.join(part)));
    let within = within
        .filter(|(path, name)| path.is_dir() || name.ends_with(".ron.txt"))
        .map(|(path, _)| (path, "only the .ron and .map files in that folder are".to_owned()));
    for (path, why) in beside.chain(within) {
        Console::Error.line(format!("notice: {} is not used: {why}", path.display()))?;
    }
    Ok(())
}

/// In order, each with its name in small letters, and without the hidden.
fn entries(folder: &Path) -> Vec<(PathBuf, String)> {
    let all = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut all: Vec<_> = all
        .map(|entry| (entry.path(), entry.file_name().to_string_lossy().to_lowercase()))
        .collect();
    all.retain(|(_, name)| !name.starts_with('.'));
    all.sort();
    all
}
