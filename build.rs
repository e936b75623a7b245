//! Lists the content files that are built into the binary.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const FOLDERS: [&str; 5] = ["enemies", "maps", "rules", "scenarios", "trials"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut names = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            // An editor's backups and locks, and a file manager's notes, are left out.
            if !name.starts_with('.')
                && Path::new(&name).extension().is_some_and(|ending| ending == "ron")
            {
                names.push(format!("{folder}/{name}"));
            }
        }
    }
    names.sort();
    let mut list = String::from("&[");
    for name in names {
        write!(
            list,
            "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),"
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), list + "]")?)
}
