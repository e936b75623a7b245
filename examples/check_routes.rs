//! Checks `skyholm route` against the published lengths of Moving AI benchmark maps, and has bots
//! play on each.
//!
//! `cargo run --example check_routes -- PROGRAM FOLDER`, where the folder holds `.map` files and
//! their `.map.scen` files.

use std::error::Error;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The published lengths have about six significant digits.
const TOLERANCE: f64 = 1e-4;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &arguments[..] else {
        return Err("usage: check_routes PROGRAM FOLDER".into());
    };
    let mut maps =
        std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    maps.retain(|path| path.extension().is_some_and(|ending| ending == "map"));
    maps.sort();
    if maps.is_empty() {
        return Err(format!("{} holds no .map files", folder.display()).into());
    }
    for map in maps {
        let queries = check_routes(program, &map)?;
        check_play(program, &map)?;
        println!("{}: {queries} routes are as published, and bots play on it", map.display());
    }
    Ok(())
}

fn check_routes(program: &Path, map: &Path) -> Result<usize> {
    let (mut questions, mut published) = (tempfile::tempfile()?, Vec::new());
    for line in std::fs::read_to_string(map.with_extension("map.scen"))?.lines() {
        if let [_, _, _, _, ends @ .., length] = &line.split_whitespace().collect::<Vec<_>>()[..] {
            writeln!(questions, "{}", ends.join(" "))?;
            published.push(length.parse::<f64>()?);
        }
    }
    questions.rewind()?;
    let output = Command::new(program)
        .arg("route")
        .arg(map)
        .stdin(questions)
        .stderr(Stdio::inherit())
        .output()?;
    let answers = String::from_utf8(output.stdout)?;
    if published.is_empty() || answers.lines().count() != published.len() {
        return Err(format!("{}: not every query was answered", map.display()).into());
    }
    for (answer, length) in answers.lines().zip(&published) {
        if (answer.parse::<f64>()? - length).abs() > length * TOLERANCE {
            return Err(
                format!("{}: found {answer} where {length} is published", map.display()).into()
            );
        }
    }
    Ok(published.len())
}

fn check_play(program: &Path, map: &Path) -> Result<()> {
    let flags = ["auto", "--players", "2", "--seconds", "60", "--audit", "--trace", "-", "--map"];
    let output = Command::new(program).args(flags).arg(map).output()?;
    if output.status.success() && String::from_utf8(output.stdout)?.contains(r#""type":"attack""#) {
        Ok(())
    } else {
        Err(format!(
            "{}: no clean fight: {}",
            map.display(),
            String::from_utf8_lossy(&output.stderr)
        )
        .into())
    }
}
