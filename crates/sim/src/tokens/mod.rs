//! Attack tokens: each player's distributor decides who may start an attack on them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skyholm_content::{Content, TokenClass, TokenLimits, TokenRules, Via};
use skyholm_core::{EnemyId, PlayerId, Tick, Ticks};
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{AttackOrder, Intent};
use skyholm_protocol::snapshot::DistributorView;

use super::components::Assault;
use super::{Sim, Turn};

/// Held tokens are not kept here: they are read off the attacks under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Distributor {
    bank: f32,
    gap_ends: Tick,
    pub freeze_ends: Tick,
    pub protection_ends: Tick,
    waiting: BTreeMap<EnemyId, Wait>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Wait {
    since: Tick,
    last_bid: Tick,
    /// Its place in the latest round, if it bid in that one.
    rank: Option<u32>,
    class: Option<TokenClass>,
    rule: TokenRule,
}

/// A wait outlives a short break in bidding, such as a step through a cell with no lane.
const WAIT_LAPSES: Ticks = Ticks::SECOND;

#[derive(Clone, Copy, Debug)]
struct Token {
    enemy: EnemyId,
    class: Option<TokenClass>,
    via: Via,
    precision: bool,
}

#[derive(Clone, Copy, Debug)]
struct Bid {
    token: Token,
    order: AttackOrder,
    since: Tick,
    strength: f32,
}

/// One distributor's deliberation on one tick.
struct Round<'a> {
    rules: &'a TokenRules,
    limits: &'a TokenLimits,
    now: Tick,
    held: Vec<Token>,
    /// What the bank keeps back for a bid that is starving.
    saved: f32,
}

impl Distributor {
    pub fn new(limits: &TokenLimits) -> Self {
        Self {
            bank: limits.bank.0,
            gap_ends: Tick(0),
            freeze_ends: Tick(0),
            protection_ends: Tick(0),
            waiting: BTreeMap::new(),
        }
    }

    /// Who was refused on the latest round, and by which rule.
    pub fn refusals(&self) -> impl Iterator<Item = (EnemyId, TokenRule)> {
        self.waiting
            .iter()
            .filter(|(_, wait)| wait.rank.is_some())
            .map(|(id, wait)| (*id, wait.rule))
    }

    /// Grants the bid, or names the first rule that forbids it.
    fn consider(&mut self, round: &mut Round<'_>, bid: &Bid) -> Result<(), TokenRule> {
        let (token, now) = (bid.token, round.now);
        let refuse_if = |refused: bool, rule| if refused { Err(rule) } else { Ok(()) };
        let throttled = matches!(token.via, Via::Request | Via::Force);
        refuse_if(throttled && now < self.protection_ends, TokenRule::Protection)?;
        let reserved = round.held.iter().filter(|held| held.precision).count();
        refuse_if(
            token.precision && reserved >= round.rules.precision_reservations.into(),
            TokenRule::Precision,
        )?;
        match (token.via, token.class) {
            (Via::Force, Some(class)) => {
                refuse_if(!round.may_force(class), TokenRule::ParallelForced)?;
            }
            (Via::Request, Some(class)) => {
                let in_pool = |held: &&Token| held.via == Via::Request && held.class == Some(class);
                let pool_is_empty = round.held.iter().filter(in_pool).count()
                    >= round.limits.pools.of(class).into();
                let (cost, is_serious) = (round.cost(token), class > TokenClass::Tiny);
                refuse_if(now < self.freeze_ends, TokenRule::RewardFreeze)?;
                refuse_if(pool_is_empty, TokenRule::Pool)?;
                refuse_if(is_serious && now < self.gap_ends, TokenRule::Gap)?;
                refuse_if(self.bank < cost, TokenRule::Bank)?;
                refuse_if(self.bank < cost + round.saved, TokenRule::Saving)?;
                self.bank -= cost;
                if is_serious {
                    self.gap_ends = now + round.rules.gap;
                }
            }
            _ => {}
        }
        round.held.push(token);
        Ok(())
    }
}

impl Round<'_> {
    fn may_force(&self, class: TokenClass) -> bool {
        let forced = self.held.iter().filter(|held| held.via == Via::Force);
        let big: Vec<_> =
            forced.filter_map(|held| held.class).filter(|c| *c >= TokenClass::Heavy).collect();
        match class {
            TokenClass::Tiny | TokenClass::Light => true,
            TokenClass::Heavy => {
                !big.contains(&TokenClass::Special) && big.len() < self.limits.forced_heavy.into()
            }
            TokenClass::Special => big.is_empty(),
        }
    }

    fn cost(&self, token: Token) -> f32 {
        let requested = token.class.filter(|_| token.via == Via::Request);
        requested.map_or(0.0, |class| f32::from(self.rules.cost.of(class)).min(self.limits.bank.0))
    }

    fn is_starving(&self, bid: &Bid) -> bool {
        self.now.since(bid.since) >= self.rules.starving_after
    }
}

impl Turn<'_> {
    /// Starts the attacks whose bids are granted. The rest learn why not on their next percept.
    pub fn grant_tokens(&mut self, intents: &[(EnemyId, Intent)]) {
        let held = self.sim.held_tokens(self.content);
        let orders: Vec<_> =
            intents.iter().filter_map(|(id, intent)| Some((*id, intent.attack?))).collect();
        for player in self.sim.actors.player_ids() {
            let Some(mut distributor) = self.sim.actors.copy::<Distributor>(player) else {
                continue;
            };
            let rules = &self.content.rules.tokens;
            let limits = rules.limits.at(self.sim.difficulty);
            let held = held
                .iter()
                .filter(|(target, _)| *target == player)
                .map(|(_, token)| *token)
                .collect();
            let mut round = Round { rules, limits, now: self.now, held, saved: 0.0 };
            distributor.bank =
                (distributor.bank + limits.refill.0 / Ticks::SECOND.0 as f32).min(limits.bank.0);
            distributor.waiting.retain(|_, wait| {
                wait.rank = None;
                round.now.since(wait.last_bid) <= WAIT_LAPSES
            });

            let mut bids: Vec<Bid> = orders
                .iter()
                .copied()
                .filter(|(_, order)| order.target == player)
                .filter_map(|(id, order)| self.bid(id, order, &distributor))
                .collect();
            // A positive float's bits order as it does. The sort is stable, so ties go by id.
            bids.sort_by_key(|bid| {
                let starving_since = if round.is_starving(bid) { bid.since } else { Tick::NEVER };
                (starving_since, Reverse(bid.strength.to_bits()))
            });
            for (rank, bid) in (0..).zip(&bids) {
                self.answer(&mut distributor, &mut round, rank, bid);
            }
            self.sim.actors.edit(player, |old: &mut Distributor| *old = distributor);
        }
    }

    fn answer(
        &mut self,
        distributor: &mut Distributor,
        round: &mut Round<'_>,
        rank: u32,
        bid: &Bid,
    ) {
        let Token { enemy: id, class, .. } = bid.token;
        match distributor.consider(round, bid) {
            Ok(()) => {
                distributor.waiting.remove(&id);
                self.begin_attack(id, bid.order);
            }
            Err(rule) => {
                if round.saved <= 0.0 && round.is_starving(bid) {
                    round.saved = round.cost(bid.token);
                }
                let wait =
                    Wait { since: bid.since, last_bid: self.now, rank: Some(rank), class, rule };
                if distributor.waiting.insert(id, wait).is_none_or(|before| before.rule != rule) {
                    self.log.push(EventKind::TokenRefused {
                        id,
                        target: bid.order.target,
                        token: class,
                        rule,
                    });
                }
            }
        }
    }

    /// Nearness is to the cell that the enemy aims at, never to where the player really is.
    fn bid(&self, id: EnemyId, order: AttackOrder, distributor: &Distributor) -> Option<Bid> {
        let (body, enemy) = self.sim.actors.enemy(id)?;
        if !self.is_free(id, &body, &enemy) || self.now < enemy.ready[order.slot.index()] {
            return None;
        }
        let (rules, attack) = (&self.content.rules, self.content.attack(enemy.kind, order.slot));
        let since = distributor.waiting.get(&id).map_or(self.now, |wait| wait.since);
        let nearness = rules.aggro.aggressiveness.nearness_at(body.at.distance(order.aim));
        let patience = self.now.since(since).share_of(rules.tokens.starving_after);
        let side = if order.from_behind { rules.tokens.from_behind.0 } else { 1.0 };
        let token =
            Token { enemy: id, class: attack.token, via: order.via, precision: attack.precision };
        Some(Bid { token, order, since, strength: (nearness + patience) * side })
    }

    pub(super) fn protect(&mut self, player: PlayerId) {
        let until = self.now + self.content.rules.tokens.protection;
        self.sim
            .actors
            .edit(player, |distributor: &mut Distributor| distributor.protection_ends = until);
    }

    pub(super) fn stop_waiting(&mut self, enemy: EnemyId) {
        for player in self.sim.actors.player_ids() {
            self.sim
                .actors
                .edit(player, |distributor: &mut Distributor| distributor.waiting.remove(&enemy));
        }
    }
}

impl Sim {
    fn held_tokens(&self, content: &Content) -> Vec<(PlayerId, Token)> {
        let held = |id| {
            let windup = self.actors.get::<Assault>(id)?.windup;
            let precision = content.attack(self.actors.enemy(id)?.1.kind, windup.slot).precision;
            Some((
                windup.target,
                Token { enemy: id, class: windup.token, via: windup.via, precision },
            ))
        };
        self.actors.enemies_with::<Assault>().into_iter().filter_map(held).collect()
    }

    pub fn distributors(&self, content: &Content) -> Vec<DistributorView> {
        let tokens = self.held_tokens(content);
        let view = |player| {
            let distributor = self.actors.get::<Distributor>(player)?;
            let held = tokens.iter().filter(|(target, _)| *target == player);
            let mut waits: Vec<_> =
                distributor.waiting.iter().filter(|(_, w)| w.rank.is_some()).collect();
            waits.sort_by_key(|(_, wait)| wait.rank);
            Some(DistributorView {
                player,
                bank: distributor.bank,
                bank_size: content.rules.tokens.limits.at(self.difficulty).bank.0,
                held: held
                    .filter_map(|(_, token)| Some((token.enemy, token.class?, token.via)))
                    .collect(),
                waiting: waits
                    .into_iter()
                    .filter_map(|(id, w)| Some((*id, w.class?, w.rule, w.since)))
                    .collect(),
                gap_ends: distributor.gap_ends,
                freeze_ends: distributor.freeze_ends,
                protection_ends: distributor.protection_ends,
            })
        };
        self.actors.player_ids().into_iter().filter_map(view).collect()
    }
}

#[cfg(test)]
mod tests;
