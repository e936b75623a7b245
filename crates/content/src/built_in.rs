//! The files that ship with the game.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::folder::is_content_file;
use crate::{Content, InputError, Layer, Rules, Source};

/// The shipped `rules/`, `enemies/`, `maps/` and `scenarios/`, which the program embeds.
pub struct BuiltIn {
    files: Vec<(PathBuf, &'static [u8])>,
    content: OnceLock<Result<Content, InputError>>,
}

impl BuiltIn {
    /// Each path starts with its folder, as in `enemies/lancer.ron`.
    pub fn new(files: impl Iterator<Item = (PathBuf, &'static [u8])>) -> Self {
        let mut files: Vec<_> = files.filter(|(path, _)| is_content_file(path)).collect();
        files.sort();
        Self { files, content: OnceLock::new() }
    }

    pub fn files(&self) -> &[(PathBuf, &'static [u8])] {
        &self.files
    }

    /// The files of one folder, such as `scenarios`.
    pub fn sources(&self, folder: &str) -> Result<Vec<Source>, InputError> {
        let files = self.files.iter().filter(|(path, _)| path.starts_with(folder));
        files.map(|(path, bytes)| Source::of_bytes(path, bytes)).collect()
    }

    pub fn content(&self) -> Result<Content, InputError> {
        self.content.get_or_init(|| self.read()).clone()
    }

    fn read(&self) -> Result<Content, InputError> {
        let rule_files = self.sources("rules")?;
        let rules = Rules::read(&|name| {
            let source = rule_files.iter().find(|source| source.stem() == name);
            source.cloned().ok_or_else(|| InputError::new(Path::new(name), "is not built in"))
        })?;
        let layer = Layer {
            rules: rule_files,
            enemies: self.sources("enemies")?,
            maps: self.sources("maps")?,
            ..Layer::default()
        };
        Content { rules, kinds: Vec::new(), maps: Vec::new() }.overlaid(&layer)
    }
}

/// The same files, read from the checkout for the tests of crates that cannot embed them.
#[cfg(any(test, feature = "testing"))]
pub fn shipped() -> &'static BuiltIn {
    static SHIPPED: OnceLock<BuiltIn> = OnceLock::new();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |folder: &'static str| {
        let entries = std::fs::read_dir(root.join(folder)).expect("tests run in a checkout");
        entries.flatten().filter_map(move |entry| {
            let bytes = &*std::fs::read(entry.path()).ok()?.leak();
            Some((Path::new(folder).join(entry.file_name()), bytes))
        })
    };
    let folders = Layer::PARTS.into_iter().chain(["scenarios", "trials"]);
    SHIPPED.get_or_init(|| BuiltIn::new(folders.flat_map(read)))
}
