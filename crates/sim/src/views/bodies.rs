//! Actors as plain data.

use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::body::{EnemyBody, Linked, PlayerBody, Status};
use skyholm_protocol::percept::PlayerStatus;

use crate::components::{ActiveAttack, Body, Enemy, Player, ShieldLinks};
use crate::views::tokens::{protected_until, token_refusals};
use crate::world::World;

pub type BodyQuery<'a> = (&'a Body, &'a Enemy, &'a ShieldLinks, Option<&'a ActiveAttack>);

/// Without its seat or its refusal: see [`add_seats_and_refusals`].
#[inline]
pub fn enemy_body(id: EnemyId, (body, enemy, links, attack): BodyQuery<'_>) -> EnemyBody {
    EnemyBody {
        id,
        kind: enemy.kind,
        squad: enemy.squad,
        at: body.at,
        facing: body.facing,
        health: body.health,
        generator: enemy.generator,
        shield: enemy.shield,
        is_off_balance: enemy.is_off_balance(body),
        posture: enemy.posture,
        blinking: enemy.blinking,
        statuses: body.statuses,
        windup: attack.map(|attack| attack.windup),
        recovers: enemy.recovers,
        ready: enemy.ready,
        refused: None,
        links: Linked::from_slice(&links.0),
        shielded_by: enemy.shielded_by,
        seat: None,
    }
}

pub fn enemy_body_of(world: &World, id: EnemyId) -> Option<EnemyBody> {
    let ((body, enemy), links) = (world.enemy(id)?, world.get::<ShieldLinks>(id)?);
    Some(enemy_body(id, (&body, &enemy, &links, world.get::<ActiveAttack>(id).as_deref())))
}

pub fn enemy_bodies(world: &World) -> Vec<EnemyBody> {
    let mut bodies = Vec::with_capacity(world.enemy_count());
    world.each_enemy::<BodyQuery<'_>>(|id, components| bodies.push(enemy_body(id, components)));
    add_seats_and_refusals(world, &mut bodies, |body| body);
    bodies
}

/// Few enemies have either, so these are added after the pass over `all`, which is in id order.
pub fn add_seats_and_refusals<T>(
    world: &World,
    all: &mut [T],
    body_of: fn(&mut T) -> &mut EnemyBody,
) {
    for (_, rider) in world.vehicles().flat_map(|vehicle| vehicle.crew) {
        if let Some(place) = rider.enemy().and_then(|id| world.place_of(id)) {
            body_of(&mut all[place]).seat = world.seat_of(rider);
        }
    }
    for (id, rule) in token_refusals(world) {
        if let Some(place) = world.place_of(id) {
            body_of(&mut all[place]).refused = Some(rule);
        }
    }
}

pub fn player_bodies(world: &World) -> Vec<PlayerBody> {
    let player_body = |id| {
        let (body, player) = (world.body(id)?, world.get::<Player>(id)?);
        Some(PlayerBody {
            id,
            class: player.class.clone(),
            power: player.power,
            at: body.at,
            facing: body.facing,
            health: body.health,
            max_health: player.max_health,
            statuses: body.statuses,
            ammo: player.ammo,
            dash_ready: player.dash_ready,
            ready: player.ready,
            upgrades: player.upgrades.clone(),
            boosts: player.boosts.clone(),
            offer: player.offer.clone(),
            step_ready: player.step_ready,
            chore: player.chore,
            protected_until: protected_until(world, id)?,
            seat: world.seat_of(id),
            stance: body.stance,
            decoy: player.decoy,
            weapon: player.weapon.clone(),
        })
    };
    world.player_ids().into_iter().filter_map(player_body).collect()
}

/// What every enemy knows of the players, which has no position in it.
pub fn player_statuses(world: &World, now: Tick) -> Vec<PlayerStatus> {
    let status = |id| {
        let body = world.body(id)?;
        Some(PlayerStatus {
            id,
            standing: body.is_standing(),
            cloaked: body.statuses.has(Status::Cloaked, now),
            protected_until: protected_until(world, id)?,
            power: world.get::<Player>(id)?.power,
        })
    };
    world.player_ids().into_iter().filter_map(status).collect()
}
