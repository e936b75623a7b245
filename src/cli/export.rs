//! `skyholm export`

use std::fs;
use std::path::Path;

use skyholm_content::InputError;

use super::console::{Console, report_error};
use super::status::{Error, Status};
use crate::built_in::built_in;

/// Unless forced, it writes nothing at all if that would overwrite an edited file.
pub fn export(folder: &Path, force: bool) -> Result<Status, Error> {
    let files: Vec<_> =
        built_in().files().iter().map(|(path, bytes)| (folder.join(path), *bytes)).collect();
    let is_edited =
        |path: &Path, bytes: &[u8]| path.exists() && fs::read(path).ok().as_deref() != Some(bytes);
    let edited: Vec<_> =
        files.iter().filter(|(path, bytes)| !force && is_edited(path, bytes)).collect();
    for (path, _) in &edited {
        report_error(InputError::new(
            path,
            "differs from the built-in file; --force overwrites it",
        ));
    }
    if !edited.is_empty() {
        return Ok(Status::BadInput);
    }
    for (path, bytes) in &files {
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(path, bytes))
            .map_err(|error| InputError::unwritable(path, &error))?;
    }
    Console::Output.line(format!("wrote {} files to {}", files.len(), folder.display()))?;
    Ok(Status::Done)
}
