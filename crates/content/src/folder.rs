//! A folder of files, laid over other content.

use std::path::{Path, PathBuf};

use super::{Additions, Content, InputError, Kind, Map, Source};

/// Files to lay over content, by what they define.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// Where the files were read from.
    pub folder: Option<PathBuf>,
    pub rules: Vec<Source>,
    pub enemies: Vec<Source>,
    pub maps: Vec<Source>,
    /// Changes such as `lancer.sight=80`, which go over the files.
    pub set: Vec<String>,
}

impl Layer {
    pub const PARTS: [&str; 3] = ["rules", "enemies", "maps"];

    /// Reads a folder's `rules/`, `enemies/` and `maps/`, of which it needs at least one.
    pub fn read(folder: &Path) -> Result<Self, InputError> {
        if !folder.is_dir() {
            return Err(InputError::new(folder, "is not a folder"));
        }
        if !Self::PARTS.iter().any(|part| folder.join(part).is_dir()) {
            return Err(InputError::new(folder, "holds no enemies/, maps/ or rules/ folder"));
        }
        let part = |name| read_part(&folder.join(name));
        Ok(Self {
            folder: Some(folder.to_owned()),
            rules: part("rules")?,
            enemies: part("enemies")?,
            maps: part("maps")?,
            set: Vec::new(),
        })
    }

    /// Whether it holds the very same files as `other`.
    pub fn has_the_files_of(&self, other: &Self) -> bool {
        (&self.rules, &self.enemies, &self.maps) == (&other.rules, &other.enemies, &other.maps)
    }
}

fn read_part(folder: &Path) -> Result<Vec<Source>, InputError> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .map_err(|error| InputError::unreadable(folder, &error))?;
    paths.retain(|path| is_content_file(path));
    paths.sort();
    paths.iter().map(|path| Source::read(path)).collect()
}

/// Editors' backups and the hidden files of file managers are not.
pub(super) fn is_content_file(path: &Path) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    !hidden && (ending == "ron" || ending == "map")
}

impl Content {
    /// This content with the layer's files added, or put in place of those of the same name.
    pub fn overlaid(self, layer: &Layer) -> Result<Self, InputError> {
        self.with_files_of(layer)?.changed(&layer.set)
    }

    /// The same without the layer's `set`, for a scenario, whose own changes come in between.
    pub fn with_files_of(mut self, layer: &Layer) -> Result<Self, InputError> {
        let (additions, whole): (Vec<_>, Vec<_>) =
            layer.rules.iter().partition(|source| Additions::are_in(source));
        for source in whole {
            self.rules.replace(source)?;
        }
        let read = |source: &Source| Ok(Kind { name: source.stem().into(), ..source.parse()? });
        self.put_kinds(layer.enemies.iter().map(read).collect::<Result<Vec<_>, InputError>>()?);
        self.validate().map_err(|flaw| flaw.in_layer(layer))?;
        for source in additions {
            self.add(source)?;
        }
        for source in &layer.maps {
            let map = Map::read(source, &self)?;
            self.put_map(Map { name: source.stem().into(), ..map });
        }
        Ok(self)
    }
}
