//! `skyholm sim`

use std::path::{Path, PathBuf};

use skyholm_content::{Content, InputError, Source};
use skyholm_core::Seed;
use skyholm_lab::{Report, ScenarioTest};

use super::console::{Console, report_bad_input};
use super::files::{self, File, TextKind};
use super::library::Library;
use super::status::{Error, Status};
use super::{args, trial};
use crate::cli::files::Output;

pub fn sim(args: &args::SimArgs, library: &Library) -> Result<Status, Error> {
    let content = &library.content;
    let mut scenarios = Vec::new();
    for path in &args.paths {
        match files::built_in_scenarios(path)? {
            Some(sources) => scenarios.extend(sources.into_iter().map(Ok)),
            None => {
                scenarios
                    .extend(scenarios_at(path, content)?.iter().map(|file| Source::read(file)));
            }
        }
    }
    if let Some(trace) = &args.trace {
        if scenarios.len() > 1 || args.seeds > 1 {
            return Err(Error::Usage("--trace records one scenario on one seed".to_owned()));
        }
        files::check_output(trace, Output::Trace, scenarios.iter().flatten().map(Source::path))?;
    }
    let console = Console::beside(args.trace.as_deref());
    let mut statuses = Vec::new();
    for source in scenarios {
        statuses.push(
            source.and_then(|source| run(source, args, library, console)).unwrap_or_else(|error| {
                report_bad_input(&error);
                Status::BadInput
            }),
        );
    }
    let passed = statuses.iter().filter(|status| **status == Status::Done).count();
    console.line(format!("{passed} of {} scenarios passed", statuses.len()))?;
    Ok(statuses.into_iter().max().unwrap_or(Status::Done))
}

/// A folder may also hold the maps that its scenarios use, and their traces.
fn scenarios_at(path: &Path, content: &Content) -> Result<Vec<PathBuf>, InputError> {
    let mut found = files::within(path)?;
    if path.is_dir() {
        found.retain(|file| match File::identify(file, content) {
            Ok(identified) => matches!(identified, File::Text(TextKind::Scenario, _)),
            Err(_) => file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")),
        });
    }
    if found.is_empty() {
        return Err(InputError::new(path, "holds no scenarios"));
    }
    Ok(found)
}

fn run(
    source: Source,
    args: &args::SimArgs,
    library: &Library,
    console: Console,
) -> Result<Status, InputError> {
    let test = ScenarioTest::load(source, &library.content, library.set())?;
    let first = args.seed.unwrap_or(Seed(test.scenario().seed));
    console.line(format!("{}: {}", test.source().path().display(), test.scenario().name))?;
    if test.scenario().trial.is_some() {
        let claims = trial::prove(test.source(), &library.content, library.set())?;
        for (claim, holds) in &claims {
            console.line(format!("  {:<4}  {claim}", if *holds { "ok" } else { "FAIL" }))?;
        }
        return Ok(Status::of(claims.iter().all(|(_, holds)| *holds)));
    }
    if test.scenario().expect.is_empty() {
        console.line("  note  it expects nothing, so only the audit can fail it")?;
    }
    let mut passed = true;
    for seed in (0..args.seeds).map(|offset| Seed(first.0.wrapping_add(offset))) {
        let report = test.play(seed, args.trace.as_deref())?;
        // Of many seeds, only what fails is worth reading.
        let prefix = if args.seeds > 1 { format!("seed {}: ", seed.0) } else { String::new() };
        show(console, &report, &prefix)?;
        passed &= report.passes();
    }
    if passed && args.seeds > 1 {
        let count = test.scenario().expect.len();
        console
            .line(format!("  ok    {count} expectations and the audit, on {} seeds", args.seeds))?;
    }
    if args.breaks {
        passed &= run_breaks(&test, first, console)?;
    }
    Ok(Status::of(passed))
}

fn show(console: Console, report: &Report, prefix: &str) -> Result<(), InputError> {
    for verdict in &report.verdicts {
        if let Some(failure) = &verdict.failure {
            console.line(format!("  FAIL  {prefix}{}", verdict.claim))?;
            for line in failure.lines() {
                console.line(format!("          {line}"))?;
            }
        } else if prefix.is_empty() {
            console.line(format!("  ok    {}", verdict.claim))?;
        }
    }
    if !report.findings.is_empty() {
        console.line(format!("  FAIL  {prefix}the audit"))?;
    }
    console.findings(&report.findings)
}

fn run_breaks(test: &ScenarioTest, seed: Seed, console: Console) -> Result<bool, InputError> {
    let mut all_broke = true;
    for (name, report) in test.play_breaks(seed)? {
        let broken = report.failures().next();
        all_broke &= broken.is_some();
        console.line(match broken {
            Some(verdict) => format!("  ok    break \"{name}\" fails: {}", verdict.claim),
            None => format!("  FAIL  break \"{name}\" leaves every expectation holding"),
        })?;
    }
    Ok(all_broke)
}
