//! `skyholm compare`: the same seeds as they are and under each variant, and what differs.

mod chart;
mod runs;
mod sheet;
mod table;
mod variant;

use std::path::PathBuf;

use serde_json::{Map, Value, json};
use skyholm_lab::measures::{Difference, Measure, differences};

use super::args::CompareArgs;
use super::console::Console;
use super::files;
use super::library::Library;
use super::status::{Error, Status};
use crate::cli::files::Output;

/// One variant against the baseline.
struct Comparison<'a> {
    name: &'a str,
    measures: Vec<(Measure, Difference)>,
}

pub fn compare(args: &CompareArgs, library: &Library) -> Result<Status, Error> {
    if let Some(csv) = &args.csv {
        let map = args.auto.choice.map.as_deref().filter(|map| map.is_file());
        files::check_output(csv, Output::Sheet, args.join.iter().map(PathBuf::as_path).chain(map))?;
    }
    let (runs, status) = match args.auto.seeds.clone() {
        Some(seeds) => runs::play(args, seeds, library)?,
        None if !library.set().is_empty() => {
            return Err(Error::Usage(
                "--join plays nothing, so --set would have no effect".to_owned(),
            ));
        }
        None => (sheet::join(&args.join)?, Status::Done),
    };
    let comparisons: Vec<_> = (runs.variants.iter())
        .map(|(name, variant)| {
            let mut measures = differences(&runs.baseline, variant);
            measures.retain(|(measure, _)| args.asks_for(measure));
            Comparison { name, measures }
        })
        .collect();

    let mut baseline = differences(&runs.baseline, &runs.baseline);
    baseline.retain(|(measure, _)| args.asks_for(measure));

    if !args.auto.json {
        let alone =
            comparisons.is_empty().then(|| table::draw_baseline(&baseline, runs.seeds.len()));
        let tables = comparisons.iter().flat_map(|one| table::draw(one, runs.seeds.len()));
        for line in alone.into_iter().flatten().chain(tables).chain(chart::draw_sweep(&comparisons))
        {
            Console::Output.line(line)?;
        }
    }
    let variants: Vec<_> = comparisons.iter().map(Comparison::to_json).collect();
    if args.auto.json {
        let baseline: Map<_, _> = baseline
            .iter()
            .map(|(measure, same)| (measure.to_string(), same.baseline.into()))
            .collect();
        Console::Output.line(
            json!({ "runs": runs.seeds.len(), "baseline": baseline, "variants": variants }),
        )?;
    }
    // Last, so that a file that cannot be written does not lose the results.
    if let Some(csv) = &args.csv {
        sheet::write(csv, &runs)?;
    }
    Ok(status)
}

impl Comparison<'_> {
    fn to_json(&self) -> Value {
        let entry = |(measure, difference): &(Measure, Difference)| {
            let (low, high) = difference.interval.unzip();
            let figures = json!({
                "baseline": difference.baseline,
                "value": difference.value,
                "difference": difference.amount(),
                "low": low,
                "high": high,
                "verdict": difference.verdict.word(),
            });
            (measure.to_string(), figures)
        };
        json!({ "name": self.name, "measures": self.measures.iter().map(entry).collect::<Map<_, _>>() })
    }
}
