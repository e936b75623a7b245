//! Hands each event to the scene, the summary and the detectors.

use std::collections::BTreeMap;

use serde::Serialize;
use skyholm_core::{EnemyId, Tick, Ticks};
use skyholm_protocol::event::{Event, EventKind};

use crate::detectors::{EnemyDetectors, PileOns};
use crate::finding::{Finding, FindingKind};
use crate::scene::{Scene, doer};
use crate::summary::Summary;

/// How often lasting states, such as standing idle, are looked at.
const SAMPLE_PERIOD: Ticks = Ticks(5);
/// Longer than any shot is in the air.
const AFTERLIFE: Ticks = Ticks(50);

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub summary: Summary,
    /// Worst first.
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn counts(&self) -> BTreeMap<FindingKind, u32> {
        let mut counts = BTreeMap::new();
        for finding in &self.findings {
            *counts.entry(finding.kind).or_default() += 1;
        }
        counts
    }
}

#[derive(Default)]
pub struct Analyser {
    /// Earlier events only set the scene.
    from: Tick,
    /// `None` until the first event.
    sampled: Option<Tick>,
    scene: Scene,
    summary: Summary,
    detectors: BTreeMap<EnemyId, EnemyDetectors>,
    pile_ons: PileOns,
    /// Those that are over.
    findings: Vec<Finding>,
}

impl Analyser {
    /// It judges nothing that came before `from`.
    pub fn starting_at(from: Tick) -> Self {
        Self { from, ..Self::default() }
    }

    /// Takes every event of a run, in order.
    pub fn note(&mut self, event: &Event) {
        self.pass_time(event.tick, SAMPLE_PERIOD);
        if event.tick >= self.from {
            self.judge(event);
        }
        self.scene.apply(event);
    }

    /// Of the run as far as `end`. Later events may still be noted.
    pub fn report(&mut self, end: Tick) -> Report {
        self.pass_time(end, Ticks::ONE);
        let mut findings = self.findings.clone();
        findings.extend(self.open_findings());
        findings.sort_by_key(Finding::rank);
        Report { summary: self.summary.clone(), findings }
    }

    fn judge(&mut self, event: &Event) {
        self.summary.note(event);
        if matches!(event.kind, EventKind::Stage { .. }) {
            let open = self.open_findings();
            self.findings.extend(open);
            (self.detectors, self.pile_ons) = Default::default();
        }
        if let Some(enemy) = doer(&event.kind).and_then(|id| self.scene.enemies.get(&id)) {
            for detector in self.detectors.entry(enemy.id).or_default().all_mut() {
                self.findings.extend(detector.note(enemy, &self.scene, &event.kind));
            }
        }
    }

    /// Nothing changes between events, so one sample stands for all the time since the last.
    fn pass_time(&mut self, now: Tick, period: Ticks) {
        let before = std::mem::replace(&mut self.scene.now, now);
        let sampled = *self.sampled.get_or_insert_with(|| {
            self.from = self.from.max(now);
            (self.summary.from, self.summary.to) = (self.from, self.from);
            now
        });
        if now > before.max(self.from) {
            self.summary.pass_time(&self.scene, now.since(before.max(self.from)));
        }
        if now.since(sampled) < period {
            return;
        }
        self.sampled = Some(now);
        let span = now.since(sampled.max(self.from));
        if span > Ticks::ZERO {
            self.sample(span);
        }
        self.bury();
    }

    fn sample(&mut self, span: Ticks) {
        self.pile_ons.sample(&self.scene, span, &mut self.findings);
        for enemy in self.scene.present() {
            for detector in self.detectors.entry(enemy.id).or_default().all_mut() {
                self.findings.extend(detector.sample(enemy, &self.scene, span));
            }
        }
    }

    fn bury(&mut self) {
        let now = self.scene.now;
        self.scene.enemies.retain(|id, enemy| {
            let is_over = enemy.gone.is_some_and(|(gone, _)| now.since(gone) > AFTERLIFE);
            if is_over && let Some(detectors) = self.detectors.remove(id) {
                self.findings.extend(detectors.findings(enemy));
            }
            !is_over
        });
    }

    fn open_findings(&self) -> Vec<Finding> {
        let enemies = self.scene.enemies.values();
        let own = enemies.filter_map(|enemy| Some(self.detectors.get(&enemy.id)?.findings(enemy)));
        own.flatten().chain(self.pile_ons.findings()).collect()
    }
}
