//! The beacon: lit to call the boss, and open once the boss has fallen.

use skyholm_content::{Class, Content};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, PlayerId, Ticks};
use skyholm_protocol::body::Chore;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::log::Log;
use skyholm_protocol::view::{Beacon, BeaconState, Blockade, Charge};

use crate::Env;
use crate::components::Enemy;
use crate::queries::spatial::free_cells;
use crate::resources::Objective;
use crate::systems::enemies::tokens::protect;
use crate::systems::movement::displace;
use crate::systems::players::chores::begin_chore;
use crate::systems::players::upgrades::award_prizes;
use crate::world::World;

pub fn use_beacon(
    world: &mut World,
    terrain: &Terrain,
    objective: &mut Objective,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
) {
    match objective.beacon {
        Beacon { blocked: Some(Blockade { passage: true, fight_from, .. }), .. } => {
            give_passage(world, terrain, &mut objective.beacon, log, env, fight_from);
        }
        Beacon { state: BeaconState::Open, .. } => objective.cleared = true,
        _ => {
            let ends = env.now + env.content.rules.party.beacon_lighting;
            begin_chore(world, log, id, Chore::LightBeacon, ends);
        }
    }
}

pub fn light_beacon(beacon: &mut Beacon, log: &mut Log) {
    if beacon.state == BeaconState::Dark {
        set_beacon(beacon, log, Beacon { state: BeaconState::Lit, ..*beacon });
    }
}

/// Follows the boss's arrival, its fall, and the holding of the beacon's ground.
pub fn update_beacon(world: &mut World, objective: &mut Objective, log: &mut Log, env: Env<'_>) {
    let Objective { beacon, charge, .. } = objective;
    let is_burning = !matches!(beacon.state, BeaconState::Dark | BeaconState::Open);
    if let Some(charge) = charge.as_mut().filter(|charge| is_burning && !charge.is_full()) {
        let is_held =
            world.standing().any(|(_, body)| body.at.is_within(charge.needs.radius, beacon.at));
        charge.held =
            if is_held { charge.held + Ticks::ONE } else { Ticks(charge.held.0.saturating_sub(1)) };
    }
    let is_charged = charge.is_none_or(Charge::is_full);
    if beacon.blocked.is_some_and(|blockade| world.enemy(blockade.boss).is_none()) {
        set_beacon(beacon, log, Beacon { blocked: None, ..*beacon });
    }
    let state = match beacon.state {
        BeaconState::Lit if boss_lives(world, env.content) => BeaconState::Guarded,
        BeaconState::Guarded if !boss_lives(world, env.content) => {
            award_prizes(world, env);
            if is_charged { BeaconState::Open } else { BeaconState::Charging }
        }
        BeaconState::Charging if is_charged => BeaconState::Open,
        unchanged => unchanged,
    };
    set_beacon(beacon, log, Beacon { state, ..*beacon });
}

/// Reports it only if it is a change.
pub fn set_beacon(beacon: &mut Beacon, log: &mut Log, new: Beacon) {
    if std::mem::replace(beacon, new) != new {
        log.push(EventKind::Beacon { beacon: new });
    }
}

fn boss_lives(world: &World, content: &Content) -> bool {
    !world.enemies_where::<&Enemy>(|_, enemy| content[enemy.kind].class == Class::Boss).is_empty()
}

/// The beacon goes with the party, or they could never leave by it.
fn give_passage(
    world: &mut World,
    terrain: &Terrain,
    beacon: &mut Beacon,
    log: &mut Log,
    env: Env<'_>,
    at: Cell,
) {
    let party = world.player_ids();
    let room = free_cells(world, terrain, at, party.len());
    for (id, to) in party.into_iter().zip(room) {
        displace(world, log, env, id.into(), to, Gait::Passage);
        protect(world, env, id);
    }
    set_beacon(beacon, log, Beacon { at, blocked: None, ..*beacon });
}
