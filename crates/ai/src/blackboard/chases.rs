//! Pursuit limits: `skyholm-aggro`'s allowances, in this game's units.

use serde::{Deserialize, Serialize};
use skyholm_aggro::pursuit::{self, Allowance, Chase, Expiry, Pursuit};
use skyholm_content::PursuitRules;
use skyholm_core::terrain::Length;
use skyholm_core::{Facing, PlayerId, Tick, Ticks};
use skyholm_protocol::event::PursuitLimit;
use skyholm_protocol::percept::{AiContext, Stimulus};
use skyholm_protocol::snapshot::AllowanceView;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Chases(Pursuit<PlayerId, Length, Facing>);

fn limits(rules: &PursuitRules) -> pursuit::PursuitRules {
    let mut limits = pursuit::PursuitRules::new(Ticks::RATE);
    limits.without_progress = rules.without_progress.into();
    limits.total = rules.total.into();
    limits.miss_refund = rules.miss_refund.into();
    limits.bar = rules.bar.into();
    limits
}

impl Chases {
    pub fn sense(&mut self, stimulus: &Stimulus, rules: &PursuitRules) {
        match *stimulus {
            Stimulus::Landed { player } => self.0.refill(player),
            Stimulus::Attacked { player, .. } => self.0.refund(player, &limits(rules)),
            Stimulus::Taunted { player, .. } => self.0.lift_bar(player),
            _ => {}
        }
    }

    /// Spends one tick of chasing. If that was the last, says which limit it has come to.
    pub fn spend(
        &mut self,
        player: PlayerId,
        chase: Chase<Length, Facing>,
        world: AiContext<'_>,
    ) -> Option<PursuitLimit> {
        let expiry =
            self.0.spend(player, chase, world.now.into(), &limits(&world.content.rules.pursuit))?;
        Some(if expiry == Expiry::NoProgress {
            PursuitLimit::NoProgress
        } else {
            PursuitLimit::TooLong
        })
    }

    /// `None` until it has spent any of its allowance.
    pub fn left(&self, player: PlayerId, rules: &PursuitRules) -> Option<Ticks> {
        let allowance =
            self.0.allowance(player).filter(|own| Ticks::from(own.spent) > Ticks::ZERO)?;
        Some(allowance.left(&limits(rules)).into())
    }

    /// More ticks of the step that it last paid for.
    pub fn catch_up(&mut self, player: PlayerId, ticks: Ticks, is_detour: bool) {
        self.0.catch_up(player, ticks.into(), is_detour);
    }

    /// When the allowance that it is spending could expire. `None` while any chase is barred.
    pub fn next_change(
        &self,
        chased: Option<PlayerId>,
        rules: &PursuitRules,
        now: Tick,
    ) -> Option<Tick> {
        let allowance = chased.and_then(|player| self.0.allowance(player));
        let expiry = allowance.map_or(Tick::NEVER, |own| now + own.left(&limits(rules)).into());
        (!self.is_any_barred(now)).then_some(expiry)
    }

    pub fn is_barred(&self, player: PlayerId, now: Tick) -> bool {
        self.0.is_barred(player, now.into())
    }

    pub fn barred(&self, now: Tick) -> impl Iterator<Item = PlayerId> {
        self.0.barred(now.into())
    }

    pub fn is_any_barred(&self, now: Tick) -> bool {
        self.barred(now).next().is_some()
    }

    /// The side of the player on which the last chase gave out.
    pub fn failed_side(&self, player: PlayerId) -> Option<Facing> {
        self.0.allowance(player)?.failed_side
    }

    pub fn clear_failed_side(&mut self, player: PlayerId) {
        self.0.clear_failed_side(player);
    }

    /// Only leaving ends an allowance; being forgotten does not.
    pub fn forget(&mut self, world: AiContext<'_>) {
        self.0.retain(|player| world.status_of(player).is_some());
    }

    pub fn view(&self, now: Tick) -> Vec<AllowanceView> {
        let view = |(player, allowance): (PlayerId, &Allowance<_, _>)| AllowanceView {
            player,
            spent: allowance.spent.into(),
            without_progress: allowance.without_progress.into(),
            barred_until: Some(allowance.barred_until.into()).filter(|until| now < *until),
        };
        self.0.allowances().map(view).collect()
    }
}
