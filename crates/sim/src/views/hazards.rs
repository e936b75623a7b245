//! The cells that are about to be hit.

use skyholm_content::Content;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Metres, Ticks};
use skyholm_protocol::body::{Phase, Zone};
use skyholm_protocol::view::Telegraph;

use crate::Env;
use crate::components::{ActiveAttack, Fuse, Grenade, StuckTo};
use crate::queries::attacks::{attack_of, harm_scale};
use crate::world::World;

/// Of committed attacks, then of projectiles.
pub fn telegraphs(world: &World, env: Env<'_>) -> Vec<Telegraph> {
    let committed = |id| {
        let (attack, windup) = attack_of(world, env.content, id)?;
        if windup.phase != Phase::Commit {
            return None;
        }
        Some(Telegraph {
            attack: windup.serial,
            attacker: Some(id),
            from: windup.aim.bearing(world.cell_of(id)?),
            target: windup.target,
            token: windup.token,
            cells: world.get::<ActiveAttack>(id)?.marked.clone(),
            lands: windup.phase_ends + (attack.warning() - attack.commit),
            damage: attack.damage,
        })
    };
    let in_flight = world.projectiles().filter_map(|projectile| projectile.telegraph(env.now));
    let marks = world.attackers().into_iter().filter_map(committed).chain(in_flight);
    marks
        .map(|mark| Telegraph {
            damage: mark.damage.times(harm_scale(world, env, mark.attacker)),
            ..mark
        })
        .collect()
}

pub fn grenade_zones(world: &World, terrain: &Terrain) -> impl Iterator<Item = Zone> {
    world.grenade_ids().into_iter().filter_map(|id| {
        let (grenade, Fuse(lands)) = (world.get::<Grenade>(id)?, world.cloned(id)?);
        Some(Zone {
            centre: grenade.at,
            cells: terrain.blast(grenade.at, grenade.radius),
            lands,
            by: None,
        })
    })
}

/// The same for the party. A carrier may run on before the next beat, so its marks allow for that.
pub fn grenade_warnings(
    world: &World,
    terrain: &Terrain,
    env: Env<'_>,
) -> impl Iterator<Item = Zone> {
    world.grenade_ids().into_iter().zip(grenade_zones(world, terrain)).map(move |(id, mut zone)| {
        let carrier = world.cloned(id).and_then(|StuckTo(carrier)| world.enemy(carrier));
        if let (Some((_, enemy)), Some(grenade)) = (carrier, world.get::<Grenade>(id)) {
            let kind = &env.content[enemy.kind];
            let speed = kind.alert_speed.map_or(kind.speed.0, |alert| alert.0.max(kind.speed.0));
            let steps = (speed * Ticks::BEAT.seconds() as f32 / Metres::CELL.0).ceil() as i32;
            let ahead = zone
                .centre
                .surroundings(steps)
                .cells()
                .filter(|cell| terrain.is_joined(*cell, zone.centre));
            zone.cells.extend(ahead.flat_map(|cell| terrain.blast(cell, grenade.radius)));
            zone.cells.sort_unstable();
            zone.cells.dedup();
        }
        zone
    })
}

/// The blasts that enemies are winding up. Until one is committed, it follows its aim.
pub fn windup_zones(world: &World, terrain: &Terrain, content: &Content) -> Vec<Zone> {
    let zone = |id| {
        let (attack, windup) = attack_of(world, content, id)?;
        let from = world.cell_of(id).filter(|_| attack.form.is_area())?;
        let flight = attack.warning() - attack.commit;
        let left = if windup.phase == Phase::Prepare { attack.warning() } else { flight };
        let cells = attack.cells(&content.rules, terrain, from, windup.aim);
        Some(Zone { centre: windup.aim, cells, lands: windup.phase_ends + left, by: Some(id) })
    };
    world.attackers().into_iter().filter_map(zone).collect()
}
