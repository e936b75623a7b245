//! Status effects, knockback and cloaks.

use skyholm_content::{Class, Content, Effect, Kind};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, Facing, Metres, Tick, Ticks};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{Body, Enemy};
use crate::queries::attacks::attack_of;
use crate::systems::enemies::attacks::cancel_attack;
use crate::systems::movement::displace;
use crate::systems::players::chores::interrupt_chore;
use crate::world::World;

pub fn apply_effect(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    victim: ActorId,
    effect: Effect,
    from: Cell,
) {
    let Some(body) = world.body(victim).filter(Body::is_standing) else { return };
    let now = env.now;
    match effect {
        Effect::Knockback(_) | Effect::Pull(_) if is_immovable(world, env.content, victim) => {}
        Effect::Root(lasts) => add_status(world, log, env, victim, Status::Rooted, now + lasts),
        Effect::Slow(lasts) => add_status(world, log, env, victim, Status::Slowed, now + lasts),
        Effect::Stun(lasts) => add_status(world, log, env, victim, Status::Stunned, now + lasts),
        _ if body.statuses.has(Status::Braced, now) => {}
        Effect::Knockback(far) => {
            let away = |_| from.bearing(body.at);
            if shove(world, terrain, log, env, victim, far, Gait::Knockback, &away)
                == Shove::IntoTerrain
            {
                daze(world, log, env, victim);
            }
        }
        Effect::Pull(far) => {
            let towards = |at: Cell| at.bearing(from);
            shove(world, terrain, log, env, victim, far, Gait::Pull, &towards);
        }
    }
}

pub fn is_immovable(world: &World, content: &Content, id: ActorId) -> bool {
    world.seat_of(id).is_some()
        || world.get::<Enemy>(id).is_some_and(|enemy| content[enemy.kind].class == Class::Boss)
}

#[derive(PartialEq, Eq)]
enum Shove {
    Done,
    IntoTerrain,
}

/// A player is only slowed, and so can still answer a mark.
pub fn daze(world: &mut World, log: &mut Log, env: Env<'_>, id: ActorId) {
    let lasts = env.content.rules.stealth.daze;
    if lasts > Ticks::ZERO {
        log.push(EventKind::Dazed { id });
        let status = if id.player().is_some() { Status::Slowed } else { Status::Stunned };
        add_status(world, log, env, id, status, env.now + lasts);
    }
}

/// Nobody falls: a shove stops at edges, ledges, walls and other actors.
fn shove(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    id: ActorId,
    far: Metres,
    how: Gait,
    heading: &dyn Fn(Cell) -> Option<Facing>,
) -> Shove {
    let Some(mut at) = world.cell_of(id) else { return Shove::Done };
    for _ in 0..far.cells() {
        let Some(next) = heading(at).map(|facing| at.step(facing)) else { break };
        if !terrain.melee_clear(at, next) {
            return Shove::IntoTerrain;
        }
        if !world.is_vacant(next) {
            break;
        }
        displace(world, log, env, id, next, how);
        at = next;
    }
    Shove::Done
}

/// Also interrupts whatever the status rules out.
pub fn add_status(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: ActorId,
    status: Status,
    until: Tick,
) {
    if status == Status::Cloaked && world.seat_of(id).is_some() {
        return;
    }
    world.edit(id, |body: &mut Body| body.statuses.extend(status, until));
    log.push(EventKind::Status { id, status, until });
    match (id, status) {
        (ActorId::Player(id), Status::Stunned) => interrupt_chore(world, log, id),
        (ActorId::Enemy(id), Status::Stunned) => cancel_attack(world, log, env, id),
        // A root stops only the attacks that need its feet.
        (ActorId::Enemy(id), Status::Rooted) => {
            let under_way = attack_of(world, env.content, id);
            if under_way.is_some_and(|(attack, _)| attack.form.moves_attacker()) {
                cancel_attack(world, log, env, id);
            }
        }
        _ => {}
    }
}

/// Cuts a status short.
pub fn end_status(world: &mut World, log: &mut Log, now: Tick, id: ActorId, status: Status) {
    if let Some(body) = world.get_mut::<Body>(id)
        && body.statuses.has(status, now)
    {
        body.statuses.end(status);
        log.push(EventKind::Status { id, status, until: now });
    }
}

pub fn uncloak(world: &mut World, log: &mut Log, now: Tick, id: ActorId) {
    end_status(world, log, now, id, Status::Cloaked);
}

/// Puts a kind that cloaks in plain view for a while.
pub fn expose(world: &mut World, log: &mut Log, env: Env<'_>, id: EnemyId) {
    if let Some(enemy) = world.get_mut::<Enemy>(id)
        && let Some(lasts) = env.content[enemy.kind].cloak
    {
        enemy.exposed_until = env.now + lasts;
        uncloak(world, log, env.now, id.into());
    }
}

#[inline]
pub fn is_due_to_recloak(kind: &Kind, body: &Body, enemy: &Enemy, now: Tick) -> bool {
    kind.cloak.is_some() && now > enemy.exposed_until && !body.statuses.has(Status::Cloaked, now)
}

pub fn recloak(world: &mut World, log: &mut Log, env: Env<'_>, id: EnemyId) {
    if let Some((body, enemy)) = world.enemy(id)
        && is_due_to_recloak(&env.content[enemy.kind], &body, &enemy, env.now)
    {
        add_status(world, log, env, id.into(), Status::Cloaked, Tick::NEVER);
    }
}
