//! Content as folders of files: the set built into the binary, and a user's laid over it.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Content, InputError, Kind, Map, Rules, Source};

static BUILT_IN: [(&str, Dir<'_>); 4] = [
    ("rules", include_dir!("$CARGO_MANIFEST_DIR/rules")),
    ("enemies", include_dir!("$CARGO_MANIFEST_DIR/enemies")),
    ("maps", include_dir!("$CARGO_MANIFEST_DIR/maps")),
    ("scenarios", include_dir!("$CARGO_MANIFEST_DIR/scenarios")),
];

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
    paths.retain(|path| {
        let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        !hidden && (ending == "ron" || ending == "map")
    });
    paths.sort();
    paths.iter().map(|path| Source::read(path)).collect()
}

impl Content {
    /// Every built-in file, by its path within a content folder.
    pub fn built_in_files() -> Vec<(PathBuf, &'static [u8])> {
        let mut files: Vec<_> = BUILT_IN
            .iter()
            .flat_map(|(name, dir)| dir.files().map(move |file| (Path::new(name), file)))
            .map(|(folder, file)| (folder.join(file.path()), file.contents()))
            .collect();
        files.sort();
        files
    }

    /// The built-in files of one folder, such as `scenarios`.
    pub fn built_in_sources(folder: &str) -> Result<Vec<Source>, InputError> {
        let files = Self::built_in_files().into_iter().filter(|(path, _)| path.starts_with(folder));
        files.map(|(path, bytes)| Source::of_bytes(&path, bytes)).collect()
    }

    pub fn built_in() -> Result<Self, InputError> {
        let layer = Layer {
            rules: Self::built_in_sources("rules")?,
            enemies: Self::built_in_sources("enemies")?,
            maps: Self::built_in_sources("maps")?,
            ..Layer::default()
        };
        let rules = Rules::read(|name| {
            let source = layer.rules.iter().find(|source| source.stem() == name);
            source.cloned().ok_or_else(|| InputError::new(Path::new(name), "is not built in"))
        })?;
        Self { rules, kinds: Vec::new(), maps: Vec::new() }.overlaid(&layer)
    }

    /// This content with the layer's files added, or put in place of those of the same name.
    pub fn overlaid(self, layer: &Layer) -> Result<Self, InputError> {
        self.with_files_of(layer)?.changed(&layer.set)
    }

    /// The same without the layer's `set`, for a scenario, whose own changes come in between.
    pub fn with_files_of(mut self, layer: &Layer) -> Result<Self, InputError> {
        for source in &layer.rules {
            self.rules.replace(source)?;
        }
        for source in &layer.enemies {
            self.put_kind(Kind { name: source.stem().into(), ..source.parse()? });
        }
        self.validate().map_err(|flaw| flaw.in_layer(layer))?;
        for source in &layer.maps {
            let map = Map::read(source, &self)?;
            self.put_map(Map { name: source.stem().into(), ..map });
        }
        Ok(self)
    }
}
