//! A module imports only from those that it is allowed to, which is what keeps enemies honest.

use std::fs;
use std::path::{Path, PathBuf};

const SHARED: &[&str] = &["base", "terrain", "content", "protocol"];

/// Each module, and what it may name beyond itself.
fn allowed(module: &str) -> Vec<&'static str> {
    let with = |more: &[&'static str]| [SHARED, more].concat();
    match module {
        "base" => Vec::new(),
        "terrain" => SHARED[..1].to_vec(),
        "content" => SHARED[..2].to_vec(),
        "protocol" => SHARED[..3].to_vec(),
        "ai" | "director" | "sim" | "seats" => with(&[]),
        "game" => with(&["ai", "director", "sim", "seats"]),
        "store" => with(&["seats", "game"]),
        "lab" => with(&["seats", "game", "store"]),
        "net" => with(&["seats"]),
        "ui" => with(&["seats", "game", "store", "lab", "net"]),
        "cli" => with(&["seats", "game", "store", "lab", "net", "ui"]),
        _ => panic!("src/{module} has no place among the layers"),
    }
}

/// Names that only certain modules may use.
const RESERVED: &[(&str, &[&str])] = &[
    ("hecs::", &["sim"]),
    ("PartyTruth", &["protocol", "sim", "director"]),
    ("PartyView", &["protocol", "sim", "seats", "game", "lab", "ui"]),
    ("PlayerBody", &["protocol", "sim", "director", "seats", "game", "store", "lab", "ui"]),
    ("Snapshot", &["protocol", "game", "store", "lab", "ui"]),
];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Every source file below a module's folder: its module, its path and its text.
fn sources() -> Vec<(String, PathBuf, String)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let in_module =
        |path: &PathBuf| path.parent() != Some(&src) && path.extension().is_some_and(|e| e == "rs");
    let read = |path: PathBuf| {
        let module =
            path.strip_prefix(&src).unwrap().iter().next().unwrap().to_string_lossy().into_owned();
        (module, path.clone(), fs::read_to_string(&path).unwrap())
    };
    let sources: Vec<_> = files_under(&src).into_iter().filter(in_module).map(read).collect();
    assert!(sources.len() > 50, "the sources were not found");
    sources
}

#[test]
fn imports_point_one_way() {
    for (module, path, text) in sources() {
        for rest in text.split("crate::").skip(1) {
            let named = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(
                named == module || allowed(&module).contains(&named),
                "{} names crate::{named}",
                path.display()
            );
        }
    }
}

#[test]
fn each_view_stays_with_its_readers() {
    for (module, path, text) in sources() {
        for (name, readers) in RESERVED {
            assert!(
                !text.contains(name) || readers.contains(&module.as_str()),
                "{} names {name}",
                path.display()
            );
        }
    }
}
