//! Channelled actions: they take several beats, can be interrupted, and take effect at their end.

use skyholm_core::{PlayerId, Tick, Ticks};
use skyholm_protocol::body::Chore;
use skyholm_protocol::command::Command;
use skyholm_protocol::event::{Deed, EventKind};
use skyholm_protocol::log::Log;
use skyholm_protocol::view::Beacon;
use skyholm_referee::Referee;

use crate::Env;
use crate::components::{Body, Player};
use crate::resources::{Aftermath, Ground};
use crate::systems::players::abilities::use_ability;
use crate::systems::players::commands::ask_referee;
use crate::systems::players::health::revive;
use crate::systems::players::weapons::Attacker;
use crate::systems::stage::beacon::light_beacon;
use crate::world::World;

pub fn begin_chore(world: &mut World, log: &mut Log, id: PlayerId, chore: Chore, ends: Tick) {
    world.edit(id, |player: &mut Player| player.chore = Some((chore, ends)));
    let deed = match chore {
        Chore::Reload => Deed::Reload,
        Chore::Revive(_) => Deed::Revive,
        Chore::LightBeacon => Deed::LightBeacon,
        Chore::Ability(..) => Deed::WindUp,
    };
    log.push(EventKind::Deed { id, deed });
}

pub fn interrupt_chore(world: &mut World, log: &mut Log, id: PlayerId) {
    if world.get_mut::<Player>(id).and_then(|player| player.chore.take()).is_some() {
        log.push(EventKind::Deed { id, deed: Deed::BrokeOff });
    }
}

/// Those that end before the next tick.
pub fn finish_chores(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    beacon: &mut Beacon,
    log: &mut Log,
    env: Env<'_>,
) {
    let next = env.now + Ticks::ONE;
    for id in world.player_ids() {
        let Some((body, player)) = world.query_one::<(&Body, &mut Player)>(id) else { continue };
        let Some((chore, _)) = player.chore.take_if(|(_, ends)| *ends <= next) else { continue };
        match chore {
            Chore::Reload => {
                player.ammo = player.kit(env.content).bursts();
                log.push(EventKind::Deed { id, deed: Deed::Reloaded });
            }
            Chore::Revive(ally) => {
                let allows = |referee: &Referee<'_>| referee.check(id, Command::Revive(ally));
                if ask_referee(world, &ground.terrain, *beacon, env, allows).is_ok() {
                    revive(world, &ground.terrain, aftermath, log, env, ally, id);
                }
            }
            Chore::LightBeacon => light_beacon(beacon, log),
            Chore::Ability(slot, aim) => {
                let (at, player) = (body.at, player.clone());
                let by = Attacker { id, at, kit: player.kit(env.content) };
                use_ability(world, ground, aftermath, log, env, by, slot, aim);
            }
        }
    }
}
