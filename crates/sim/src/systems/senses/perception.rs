//! Builds each enemy's [`Percept`]: all that its mind is told on one tick.

use std::sync::Arc;

use skyholm_content::{Class, Content, Role, Rules};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Area, BitGrid, Cell, Degrees, EnemyId, Metres, PlayerId, Ticks};
use skyholm_protocol::body::{Chore, Corpse, Decoy, Posture, Stance, Zone};
use skyholm_protocol::percept::{Appearance, Percept, Sighting, Stimulus};
use skyholm_protocol::vehicle::Vehicle;
use skyholm_referee::VisionCone;

use crate::Env;
use crate::components::{ActiveAttack, Body, Enemy, Inbox, Player, ShieldLinks};
use crate::queries::spatial::enemies_within;
use crate::resources::{Aftermath, FogOfWar, WitnessedAction};
use crate::systems::senses::sight::{Lure, enemy_sees, update_fog_of_war};
use crate::systems::senses::stimuli::{notify, threat_multiplier};
use crate::views::bodies::{add_seats_and_refusals, enemy_body};
use crate::views::hazards::{grenade_zones, windup_zones};
use crate::world::World;

/// Among this many enemies, one long cast from each player is cheaper than a line from each enemy
/// that sees far.
const HORDE: usize = 500;

/// A standing player, and the cells from which they can be seen within `range`.
struct VisiblePlayer {
    player: PlayerId,
    body: Body,
    is_riding: bool,
    health: f32,
    is_busy: bool,
    lure: Option<Lure>,
    seen_from: Arc<BitGrid>,
    range: Metres,
}

/// All that there is to be sensed on one tick.
struct Sources {
    party: Vec<VisiblePlayer>,
    actions: Vec<WitnessedAction>,
    /// Each with the area outside which nobody could notice it.
    zones: Vec<(Area, Arc<Zone>)>,
}

type Perceiver<'a> =
    (&'a Body, &'a mut Enemy, &'a mut Inbox, &'a ShieldLinks, Option<&'a ActiveAttack>);

/// Makes `percepts` those of every enemy, in id order. The last tick's serve as storage.
pub fn perceive(
    world: &mut World,
    terrain: &Terrain,
    fog: &mut FogOfWar,
    aftermath: &mut Aftermath,
    env: Env<'_>,
    percepts: &mut Vec<Percept>,
) {
    update_fog_of_war(world, terrain, fog, env);
    // The director has read it by now.
    aftermath.party_damage = 0.0;
    find_bodies(world, terrain, &mut aftermath.corpses, env);
    let sources = Sources {
        party: visible_players(world, terrain, fog, env),
        actions: aftermath
            .witnessed
            .drain(..)
            .map(|action| as_threat(world, env, action))
            .collect(),
        zones: danger_zones(world, terrain, env.content),
    };
    percepts.truncate(world.enemy_count());
    percepts.reserve(world.enemy_count() - percepts.len());
    let mut place = 0;
    world.each_enemy_mut::<Perceiver<'_>>(|id, (body, enemy, inbox, links, attack)| {
        let own = (body, &*enemy, links, attack);
        match percepts.get_mut(place) {
            Some(percept) => percept.body = enemy_body(id, own),
            None => percepts.push(Percept::blank(enemy_body(id, own))),
        }
        let percept = &mut percepts[place];
        percept.clear();
        if !inbox.0.is_empty() {
            percept.stimuli = std::mem::take(&mut inbox.0);
        }
        see_players(terrain, fog, env, &sources.party, enemy, percept);
        sense_the_rest(terrain, env, &sources, percept);
        place += 1;
    });
    add_seats_and_refusals(world, percepts, |percept| &mut percept.body);
    if world.has_vehicles() {
        notice_vehicles(world, terrain, env, percepts);
    }
}

fn as_threat(world: &World, env: Env<'_>, action: WitnessedAction) -> WitnessedAction {
    threat_multiplier(world, env.content, action.player).map_or(action, |threat| WitnessedAction {
        damage: action.damage.times(threat),
        support: action.support.times(threat),
        ..action
    })
}

fn visible_players(
    world: &World,
    terrain: &Terrain,
    fog: &mut FogOfWar,
    env: Env<'_>,
) -> Vec<VisiblePlayer> {
    let (content, rules) = (env.content, &env.content.rules);
    let range = if world.enemy_count() >= HORDE {
        content.kinds().iter().map(|kind| kind.sight(rules)).fold(rules.party.sight, Metres::max)
    } else {
        rules.party.sight
    };
    let visible = |(player, body): (PlayerId, Body)| {
        let own = world.get::<Player>(player)?;
        Some(VisiblePlayer {
            player,
            body,
            is_riding: world.seat_of(player).is_some(),
            health: body.health.share_of(own.max_health),
            is_busy: matches!(own.chore, Some((Chore::Reload | Chore::Revive(_), _))),
            lure: Lure::of(world, env, player),
            seen_from: fog.cache_viewshed(terrain, body.at, range),
            range,
        })
    };
    world.standing().filter_map(visible).collect()
}

/// Of grenades, of shells in the air, and of the blasts that enemies are winding up.
fn danger_zones(world: &World, terrain: &Terrain, content: &Content) -> Vec<(Area, Arc<Zone>)> {
    let with_surroundings = |zone: Zone| {
        let reach = zone.cells.iter().map(|cell| cell.steps(zone.centre)).max().unwrap_or(0);
        (
            zone.centre.surroundings(reach + notice_range(&content.rules, &zone).cells()),
            Arc::new(zone),
        )
    };
    let shells = world.projectiles().filter_map(|projectile| projectile.danger_zone());
    grenade_zones(world, terrain)
        .chain(shells)
        .chain(windup_zones(world, terrain, content))
        .map(with_surroundings)
        .collect()
}

#[inline]
fn see_players(
    terrain: &Terrain,
    fog: &FogOfWar,
    env: Env<'_>,
    party: &[VisiblePlayer],
    enemy: &mut Enemy,
    percept: &mut Percept,
) {
    let Percept { body, seen, stimuli, .. } = percept;
    let (rules, bumped) = (&env.content.rules, enemy.bumped.take());
    let (sight, is_on_ground) = (env.content[body.kind].sight(rules), terrain.is_walkable(body.at));
    for &VisiblePlayer {
        player,
        body: ref theirs,
        is_riding,
        health,
        is_busy,
        ref lure,
        ref seen_from,
        range,
    } in party
    {
        let is_ruled_out = is_on_ground
            && !seen_from.contains(body.at)
            && (sight <= range || body.at.is_within(range, theirs.at));
        let sees = (!is_ruled_out && enemy_sees(terrain, fog, env, body, theirs))
            || (bumped == Some(player) && body.at.is_beside(theirs.at));
        let decoy = lure.as_ref().map(|lure| lure.decoy);
        let is_fooled =
            lure.as_ref().is_some_and(|lure| lure.fools(terrain, fog, env, body, theirs, sees));
        if let Some(Decoy { at, .. }) = decoy.filter(|_| is_fooled) {
            let facing = at.bearing(body.at).unwrap_or_default();
            seen.push(Sighting {
                player,
                at,
                facing,
                is_riding: false,
                appearance: None,
                is_decoy: true,
            });
        } else if sees {
            let is_facing_away = !theirs.facing.cone_holds(Degrees(180.0), theirs.at, body.at);
            seen.push(Sighting {
                player,
                at: theirs.at,
                facing: theirs.facing,
                is_riding,
                appearance: Some(Appearance { health, is_busy, is_facing_away }),
                is_decoy: false,
            });
            enemy.awareness.note_sighting(rules, env.now);
        } else if let Some(Decoy { at, thrown }) = decoy
            && env.now.is_every(Ticks::SECOND, thrown.0)
            && at.is_within(rules.stealth.decoy.noise, body.at)
        {
            stimuli.push(Stimulus::Lured { player, at });
        }
    }
}

/// An ally's blast is known from further off, so that others can aim at the ways out of it.
fn notice_range(rules: &Rules, zone: &Zone) -> Metres {
    if zone.by.is_some() { rules.conduct.comrades } else { rules.conduct.zone_sight }
}

/// Each body is news once, to the first enemy that sees it.
fn find_bodies(world: &mut World, terrain: &Terrain, corpses: &mut [Corpse], env: Env<'_>) {
    let rules = &env.content.rules;
    for corpse in corpses
        .iter_mut()
        .filter(|corpse| !corpse.is_found && env.now.is_every(Ticks::BEAT, corpse.id.0))
    {
        let sees_it = |(id, _): &(EnemyId, Cell)| {
            world.enemy(*id).is_some_and(|(Body { at, facing, .. }, enemy)| {
                let cone = VisionCone {
                    kind: &env.content[enemy.kind],
                    at,
                    facing,
                    posture: enemy.posture,
                };
                !cone.kind.flies
                    && cone.holds(rules, corpse.at, Stance::Sneaking)
                    && terrain.sees(at, corpse.at)
            })
        };
        if let Some((finder, _)) =
            enemies_within(world, rules.alarm.body_sight, corpse.at).into_iter().find(sees_it)
        {
            corpse.is_found = true;
            notify(world, finder, Stimulus::FoundBody);
        }
    }
}

fn sense_the_rest(terrain: &Terrain, env: Env<'_>, sources: &Sources, percept: &mut Percept) {
    let Percept { body, seen, stimuli, zones, .. } = percept;
    let (rules, kind) = (&env.content.rules, &env.content[body.kind]);
    if kind.class == Class::Boss {
        for sensed in &sources.party {
            stimuli.push(Stimulus::Sensed { player: sensed.player, at: sensed.body.at });
        }
    }
    for &WitnessedAction { player, victim, damage, support } in &sources.actions {
        if victim != Some(body.id)
            && seen.iter().any(|sighting| sighting.player == player && !sighting.is_decoy)
        {
            stimuli.push(Stimulus::Witnessed { player, damage, support });
        }
    }
    for (around, zone) in &sources.zones {
        let is_near = |cell: &Cell| cell.is_within(notice_range(rules, zone), body.at);
        if around.contains(body.at)
            && zone.cells.iter().any(is_near)
            && (zone.by.is_some() || terrain.sees(body.at, zone.centre))
        {
            zones.push(zone.clone());
        }
    }
}

/// An empty vehicle has to be seen, or a hidden player who took it would be given away.
fn notice_vehicles(world: &World, terrain: &Terrain, env: Env<'_>, percepts: &mut [Percept]) {
    let rules = &env.content.rules;
    let all: Vec<Vehicle> = world.vehicles().collect();
    let ramming: Vec<_> =
        all.iter().filter_map(|vehicle| ramming_zone(terrain, env, vehicle)).collect();
    for Percept { body, seen, zones, vehicles, .. } in percepts {
        let sees = |driver: PlayerId| {
            seen.iter().any(|sighting| sighting.player == driver && !sighting.is_decoy)
        };
        let coming = ramming.iter().filter(|(driver, _)| sees(*driver));
        zones.extend(coming.map(|(_, zone)| zone.clone()));
        let kind = &env.content[body.kind];
        let is_noticed = |vehicle: &&Vehicle| {
            let is_seen = || {
                vehicle.crew.is_empty()
                    && body.posture != Posture::Asleep
                    && vehicle.at.is_within(kind.sight(rules), body.at)
                    && rules.perception.is_in_view(body.at, body.facing, vehicle.at)
                    && terrain.sees(body.at, vehicle.at)
            };
            (vehicle.has_enemies() && vehicle.at.is_within(rules.vehicles.crews.hail, body.at))
                || is_seen()
        };
        if body.seat.is_some() || kind.crews() {
            vehicles.extend(all.iter().filter(is_noticed).cloned());
        }
    }
}

/// The driver and the cells ahead, if a player drives it fast.
fn ramming_zone(
    terrain: &Terrain,
    env: Env<'_>,
    vehicle: &Vehicle,
) -> Option<(PlayerId, Arc<Zone>)> {
    /// Enemies get out of the cells that it will cross in this long.
    const LOOKAHEAD: Ticks = Ticks(10);
    let driver = vehicle.sitter(Role::Driver)?.player().filter(|_| vehicle.is_fast(env.content))?;
    let reach = Metres(vehicle.speed.per_tick().0 * LOOKAHEAD.0 as f32);
    let cells = terrain.run_up(vehicle.at, vehicle.at.step(vehicle.facing), reach);
    Some((
        driver,
        Arc::new(Zone { centre: vehicle.at, cells, lands: env.now + Ticks::BEAT, by: None }),
    ))
}
