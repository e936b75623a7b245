//! Has bots play audited runs, and counts the runs in which each behaviour and impulse
//! appears unprompted.
//!
//! `cargo run --example behaviour_census -- PROGRAM [RUNS]`. It fails on any audit finding, or if
//! fewer than 60 appear.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ENOUGH: usize = 60;

/// `None` is a run of generated stages.
const MAPS: [Option<&str>; 9] = [
    None,
    Some("aerie"),
    Some("bastion"),
    None,
    Some("causeway"),
    Some("crucible"),
    None,
    Some("rimewick"),
    Some("saltpan"),
];

/// The 101 that are counted. Recovery, pressure and the ways peculiar to one kind are not.
const ENTRIES: &str = include_str!("../tests/cli/entries.txt");

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (program, runs) = match &arguments[..] {
        [program] => (program, 200),
        [program, runs] => (program, runs.to_string_lossy().parse()?),
        _ => return Err("usage: behaviour_census PROGRAM [RUNS]".into()),
    };
    let mut counts: BTreeMap<_, _> = ENTRIES.split_whitespace().map(|name| (name, 0)).collect();
    let mut faulty = 0;
    for seed in 1..=runs {
        let (names, is_clean) = play(program, seed)?;
        faulty += usize::from(!is_clean);
        for (name, count) in &mut counts {
            *count += usize::from(names.contains(*name));
        }
    }
    for (name, count) in &counts {
        println!("{count:5}  {name}");
    }
    let seen = counts.values().filter(|count| **count > 0).count();
    println!("{seen} of {} appeared in {runs} runs, of which {faulty} failed", counts.len());
    if faulty == 0 && seen >= ENOUGH { Ok(()) } else { Err("the census falls short".into()) }
}

/// The names that one run showed, and whether it passed the audit.
fn play(program: &OsStr, seed: usize) -> Result<(BTreeSet<String>, bool)> {
    let map = MAPS[seed / 4 % MAPS.len()].map(|name| format!("--map {name}")).unwrap_or_default();
    let line = format!("auto --audit --seconds 180 --seed {seed} --players {} {map}", 1 + seed % 4);
    let output =
        Command::new(program).args(line.split_whitespace()).args(["--trace", "-"]).output()?;
    if !output.status.success() {
        eprintln!("{line}\n{}", String::from_utf8_lossy(&output.stderr));
    }
    let trace = String::from_utf8(output.stdout)?;
    let is_wanted = |line: &&str| {
        line.contains(r#""type":"behaviour""#) || line.contains(r#""type":"impulse""#)
    };
    let mut names = BTreeSet::new();
    for line in trace.lines().filter(is_wanted) {
        let event: Value = serde_json::from_str(line)?;
        let stack = event["stack"].as_array().into_iter().flatten();
        names.extend(stack.chain([&event["name"]]).filter_map(Value::as_str).map(str::to_owned));
    }
    Ok((names, output.status.success()))
}
