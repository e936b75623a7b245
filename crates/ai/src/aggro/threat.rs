//! The threat modules: recent hits, summed for each player against a threshold.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use skyholm_content::{DamageKind, Kind, Rules, ThreatModule};
use skyholm_core::{Hp, Metres, PlayerId, Tick, Ticks};
use skyholm_protocol::decision::{Firing, ThreatOutcome};
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::snapshot::ThreatWindow;
use thin_vec::ThinVec;

use super::Appraiser;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Hit {
    player: PlayerId,
    landed: Tick,
    raw: Hp,
    dealt: Hp,
    kind: DamageKind,
    /// When it landed.
    distance: Metres,
    /// It has counted towards a firing, or been discarded, and counts towards no other.
    spent: bool,
}

/// Oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Hits {
    recent: ThinVec<Hit>,
    /// The top-damage module's latest answer.
    pub top_dealer: Option<PlayerId>,
}

impl Hit {
    fn amount(&self, module: &ThreatModule<'_>) -> Hp {
        if module.raw { self.raw } else { self.dealt }
    }

    fn is_within(&self, window: Ticks, now: Tick) -> bool {
        now.since(self.landed) < window
    }

    fn counts(&self, module: &ThreatModule<'_>, player: PlayerId, now: Tick) -> bool {
        self.player == player
            && !self.spent
            && self.is_within(module.window, now)
            && module.accepts(self.kind, self.distance)
    }
}

impl Hits {
    pub fn enter(&mut self, stimulus: &Stimulus, now: Tick) {
        if let Stimulus::Hurt { player, from, struck_at, raw, dealt, kind } = *stimulus {
            self.recent.push(Hit {
                player,
                landed: now,
                raw,
                dealt,
                kind,
                distance: struck_at.distance(from),
                spent: false,
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.recent.is_empty() && self.top_dealer.is_none()
    }

    /// Drops the hits that no window holds, and runs the top-damage module.
    pub fn age(&mut self, appraiser: &Appraiser<'_>) {
        if self.is_empty() {
            return;
        }
        let (rules, now) = (appraiser.rules(), appraiser.context.now);
        let top = &rules.threat.top_damage;
        let longest = appraiser
            .kind()
            .threat_modules(rules)
            .map(|module| module.window)
            .fold(top.window, Ticks::max);
        self.recent.retain(|hit| hit.is_within(longest, now));
        if now.is_every(top.period, appraiser.body.id.0) {
            let dealt_by = |player| {
                let theirs = self
                    .recent
                    .iter()
                    .filter(|hit| hit.player == player && hit.is_within(top.window, now));
                (theirs.map(|hit| hit.dealt).sum::<Hp>(), Reverse(player))
            };
            let targetable =
                self.sources().into_iter().filter(|player| appraiser.context.is_standing(*player));
            let best = targetable.map(dealt_by).filter(|(dealt, _)| *dealt > Hp::ZERO).max();
            self.top_dealer = best.map(|(_, Reverse(player))| player);
        }
    }

    /// Every module that has reached its threshold, greatest amount first. Outcomes are yet to be judged.
    pub fn fire<'a>(
        &mut self,
        appraiser: &mut Appraiser<'a>,
        target: Option<PlayerId>,
    ) -> Vec<(ThreatModule<'a>, Firing)> {
        let mut firings = Vec::new();
        if self.recent.iter().all(|hit| hit.spent) {
            return firings;
        }
        let now = appraiser.context.now;
        for module in appraiser.kind().threat_modules(appraiser.rules()) {
            for source in self.sources() {
                let is_ignored = module.ignores_current_target
                    && Some(source) == target
                    && appraiser.has_rival(source);
                let firing = if is_ignored { None } else { self.firing(&module, source, now) };
                if is_ignored || firing.is_some() {
                    for hit in self.recent.iter_mut().filter(|hit| hit.counts(&module, source, now))
                    {
                        hit.spent = true;
                    }
                }
                firings.extend(firing.map(|firing| (module, firing)));
            }
        }
        firings.sort_by_key(|(_, firing)| Reverse(firing.amount));
        firings
    }

    fn firing(&self, module: &ThreatModule<'_>, source: PlayerId, now: Tick) -> Option<Firing> {
        let counted = || self.recent.iter().filter(|hit| hit.counts(module, source, now));
        let (first, last) = (counted().next()?, counted().next_back()?);
        let amount = counted().map(|hit| hit.amount(module)).sum();
        let fires = amount >= module.threshold
            && module.first_hit_at_least.is_none_or(|age| now.since(first.landed) >= age)
            && module.last_hit_at_most.is_none_or(|age| now.since(last.landed) <= age);
        fires.then_some(Firing {
            module: module.module,
            source,
            amount,
            threshold: module.threshold,
            outcome: ThreatOutcome::Ignored,
            span: last.landed.since(first.landed),
            kind: last.kind,
            distance: last.distance,
        })
    }

    /// A player's damage in the module's window, up to `until` and of whatever kind: a sword holds
    /// against a rifle.
    pub fn total(&self, player: PlayerId, module: &ThreatModule<'_>, now: Tick, until: Tick) -> Hp {
        let theirs = self.recent.iter().filter(|hit| {
            hit.player == player && hit.landed <= until && hit.is_within(module.window, now)
        });
        theirs.map(|hit| hit.amount(module)).sum()
    }

    /// What a module still counts from a player on tick `at`, and when the first of it landed.
    pub fn counted(
        &self,
        player: PlayerId,
        module: &ThreatModule<'_>,
        at: Tick,
    ) -> (Hp, Option<Tick>) {
        let hits = || self.recent.iter().filter(|hit| hit.counts(module, player, at));
        (hits().map(|hit| hit.amount(module)).sum(), hits().next().map(|hit| hit.landed))
    }

    pub fn windows(&self, kind: &Kind, rules: &Rules, now: Tick) -> Vec<ThreatWindow> {
        let mut windows = Vec::new();
        for module in kind.threat_modules(rules) {
            let (threshold, window) = (module.threshold, module.window);
            let empty = ThreatWindow {
                module: module.module,
                source: None,
                amount: Hp::ZERO,
                threshold,
                window,
            };
            let filled = |source| {
                let counted = self.recent.iter().filter(|hit| hit.counts(&module, source, now));
                let amount = counted.map(|hit| hit.amount(&module)).sum();
                (amount > Hp::ZERO).then_some(ThreatWindow {
                    source: Some(source),
                    amount,
                    ..empty
                })
            };
            let filled: Vec<_> = self.sources().into_iter().filter_map(filled).collect();
            windows.extend(filled.is_empty().then_some(empty).into_iter().chain(filled));
        }
        windows
    }

    fn sources(&self) -> Vec<PlayerId> {
        let mut sources: Vec<_> = self.recent.iter().map(|hit| hit.player).collect();
        sources.sort();
        sources.dedup();
        sources
    }
}
