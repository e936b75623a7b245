//! Shots, bolts and shells in flight. Each lives on its own, whatever becomes of its shooter.

use skyholm_content::{Attack, Form, Residue};
use skyholm_core::terrain::{Line, Terrain};
use skyholm_core::{AttackId, EnemyId, Metres, PlayerId, Tick, Ticks};
use skyholm_protocol::body::{Basis, Status};
use skyholm_protocol::event::{EventKind, Landing};
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{ActiveAttack, Projectile, Trajectory};
use crate::queries::spatial::players_on;
use crate::resources::{Aftermath, Ground};
use crate::systems::combat::crates::damage_crate;
use crate::systems::combat::damage::{Hit, apply_blast, apply_hit};
use crate::world::World;

/// What a projectile has come to on one tick.
#[derive(Clone, Copy)]
enum Contact {
    Player(PlayerId),
    /// A level shot has run out of cells.
    EndOfPath,
    Burst {
        radius: Metres,
        flanking: u8,
    },
    /// Residue hurts whoever stands in it.
    Pulse {
        is_last: bool,
    },
    Expired,
}

pub fn launch_projectile(
    world: &mut World,
    terrain: &Terrain,
    now: Tick,
    shooter: EnemyId,
    attack: &Attack,
    released: ActiveAttack,
) {
    let ActiveAttack { windup, marked, from: muzzle } = released;
    let level =
        |speed, tracks_until| Trajectory::Level { speed, progress: Metres(0.0), tracks_until };
    let (trajectory, mut cells) = match attack.form {
        Form::Shot { speed } => (level(speed, None), marked),
        Form::Bolt { speed, lifetime } => {
            let cells = terrain.flight(muzzle, muzzle, windup.aim, 0).cells;
            (level(speed, (windup.basis != Basis::Decoy).then(|| now + lifetime)), cells)
        }
        Form::Lob { flight, radius, flanking } => {
            (Trajectory::Arc { launched: now, lands: now + flight, radius, flanking }, marked)
        }
        Form::Tremor { flight, radius } => {
            (Trajectory::Arc { launched: now, lands: now + flight, radius, flanking: 0 }, marked)
        }
        _ => return,
    };
    cells.reverse();
    let projectile = Projectile::new(shooter, muzzle, attack, windup, trajectory);
    world.spawn_projectile(Projectile { cells, ..projectile });
}

pub fn leave_residue(
    world: &mut World,
    now: Tick,
    id: EnemyId,
    attack: &Attack,
    released: ActiveAttack,
) {
    let Some(Residue { lasts, damage }) = attack.leaves else { return };
    let ActiveAttack { windup, marked: cells, from } = released;
    let trajectory = Trajectory::Residue { spilt: now, until: now + lasts };
    let residue = Projectile::new(id, from, attack, windup, trajectory);
    world.spawn_projectile(Projectile { cells, damage, effects: Vec::new(), ..residue });
}

/// Oldest first, and each lands before the next one moves.
pub fn fly_projectiles(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
) {
    let is_party_down = |world: &World| world.standing().next().is_none();
    for id in world.projectile_ids() {
        if is_party_down(world) {
            end_projectile(world, log, id, Landing::Cleared);
            continue;
        }
        let contact = world
            .borrow_mut::<Projectile>(id)
            .and_then(|mut projectile| advance(world, &ground.terrain, env.now, &mut projectile));
        if let Some(how) =
            contact.and_then(|contact| resolve(world, ground, aftermath, log, env, id, contact))
        {
            end_projectile(world, log, id, how);
        }
    }
    if is_party_down(world) {
        clear_projectiles(world, log, None);
    }
}

/// The bolts that were following this player lose them, and give out.
pub fn shake_off_bolts(world: &mut World, log: &mut Log, player: PlayerId) {
    let is_following = |bolt: &Projectile| {
        bolt.target == player
            && matches!(bolt.trajectory, Trajectory::Level { tracks_until: Some(_), .. })
    };
    for id in world.projectile_ids() {
        if world.get::<Projectile>(id).is_some_and(|bolt| is_following(&bolt)) {
            end_projectile(world, log, id, Landing::Spent);
        }
    }
}

/// Those meant for one player, or all of them.
pub fn clear_projectiles(world: &mut World, log: &mut Log, meant_for: Option<PlayerId>) {
    let is_meant = |projectile: &Projectile| meant_for.is_none_or(|id| id == projectile.target);
    for id in world.projectile_ids() {
        if world.get(id).is_some_and(|projectile| is_meant(&projectile)) {
            end_projectile(world, log, id, Landing::Cleared);
        }
    }
}

/// Moves it on by one tick. It changes nothing else.
fn advance(
    world: &World,
    terrain: &Terrain,
    now: Tick,
    projectile: &mut Projectile,
) -> Option<Contact> {
    match projectile.trajectory {
        Trajectory::Arc { launched, lands, radius, flanking } => {
            let line = Line::both(projectile.muzzle, projectile.aim)[0];
            let flown = now.since(launched).share_of(lands.since(launched).max(Ticks::ONE));
            projectile.at = line.at((line.steps() as f32 * flown) as i32);
            (now >= lands).then_some(Contact::Burst { radius, flanking })
        }
        Trajectory::Residue { spilt, until } => {
            if now > spilt && now.since(spilt).0.is_multiple_of(Ticks::SECOND.0) {
                return Some(Contact::Pulse { is_last: now >= until });
            }
            (now >= until).then_some(Contact::Expired)
        }
        Trajectory::Level { tracks_until: Some(until), .. } if now >= until => {
            Some(Contact::Expired)
        }
        Trajectory::Level { speed, progress, tracks_until } => {
            if let Some(victim) = player_touched(world, terrain, projectile) {
                return Some(Contact::Player(victim));
            }
            if tracks_until.is_some() {
                home_in(world, terrain, now, projectile);
            }
            let mut progress = Metres(progress.0 + speed.per_tick().0);
            let contact = fly_level(world, terrain, projectile, &mut progress);
            projectile.trajectory = Trajectory::Level { speed, progress, tracks_until };
            contact
        }
    }
}

fn fly_level(
    world: &World,
    terrain: &Terrain,
    projectile: &mut Projectile,
    progress: &mut Metres,
) -> Option<Contact> {
    while let Some(&next) = projectile.cells.last() {
        let length = projectile.at.distance(next);
        if *progress < length {
            return None;
        }
        progress.0 -= length.0;
        projectile.at = next;
        projectile.cells.pop();
        if let Some(victim) = player_touched(world, terrain, projectile) {
            return Some(Contact::Player(victim));
        }
    }
    Some(Contact::EndOfPath)
}

/// The bolt follows the player; its shooter learns nothing by that.
fn home_in(world: &World, terrain: &Terrain, now: Tick, bolt: &mut Projectile) {
    let Some(target) = world.body(bolt.target) else { return };
    let can_follow = target.is_standing() && !target.statuses.has(Status::Cloaked, now);
    if can_follow && target.at != bolt.aim {
        (bolt.from, bolt.aim) = (bolt.at, target.at);
        bolt.cells = terrain.flight(bolt.muzzle, bolt.at, target.at, 0).cells;
        bolt.cells.reverse();
    }
}

fn player_touched(world: &World, terrain: &Terrain, projectile: &Projectile) -> Option<PlayerId> {
    let Projectile { at, from, aim, muzzle, .. } = *projectile;
    world
        .occupant(at)?
        .player()
        .filter(|_| at != muzzle && terrain.is_in_line_of_fire(from, aim, at))
}

/// Does the damage of a contact, and says how the projectile ended if it did.
fn resolve(
    world: &mut World,
    ground: &mut Ground,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: AttackId,
    contact: Contact,
) -> Option<Landing> {
    let projectile: Projectile = world.cloned(id)?;
    let Projectile { shooter, damage, kind, at, from, aim, muzzle, .. } = projectile;
    let hit_from = |cell| Hit {
        attack: Some(id),
        effects: &projectile.effects,
        ..Hit::new(shooter.into(), cell, damage, kind)
    };
    let terrain = &*ground.terrain;
    match contact {
        Contact::Player(victim) => {
            apply_hit(world, terrain, aftermath, log, env, victim.into(), &hit_from(from));
            Some(Landing::Hit)
        }
        Contact::EndOfPath => {
            if at.is_beside(aim) {
                damage_crate(ground, log, env.content, aim, damage);
            }
            Some(if from.steps(at) < from.steps(aim) { Landing::Terrain } else { Landing::Spent })
        }
        Contact::Burst { radius, flanking } => {
            let is_miss = players_on(world, &projectile.cells).is_empty();
            for centre in terrain.barrage(muzzle, aim, radius, flanking) {
                // A crate may have broken since, and only the marked cells were warned of.
                let mut cells = terrain.blast(centre, radius);
                cells.retain(|cell| projectile.cells.contains(cell));
                apply_blast(world, terrain, aftermath, log, env, &cells, &hit_from(centre), None);
            }
            Some(if is_miss { Landing::Terrain } else { Landing::Hit })
        }
        Contact::Pulse { is_last } => {
            for victim in players_on(world, &projectile.cells) {
                apply_hit(world, terrain, aftermath, log, env, victim.into(), &hit_from(at));
            }
            is_last.then_some(Landing::Spent)
        }
        Contact::Expired => Some(Landing::Spent),
    }
}

fn end_projectile(world: &mut World, log: &mut Log, attack: AttackId, how: Landing) {
    if let Some(projectile) = world.get::<Projectile>(attack) {
        log.push(EventKind::Impact { id: projectile.shooter, attack, at: projectile.at, how });
    }
    world.despawn(attack.into());
}
