//! Rebuilds the binary when built-in content changes.

fn main() {
    for folder in ["enemies", "maps", "rules", "scenarios"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
