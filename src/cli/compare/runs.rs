//! Plays every seed under the baseline and each variant.

use std::iter::once;
use std::ops::Range;

use rayon::prelude::*;
use skyholm_core::{Seed, digest_of};
use skyholm_lab::measures::Tally;
use skyholm_lab::{Findings, HeadlessRun, RunOptions};

use super::variant::Variant;
use crate::cli::args::CompareArgs;
use crate::cli::auto::{begin, hand_to_bots};
use crate::cli::console::{Console, progress_bar};
use crate::cli::library::Library;
use crate::cli::status::{Error, Status};

/// Every run is kept until the end, at some 4 KB.
pub const MAX_RUNS: u64 = 100_000;
pub const BASELINE: &str = "baseline";

/// Each list of runs is in the order of `seeds`.
pub struct Runs {
    /// Names all that the runs have in common, so that only like is joined with like.
    pub setup: String,
    pub seeds: Vec<Seed>,
    pub baseline: Vec<Tally>,
    pub variants: Vec<(String, Vec<Tally>)>,
}

impl Runs {
    pub fn sides(&self) -> impl Iterator<Item = (&str, &[Tally])> {
        let variants = self.variants.iter().map(|(name, runs)| (&**name, &**runs));
        once((BASELINE, &*self.baseline)).chain(variants)
    }
}

pub fn play(
    args: &CompareArgs,
    seeds: Range<u64>,
    library: &Library,
) -> Result<(Runs, Status), Error> {
    let count = (seeds.end - seeds.start).saturating_mul(args.variant.len() as u64 + 1);
    if count > MAX_RUNS {
        return Err(Error::Usage(format!("a comparison has at most {MAX_RUNS} runs, not {count}")));
    }
    let variants = args.variant.iter().map(|text| Variant::parse(text, &args.auto, library));
    let sides = once(Ok(Variant::baseline(&args.auto, library))).chain(variants);
    let sides: Vec<_> = sides.collect::<Result<_, _>>()?;
    // This also refuses a variant that cannot start, before any time is spent.
    let setup = setup_of(&sides)?;

    let (seeds, bar) = (seeds.map(Seed).collect::<Vec<_>>(), progress_bar(count));
    let jobs: Vec<_> =
        sides.iter().flat_map(|side| seeds.iter().map(move |seed| (side, *seed))).collect();
    let played = (jobs.par_iter().with_max_len(1))
        .map(|(side, seed)| play_one(side, *seed).inspect(|_| bar.inc(1)));
    let played: Result<Vec<_>, _> = played.collect();
    bar.finish_and_clear();

    let (mut played, mut status) = (played?.into_iter(), Status::Done);
    let mut runs_of = |name: &str| {
        let run = |(seed, (tally, findings)): (&Seed, (Tally, Findings))| {
            if !findings.is_empty() {
                status = Status::Failed;
                Console::Error.line(format!("{name}, seed {}:", seed.0))?;
                Console::Error.findings(&findings)?;
            }
            Ok(tally)
        };
        seeds.iter().zip(&mut played).map(run).collect::<Result<Vec<_>, Error>>()
    };
    let baseline = runs_of(BASELINE)?;
    let variants = args.variant.iter().map(|name| Ok((name.trim().to_owned(), runs_of(name)?)));
    let variants = variants.collect::<Result<_, Error>>()?;
    Ok((Runs { setup, seeds, baseline, variants }, status))
}

fn play_one(Variant { args, library }: &Variant, seed: Seed) -> Result<(Tally, Findings), Error> {
    let (mut save, opening) = begin(args, seed, library)?;
    hand_to_bots(&mut save.seats, args)?;
    let options = RunOptions { audit: args.audit, ..RunOptions::default() };
    let mut run = HeadlessRun::new(save.game, &opening, options)?;
    let tally = run.measure(&opening, &mut save.seats, args.seconds);
    Ok((tally, run.finish()?.1))
}

/// A digest of the release, and of how each side would start a run.
fn setup_of(sides: &[Variant]) -> Result<String, Error> {
    let mut parts = vec![env!("CARGO_PKG_VERSION").to_owned()];
    for Variant { args, library } in sides {
        let (mut save, _) = begin(args, Seed(0), library)?;
        hand_to_bots(&mut save.seats, args)?;
        let options = format!("{:?} {:?} {}", args.style, args.build, args.seconds);
        parts.extend([save.game.hash(), library.content.to_json().to_string(), options]);
    }
    // The letter keeps a spreadsheet from taking it for a number.
    Ok(format!("s{}", digest_of(&parts)))
}
