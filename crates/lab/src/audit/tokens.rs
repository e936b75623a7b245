//! A second set of books for each player's token distributor.

use std::collections::BTreeMap;

use skyholm_content::{Class, TokenClass, TokenLimits, Via};
use skyholm_core::{ActorId, EnemyId, Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::body::Phase;
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::snapshot::Snapshot;

use super::check::{AuditContext, Check, Rule};

/// The bank is a sum of floats.
const ROUNDING: f32 = 1e-3;

#[derive(Clone, Copy, Default)]
struct Account {
    /// How far the bank is below full.
    spent: f32,
    gap_ends: Tick,
    freeze_ends: Tick,
    protection_ends: Tick,
}

#[derive(Clone, Copy)]
struct Held {
    target: PlayerId,
    class: Option<TokenClass>,
    via: Via,
    precision: bool,
}

pub(super) struct Tokens {
    accounts: BTreeMap<PlayerId, Account>,
    /// `None` until the first tick, which reads the attacks that are already under way.
    held: Option<BTreeMap<EnemyId, Held>>,
}

impl Tokens {
    pub(super) fn new(world: &Snapshot) -> Self {
        let accounts = world.distributors.iter().map(|view| {
            let decision_trace = Account {
                spent: view.bank_size - view.bank,
                gap_ends: view.gap_ends,
                freeze_ends: view.freeze_ends,
                protection_ends: view.protection_ends,
            };
            (view.player, decision_trace)
        });
        Self { accounts: accounts.collect(), held: None }
    }

    fn decision_trace(&mut self, player: PlayerId) -> &mut Account {
        self.accounts.entry(player).or_default()
    }

    /// Books an attack's start, and names a rule that should have refused it.
    fn grant(&mut self, context: &AuditContext, new: Held) -> Option<TokenRule> {
        let (rules, limits, now) = (&context.content.rules.tokens, limits(context), context.now);
        let held =
            self.held.iter().flat_map(BTreeMap::values).filter(|held| held.target == new.target);
        let holding =
            |via, class| held.clone().filter(|h| (h.via, h.class) == (via, Some(class))).count();
        let decision_trace = self.accounts.entry(new.target).or_default();
        let reserved = held.clone().filter(|held| held.precision).count();
        let mut broken = vec![
            (
                matches!(new.via, Via::Request | Via::Force)
                    && now < decision_trace.protection_ends,
                TokenRule::Protection,
            ),
            (
                new.precision && reserved >= rules.precision_reservations.into(),
                TokenRule::Precision,
            ),
        ];
        match (new.via, new.class) {
            (Via::Force, Some(class)) if class >= TokenClass::Heavy => {
                let room = if class == TokenClass::Heavy { limits.forced_heavy.into() } else { 1 };
                let crowded = holding(Via::Force, TokenClass::Special) > 0
                    || holding(Via::Force, TokenClass::Heavy) >= room;
                broken.push((crowded, TokenRule::ParallelForced));
            }
            (Via::Request, Some(class)) => {
                decision_trace.spent += f32::from(rules.cost.of(class)).min(limits.bank.0);
                broken.extend([
                    (now < decision_trace.freeze_ends, TokenRule::RewardFreeze),
                    (
                        holding(Via::Request, class) >= limits.pools.of(class).into(),
                        TokenRule::Pool,
                    ),
                    (class > TokenClass::Tiny && now < decision_trace.gap_ends, TokenRule::Gap),
                    (decision_trace.spent > limits.bank.0 + ROUNDING, TokenRule::Bank),
                ]);
                if class > TokenClass::Tiny {
                    decision_trace.gap_ends = now + rules.gap;
                }
            }
            _ => {}
        }
        broken.into_iter().find(|(is_broken, _)| *is_broken).map(|(_, rule)| rule)
    }
}

fn limits<'a>(context: &AuditContext<'a>) -> &'a TokenLimits {
    context.content.rules.tokens.limits.at(context.after.difficulty)
}

fn under_way(context: &AuditContext) -> BTreeMap<EnemyId, Held> {
    let bodies = context.before.enemies.iter().map(|enemy| &enemy.body);
    let held = bodies.filter_map(|body| {
        let windup = body.windup?;
        let precision = context.content.attack(body.kind, windup.slot).precision;
        Some((
            body.id,
            Held { target: windup.target, class: windup.token, via: windup.via, precision },
        ))
    });
    held.collect()
}

impl Check for Tokens {
    fn start_of_tick(&mut self, context: &mut AuditContext) {
        self.held.get_or_insert_with(|| under_way(context));
        let refill = limits(context).refill.0 / Ticks::SECOND.0 as f32;
        for decision_trace in self.accounts.values_mut() {
            decision_trace.spent = (decision_trace.spent - refill).max(0.0);
        }
    }

    fn event(&mut self, context: &mut AuditContext, event_kind: &EventKind) {
        let rules = &context.moment.content.rules.tokens;
        match *event_kind {
            EventKind::Attack {
                id, ref name, target, phase: Phase::Prepare, token, via, ..
            } => {
                let precision =
                    context.attack_named(id, name).is_some_and(|attack| attack.precision);
                let new = Held { target, class: token, via, precision };
                if let Some(rule) = self.grant(context, new) {
                    context.report(
                        Rule::Tokens,
                        format!("{id} began {name} on {target} against `{rule}`"),
                    );
                }
                self.held.get_or_insert_default().insert(id, new);
            }
            EventKind::Attack { id, phase: Phase::Release | Phase::Cancel, .. }
            | EventKind::Gone { id: ActorId::Enemy(id), .. } => {
                self.held.get_or_insert_default().remove(&id);
            }
            EventKind::Spawn { id: ActorId::Player(id), .. }
            | EventKind::Revive { id, .. }
            | EventKind::Ambush { target: id, .. } => {
                self.decision_trace(id).protection_ends = context.now + rules.protection;
            }
            EventKind::Damage {
                id: ActorId::Enemy(victim),
                source: ActorId::Player(id),
                health,
                ..
            } if health == Hp::ZERO
                && context.kind(victim).is_some_and(|kind| kind.class >= Class::Elite) =>
            {
                self.decision_trace(id).freeze_ends = context.now + rules.reward_freeze;
            }
            _ => {}
        }
    }
}
