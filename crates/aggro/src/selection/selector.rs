//! The state of one enemy's choice, and the rules by which it changes.

use super::score::{Standing, score, winner};
use super::{
    Beliefs, Candidate, Context, Decision, Mode, Outcome, Reason, Stimulus, Threat, Update,
};
use crate::threat::{ThreatModule, ThreatTable};
use crate::{Tick, Ticks};

/// A target that a taunt or a script imposes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ForcedTarget<Id> {
    pub player: Id,
    pub until: Tick,
}

/// Chooses one enemy's target. `Name` is the type of its modules' names, and `Kind` that of damage.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TargetSelector<Id, Name = &'static str, Kind = ()> {
    target: Option<Id>,
    /// When the present hold began: at a change of target, or the end of a taunt or script.
    pub(super) held_from: Tick,
    pub(super) overridden_at: Option<Tick>,
    /// An override that waits for the next selection.
    pub(super) pending: Option<Threat<Id, Name, Kind>>,
    pub(super) script: Option<ForcedTarget<Id>>,
    /// Each player's running taunt, oldest first.
    pub(super) taunts: Vec<ForcedTarget<Id>>,
    threat: ThreatTable<Id, Kind>,
    top_dealer: Option<Id>,
}

impl<Id, Name, Kind> Default for TargetSelector<Id, Name, Kind> {
    fn default() -> Self {
        Self {
            target: None,
            held_from: Tick(0),
            overridden_at: None,
            pending: None,
            script: None,
            taunts: Vec::new(),
            threat: ThreatTable::default(),
            top_dealer: None,
        }
    }
}

impl<Id: Copy + Ord, Name: Copy + PartialEq, Kind: Copy + PartialEq>
    TargetSelector<Id, Name, Kind>
{
    /// Plays one tick: takes in the stimuli, runs the threat modules, and selects if that is due.
    pub fn update<B: Beliefs<Id>>(
        &mut self,
        context: &Context<'_, Name, Kind>,
        beliefs: &mut B,
        stimuli: impl IntoIterator<Item = Stimulus<Id, Kind>>,
    ) -> Update<Id, B::Cause, Name, Kind> {
        let (now, rules) = (context.now, context.rules);
        let mut is_due = now.is_every(rules.period, context.stagger);
        let mut blocker = None;
        self.threat.decay(rules.ledger_decay, rules.rate);
        for stimulus in stimuli {
            is_due |= self.absorb(stimulus, now, &mut blocker);
        }
        self.age_hits(context, beliefs);
        is_due |= self.release_forced_targets(context);
        is_due |= self.target.is_some() && self.holder(beliefs).is_none();

        let threats = self.run_modules(context, beliefs);
        is_due |= self.pending.is_some_and(|threat| threat.outcome == Outcome::Override);
        let blocker = blocker.filter(|player| self.may_turn_to(*player, context, beliefs));

        let decision =
            (is_due || blocker.is_some()).then(|| self.select(context, beliefs, blocker));
        Update { threats, decision }
    }

    /// Whom it is after.
    pub fn target(&self) -> Option<Id> {
        self.target
    }

    /// What the players have done to it.
    pub fn threat_table(&self) -> &ThreatTable<Id, Kind> {
        &self.threat
    }

    /// When the hold on its target ends, or ended.
    pub fn hold_ends(&self, context: &Context<'_, Name, Kind>) -> Option<Tick> {
        self.target.map(|_| self.held_from + context.hold())
    }

    /// When the lockout after its last override ends, or ended.
    pub fn lockout_ends(&self, context: &Context<'_, Name, Kind>) -> Option<Tick> {
        self.overridden_at.map(|overridden| overridden + context.rules.lockout)
    }

    /// Whether nothing is counting down, so that updates may be left out until the next routine
    /// selection, stimulus or change of eligibility.
    pub fn is_idle(&self) -> bool {
        self.pending.is_none()
            && self.script.is_none_or(|script| script.until == Tick::NEVER)
            && self.taunts.is_empty()
            && self.threat.is_empty()
            && self.top_dealer.is_none()
    }

    /// Ends a script's hold on the target early.
    pub fn end_script(&mut self, now: Tick) {
        if let Some(script) = &mut self.script {
            script.until = now;
        }
    }

    /// Drops the ledgers of the other players, such as those that it has forgotten.
    pub fn retain(&mut self, keep: impl FnMut(Id) -> bool) {
        self.threat.retain(keep);
    }

    /// Says whether the stimulus calls for a selection at once.
    fn absorb(
        &mut self,
        stimulus: Stimulus<Id, Kind>,
        now: Tick,
        blocker: &mut Option<Id>,
    ) -> bool {
        match stimulus {
            Stimulus::Detected => {}
            Stimulus::Hit(hit) => self.threat.add_hit(hit, now),
            Stimulus::Witnessed { player, damage, support } => {
                self.threat.add_witnessed(player, damage, support);
            }
            Stimulus::Taunted(player, until) => {
                self.taunts.retain(|taunt| taunt.player != player);
                self.taunts.push(ForcedTarget { player, until });
            }
            Stimulus::Scripted(player, until) => self.script = Some(ForcedTarget { player, until }),
            Stimulus::Blocked(player) => *blocker = Some(player),
        }
        matches!(stimulus, Stimulus::Detected | Stimulus::Taunted(..) | Stimulus::Scripted(..))
    }

    fn age_hits(&mut self, context: &Context<'_, Name, Kind>, beliefs: &mut impl Beliefs<Id>) {
        let (now, rules) = (context.now, context.rules);
        let windows = context.temperament.modules.iter().map(|module| module.window);
        self.threat.expire_hits(now, windows.fold(rules.top_damage_window, Ticks::max));
        if now.is_every(rules.top_damage_period, context.stagger) {
            let is_active = |player| beliefs.is_active(player);
            self.top_dealer = self.threat.top_dealer(rules.top_damage_window, now, is_active);
        }
    }

    /// Starts a fresh hold when one ends, and says whether that calls for a selection at once.
    fn release_forced_targets(&mut self, context: &Context<'_, Name, Kind>) -> bool {
        let now = context.now;
        let mut all = self.taunts.iter().chain(&self.script);
        let had_target =
            all.any(|forced| now >= forced.until && Some(forced.player) == self.target);
        self.taunts.retain(|taunt| now < taunt.until);
        self.script.take_if(|script| now >= script.until);
        if had_target {
            self.held_from = now;
        }
        had_target && (context.temperament.mode == Mode::Scripted || !self.taunts.is_empty())
    }

    /// Its target, while they are eligible.
    fn holder(&self, beliefs: &mut impl Beliefs<Id>) -> Option<Id> {
        self.target.filter(|target| beliefs.ineligibility(*target).is_none())
    }

    /// The player that a script, or else the latest taunt, names, passing over the ineligible.
    pub(super) fn forced_target(
        &self,
        beliefs: &mut impl Beliefs<Id>,
    ) -> Option<(Id, Reason<Name>)> {
        let script = self.script.iter().map(|script| (script.player, Reason::Script));
        let taunts = self.taunts.iter().rev().map(|taunt| (taunt.player, Reason::Taunt));
        script.chain(taunts).find(|(player, _)| beliefs.ineligibility(*player).is_none())
    }

    /// Whether anything short of a script or a taunt could make this player its new target.
    fn may_turn_to(
        &self,
        player: Id,
        context: &Context<'_, Name, Kind>,
        beliefs: &mut impl Beliefs<Id>,
    ) -> bool {
        Some(player) != self.target
            && !matches!(context.temperament.mode, Mode::Scripted | Mode::None)
            && self.forced_target(beliefs).is_none()
            && beliefs.ineligibility(player).is_none()
    }

    fn run_modules(
        &mut self,
        context: &Context<'_, Name, Kind>,
        beliefs: &mut impl Beliefs<Id>,
    ) -> Vec<Threat<Id, Name, Kind>> {
        let (modules, target) = (context.temperament.modules, self.target);
        let is_target_with_a_rival = |player| {
            Some(player) == target && {
                let mut rivals = beliefs.players().into_iter().filter(|rival| *rival != player);
                rivals.any(|rival| beliefs.ineligibility(rival).is_none())
            }
        };
        let mut threats = Vec::new();
        for firing in self.threat.fire(modules, context.now, is_target_with_a_rival) {
            let Some(module) = modules.iter().find(|module| module.name == firing.module) else {
                continue;
            };
            let outcome = self.judge(firing.source, module, context, beliefs);
            if matches!(outcome, Outcome::Override | Outcome::Deferred) {
                self.pending = Some(Threat { firing, outcome });
            }
            threats.push(Threat { firing, outcome });
        }
        threats
    }

    fn judge(
        &self,
        source: Id,
        module: &ThreatModule<'_, Name, Kind>,
        context: &Context<'_, Name, Kind>,
        beliefs: &mut impl Beliefs<Id>,
    ) -> Outcome {
        match (context.temperament.mode, self.forced_target(beliefs)) {
            (Mode::None, _) => return Outcome::Ignored,
            _ if self.target == Some(source) => return Outcome::AlreadyTarget,
            _ if beliefs.ineligibility(source).is_some() => return Outcome::Ineligible,
            (_, Some((_, Reason::Taunt))) => return Outcome::Taunted,
            (Mode::Scripted, _) | (_, Some(_)) => return Outcome::Scripted,
            _ => {}
        }
        let (now, holder) = (context.now, self.holder(beliefs));
        let is_beaten_to_it = self.pending.is_some_and(|first| {
            first.firing.source != source || first.outcome == Outcome::Override
        });
        let is_locked = self.lockout_ends(context).is_some_and(|end| now < end);
        let to_beat = holder.and_then(|holder| self.damage_to_beat(holder, module, context, now));
        if is_beaten_to_it || (is_locked && holder.is_some()) {
            Outcome::LockedOut
        } else if Some(self.threat.total(source, module, now, now)) <= to_beat
            || !self.table_agrees(source, context, beliefs)
        {
            Outcome::OutDamaged
        } else if context.temperament.defers_overrides {
            Outcome::Deferred
        } else {
            Outcome::Override
        }
    }

    /// An enemy that goes by a damage table turns only to the player who now heads it.
    fn table_agrees(
        &self,
        source: Id,
        context: &Context<'_, Name, Kind>,
        beliefs: &mut impl Beliefs<Id>,
    ) -> bool {
        context.temperament.mode != Mode::DamageTable
            || winner(&self.candidates(context, beliefs), self.target, context.rules)
                == Some(source)
    }

    /// For the rest of a hold that began with an override, a rival must also out-damage the holder.
    /// This is what lets a tank keep what it has pulled.
    pub(super) fn damage_to_beat(
        &self,
        holder: Id,
        module: &ThreatModule<'_, Name, Kind>,
        context: &Context<'_, Name, Kind>,
        at: Tick,
    ) -> Option<crate::Hp> {
        let is_pulled =
            self.overridden_at == Some(self.held_from) && at.since(self.held_from) < context.hold();
        // Hits that the module discards cannot keep what was pulled either.
        let heeded_until = if module.ignores_current_target { self.held_from } else { at };
        is_pulled.then(|| self.threat.total(holder, module, at, heeded_until))
    }

    fn select<B: Beliefs<Id>>(
        &mut self,
        context: &Context<'_, Name, Kind>,
        beliefs: &mut B,
        blocker: Option<Id>,
    ) -> Decision<Id, B::Cause, Name, Kind> {
        let (previous, candidates) = (self.target, self.candidates(context, beliefs));
        let hold_left = self
            .holder(beliefs)
            .map_or(Ticks::ZERO, |_| context.cap() - context.now.since(self.held_from));
        let pending = self.pending.take();
        let threat =
            pending.filter(|threat| self.may_turn_to(threat.firing.source, context, beliefs));
        let imposed = self
            .forced_target(beliefs)
            .or(threat.map(|Threat { firing, .. }| (firing.source, Reason::Threat(firing.module))))
            .or(blocker.map(|player| (player, Reason::Blocked)));
        let (target, reason) = match imposed {
            _ if context.temperament.mode == Mode::None => (None, Reason::Nobody),
            Some((player, reason)) => (Some(player), reason),
            None => self.by_score(context, &candidates),
        };
        if target != previous {
            (self.target, self.held_from) = (target, context.now);
        }
        if threat.is_some() {
            self.overridden_at = Some(context.now);
        }
        Decision {
            target,
            previous,
            reason,
            candidates,
            hold_left,
            margin: context.rules.margin,
            threat,
        }
    }

    pub(super) fn candidates<B: Beliefs<Id>>(
        &self,
        context: &Context<'_, Name, Kind>,
        beliefs: &mut B,
    ) -> Vec<Candidate<Id, B::Cause>> {
        let (holder, players) = (self.holder(beliefs), beliefs.players());
        let candidate = |id| {
            let (facts, cause) = (beliefs.facts(id), beliefs.ineligibility(id));
            let is_held_off = holder.is_some_and(|holder| holder != id);
            let standing = Standing {
                is_target: self.target == Some(id),
                held_off_for: is_held_off.then(|| context.now.since(self.held_from)),
                ledger: self.threat.ledger(id),
                contribution: self.threat.contribution(id),
                is_top_dealer: self.top_dealer == Some(id),
            };
            let (score, terms) = score(context, &facts, &standing);
            Candidate { id, cause, score: if cause.is_none() { score } else { 0.0 }, facts, terms }
        };
        players.into_iter().map(candidate).collect()
    }

    fn by_score<Cause>(
        &self,
        context: &Context<'_, Name, Kind>,
        candidates: &[Candidate<Id, Cause>],
    ) -> (Option<Id>, Reason<Name>) {
        let current = candidates.iter().find(|candidate| Some(candidate.id) == self.target);
        let is_eligible = current.map(|current| current.cause.is_none());
        let winner = match is_eligible {
            _ if context.temperament.mode == Mode::Scripted => None,
            Some(true) if context.is_holding(context.now.since(self.held_from)) => self.target,
            _ => winner(candidates, self.target, context.rules),
        };
        let reason = match (is_eligible, winner) {
            (Some(false), _) => Reason::Ineligible,
            // It no longer knows of its target at all.
            (None, _) if self.target.is_some() => Reason::Ineligible,
            (_, None) => Reason::Nobody,
            (None, Some(_)) => Reason::First,
            _ if winner == self.target => Reason::Kept,
            _ => Reason::Outscored,
        };
        (winner, reason)
    }
}
