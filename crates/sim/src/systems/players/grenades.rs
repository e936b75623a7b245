//! The players' grenades.

use skyholm_content::{Ability, AbilityForm};
use skyholm_core::{ActorId, Cell, Tick};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::{Fuse, Grenade, Player, StuckTo};
use crate::queries::spatial::occupants_of;
use crate::resources::{Aftermath, Ground};
use crate::systems::combat::crates::damage_crate;
use crate::systems::combat::damage::apply_hit;
use crate::systems::players::abilities::ability_hit;
use crate::systems::players::perks::hit_enemy;
use crate::systems::players::weapons::Attacker;
use crate::systems::senses::stimuli::notify;
use crate::systems::vehicles::hull::{blast_vehicles, vehicles_in_blast};
use crate::world::World;
use crate::world::bundles::GrenadeBundle;

pub fn throw_grenade(
    world: &mut World,
    log: &mut Log,
    now: Tick,
    by: Attacker<'_>,
    at: Cell,
    ability: Ability,
) {
    let AbilityForm::Grenade { radius, fuse, sticky, .. } = ability.form else { return };
    let stuck_to = world.enemy_at(at).filter(|_| sticky);
    log.push(EventKind::Grenade { id: by.id, from: by.at, at, stuck_to });
    if let Some(enemy) = stuck_to {
        notify(world, enemy, Stimulus::Stuck);
    }
    world.spawn_grenade(GrenadeBundle {
        grenade: Grenade { thrower: by.id, thrown_from: by.at, at, radius, ability },
        fuse: Fuse(now + fuse),
        stuck_to: stuck_to.map(StuckTo),
    });
}

/// Oldest first. A grenade is a dud once its thrower has left or the party has fallen.
pub fn burn_fuses(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
) {
    for id in world.grenade_ids() {
        let carrier_at = world.cloned(id).and_then(|StuckTo(enemy)| world.cell_of(enemy));
        let Some((grenade, &Fuse(goes_off))) = world.query_one::<(&mut Grenade, &Fuse)>(id) else {
            continue;
        };
        grenade.at = carrier_at.unwrap_or(grenade.at);
        let thrower = grenade.thrower;
        if world.body(thrower).is_none() || world.standing().next().is_none() {
            world.despawn(id.into());
        } else if env.now >= goes_off
            && let Some(grenade) = world.cloned(id)
        {
            world.despawn(id.into());
            detonate(world, ground, aftermath, log, env, &grenade);
        }
    }
}

fn detonate(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    grenade: &Grenade,
) {
    let Grenade { thrower: id, thrown_from, at, radius, .. } = *grenade;
    let Some(player) = world.cloned::<Player>(id) else { return };
    let by = Attacker { id, at: thrown_from, kit: player.kit(env.content) };
    let (terrain, hit) = (&*ground.terrain, ability_hit(&grenade.ability, by, at));
    let cells = terrain.blast(at, radius);
    let (victims, vehicles) = (occupants_of(world, &cells), vehicles_in_blast(world, &cells));
    log.push(EventKind::Blast { id, at, cells });
    for victim in victims {
        let hit = hit.on(victim);
        match victim.id {
            ActorId::Enemy(enemy) => {
                hit_enemy(world, terrain, aftermath, log, env, by, enemy, &hit);
            }
            ActorId::Player(_) => apply_hit(world, terrain, aftermath, log, env, victim.id, &hit),
        }
    }
    blast_vehicles(world, terrain, log, env, &vehicles, &hit);
    for cell in at.surroundings(1).cells() {
        damage_crate(ground, log, env.content, cell, hit.raw);
    }
}
