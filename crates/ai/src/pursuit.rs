//! Pursuit allowances. They belong to an enemy and a player, not to a task or a behaviour, so no
//! relabelling of a chase renews one.

use serde::{Deserialize, Serialize};
use skyholm_content::PursuitRules;
use skyholm_core::terrain::Length;
use skyholm_core::{Facing, PerPlayer, PlayerId, Tick, Ticks};
use skyholm_protocol::percept::AiContext;
use skyholm_protocol::snapshot::AllowanceView;

use super::positioning::Legs;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Allowance {
    spent: Ticks,
    without_progress: Ticks,
    best: Option<Length>,
    barred_until: Tick,
    /// The side of the player on which the last chase gave out.
    failed_sector: Option<Facing>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Pursuit(PerPlayer<Allowance, 2>);

impl Pursuit {
    /// Spends one tick of chasing, and says whether that was the last. A step on a detour is
    /// progress though it lengthens `remaining`, which is by the way that is blocked.
    pub fn spend(
        &mut self,
        player: PlayerId,
        remaining: Length,
        legs: &Legs,
        sector: Option<Facing>,
        context: AiContext<'_>,
    ) -> bool {
        let rules = &context.content.rules.pursuit;
        let allowance = self.0.get_or(player, Allowance::default);
        allowance.spent += Ticks::ONE;
        if legs.is_on_detour() || allowance.best.is_none_or(|best| remaining < best) {
            (allowance.best, allowance.without_progress) = (Some(remaining), Ticks::ZERO);
        } else {
            allowance.without_progress += Ticks::ONE;
        }
        let is_spent =
            allowance.spent >= rules.total || allowance.without_progress >= rules.without_progress;
        // In a dead end a bar allows no step at all, so it must not begin on top of a long hold.
        let has_expired = is_spent && legs.still_for(context.now) <= Ticks::SECOND;
        if has_expired {
            *allowance = Allowance {
                barred_until: context.now + rules.bar,
                failed_sector: sector,
                ..Allowance::default()
            };
        }
        has_expired
    }

    /// More ticks of the step that it last paid for.
    pub fn keep_spending(&mut self, player: PlayerId, ticks: Ticks, legs: &Legs) {
        if let Some(allowance) = self.0.get_mut(player) {
            allowance.spent += ticks;
            if !legs.is_on_detour() {
                allowance.without_progress += ticks;
            }
        }
    }

    /// When the allowance that it is spending could expire. `None` while any chase is barred.
    pub fn next_change(
        &self,
        chased: Option<PlayerId>,
        rules: &PursuitRules,
        now: Tick,
    ) -> Option<Tick> {
        let left = |it: &Allowance| {
            (rules.total - it.spent).min(rules.without_progress - it.without_progress)
        };
        let expiry =
            chased.and_then(|player| self.0.get(player)).map_or(Tick::NEVER, |it| now + left(it));
        self.barred(now).next().is_none().then_some(expiry)
    }

    /// A hit refills the allowance, but lifts no bar.
    pub fn refill(&mut self, player: PlayerId) {
        if let Some(allowance) = self.0.get_mut(player) {
            *allowance = Allowance { barred_until: allowance.barred_until, ..Allowance::default() };
        }
    }

    /// Given back at every release; if the attack then hits, the refill makes it moot.
    pub fn refund(&mut self, player: PlayerId, rules: &PursuitRules) {
        if let Some(allowance) = self.0.get_mut(player) {
            allowance.spent = allowance.spent - rules.miss_refund;
            allowance.without_progress = allowance.without_progress - rules.miss_refund;
        }
    }

    pub fn lift_bar(&mut self, player: PlayerId) {
        if let Some(allowance) = self.0.get_mut(player) {
            (allowance.barred_until, allowance.failed_sector) = (Tick(0), None);
        }
    }

    pub fn is_barred(&self, player: PlayerId, now: Tick) -> bool {
        self.barred(now).any(|barred| barred == player)
    }

    pub fn barred(&self, now: Tick) -> impl Iterator<Item = PlayerId> {
        self.0
            .iter()
            .filter(move |(_, allowance)| now < allowance.barred_until)
            .map(|(player, _)| player)
    }

    pub fn failed_sector(&self, player: PlayerId) -> Option<Facing> {
        self.0.get(player)?.failed_sector
    }

    /// The next chase has come by another sector, or there is no other.
    pub fn clear_sector(&mut self, player: PlayerId) {
        if let Some(allowance) = self.0.get_mut(player) {
            allowance.failed_sector = None;
        }
    }

    /// Only leaving ends an allowance; being forgotten does not.
    pub fn forget(&mut self, context: AiContext<'_>) {
        self.0.retain(|player, _| context.status_of(player).is_some());
    }

    pub fn view(&self, now: Tick) -> Vec<AllowanceView> {
        let view = |(player, allowance): (PlayerId, &Allowance)| AllowanceView {
            player,
            spent: allowance.spent,
            without_progress: allowance.without_progress,
            barred_until: Some(allowance.barred_until).filter(|until| now < *until),
        };
        self.0.iter().map(view).collect()
    }
}
