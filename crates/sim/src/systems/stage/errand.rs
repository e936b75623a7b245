//! The errand that must be done before the beacon can be lit.

use skyholm_content::ErrandKind;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, PlayerId};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Sound;
use skyholm_protocol::view::{Beacon, BeaconState, Site};

use crate::components::Body;
use crate::env::Env;
use crate::resources::Objective;
use crate::systems::senses::stimuli::make_noise_within;
use crate::systems::stage::beacon::set_beacon;
use crate::world::World;

/// The quarry of a hunt is whoever has been placed on its site.
pub fn mark_quarry(world: &World, objective: &mut Objective) {
    if objective.beacon.awaits == Some(ErrandKind::Hunt) {
        for site in &mut objective.sites {
            site.quarry = site.quarry.or(world.enemy_at(site.at));
        }
    }
}

pub fn run_errand(
    world: &mut World,
    terrain: &Terrain,
    objective: &mut Objective,
    log: &mut Log,
    env: Env<'_>,
) {
    pulse_ember(world, objective, log, env);
    let Some(kind) = objective.beacon.awaits else { return };
    let rules = &env.content.rules.stages.places;
    for mut site in std::mem::take(&mut objective.sites) {
        let is_done = match (kind, player_beside(world, terrain, site.at)) {
            (ErrandKind::Hunt, _) => {
                site.quarry.is_none_or(|quarry| !track(world, terrain, env, quarry, &mut site))
            }
            (_, None) => false,
            (ErrandKind::Ember, finder) => {
                objective.ember_carrier = finder;
                true
            }
            (ErrandKind::Braziers, Some(lighter)) => {
                make_noise_within(world, log, env.content, lighter, Sound::Ability, rules.flare);
                true
            }
        };
        if is_done {
            log.push(EventKind::Errand { kind, at: site.at });
        } else {
            objective.sites.push(site);
        }
    }
    if objective.sites.is_empty() {
        let unsealed = Beacon { awaits: None, ..objective.beacon };
        set_beacon(&mut objective.beacon, log, unsealed);
    }
}

fn player_beside(world: &World, terrain: &Terrain, at: Cell) -> Option<PlayerId> {
    let mut standing = world.standing();
    standing.find(|(_, body)| body.at == at || terrain.melee_clear(body.at, at)).map(|(id, _)| id)
}

/// The mark follows a quarry that is in sight. One that has slipped off leaves a trail, which is
/// picked up at the mark. Says whether it is still at large.
fn track(world: &World, terrain: &Terrain, env: Env<'_>, quarry: EnemyId, site: &mut Site) -> bool {
    let Some(Body { at, statuses, .. }) = world.body(quarry) else { return false };
    let sight = env.content.rules.party.sight;
    let is_seen = !statuses.has(Status::Cloaked, env.now)
        && world
            .standing()
            .any(|(_, body)| body.at.is_within(sight, at) && terrain.sees(body.at, at));
    if (is_seen || player_beside(world, terrain, site.at).is_some()) && terrain.is_walkable(at) {
        site.at = at;
    }
    true
}

/// It is heard as a step is, so that its carrier can still sneak past eyes.
fn pulse_ember(world: &mut World, objective: &mut Objective, log: &mut Log, env: Env<'_>) {
    let rules = &env.content.rules.stages.places;
    objective.ember_carrier.take_if(|_| objective.beacon.state != BeaconState::Dark);
    if let Some(carrier) = objective.ember_carrier
        && env.now.is_every(rules.ember_pulse, 0)
        && world.body(carrier).is_some_and(|body| body.is_standing())
    {
        make_noise_within(world, log, env.content, carrier, Sound::Step, rules.ember_noise);
    }
}
