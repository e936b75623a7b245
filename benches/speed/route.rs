//! `skyholm route` against the `pathfinding` crate's A*, over every published query.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use bracket_pathfinding::prelude::Point;
use skyholm_baselines::{Ground, route_length};

use crate::{Result, output_of, skyholm};

/// The published lengths have about six significant digits.
const TOLERANCE: f64 = 1e-4;

struct Query {
    from: Point,
    to: Point,
    length: f64,
}

pub fn compare(folder: &Path) -> Result<()> {
    let (mut count, mut theirs, mut ours) = (0, Duration::ZERO, Duration::ZERO);
    for entry in fs::read_dir(folder)? {
        let map = entry?.path();
        if map.extension().is_some_and(|ending| ending == "map") {
            let queries = queries(&fs::read_to_string(map.with_extension("map.scen"))?);
            count += queries.len();
            theirs += time_crate(&Ground::of_moving_ai(&fs::read_to_string(&map)?), &queries)?;
            ours += time_skyholm(&map, &queries)?;
        }
    }
    let ratio = theirs.div_duration_f64(ours);
    println!(
        "{count} routes, all exact: pathfinding {theirs:.2?}, skyholm {ours:.2?}: {ratio:.1} times as fast"
    );
    Ok(())
}

fn queries(text: &str) -> Vec<Query> {
    let query = |line: &str| {
        let numbers: Vec<f64> =
            line.split_whitespace().skip(4).map_while(|word| word.parse().ok()).collect();
        let [x, y, to_x, to_y, length] = numbers[..] else { return None };
        Some(Query {
            from: Point::new(x as i32, y as i32),
            to: Point::new(to_x as i32, to_y as i32),
            length,
        })
    };
    text.lines().filter_map(query).collect()
}

fn time_crate(ground: &Ground, queries: &[Query]) -> Result<Duration> {
    let length = |query: &Query| route_length(ground, query.from, query.to).unwrap_or(f64::NAN);
    let began = Instant::now();
    let answers: Vec<f64> = queries.iter().map(length).collect();
    let took = began.elapsed();
    check(&answers, queries).map(|()| took)
}

/// Starting the program and reading the map count against it.
fn time_skyholm(map: &Path, queries: &[Query]) -> Result<Duration> {
    let mut questions = tempfile::tempfile()?;
    for Query { from, to, .. } in queries {
        writeln!(questions, "{} {} {} {}", from.x, from.y, to.x, to.y)?;
    }
    questions.rewind()?;
    let began = Instant::now();
    let output = output_of(skyholm().arg("route").arg(map).stdin(questions))?;
    let took = began.elapsed();
    let answers: Vec<f64> = output.lines().map_while(|line| line.parse().ok()).collect();
    check(&answers, queries).map(|()| took)
}

fn check(answers: &[f64], queries: &[Query]) -> Result<()> {
    let is_right =
        |(answer, query): (&f64, &Query)| (answer - query.length).abs() <= query.length * TOLERANCE;
    if answers.len() == queries.len() && answers.iter().zip(queries).all(is_right) {
        Ok(())
    } else {
        Err("a route is not as published".into())
    }
}
