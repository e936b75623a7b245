//! A row of CSV for each run: its sums, which `--join` reads back, and then its own measures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord, Trim, Writer};
use skyholm_content::{InputError, Source};
use skyholm_core::Seed;
use skyholm_lab::measures::{Count, Measure, Sum, Tally};

use super::runs::{BASELINE, Runs};

const KEYS: [&str; 3] = ["variant", "seed", "setup"];

pub fn write(path: &Path, runs: &Runs) -> Result<(), InputError> {
    let tallies = || runs.sides().flat_map(|(_, tallies)| tallies);
    let (sums, measures) = (Sum::all_of(tallies()), Measure::all_of(tallies()));
    let write = || {
        let mut sheet = Writer::from_path(path)?;
        let names =
            sums.iter().map(ToString::to_string).chain(measures.iter().map(ToString::to_string));
        sheet.write_record(KEYS.map(str::to_owned).into_iter().chain(names))?;
        for (name, tallies) in runs.sides() {
            for (seed, tally) in runs.seeds.iter().zip(tallies) {
                let figures = sums.iter().map(|sum| tally.stated(sum));
                let figures = figures.chain(measures.iter().map(|measure| measure.of(tally)));
                let cells = figures
                    .map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
                let keys = [as_text(name), seed.0.to_string(), runs.setup.clone()];
                sheet.write_record(keys.into_iter().chain(cells))?;
            }
        }
        sheet.flush()
    };
    write().map_err(|error| InputError::unwritable(path, &error))
}

/// So that a spreadsheet does not take it for a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(char::is_alphanumeric) { name.to_owned() } else { format!("'{name}") }
}

/// The runs of several files, as if they had been played at once. A seed counts once.
pub fn join(paths: &[PathBuf]) -> Result<Runs, InputError> {
    let mut rows = Rows::default();
    for path in paths {
        rows.read(&Source::read(path)?)?;
    }
    let mut runs = Runs {
        setup: rows.setup.unwrap_or_default(),
        seeds: rows.seeds.keys().copied().map(Seed).collect(),
        baseline: Vec::new(),
        variants: Vec::new(),
    };
    for (name, mut tallies) in rows.sides {
        let run = |(seed, (path, line)): (&u64, &(PathBuf, usize))| {
            let missing = || format!("seed {seed} has no row for `{name}`");
            tallies.remove(seed).ok_or_else(|| InputError::new(path, missing()).on_line(*line))
        };
        let tallies = rows.seeds.iter().map(run).collect::<Result<_, _>>()?;
        if name == BASELINE {
            runs.baseline = tallies;
        } else {
            runs.variants.push((name, tallies));
        }
    }
    match paths.first() {
        Some(path) if runs.baseline.is_empty() || runs.variants.is_empty() => {
            Err(InputError::new(path, "needs rows of the baseline and of a variant").on_line(1))
        }
        _ => Ok(runs),
    }
}

#[derive(Default)]
struct Rows {
    setup: Option<String>,
    /// With the file and the line on which each was first met.
    seeds: BTreeMap<u64, (PathBuf, usize)>,
    sides: Vec<(String, BTreeMap<u64, Tally>)>,
}

impl Rows {
    fn read(&mut self, source: &Source) -> Result<(), InputError> {
        let mut format = ReaderBuilder::new();
        format.has_headers(false).flexible(true).trim(Trim::All);
        let mut columns: Option<Vec<Option<Sum>>> = None;
        // Without CRs, since the reader would give each row the number of the line before.
        let text = source.text().replace("\r\n", "\n");
        for row in format.from_reader(text.as_bytes()).records() {
            let row = row.map_err(|error| source.error(error.to_string()))?;
            let line = row.position().map_or(1, |position| position.line() as usize);
            let read = match &columns {
                _ if row.iter().all(str::is_empty) => Ok(()),
                None => sums_named_by(&row).map(|sums| columns = Some(sums)),
                Some(columns) => self.add(&row, columns, (source.path(), line)),
            };
            read.map_err(|cause| source.error_at(line, cause))?;
        }
        columns.map(drop).ok_or_else(|| source.error_at(1, "is empty"))
    }

    fn add(
        &mut self,
        row: &StringRecord,
        columns: &[Option<Sum>],
        (path, line): (&Path, usize),
    ) -> Result<(), String> {
        if row.len() != columns.len() {
            return Err(format!("has {} cells, under {} headings", row.len(), columns.len()));
        }
        let (name, seed, setup) = (row[0].strip_prefix('\'').unwrap_or(&row[0]), &row[1], &row[2]);
        let seed = seed.parse().map_err(|_| format!("`{seed}` is not a seed"))?;
        if self.setup.get_or_insert_with(|| setup.to_owned()) != setup {
            return Err(
                "was played with other options, variants or content than the rows before".into()
            );
        }
        let tally = tally_in(row, columns)?;
        self.seeds.entry(seed).or_insert_with(|| (path.to_owned(), line));
        let place = self.sides.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.sides.push((name.to_owned(), BTreeMap::new()));
            self.sides.len() - 1
        });
        self.sides[place].1.entry(seed).or_insert(tally);
        Ok(())
    }
}

fn sums_named_by(headings: &StringRecord) -> Result<Vec<Option<Sum>>, String> {
    let sums: Vec<_> = headings.iter().map(Sum::named).collect();
    if headings.iter().take(KEYS.len()).eq(KEYS) && sums.contains(&Some(Count::Runs.into())) {
        Ok(sums)
    } else {
        Err("does not start with the headings that `compare --csv` writes".to_owned())
    }
}

fn tally_in(row: &StringRecord, columns: &[Option<Sum>]) -> Result<Tally, String> {
    let mut tally = Tally::default();
    for (cell, sum) in row.iter().zip(columns).filter(|(cell, _)| !cell.is_empty()) {
        let Some(sum) = sum else { continue };
        let amount = cell.parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0);
        tally
            .add(sum.clone(), amount.ok_or_else(|| format!("`{sum}` is `{cell}`, not an amount"))?);
    }
    Ok(tally)
}
