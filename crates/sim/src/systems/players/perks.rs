//! What upgrades add to a player's hits: bonus damage, and on-hit and on-kill effects.

use skyholm_content::{Class, DamageKind, Stat};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Degrees, EnemyId, Hp, Metres, PlayerId, Ticks};
use skyholm_protocol::body::{Basis, Status};
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{ActiveAttack, Player};
use crate::queries::spatial::{enemies_beside, enemies_within};
use crate::resources::Aftermath;
use crate::systems::combat::damage::{Hit, apply_hit};
use crate::systems::players::health::heal;
use crate::systems::players::weapons::Attacker;
use crate::world::World;

/// How far a ricochet jumps.
const RICOCHET: Metres = Metres(8.0);
/// Who counts as near, for the upgrades that help the players near their owner.
const AURA: Metres = Metres(12.0);
/// An enemy under this share of its health can be executed.
const EXECUTE_BELOW: f32 = 1.0 / 3.0;

/// Every hit that a player deals to an enemy goes through here.
pub fn hit_enemy(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    enemy: EnemyId,
    hit: &Hit<'_>,
) {
    let Some(at) = world.cell_of(enemy) else { return };
    let hit = Hit { raw: hit.raw.times(damage_multiplier(world, env, by, enemy)), ..*hit };
    apply_hit(world, terrain, aftermath, log, env, enemy.into(), &hit);
    if world.body(enemy).is_some() {
        return;
    }
    if by.kit.of(Stat::Leech) > 0.0 {
        for player in players_in_aura(world, by.at) {
            heal(world, aftermath, log, player, by.id, Hp::of(by.kit.of(Stat::Leech)));
        }
    }
    splash(world, terrain, aftermath, log, env, by, at, Stat::Volatile);
}

/// Deals an upgrade's damage to the enemies beside a cell.
pub fn splash(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    centre: Cell,
    stat: Stat,
) {
    if by.kit.of(stat) > 0.0 {
        for enemy in enemies_beside(world, terrain, centre) {
            let hit = perk_hit(by, centre, stat).on(enemy);
            hit_enemy(world, terrain, aftermath, log, env, by, enemy.id, &hit);
        }
    }
}

pub fn ricochet(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    by: Attacker<'_>,
    struck: Cell,
) {
    if by.kit.of(Stat::Ricochet) > 0.0 {
        let mut near = enemies_within(world, RICOCHET, struck);
        near.retain(|(_, cell)| terrain.shot_clear(struck, *cell));
        if let Some(&(next, _)) = near.iter().min_by_key(|(_, cell)| cell.gap(struck)) {
            hit_enemy(
                world,
                terrain,
                aftermath,
                log,
                env,
                by,
                next,
                &perk_hit(by, struck, Stat::Ricochet),
            );
        }
    }
}

/// Hurts the enemy that has just hit this player, if it is beside them.
pub fn apply_thorns(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
    enemy: EnemyId,
) {
    let (Some(at), Some(player)) = (world.cell_of(id), world.cloned::<Player>(id)) else { return };
    let by = Attacker { id, at, kit: player.kit(env.content) };
    if by.kit.of(Stat::Thorns) > 0.0
        && enemies_beside(world, terrain, at).iter().any(|beside| beside.id == enemy)
    {
        hit_enemy(world, terrain, aftermath, log, env, by, enemy, &perk_hit(by, at, Stat::Thorns));
    }
}

fn damage_multiplier(world: &World, env: Env<'_>, by: Attacker<'_>, id: EnemyId) -> f32 {
    let Some((body, enemy)) = world.enemy(id) else { return 1.0 };
    let kind = &env.content[enemy.kind];
    let moved = world.get::<Player>(by.id).and_then(|player| player.last_moved);
    let aims_at_me = world
        .get::<ActiveAttack>(id)
        .map(|attack| attack.windup.target == by.id && attack.windup.basis != Basis::Decoy);
    let is_hampered = body.statuses.is_held(env.now) || body.statuses.has(Status::Slowed, env.now);
    let bonuses = [
        (Stat::Riposte, aims_at_me == Some(true)),
        (Stat::Distracted, aims_at_me == Some(false)),
        (Stat::Hampered, is_hampered),
        (Stat::Giantkiller, kind.class >= Class::Elite),
        (Stat::Backstab, !body.facing.cone_holds(Degrees(180.0), body.at, by.at)),
        (Stat::Execute, body.health.share_of(kind.health) < EXECUTE_BELOW),
        (Stat::Momentum, moved.is_some_and(|when| env.now.since(when) <= Ticks::SECOND)),
    ];
    let own: f32 =
        bonuses.into_iter().filter(|(_, holds)| *holds).map(|(stat, _)| by.kit.of(stat)).sum();
    let banner = |ally| Some(world.get::<Player>(ally)?.kit(env.content).of(Stat::Banner));
    1.0 + own + players_in_aura(world, by.at).into_iter().filter_map(banner).fold(0.0, f32::max)
}

fn players_in_aura(world: &World, of: Cell) -> Vec<PlayerId> {
    world.standing().filter(|(_, body)| body.at.is_within(AURA, of)).map(|(id, _)| id).collect()
}

fn perk_hit(by: Attacker<'_>, from: Cell, stat: Stat) -> Hit<'static> {
    let damage = Hp::of(by.kit.of(stat));
    Hit { attacker_at: by.at, ..Hit::new(by.id.into(), from, damage, DamageKind::Perk) }
}
