//! Players' going down, and their getting better.

use skyholm_content::Stat;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Hp, PlayerId, Ticks};
use skyholm_protocol::body::Statuses;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{Body, Player};
use crate::queries::spatial::nearest_free_cell;
use crate::resources::{Aftermath, WitnessedAction};
use crate::systems::enemies::attacks::cancel_attacks_on;
use crate::systems::enemies::tokens::protect;
use crate::systems::movement::move_actor;
use crate::systems::vehicles::seats::unseat;
use crate::world::World;

pub fn down_player(world: &mut World, log: &mut Log, env: Env<'_>, id: PlayerId) {
    if let Some((body, player)) = world.query_one::<(&mut Body, &mut Player)>(id) {
        (body.health, body.statuses) = (Hp::ZERO, Statuses::default());
        (player.chore, player.walk) = (None, Vec::new());
    }
    log.push(EventKind::Down { id });
    unseat(world, log, env, id.into());
    cancel_attacks_on(world, log, env, id);
}

/// They get up on the nearest free cell.
pub fn revive(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
    by: PlayerId,
) {
    let Some(at) = world.cell_of(id) else { return };
    let Some(room) = nearest_free_cell(world, terrain, at) else { return };
    if room != at {
        move_actor(world, log, env, id.into(), room, Gait::Rise);
    }
    let rules = &env.content.rules;
    let skill =
        world.get::<Player>(by).map_or(1.0, |helper| helper.kit(env.content).factor(Stat::Rescue));
    if let Some((body, player)) = world.query_one::<(&mut Body, &mut Player)>(id) {
        body.health = player.max_health.times((rules.party.revive.health.0 * skill).min(1.0));
    }
    protect(world, env, id);
    log.push(EventKind::Revive { id, by });
    aftermath.witnessed.push(WitnessedAction::support(by, rules.aggro.revive_worth));
}

/// Enemies that see it credit the healer with it.
pub fn heal(
    world: &mut World,
    aftermath: &mut Aftermath,
    log: &mut Log,
    id: PlayerId,
    by: PlayerId,
    amount: Hp,
) {
    let Some((body, player)) = world.query_one::<(&mut Body, &mut Player)>(id) else { return };
    let amount = amount.min(player.max_health - body.health);
    if amount > Hp::ZERO {
        body.health += amount;
        log.push(EventKind::Heal { id, by, amount });
        aftermath.witnessed.push(WitnessedAction::support(by, amount));
    }
}

/// Once a second.
pub fn regenerate_health(world: &mut World, env: Env<'_>) {
    if !env.now.is_every(Ticks::SECOND, 0) {
        return;
    }
    let rules = &env.content.rules.party.mending;
    for id in world.player_ids() {
        if let Some((body, player)) = world.query_one::<(&mut Body, &mut Player)>(id)
            && body.is_standing()
        {
            let is_rested = env.now.since(player.last_hurt) >= rules.after;
            let from_rest = if is_rested { rules.per_second } else { Hp::ZERO };
            let regained = from_rest + Hp::of(player.kit(env.content).of(Stat::Mending));
            body.health += regained.min(player.max_health - body.health);
        }
    }
}
