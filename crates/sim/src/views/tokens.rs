//! What each player's token distributor shows.

use skyholm_core::{EnemyId, PlayerId, Tick};
use skyholm_protocol::decision::TokenRule;
use skyholm_protocol::snapshot::DistributorView;

use crate::Env;
use crate::components::Distributor;
use crate::queries::tokens::{game_class, game_rule, held_tokens};
use crate::world::World;

pub fn protected_until(world: &World, player: PlayerId) -> Option<Tick> {
    Some(world.get::<Distributor>(player)?.protection_ends.into())
}

/// Who was refused on the latest round, and by which rule.
pub fn token_refusals(world: &World) -> impl Iterator<Item = (EnemyId, TokenRule)> {
    let distributors = world.player_ids().into_iter().filter_map(|id| world.get::<Distributor>(id));
    let queues = distributors.flat_map(|distributor| distributor.queue());
    queues.map(|(id, wait)| (id, game_rule(wait.rule)))
}

pub fn distributor_views(world: &World, env: Env<'_>) -> Vec<DistributorView> {
    let tokens = held_tokens(world, env.content);
    let view = |player| {
        let distributor = world.get::<Distributor>(player)?;
        let held = tokens.iter().filter(|held| held.windup.target == player);
        let waiting = distributor.queue().into_iter().filter_map(|(id, wait)| {
            Some((id, game_class(wait.class?), game_rule(wait.rule), wait.since.into()))
        });
        Some(DistributorView {
            player,
            bank: distributor.bank,
            bank_size: env.content.rules.tokens.limits.at(env.difficulty).bank.0,
            held: held
                .filter_map(|held| Some((held.holder, held.windup.token?, held.windup.via)))
                .collect(),
            waiting: waiting.collect(),
            gap_ends: distributor.gap_ends.into(),
            freeze_ends: distributor.freeze_ends.into(),
            protection_ends: distributor.protection_ends.into(),
        })
    };
    world.player_ids().into_iter().filter_map(view).collect()
}
