//! Carries out what the director has decided.

use skyholm_content::EnemySpec;
use skyholm_core::terrain::Terrain;
use skyholm_core::{EnemyId, PlayerId};
use skyholm_protocol::encounter::Directive;
use skyholm_protocol::event::{Arrival, Departure, EventKind};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;
use skyholm_protocol::view::Beacon;

use crate::Env;
use crate::systems::enemies::tokens::protect;
use crate::systems::senses::stimuli::notify;
use crate::systems::stage::beacon::set_beacon;
use crate::systems::stage::spawning::{despawn_enemy, spawn_enemy};
use crate::world::World;

pub fn apply_directives(
    world: &mut World,
    terrain: &Terrain,
    beacon: &mut Beacon,
    log: &mut Log,
    env: Env<'_>,
    directives: &[Directive],
) {
    for directive in directives {
        match *directive {
            Directive::Admit { ref members, invulnerable } => {
                let squad = world.ids.next_squad();
                for &(kind, at) in members {
                    let spec = EnemySpec { at, invulnerable, ..EnemySpec::default() };
                    spawn_enemy(world, log, env, kind, &spec, squad, Arrival::Director, None);
                }
            }
            Directive::Retire(id) => {
                despawn_enemy(world, terrain, log, env, id, Departure::Retired, 0);
            }
            Directive::Ambush { ref members, player } => {
                order_ambush(world, log, env, members, player);
            }
            Directive::Blockade(blocked) => set_beacon(beacon, log, Beacon { blocked, ..*beacon }),
        }
    }
}

fn order_ambush(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    members: &[EnemyId],
    player: PlayerId,
) {
    let Some(at) = world.cell_of(player) else { return };
    protect(world, env, player);
    log.push(EventKind::Ambush { members: members.to_vec(), target: player });
    for &id in members {
        notify(world, id, Stimulus::Ambush { player, at });
    }
}
