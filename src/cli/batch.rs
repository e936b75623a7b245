//! `skyholm auto --seeds`: many runs at once, summed up.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;
use skyholm_core::{Seed, Ticks};
use skyholm_lab::Census;
use skyholm_protocol::event::Outcome;
use skyholm_report::{Finding, FindingKind, Report};
use strum::VariantArray;

use super::args;
use super::auto::{Played, play_new};
use super::console::{Console, progress_bar};
use super::library::Library;
use super::status::{Error, Status};

/// Seeds are played this many at a time, so that memory does not grow with the range.
const BATCH: usize = 256;
/// How many seeds are named for each kind of finding.
const WORST_SEEDS: usize = 3;

/// The last line of output.
#[derive(Default, Serialize)]
struct Summary {
    seeds: (u64, u64),
    /// For readers that would round a large number.
    seeds_text: String,
    /// `running` if any run was cut off, and otherwise `won` only if all were.
    outcome: Option<Outcome>,
    /// Of every run's hash, in seed order.
    hash: String,
    win_rate: f64,
    #[serde(flatten)]
    census: Census,
    /// The seeds that were cut off by `--seconds`.
    unfinished: Vec<Seed>,
    /// What `skyholm report` would find, counted by kind.
    findings: BTreeMap<FindingKind, u32>,
    /// For each kind, the worst finding of each of a few seeds; worst first.
    worst_findings: Vec<SeedFinding>,
    /// With `--audit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    failed_audit: Option<Vec<Seed>>,
}

#[derive(Serialize)]
struct SeedFinding {
    seed: Seed,
    #[serde(flatten)]
    finding: Finding,
}

impl Summary {
    /// Seeds are given in order, and the earlier wins a tie.
    fn add_findings(&mut self, seed: Seed, report: &Report) {
        for (kind, count) in report.counts() {
            *self.findings.entry(kind).or_default() += count;
            let worst = report.findings.iter().find(|finding| finding.kind == kind).cloned();
            self.worst_findings.extend(worst.map(|finding| SeedFinding { seed, finding }));
        }
        self.worst_findings.sort_by_key(|worst| Reverse(worst.finding.severity));
        let mut named = BTreeMap::<_, usize>::new();
        self.worst_findings.retain(|worst| {
            let count = named.entry(worst.finding.kind).or_default();
            *count += 1;
            *count <= WORST_SEEDS
        });
    }

    fn finding_rows(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.findings.iter().map(|(kind, count)| {
            let worst = self.worst_findings.iter().filter(|worst| worst.finding.kind == *kind);
            let seeds: Vec<_> = worst.map(|worst| worst.seed.0.to_string()).collect();
            let figures = match count {
                0 => "none".to_owned(),
                _ => format!("{count}; the worst by seed: {}", seeds.join(", ")),
            };
            (kind.word(), figures)
        })
    }
}

pub fn batch(args: &args::AutoArgs, seeds: Range<u64>, library: &Library) -> Result<Status, Error> {
    let bar = progress_bar(seeds.end - seeds.start);
    let mut summary = Summary {
        seeds: (seeds.start, seeds.end),
        seeds_text: format!("{seeds:?}"),
        failed_audit: args.audit.then(Vec::new),
        findings: FindingKind::VARIANTS.iter().map(|kind| (*kind, 0)).collect(),
        ..Summary::default()
    };
    let mut digest = xxhash_rust::xxh3::Xxh3::new();
    for first in seeds.clone().step_by(BATCH) {
        let some = first..first.saturating_add(BATCH as u64).min(seeds.end);
        // Runs differ greatly in length, so each is a job of its own.
        let runs = some
            .collect::<Vec<_>>()
            .into_par_iter()
            .with_max_len(1)
            .map(|seed| play_new(args, Seed(seed), library).inspect(|_| bar.inc(1)));
        for Played { seed, hash, outcome, census, findings, report } in
            runs.collect::<Result<Vec<_>, _>>()?
        {
            digest.update(hash.as_bytes());
            summary.census.absorb(census);
            if let Some(report) = &report {
                summary.add_findings(seed, report);
            }
            summary.unfinished.extend((outcome == Outcome::Running).then_some(seed));
            if !findings.is_empty() {
                summary.failed_audit.get_or_insert_default().push(seed);
                bar.suspend(|| {
                    Console::Error
                        .line(format!("seed {}:", seed.0))
                        .and_then(|_| Console::Error.findings(&findings))
                })?;
            }
        }
    }
    bar.finish_and_clear();
    let census = &summary.census;
    summary.win_rate = f64::from(census.won) / f64::from(census.runs);
    summary.hash = format!("{:016x}", digest.digest());
    summary.outcome = Some(match (summary.unfinished.is_empty(), census.lost) {
        (false, _) => Outcome::Running,
        (true, 0) => Outcome::Won,
        (true, _) => Outcome::Lost,
    });
    if !args.json {
        for (label, figures) in table(&summary).into_iter().chain(summary.finding_rows()) {
            Console::Output.line(format!("{label:<16}{figures}"))?;
        }
    }
    Console::Output.line(serde_json::json!(summary))?;
    Ok(Status::of(summary.failed_audit.is_none_or(|seeds| seeds.is_empty())))
}

fn table(Summary { census, win_rate, unfinished, .. }: &Summary) -> Vec<(&'static str, String)> {
    let minutes = |ticks: u64| ticks as f64 / f64::from(Ticks::SECOND.0) / 60.0;
    let rate = |count: u32| {
        format!("{count}, or {:.1} an hour", f64::from(count) * 60.0 / minutes(census.ticks.max(1)))
    };
    let stage = minutes(census.stage_ticks) / f64::from(census.stages_cleared.max(1));
    vec![
        (
            "won",
            format!(
                "{} of {} ({:.0}%); {} lost, {} unfinished",
                census.won,
                census.runs,
                win_rate * 100.0,
                census.lost,
                unfinished.len()
            ),
        ),
        ("stages", format!("{} cleared, in {stage:.1} minutes each", census.stages_cleared)),
        ("first contact", format!("within {}", census.slowest_contact)),
        ("longest lull", census.longest_lull.to_string()),
        ("pursuit limits", rate(census.pursuit_limits)),
        ("retirements", rate(census.retirements)),
        ("upgrades", format!("{:.1} a run", f64::from(census.upgrades) / f64::from(census.runs))),
        ("vaults", format!("{}, of which {} quietly", census.vaults, census.quiet_vaults)),
        ("cells driven", rate(census.cells_driven)),
        ("pressure", shares(&census.pressure)),
        ("switches", shares(&census.switches)),
        ("damage dealt", shares(&census.damage_dealt)),
        ("damage taken", shares(&census.damage_taken)),
    ]
}

/// Greatest first, and without those under half a percent.
fn shares<K: Display, V: Copy + Into<f64>>(amounts: &BTreeMap<K, V>) -> String {
    let total: f64 = amounts.values().map(|amount| (*amount).into()).sum();
    let mut shares: Vec<_> =
        amounts.iter().map(|(name, amount)| (name, (*amount).into() / total * 100.0)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let shown: Vec<_> = shares
        .iter()
        .filter(|(_, share)| *share >= 0.5)
        .map(|(name, share)| format!("{name} {share:.0}%"))
        .collect();
    if shown.is_empty() { "none".to_owned() } else { shown.join(", ") }
}
