//! Attack tokens. The rules are [`skyholm_aggro::tokens`]'s: this gathers the bids for each
//! player's distributor, and starts the attacks that it grants.

#[cfg(test)]
mod tests;

use skyholm_aggro::tokens::{Bid, Token};
use skyholm_core::{EnemyId, PlayerId};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{AttackOrder, Intent};
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{Distributor, Enemy};
use crate::queries::attacks::is_free_to_act;
use crate::queries::tokens::{game_rule, held_tokens, token_for, token_rules};
use crate::systems::enemies::attacks::begin_attack;
use crate::systems::enemies::execution::intent_of;
use crate::world::World;

/// Starts the attacks whose bids are granted. The rest learn why not on their next percept.
pub fn grant_tokens(world: &mut World, log: &mut Log, env: Env<'_>, intents: &[(EnemyId, Intent)]) {
    let rules = token_rules(env);
    let orders: Vec<_> =
        intents.iter().filter_map(|(id, intent)| Some((*id, intent.attack?))).collect();
    // What is held matters only to a bid.
    let held = if orders.is_empty() { Vec::new() } else { held_tokens(world, env.content) };
    for target in world.player_ids() {
        let held = held.iter().filter(|held| held.windup.target == target);
        let held: Vec<Token> = held.map(|held| held.token).collect();
        let on_target = orders.iter().filter(|(_, order)| order.target == target);
        let bids: Vec<_> =
            on_target.filter_map(|&(id, order)| bid(world, env, id, order)).collect();
        let Some(distributor) = world.get_mut::<Distributor>(target) else { continue };
        for answer in distributor.grant(env.now.into(), &rules, &held, &bids) {
            let id = answer.enemy;
            let Some(order) = intent_of(intents, id).and_then(|intent| intent.attack) else {
                continue;
            };
            match answer.refusal {
                None => begin_attack(world, log, env, id, order),
                Some(_) if answer.is_repeat => {}
                Some(rule) => {
                    let kind = world.get::<Enemy>(id).map(|enemy| enemy.kind);
                    let token = kind.and_then(|kind| env.content.attack(kind, order.slot).token);
                    log.push(EventKind::TokenRefused { id, target, token, rule: game_rule(rule) });
                }
            }
        }
    }
}

/// For a player who has just arrived, and so is protected.
pub fn new_distributor(env: Env<'_>) -> Distributor {
    let mut distributor = Distributor::new(&token_rules(env));
    distributor.protection_ends = (env.now + env.content.rules.tokens.protection).into();
    distributor
}

/// Spawn protection: for a while only scripted attacks start on this player.
pub fn protect(world: &mut World, env: Env<'_>, player: PlayerId) {
    let until = env.now + env.content.rules.tokens.protection;
    world.edit(player, |distributor: &mut Distributor| distributor.protection_ends = until.into());
}

/// The reward for a big kill: a moment in which nothing is granted on request.
pub fn freeze_tokens(world: &mut World, env: Env<'_>, player: PlayerId) {
    let until = env.now + env.content.rules.tokens.reward_freeze;
    world.edit(player, |distributor: &mut Distributor| distributor.freeze_ends = until.into());
}

pub fn withdraw_bids(world: &mut World, enemy: EnemyId) {
    for player in world.player_ids() {
        world.edit(player, |distributor: &mut Distributor| distributor.withdraw(enemy));
    }
}

/// Nearness is to the cell that the enemy aims at, never to where the player really is.
fn bid(world: &World, env: Env<'_>, id: EnemyId, order: AttackOrder) -> Option<Bid<EnemyId>> {
    let (body, enemy) = world.enemy(id)?;
    if !is_free_to_act(world, env.now, id, &body, &enemy)
        || env.now < enemy.ready[order.slot.index()]
    {
        return None;
    }
    let attack = env.content.attack(enemy.kind, order.slot);
    let nearness = env.content.rules.aggro.aggressiveness.nearness_at(body.at.distance(order.aim));
    let mut bid = Bid::new(id, token_for(order.via, attack.token, attack.precision), nearness);
    bid.is_from_behind = order.from_behind;
    Some(bid)
}
