//! Relics. Their hooks read the tick's events, so no mind knows that they exist.

mod boons;
mod triggers;

use boons::{grant, would_act};
use skyholm_content::Boon;
use skyholm_core::Cell;
use skyholm_core::terrain::Terrain;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use triggers::{Holder, Trigger};

use crate::Env;
use crate::components::Player;
use crate::resources::Aftermath;
use crate::systems::players::weapons::Attacker;
use crate::world::World;

/// What a boon does sets off no other hook on this tick, so none can loop.
pub fn trigger_relics(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
) {
    let triggers = triggers::of_tick(world, &mut aftermath.screams, log.events(), env);
    if triggers.is_empty() {
        return;
    }
    for (id, body) in world.standing().collect::<Vec<_>>() {
        let Some(player) = world.cloned::<Player>(id) else { continue };
        let by = Attacker { id, at: body.at, kit: player.kit(env.content) };
        let relics =
            env.content.rules.upgrades.list.iter().filter(|upgrade| {
                !upgrade.hooks.is_empty() && player.upgrades.contains(&upgrade.name)
            });
        for (relic, hook) in
            relics.flat_map(|relic| relic.hooks.iter().map(move |hook| (relic, hook)))
        {
            for trigger in triggers.iter().filter(|trigger| trigger.occasion == hook.on) {
                if concerns(world, terrain, env, *trigger, by)
                    && would_act(world, log, env, by, trigger.enemy, hook.then)
                {
                    let on = trigger
                        .enemy
                        .filter(|_| matches!(hook.then, Boon::Afflict(_) | Boon::Damage(_)));
                    log.push(EventKind::Relic { id, name: relic.name.clone(), on });
                    grant(world, terrain, aftermath, log, env, by, on, hook.then);
                }
            }
        }
    }
}

fn concerns(
    world: &World,
    terrain: &Terrain,
    env: Env<'_>,
    trigger: Trigger,
    by: Attacker<'_>,
) -> bool {
    let is_in_sight =
        |at: Cell| at.is_within(env.content.rules.party.sight, by.at) && terrain.sees(by.at, at);
    match trigger.holder {
        Holder::Only(id) => id == by.id,
        Holder::Witnesses => {
            trigger.enemy.is_none_or(|id| world.cell_of(id).is_some_and(is_in_sight))
        }
    }
}
