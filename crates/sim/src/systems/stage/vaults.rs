//! Vaults, which can be robbed behind their guards' backs, or stormed.

use skyholm_core::terrain::Terrain;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use crate::components::Player;
use crate::env::Env;
use crate::queries::spatial::enemies_within;
use crate::resources::Loot;
use crate::world::World;

/// A player who stands on one opens it, unless an alerted enemy is near and has it in sight. Everyone
/// gets a prize, and an upgrade besides if a guard is left there none the wiser.
pub fn open_vaults(
    world: &mut World,
    terrain: &Terrain,
    loot: &mut Loot,
    log: &mut Log,
    env: Env<'_>,
) {
    let rules = &env.content.rules;
    let finder = world.standing().find(|(_, body)| loot.vaults.contains(&body.at));
    let Some((id, at)) = finder.map(|(id, body)| (id, body.at)) else { return };
    let (mut is_guarded, mut is_noticed) = (false, false);
    for (guard, _) in enemies_within(world, rules.stages.places.vault_guard, at) {
        let Some((body, enemy)) = world.enemy(guard) else { continue };
        let kind = &env.content[enemy.kind];
        let is_alerted = !kind.is_harmless() && !enemy.awareness.is_unaware(kind, rules, env.now);
        if is_alerted && terrain.sees(body.at, at) {
            return;
        }
        is_guarded |= enemy.garrison && !kind.is_harmless();
        is_noticed |= is_alerted;
    }
    let quiet = is_guarded && !is_noticed;
    loot.vaults.retain(|vault| *vault != at);
    log.push(EventKind::Vault { id, at, quiet });
    for id in world.player_ids() {
        world.edit(id, |player: &mut Player| {
            player.prizes = player.prizes.saturating_add(1);
            player.owed = player.owed.saturating_add(quiet.into());
        });
    }
}
