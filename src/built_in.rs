//! The content that is built into the binary. A packaged crate can embed only its own files, so
//! this one does, and hands them to the others.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use skyholm_content::BuiltIn;

static FOLDERS: [(&str, Dir<'_>); 4] = [
    ("rules", include_dir!("$CARGO_MANIFEST_DIR/rules")),
    ("enemies", include_dir!("$CARGO_MANIFEST_DIR/enemies")),
    ("maps", include_dir!("$CARGO_MANIFEST_DIR/maps")),
    ("scenarios", include_dir!("$CARGO_MANIFEST_DIR/scenarios")),
];

pub fn built_in() -> &'static BuiltIn {
    static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| {
        let files = FOLDERS.iter().flat_map(|(name, folder)| {
            folder.files().map(move |file| (Path::new(name).join(file.path()), file.contents()))
        });
        BuiltIn::new(files)
    });
    &BUILT_IN
}
