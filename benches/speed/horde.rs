//! `skyholm auto --horde` against the textbook loop.

use std::fs;
use std::path::Path;

use serde_json::Value;
use skyholm_baselines::{Ground, textbook};

use crate::{Result, output_of, skyholm};

/// Long enough for the horde to close in on the party.
const GAME_SECONDS: usize = 60;
const TEXTBOOK_TICKS: usize = 100;
/// A row gives the round with the middle ratio.
const ROUNDS: usize = 3;

pub fn compare(den: &Path) -> Result<()> {
    println!(
        "| Map | Enemies | Textbook | Skyholm | Ratio | 99th percentile | KB an enemy | Plans deferred | Longest wait |"
    );
    println!("|{}", " --- |".repeat(9));
    rows("den520d", den, &Ground::of_moving_ai(&fs::read_to_string(den)?), [1_000, 10_000])?;

    let folder = tempfile::tempdir()?;
    let (stage, text) = (folder.path().join("stage.ron"), output_of(skyholm().arg("generate"))?);
    fs::write(&stage, &text)?;
    // A stage has no room for ten thousand.
    rows("generated", &stage, &Ground::of_skyholm(&text), [100, 1_000])
}

fn rows(name: &str, map: &Path, ground: &Ground, sizes: [usize; 2]) -> Result<()> {
    let most_memory = |timing: &Value| {
        let readings = timing["resident_kb"].as_array().into_iter().flatten();
        readings.filter_map(Value::as_f64).fold(f64::NAN, f64::max)
    };
    let empty = most_memory(&timing(map, 0)?);
    for size in sizes {
        let round = |_| {
            Ok((
                textbook::tick(ground, size, TEXTBOOK_TICKS).as_secs_f64() * 1000.0,
                timing(map, size)?,
            ))
        };
        let mut rounds = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
        let ratio = |(textbook, timing): &(f64, Value)| {
            textbook / timing["mean_ms"].as_f64().unwrap_or(f64::NAN)
        };
        rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        let (least, most) = (ratio(&rounds[0]), ratio(&rounds[ROUNDS - 1]));
        let (textbook, timing) = rounds.swap_remove(ROUNDS / 2);
        let figure = |name: &str| timing[name].as_f64().unwrap_or(f64::NAN);
        let mean = figure("mean_ms");
        println!(
            "| {name} | {size} | {textbook:.1} ms | {mean:.2} ms | {:.1} ({least:.1} to {most:.1}) | {:.2} ms | {:.1} | {:.1}% | {:.1} s |",
            textbook / mean,
            figure("p99_ms"),
            (most_memory(&timing) - empty) / size as f64,
            100.0 * figure("deferred_plans") / figure("plans"),
            figure("longest_wait"),
        );
    }
    Ok(())
}

fn timing(map: &Path, size: usize) -> Result<Value> {
    let flags = format!("auto --players 4 --horde {size} --seconds {GAME_SECONDS} --timing --map");
    let summary = output_of(skyholm().args(flags.split(' ')).arg(map))?;
    Ok(serde_json::from_str::<Value>(&summary)?["timing"].take())
}
