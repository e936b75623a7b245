//! Leaving one stage for the next. Both ends touch every resource, so they take the whole [`Sim`].

use skyholm_core::{Cell, PlayerId};
use skyholm_protocol::event::{Arrival, Departure, EventKind};
use skyholm_protocol::log::Log;

use crate::components::{Body, Player};
use crate::systems::enemies::projectiles::clear_projectiles;
use crate::systems::stage::party::spawn_player;
use crate::systems::stage::spawning::despawn_enemy;
use crate::systems::vehicles::seats::dismount;
use crate::world::ids::IdCounters;
use crate::{Env, Sim};

/// What one stage hands to the next.
pub struct CarryOver {
    ids: IdCounters,
    score: u32,
    upgrades_earned: u32,
    party: Vec<(PlayerId, Body, Player)>,
}

impl CarryOver {
    pub fn party_size(&self) -> usize {
        self.party.len()
    }
}

/// Ends all hostile work, and takes the party off the stage.
pub fn leave_stage(sim: &mut Sim, log: &mut Log, env: Env<'_>) -> CarryOver {
    let Sim { world, ground, aftermath, objective, loot, .. } = sim;
    objective.cleared = false;
    clear_projectiles(world, log, None);
    for id in world.grenade_ids() {
        world.despawn(id.into());
    }
    for id in world.enemy_ids() {
        despawn_enemy(world, &ground.terrain, log, env, id, Departure::Stage, 0);
    }
    for id in world.player_ids() {
        dismount(world, &ground.terrain, log, env, id.into());
    }
    for id in world.vehicle_ids() {
        world.despawn(id.into());
    }
    let member = |id| Some((id, world.body(id)?, world.cloned(id)?));
    let party: Vec<_> = world.player_ids().into_iter().filter_map(member).collect();
    for &(id, ..) in party.iter().filter(|(_, body, _)| !body.is_standing()) {
        let by = world.standing().next().map_or(id, |(by, _)| by);
        log.push(EventKind::Revive { id, by });
    }
    CarryOver { ids: world.ids, score: aftermath.score, upgrades_earned: loot.earned, party }
}

/// The party arrives whole and rested, one to each of `cells`.
pub fn enter_stage(sim: &mut Sim, log: &mut Log, env: Env<'_>, carried: CarryOver, cells: &[Cell]) {
    let Sim { world, ground, fog, aftermath, loot, .. } = sim;
    world.ids = carried.ids;
    aftermath.score = carried.score;
    loot.earned = carried.upgrades_earned;
    for ((id, body, player), &at) in carried.party.into_iter().zip(cells) {
        let body = Body { at, ..body };
        spawn_player(world, &ground.terrain, fog, log, env, id, body, player, Arrival::Stage);
    }
}
