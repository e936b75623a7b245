//! What each rival lacks, by the same rules that choose the target.

use skyholm_content::{Mode, ThreatModule};
use skyholm_core::{Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::decision::{Candidate, Components};
use skyholm_protocol::decision_trace::{DecisionTrace, Pull, Rival};

use super::score::rival_stickiness;
use super::{Aggro, Appraiser, choice, hold};

/// The least damage that is worth naming, and what out-damaging is rounded up by.
const SCRATCH: f32 = 0.1;
/// How many selections ahead are looked at.
const MOST_SELECTIONS: usize = 120;

impl Aggro {
    /// Call after this tick's `update`.
    pub fn account(&self, appraiser: &mut Appraiser<'_>, account: &mut DecisionTrace) {
        let (context, rules, kind) = (appraiser.context, appraiser.rules(), appraiser.kind());
        let compulsions = self.script.iter().chain(&self.taunts);
        let binding = compulsions.filter(|it| appraiser.cause(it.player).is_none());
        let compelled_until = binding.map(|it| it.until).max();
        account.compulsion = self.compulsion(appraiser).map(|it| it.1).zip(compelled_until);
        account.pending = self.pending.map(|firing| firing.source);
        account.next_selection = selections(appraiser, context.now).next().unwrap_or(Tick::NEVER);

        let candidates = appraiser.candidates(self);
        let held_from = compelled_until.unwrap_or(self.held_from);
        let unheld = self.aged(appraiser, &candidates, Ticks(u32::MAX));
        let score_of = |id| unheld.iter().find(|it| Some(it.id) == id).map_or(0.0, |it| it.score);
        for player in context.party.iter().map(|it| it.id).filter(|id| Some(*id) != self.target) {
            let others = unheld.iter().filter(|it| it.id != player).map(|it| it.score);
            let margin = score_of(self.target) * (1.0 + rules.aggro.margin.0);
            let wins = |tick: &Tick| {
                let held_for = tick.since(held_from);
                let is_held = !matches!(kind.selection, Mode::Utility(_))
                    && held_for < hold(kind.selection, rules);
                let scores = self.aged(appraiser, &candidates, held_for);
                !is_held && choice::winner(&scores, self.target, &rules.aggro) == Some(player)
            };
            let mut coming = selections(appraiser, context.now.max(held_from));
            let wins_at = coming.find(wins);
            let pull = |module| self.pull(appraiser, &module, player, compelled_until);
            let pulls = kind.threat_modules(rules).map(pull).collect();
            account.rivals.push(Rival {
                player,
                cause: appraiser.cause(player),
                score: score_of(Some(player)),
                score_needed: others.fold(margin, f32::max),
                wins_at,
                pulls,
            });
        }
    }

    /// The candidates as they would score once the target has been held for this long.
    fn aged(&self, appraiser: &Appraiser<'_>, all: &[Candidate], held: Ticks) -> Vec<Candidate> {
        let stickiness = rival_stickiness(&appraiser.rules().aggro, held);
        let age = |candidate: &Candidate| match candidate.components {
            Components::Utility(it) if candidate.eligible && Some(candidate.id) != self.target => {
                Candidate { score: stickiness.min(it.priority) * it.desirability, ..*candidate }
            }
            _ => *candidate,
        };
        all.iter().map(age).collect()
    }

    /// The inverse of `judge`.
    fn pull(
        &self,
        appraiser: &Appraiser<'_>,
        module: &ThreatModule<'_>,
        player: PlayerId,
        compelled_until: Option<Tick>,
    ) -> Pull {
        let (rules, now) = (appraiser.rules(), appraiser.context.now);
        let lockout_ends = self.target.and(self.overridden_at).map(|at| at + rules.threat.lockout);
        let from = lockout_ends.max(compelled_until).unwrap_or(now).max(now + Ticks::ONE);
        let first_hit = self.hits.counted(player, module, from).1.unwrap_or(from);
        let spread = module.first_hit_at_least.unwrap_or_default() - from.since(first_hit);
        let fires = from + spread;
        let lacking = module.threshold - self.hits.counted(player, module, fires).0;

        let is_pulled = compelled_until.is_none()
            && self.overridden_at == Some(self.held_from)
            && fires.since(self.held_from) < hold(appraiser.kind().selection, rules);
        let heeded_until = if module.ignores_current_target { self.held_from } else { fires };
        let behind = self.target.filter(|_| is_pulled).map_or(Hp::ZERO, |holder| {
            self.hits.total(holder, module, fires, heeded_until) + Hp::of(SCRATCH)
                - self.hits.total(player, module, fires, fires)
        });
        Pull {
            module: module.module,
            from,
            amount: lacking.max(behind),
            spread,
            out_damages: behind > lacking,
        }
    }
}

/// Its routine selections after `after`.
fn selections(appraiser: &Appraiser<'_>, after: Tick) -> impl Iterator<Item = Tick> + use<> {
    let (period, phase) = (appraiser.rules().aggro.period.max(Ticks::ONE), appraiser.body.id.0);
    let soon = (1..=period.0).map(move |ticks| after + Ticks(ticks));
    let first = soon.into_iter().find(|tick| tick.is_every(period, phase));
    std::iter::successors(first, move |tick| Some(*tick + period)).take(MOST_SELECTIONS)
}
