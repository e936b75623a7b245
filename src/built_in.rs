//! The content that is built into the binary. A packaged crate can embed only its own files, so
//! this one does, and hands them to the others.

use std::sync::LazyLock;

use skyholm_content::BuiltIn;

/// Each file's path and bytes, as `build.rs` lists them.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub fn built_in() -> &'static BuiltIn {
    static BUILT_IN: LazyLock<BuiltIn> =
        LazyLock::new(|| BuiltIn::new(FILES.iter().map(|&(path, bytes)| (path.into(), bytes))));
    &BUILT_IN
}
