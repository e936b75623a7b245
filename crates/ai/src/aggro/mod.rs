//! Whom an enemy is after. Precedence: ineligibility, script, taunt, threat, blocker, score.

mod account;
mod choice;
mod ledger;
mod score;
mod threat;

use ledger::Ledgers;
pub(super) use score::Appraiser;
use serde::{Deserialize, Serialize};
use skyholm_content::{DamageKind, Kind, Mode, Module, Rules, ThreatModule};
use skyholm_core::{Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::decision::{Candidate, Firing, Ineligible, Reason, Selection, ThreatOutcome};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::snapshot::MindView;
use thin_vec::ThinVec;
use threat::Hits;

use super::knowledge::Knowledge;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Aggro {
    target: Option<PlayerId>,
    /// When the present hold began: at a change of target, or the end of a taunt or script.
    held_from: Tick,
    overridden_at: Option<Tick>,
    /// An override that waits for the next selection.
    pending: Option<Firing>,
    script: Option<Compulsion>,
    /// Each player's running taunt, oldest first.
    taunts: ThinVec<Compulsion>,
    hits: Hits,
    ledgers: Ledgers,
    selection: Option<(Tick, Selection)>,
    last_switch: Option<Box<(Tick, Selection)>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Compulsion {
    player: PlayerId,
    until: Tick,
}

impl Aggro {
    pub fn target(&self) -> Option<PlayerId> {
        self.target
    }

    /// Runs the threat modules, and a selection if one is due. Returns the greatest firing.
    pub fn update(
        &mut self,
        appraiser: &mut Appraiser<'_>,
        stimuli: &[Stimulus],
        has_news: bool,
        blocker: Option<PlayerId>,
        log: &mut Log,
    ) -> Option<Firing> {
        let (rules, now, kind) = (appraiser.rules(), appraiser.context.now, appraiser.kind());
        let is_routine = now.is_every(rules.aggro.period, appraiser.body.id.0);
        let is_compelled =
            self.absorb(appraiser, stimuli) | self.release_compulsions(kind.selection, now);
        let has_lost_target = self.target.is_some_and(|target| appraiser.cause(target).is_some());

        let provoker = self.run_modules(appraiser, log);
        let is_overridden =
            self.pending.is_some_and(|firing| firing.outcome == ThreatOutcome::Override);
        let blocker = blocker.filter(|blocker| {
            Some(*blocker) != self.target
                && self.is_free(appraiser)
                && appraiser.cause(*blocker).is_none()
        });
        if is_routine
            || has_news
            || is_compelled
            || has_lost_target
            || is_overridden
            || blocker.is_some()
        {
            self.select(appraiser, blocker, log);
        }
        provoker
    }

    /// Whether nothing but a routine selection or new evidence could change anything.
    pub fn is_calm(&self) -> bool {
        self.pending.is_none()
            && self.script.is_none_or(|script| script.until == Tick::NEVER)
            && self.taunts.is_empty()
            && self.hits.is_empty()
            && self.ledgers.is_empty()
    }

    /// Ends a script's hold on the target early.
    pub fn end_script(&mut self, now: Tick) {
        if let Some(script) = &mut self.script {
            script.until = now;
        }
    }

    pub fn forget(&mut self, knowledge: &Knowledge) {
        self.ledgers.retain(|player| knowledge.record(player).is_some());
    }

    /// Says whether a script or a taunt has just begun.
    fn absorb(&mut self, appraiser: &Appraiser<'_>, stimuli: &[Stimulus]) -> bool {
        let now = appraiser.context.now;
        self.ledgers.age(&appraiser.rules().aggro);
        let mut is_compelled = false;
        for stimulus in stimuli.iter().filter(|stimulus| heeds(appraiser, stimulus)) {
            self.ledgers.enter(stimulus);
            self.hits.enter(stimulus, now);
            match *stimulus {
                Stimulus::Taunted { player, until, .. } => {
                    self.taunts.retain(|taunt| taunt.player != player);
                    self.taunts.push(Compulsion { player, until });
                }
                Stimulus::Scripted { player, until, .. } => {
                    self.script = Some(Compulsion { player, until });
                }
                Stimulus::Ambush { player, .. } => {
                    self.script = Some(Compulsion { player, until: Tick::NEVER });
                }
                _ => continue,
            }
            is_compelled = true;
        }
        self.hits.age(appraiser);
        is_compelled
    }

    /// Starts a fresh hold when one ends, and says whether that calls for a selection at once.
    fn release_compulsions(&mut self, mode: Mode, now: Tick) -> bool {
        let mut ended = self.taunts.iter().chain(&self.script).filter(|it| now >= it.until);
        let had_target = ended.any(|it| Some(it.player) == self.target);
        self.taunts.retain(|it| now < it.until);
        self.script.take_if(|it| now >= it.until);
        if had_target {
            self.held_from = now;
        }
        had_target && (mode == Mode::Scripted || !self.taunts.is_empty())
    }

    /// The player that a script, or else the latest taunt, names, passing over the ineligible.
    fn compulsion(&self, appraiser: &mut Appraiser<'_>) -> Option<(PlayerId, Reason)> {
        let script = self.script.iter().map(|script| (script.player, Reason::Script));
        let taunts = self.taunts.iter().rev().map(|taunt| (taunt.player, Reason::Taunt));
        script.chain(taunts).find(|(player, _)| appraiser.cause(*player).is_none())
    }

    /// Whether anything short of a script or a taunt may change its target.
    fn is_free(&self, appraiser: &mut Appraiser<'_>) -> bool {
        !matches!(appraiser.kind().selection, Mode::Scripted | Mode::None)
            && self.compulsion(appraiser).is_none()
    }

    fn run_modules(&mut self, appraiser: &mut Appraiser<'_>, log: &mut Log) -> Option<Firing> {
        let mut provoker = None;
        for (module, mut firing) in self.hits.fire(appraiser, self.target) {
            firing.outcome = self.judge(appraiser, &module, firing.source);
            if matches!(firing.outcome, ThreatOutcome::Override | ThreatOutcome::Deferred) {
                self.pending = Some(firing);
            }
            provoker.get_or_insert(firing);
            log.push(EventKind::Threat { id: appraiser.body.id, firing });
        }
        provoker
    }

    fn judge(
        &self,
        appraiser: &mut Appraiser<'_>,
        module: &ThreatModule<'_>,
        source: PlayerId,
    ) -> ThreatOutcome {
        let (rules, now, kind) = (appraiser.rules(), appraiser.context.now, appraiser.kind());
        match (kind.selection, self.compulsion(appraiser)) {
            (Mode::None, _) => return ThreatOutcome::Ignored,
            _ if self.target == Some(source) => return ThreatOutcome::AlreadyTarget,
            _ if appraiser.cause(source).is_some() => return ThreatOutcome::Ineligible,
            (_, Some((_, Reason::Taunt))) => return ThreatOutcome::Taunted,
            (Mode::Scripted, _) | (_, Some(_)) => return ThreatOutcome::Scripted,
            _ => {}
        }
        let holder = self.target.filter(|target| appraiser.cause(*target).is_none());
        let is_beaten_to_it = self.pending.is_some_and(|first| {
            first.source != source || first.outcome == ThreatOutcome::Override
        });
        let is_locked = self.overridden_at.is_some_and(|at| now.since(at) < rules.threat.lockout);
        let is_pulled = self.overridden_at == Some(self.held_from)
            && now.since(self.held_from) < hold(kind.selection, rules);
        let damage = |player, until| self.hits.total(player, module, now, until);
        // Hits that the module discards cannot keep what was pulled either.
        let heeded_until = if module.ignores_current_target { self.held_from } else { now };
        let is_out_damaged = |holder| damage(source, now) <= damage(holder, heeded_until);
        if is_beaten_to_it || (is_locked && holder.is_some()) {
            ThreatOutcome::LockedOut
        } else if is_pulled && holder.is_some_and(is_out_damaged) {
            ThreatOutcome::OutDamaged
        } else if kind.recovery.is_some() {
            ThreatOutcome::Override
        } else {
            ThreatOutcome::Deferred
        }
    }

    fn select(&mut self, appraiser: &mut Appraiser<'_>, blocker: Option<PlayerId>, log: &mut Log) {
        let now = appraiser.context.now;
        let previous = self.target;
        let candidates = appraiser.candidates(self);
        let firing = self.pending.take().filter(|firing| {
            Some(firing.source) != previous
                && self.is_free(appraiser)
                && appraiser.cause(firing.source).is_none()
        });
        let forced = self
            .compulsion(appraiser)
            .or(firing.map(|firing| (firing.source, threat_reason(firing.module))))
            .or(blocker.map(|player| (player, Reason::Blocked)));
        let (target, reason) = match forced {
            _ if appraiser.kind().selection == Mode::None => (None, Reason::None),
            Some((player, reason)) => (Some(player), reason),
            None => self.by_score(appraiser, &candidates),
        };
        let evidence = target
            .and_then(|target| appraiser.knowledge.record(target))
            .map(|record| record.latest);
        let selection = Selection { target, previous, reason, candidates, firing, evidence };
        if selection.is_switch() {
            (self.target, self.held_from) = (target, now);
            self.last_switch = Some(Box::new((now, selection.clone())));
        }
        if firing.is_some() {
            self.overridden_at = Some(now);
        }
        // Into the old one's storage, since this happens every second.
        let mut candidates =
            self.selection.take().map(|(_, old)| old.candidates).unwrap_or_default();
        candidates.clear();
        candidates.reserve_exact(selection.candidates.len());
        candidates.extend(&selection.candidates);
        self.selection = Some((now, Selection { candidates, ..selection }));
        log.push(EventKind::Select { id: appraiser.body.id, selection });
    }

    fn by_score(
        &self,
        appraiser: &Appraiser<'_>,
        candidates: &[Candidate],
    ) -> (Option<PlayerId>, Reason) {
        let (rules, mode) = (appraiser.rules(), appraiser.kind().selection);
        let current = candidates.iter().find(|candidate| Some(candidate.id) == self.target);
        // A utility profile holds by stickiness, which is already in the scores.
        let is_held = !matches!(mode, Mode::Utility(_))
            && appraiser.context.now.since(self.held_from) < hold(mode, rules);
        let winner = match current {
            _ if mode == Mode::Scripted => None,
            Some(current) if current.eligible && is_held => self.target,
            _ => choice::winner(candidates, self.target, &rules.aggro),
        };
        let reason = match (current.map(|current| current.cause), winner) {
            (Some(Some(Ineligible::ChaseBarred)), _) => Reason::PursuitLimit,
            (Some(Some(_)), _) => Reason::Ineligible,
            (_, None) => Reason::None,
            (None, Some(_)) => Reason::First,
            _ if winner == self.target => Reason::Kept,
            _ => Reason::Outscored,
        };
        (winner, reason)
    }

    pub fn view(&self, kind: &Kind, rules: &Rules, now: Tick) -> MindView {
        let ahead = |tick: &Tick| *tick > now;
        MindView {
            target: self.target,
            selection: self.selection.clone(),
            last_switch: self.last_switch.as_deref().cloned(),
            hold_ends: self
                .target
                .map(|_| self.held_from + hold(kind.selection, rules))
                .filter(ahead),
            lockout_ends: self.overridden_at.map(|at| at + rules.threat.lockout).filter(ahead),
            threats: self.hits.windows(kind, rules, now),
            ..MindView::default()
        }
    }
}

/// Shooting cannot draw a kind that has no range module, by threat or by score. Nor can it tell
/// what hurt an ally, so it credits nobody with that.
fn heeds(appraiser: &Appraiser<'_>, stimulus: &Stimulus) -> bool {
    let is_gunfire = match *stimulus {
        Stimulus::Hurt { kind, .. } => {
            matches!(kind, DamageKind::Bullet | DamageKind::Plasma | DamageKind::Laser)
        }
        Stimulus::Witnessed { damage, .. } => damage > Hp::ZERO,
        _ => false,
    };
    !is_gunfire
        || appraiser.kind().threat_modules(appraiser.rules()).any(|it| it.module == Module::Range)
}

fn hold(mode: Mode, rules: &Rules) -> Ticks {
    match mode {
        Mode::Utility(_) => rules.aggro.stickiness.hold,
        Mode::Nearest | Mode::DamageTable => rules.aggro.plain_hold,
        Mode::Scripted | Mode::None => Ticks::ZERO,
    }
}

fn threat_reason(module: Module) -> Reason {
    match module {
        Module::Range => Reason::RangeThreat,
        Module::RangeFar => Reason::RangeFarThreat,
        Module::Melee => Reason::MeleeThreat,
    }
}
