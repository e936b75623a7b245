//! A player's gun and blade.

use std::collections::BTreeSet;

use skyholm_content::{Content, DamageKind, Effect, Kit, Stat};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, Facing, Metres, PlayerId, Ticks};
use skyholm_protocol::body::Posture;
use skyholm_protocol::event::{Deed, EventKind};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Sound, Stimulus};
use skyholm_protocol::vehicle::Vehicle;
use skyholm_referee::{gun_noise, line_of_fire};

use crate::Env;
use crate::components::{Enemy, Player};
use crate::queries::spatial::{enemies_beside, enemies_on};
use crate::resources::{Aftermath, Ground};
use crate::systems::combat::crates::damage_crate;
use crate::systems::combat::damage::Hit;
use crate::systems::combat::effects::uncloak;
use crate::systems::movement::face;
use crate::systems::players::abilities::cast_ability;
use crate::systems::players::perks::{hit_enemy, ricochet};
use crate::systems::senses::stimuli::{make_noise, make_noise_within, notify};
use crate::world::World;

/// The player who deals a hit.
#[derive(Clone, Copy)]
pub struct Attacker<'a> {
    pub id: PlayerId,
    pub at: Cell,
    pub kit: Kit<'a>,
}

/// Bullets that all go down one line.
#[derive(Clone, Copy)]
pub struct Volley<'a> {
    pub aim: Cell,
    pub range: Metres,
    pub hit: Hit<'a>,
    pub bullets: u8,
    /// The enemies that each passes through.
    pub pierce: u8,
    pub noise: Metres,
}

/// The gun of their seat, or else their own.
pub fn fire_gun(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    aim: Cell,
) {
    if let Some(seat) = world.seat_of(by.id).filter(|seat| seat.works_gun(env.content)) {
        let gun = &env.content.model(seat.model).players_gun;
        world
            .edit(seat.vehicle, |vehicle: &mut Vehicle| vehicle.gun_ready = env.now + gun.cooldown);
        return cast_ability(world, ground, aftermath, log, env, by, gun.clone(), aim);
    }
    let (kit, gun) = (by.kit, by.kit.gun);
    world.edit(by.id, |player: &mut Player| player.ammo -= 1);
    let chill = Ticks::SECOND.times(kit.of(Stat::Chill));
    let slow = (chill > Ticks::ZERO).then_some(Effect::Slow(chill));
    let effects: Vec<_> = gun.effects.iter().copied().chain(slow).collect();
    let hit =
        Hit { effects: &effects, ..Hit::new(by.id.into(), by.at, kit.bullet_damage(), gun.kind) };
    let volley = Volley {
        aim,
        range: gun.range,
        hit,
        bullets: kit.bullets(),
        pierce: gun.pierce,
        noise: gun_noise(&env.content.rules, kit),
    };
    if let Some(struck) = hitscan(world, ground, aftermath, log, env, by, volley) {
        ricochet(world, &ground.terrain, aftermath, log, env, by, struck);
    }
}

/// The new gun is as full as the old one was, so that changing over is no way to reload.
pub fn wield(world: &mut World, log: &mut Log, content: &Content, id: PlayerId, place: u8) {
    let Some(player) = world.get_mut::<Player>(id) else { return };
    let guns = content.guns_of(&player.class, &player.upgrades);
    let Some(gun) = guns.get(usize::from(place)) else { return };
    let held = u32::from(player.kit(content).bursts());
    player.weapon = (place > 0).then(|| gun.name.clone());
    let holds = u32::from(player.kit(content).bursts());
    player.ammo = (u32::from(player.ammo) * holds / held).min(holds) as u8;
    log.push(EventKind::Wield { id, name: gun.name.clone() });
}

/// Each bullet stops at the first enemy that is still there. Returns the first cell struck.
pub fn hitscan(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    volley: Volley<'_>,
) -> Option<Cell> {
    let Volley { aim, range, hit, bullets, pierce, noise } = volley;
    // The line is that of the first bullet, even if one of them breaks a crate.
    let before = ground.terrain.clone();
    let (path, wall) = line_of_fire(&before, by.at, aim, range);
    let victims = |world: &World| -> Vec<(EnemyId, Cell)> {
        let on_path = path.iter().filter_map(|&cell| Some((shootable_at(world, cell)?, cell)));
        let in_line = on_path.filter(|(_, cell)| before.is_in_line_of_fire(by.at, aim, *cell));
        in_line.take(1 + usize::from(pierce) + by.kit.of(Stat::Pierce) as usize).collect()
    };
    let first = victims(world);
    let to = first.last().map(|(_, cell)| *cell).or(wall).or(path.last().copied()).unwrap_or(aim);
    face(world, by.id, by.at, aim);
    uncloak(world, log, env.now, by.id.into());
    log.push(EventKind::Shot { id: by.id, from: by.at, to });
    report_near_misses(world, by, noise, &path, to);
    for _ in 0..bullets {
        let victims = victims(world);
        if let Some(wall) = wall.filter(|_| victims.is_empty()) {
            damage_crate(ground, log, env.content, wall, hit.raw);
        }
        for (enemy, _) in victims {
            hit_enemy(world, &ground.terrain, aftermath, log, env, by, enemy, &hit);
        }
    }
    make_noise_within(world, log, env.content, by.id, Sound::Gunfire, noise);
    first.first().map(|(_, cell)| *cell)
}

pub fn swing_blade(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    facing: Facing,
) {
    let (at, to) = (by.at, by.at.step(facing));
    face(world, by.id, at, to);
    uncloak(world, log, env.now, by.id.into());
    if let Some(victim) = world.enemy_at(to).filter(|enemy| is_unaware(world, env, *enemy)) {
        return strike_silently(world, &ground.terrain, aftermath, log, env, by, victim);
    }
    log.push(EventKind::Deed { id: by.id, deed: Deed::Melee });
    let hit = Hit::new(by.id.into(), at, by.kit.blade(), DamageKind::Melee);
    let (beside, cleave) = (enemies_beside(world, &ground.terrain, at), by.kit.of(Stat::Cleave));
    match world.enemy_at(to) {
        Some(enemy) => hit_enemy(world, &ground.terrain, aftermath, log, env, by, enemy, &hit),
        None => damage_crate(ground, log, env.content, to, hit.raw),
    }
    for enemy in beside.into_iter().filter(|enemy| enemy.at != to && cleave > 0.0) {
        let glancing = Hit { raw: hit.raw.times(cleave), ..hit };
        hit_enemy(world, &ground.terrain, aftermath, log, env, by, enemy.id, &glancing.on(enemy));
    }
    make_noise(world, log, env.content, by.id, Sound::Blow);
}

fn is_unaware(world: &World, env: Env<'_>, id: EnemyId) -> bool {
    let content = env.content;
    world.get::<Enemy>(id).is_some_and(|enemy| {
        enemy.awareness.is_unaware(&content[enemy.kind], &content.rules, env.now)
    })
}

/// Nobody hears it, and the stun keeps a survivor from screaming.
fn strike_silently(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    victim: EnemyId,
) {
    let rules = &env.content.rules.stealth.strike;
    log.push(EventKind::Deed { id: by.id, deed: Deed::SilentStrike });
    let blow =
        Hit::new(by.id.into(), by.at, by.kit.blade().times(rules.damage.0), DamageKind::Melee);
    hit_enemy(
        world,
        terrain,
        aftermath,
        log,
        env,
        by,
        victim,
        &Hit { effects: &[Effect::Stun(rules.stun)], ..blow },
    );
}

/// Shots pass over an enemy that is under the ground.
fn shootable_at(world: &World, cell: Cell) -> Option<EnemyId> {
    let id = world.enemy_at(cell)?;
    (world.get::<Enemy>(id)?.posture != Posture::Burrowed).then_some(id)
}

/// Only those who hear the shot notice: to anyone else it would betray a player unsensed.
fn report_near_misses(
    world: &mut World,
    by: Attacker<'_>,
    heard: Metres,
    path: &[Cell],
    end: Cell,
) {
    let flown = path.iter().copied().take_while(|cell| *cell != end).chain([end]);
    let beside = flown.flat_map(|cell| cell.surroundings(1).cells());
    let is_missed = |cell: &Cell| {
        world.enemy_at(*cell).is_some() && *cell != end && cell.is_within(heard, by.at)
    };
    let missed: Vec<_> = beside.filter(is_missed).collect::<BTreeSet<_>>().into_iter().collect();
    for enemy in enemies_on(world, &missed) {
        notify(world, enemy.id, Stimulus::NearMiss);
    }
}
