//! Poise and stagger: a boss that has been worn down is stunned and wounded by its weakness.

use skyholm_content::{Attack, Content, DamageKind, Opening};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, EnemyId, Hp, PlayerId, Ticks};
use skyholm_protocol::body::{Status, Windup};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use super::damage::{Hit, apply_hit};
use super::effects::add_status;
use crate::components::{Enemy, Player, Poise};
use crate::env::Env;
use crate::queries::attacks::attack_of;
use crate::resources::Aftermath;
use crate::world::World;

/// The opening that would stagger it now, if its poise is spent.
pub fn opening_of(world: &World, content: &Content, id: EnemyId) -> Option<Opening> {
    let (_, enemy) = world.enemy(id).filter(|(body, enemy)| enemy.is_off_balance(body))?;
    Some(content[enemy.kind].weakness.as_ref()?.opening)
}

/// Only blows that really land wear a boss down: not a script's, and not a stagger's own wound.
pub fn spare_poise(world: &mut World, victim: ActorId, dealt: Hp) {
    world.edit(victim, |enemy: &mut Enemy| {
        enemy.poise = enemy.poise.map(|poise| Poise { spent_at: poise.spent_at - dealt, ..poise });
    });
}

pub fn note_hit(world: &mut World, content: &Content, id: EnemyId, by: PlayerId, hit: &Hit<'_>) {
    if let Some(Opening::Blindsided(near)) = opening_of(world, content, id)
        && let Some((_, windup)) = attack_of(world, content, id)
        && world.cell_of(id).is_some_and(|at| at.is_within(near, hit.attacker_at))
        && (windup.target != by || hit.kind == DamageKind::Melee)
    {
        break_poise(world, id, by);
    }
}

pub fn note_crash(world: &mut World, content: &Content, id: EnemyId, bait: PlayerId) {
    if opening_of(world, content, id) == Some(Opening::BaitedCharge) {
        break_poise(world, id, bait);
    }
}

pub fn note_release(world: &mut World, env: Env<'_>, id: EnemyId, attack: &Attack, windup: Windup) {
    let Some(opening) = opening_of(world, env.content, id) else { return };
    let (Some((body, enemy)), Some(prey)) = (world.enemy(id), world.cell_of(windup.target)) else {
        return;
    };
    let is_open = match opening {
        Opening::Starved => attack.escalates && env.now.since(enemy.last_hurt) >= attack.commit,
        Opening::Outrun(far) => {
            let has_just_stepped = |player: &Player| env.now < player.step_ready + Ticks::BEAT;
            body.at.distance(prey) >= far
                && world
                    .get::<Player>(windup.target)
                    .is_some_and(|player| has_just_stepped(&player))
        }
        Opening::BaitedCharge | Opening::Blindsided(_) => false,
    };
    if is_open {
        break_poise(world, id, windup.target);
    }
}

fn break_poise(world: &mut World, id: EnemyId, by: PlayerId) {
    world.edit(id, |enemy: &mut Enemy| {
        enemy.poise = enemy.poise.map(|poise| Poise { broken_by: Some(by), ..poise });
    });
}

/// At the end of the tick, so that no stagger comes in the middle of an attack or a hit.
pub fn stagger_bosses(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
) {
    let is_broken = |enemy: &Enemy| enemy.poise.is_some_and(|poise| poise.broken_by.is_some());
    for id in world.enemies_where::<&Enemy>(|_, enemy| is_broken(enemy)) {
        let Some((body, enemy)) = world.enemy(id) else { continue };
        let (Some(Poise { whole, broken_by: Some(by), .. }), Some(weakness)) =
            (enemy.poise, &env.content[enemy.kind].weakness)
        else {
            continue;
        };
        log.push(EventKind::Staggered { id, by });
        add_status(world, log, env, id.into(), Status::Stunned, env.now + weakness.stun);
        let (from, wound) = (world.cell_of(by).unwrap_or(body.at), whole * weakness.wound);
        let spent_at = body.health + enemy.shield - whole * weakness.poise;
        world.edit(id, |enemy: &mut Enemy| {
            enemy.poise = Some(Poise { whole, spent_at, broken_by: None });
        });
        let hit = Hit { traced: false, ..Hit::new(by.into(), from, wound, DamageKind::Perk) };
        apply_hit(world, terrain, aftermath, log, env, id.into(), &hit);
    }
}
