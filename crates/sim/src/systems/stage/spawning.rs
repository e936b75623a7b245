//! Enemies' coming into the world, and everything that has to be cleared when one leaves it.

use std::collections::BTreeMap;

use skyholm_content::{AttackSlot, Class, EnemySpec, KindId};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, Hp, SquadId, Text, Tick};
use skyholm_protocol::body::{Posture, Stance, Status, Statuses};
use skyholm_protocol::event::{Arrival, Departure, EventKind};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::{Awareness, Body, Enemy, Inbox, Locomotion, Poise, ShieldLinks};
use crate::queries::spatial::free_cells;
use crate::systems::combat::damage::announce_boss_phase;
use crate::systems::combat::effects::add_status;
use crate::systems::enemies::attacks::cancel_attack;
use crate::systems::enemies::links::cut_links;
use crate::systems::enemies::tokens::withdraw_bids;
use crate::systems::vehicles::seats::unseat;
use crate::world::World;
use crate::world::bundles::EnemyBundle;

/// Places enemies in order. Those with the same squad number share a new squad.
pub fn place_enemies(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    specs: &[EnemySpec],
) -> Result<(), String> {
    let mut squads = BTreeMap::new();
    for spec in specs {
        spec.check(env.content, terrain)?;
        require_vacant(world, spec.at)?;
        let squad = match spec.squad {
            Some(number) => *squads.entry(number).or_insert_with(|| world.ids.next_squad()),
            None => world.ids.next_squad(),
        };
        let kind = env.content.kind_named(&spec.kind)?;
        spawn_enemy(world, log, env, kind, spec, squad, Arrival::Placed, None);
    }
    Ok(())
}

/// They take the free ground nearest to the summoner, and know what it knows. With no room there are fewer.
pub fn summon(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    summoner: EnemyId,
    kinds: &[Text],
) {
    let Some((body, enemy)) = world.enemy(summoner) else { return };
    let room = free_cells(world, terrain, body.at, kinds.len());
    for (kind, at) in kinds.iter().filter_map(|name| env.content.kind_named(name).ok()).zip(room) {
        let spec = EnemySpec { at, facing: body.facing, ..EnemySpec::default() };
        spawn_enemy(world, log, env, kind, &spec, enemy.squad, Arrival::Summoned, Some(summoner));
    }
}

pub fn require_vacant(world: &World, at: Cell) -> Result<(), String> {
    match world.occupant(at) {
        Some(other) => Err(format!("{other} already stands at {at}")),
        None => Ok(()),
    }
}

pub fn spawn_enemy(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    kind_id: KindId,
    spec: &EnemySpec,
    squad: SquadId,
    cause: Arrival,
    parent: Option<EnemyId>,
) {
    let (id, kind, now) = (world.ids.next_enemy(), &env.content[kind_id], env.now);
    let mut statuses = Statuses::default();
    if kind.cloak.is_some() {
        statuses.extend(Status::Cloaked, Tick::NEVER);
    }
    // A boss that the beacon calls gets a shield that grows with the party.
    let allies = world.player_count().saturating_sub(1) as f32;
    let is_called = kind.class == Class::Boss && cause == Arrival::Director;
    let ward = if is_called { env.content.rules.party.boss_ward.0 * allies } else { 0.0 };
    let EnemySpec { at, facing, invulnerable, garrison, domain, .. } = *spec;
    let shield = kind.shield.map_or(Hp::ZERO, |shield| shield.strength) + kind.health.times(ward);
    let whole = kind.health + shield;
    let enemy = Enemy {
        kind: kind_id,
        squad,
        garrison,
        generator: kind.front_shield.map_or(Hp::ZERO, |shield| shield.generator),
        shield,
        is_called,
        poise: kind.weakness.as_ref().map(|weakness| Poise {
            whole,
            spent_at: whole - whole * weakness.poise,
            broken_by: None,
        }),
        last_hurt: now,
        cool_at: now,
        posture: Posture::Upright,
        blinking: None,
        secondhand: matches!(cause, Arrival::Ejected | Arrival::Raised),
        recovers: now,
        ready: [now; AttackSlot::COOLDOWNS],
        revealed_until: now,
        exposed_until: now,
        shielded_by: None,
        bumped: None,
        awareness: Awareness::default(),
    };
    let born = Stimulus::Born { garrison, domain, parent };
    let orders = spec.orders.iter().copied().map(Stimulus::Ordered);
    world.spawn_enemy(EnemyBundle {
        id,
        body: Body {
            at,
            facing,
            health: kind.health,
            invulnerable,
            statuses,
            stance: Stance::Upright,
        },
        enemy,
        locomotion: Locomotion { last_moved: now, ..Locomotion::default() },
        inbox: Inbox([born].into_iter().chain(orders).collect()),
        links: ShieldLinks::default(),
        attack: None,
    });
    let name = kind.name.clone();
    log.push(EventKind::Spawn { id: id.into(), kind: name, at, cause, squad: Some(squad) });
    announce_boss_phase(log, id, kind, 1);
    if spec.rooted {
        add_status(world, log, env, id.into(), Status::Rooted, Tick::NEVER);
    }
}

/// The only way out of the world for an enemy. `reward` is for the event alone.
pub fn despawn_enemy(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    why: Departure,
    reward: u32,
) {
    cancel_attack(world, log, env, id);
    cut_links(world, terrain, log, env, id);
    unseat(world, log, env, id.into());
    world.despawn(id.into());
    withdraw_bids(world, id);
    log.push(EventKind::Gone { id: id.into(), why, reward });
}
