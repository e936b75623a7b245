//! An enemy's attack: prepare, commit (the telegraph), and then release or cancel.

use skyholm_content::{Attack, Form, Usage};
use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, PlayerId, Ticks};
use skyholm_protocol::body::{Basis, Phase, Posture, Status, Windup};
use skyholm_protocol::event::{Departure, EventKind, Gait};
use skyholm_protocol::intent::{AttackOrder, Intent};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::{ActiveAttack, Body, Enemy, Locomotion};
use crate::queries::attacks::attack_of;
use crate::resources::{Aftermath, FogOfWar};
use crate::systems::combat::damage::{Hit, apply_blast, apply_hit};
use crate::systems::combat::effects::{add_status, daze, expose};
use crate::systems::combat::stagger;
use crate::systems::enemies::locomotion::turn_towards;
use crate::systems::enemies::projectiles::{launch_projectile, leave_residue};
use crate::systems::movement::move_actor;
use crate::systems::senses::sight::enemy_sees;
use crate::systems::senses::stimuli::{notify, stand_up};
use crate::systems::stage::spawning::despawn_enemy;
use crate::systems::vehicles::driving::move_vehicle;
use crate::systems::vehicles::hull::overturn;
use crate::systems::vehicles::seats::hijack;
use crate::views::bodies::enemy_body_of;
use crate::world::World;

/// Its token has been granted.
pub fn begin_attack(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    order: AttackOrder,
) {
    let Some((body, enemy)) = world.enemy(id) else { return };
    let attack = env.content.attack(enemy.kind, order.slot);
    let windup = Windup {
        serial: world.ids.next_attack(),
        slot: order.slot,
        target: order.target,
        phase: Phase::Prepare,
        phase_ends: env.now + attack.prepare,
        aim: order.aim,
        basis: order.basis,
        token: attack.token,
        via: order.via,
    };
    world.insert(id, ActiveAttack { windup, marked: Vec::new(), from: body.at });
    if order.basis == Basis::Seen {
        stand_up(world, log, order.target);
    }
    announce(log, id, attack, windup, Vec::new());
}

pub fn advance_attack(
    world: &mut World,
    terrain: &Terrain,
    fog: &FogOfWar,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    intent: &Intent,
) {
    let Some((attack, windup)) = attack_of(world, env.content, id) else { return };
    let (rules, now) = (&env.content.rules, env.now);
    world.edit(id, |enemy: &mut Enemy| enemy.revealed_until = now + rules.party.reveal);
    expose(world, log, env, id);
    if windup.phase == Phase::Prepare {
        let is_same =
            |order: &AttackOrder| (order.slot, order.target) == (windup.slot, windup.target);
        match intent.attack.filter(is_same) {
            Some(AttackOrder { aim, basis, .. }) => {
                track_target(world, terrain, log, env, id, attack, Windup { aim, basis, ..windup });
            }
            None => cancel_attack(world, log, env, id),
        }
    } else if now + rules.perception.reaction >= windup.phase_ends {
        // Sight that is regained within the reaction time would come too late to permit the shot.
        if !may_release(world, terrain, fog, env, id, attack, windup) {
            cancel_attack(world, log, env, id);
        } else if now >= windup.phase_ends {
            release(world, terrain, aftermath, log, env, id, attack);
        }
    }
}

/// Clears the token and the cue, and pays the cooldown.
pub fn cancel_attack(world: &mut World, log: &mut Log, env: Env<'_>, id: EnemyId) {
    end_attack(world, log, env, id, Phase::Cancel);
}

pub fn cancel_attacks_on(world: &mut World, log: &mut Log, env: Env<'_>, player: PlayerId) {
    for id in world.enemies_where::<&ActiveAttack>(|_, attack| attack.windup.target == player) {
        cancel_attack(world, log, env, id);
    }
}

/// Follows the aim through the prepare phase, and locks it at the commit.
fn track_target(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    attack: &Attack,
    mut windup: Windup,
) {
    type Tracker<'a> = (&'a mut Body, &'a Enemy, &'a mut Locomotion, &'a mut ActiveAttack);
    let Some((body, enemy, locomotion, active)) = world.query_one::<Tracker<'_>>(id) else {
        return;
    };
    let from = body.at;
    if let Some(facing) = from.bearing(windup.aim) {
        turn_towards(body, locomotion, facing, env.content[enemy.kind].turn, env.now);
    }
    let mut marked = Vec::new();
    if env.now >= windup.phase_ends {
        (windup.phase, windup.phase_ends) = (Phase::Commit, env.now + attack.commit);
        marked = attack.cells(&env.content.rules, terrain, from, windup.aim);
        announce(log, id, attack, windup, marked.clone());
    }
    *active = ActiveAttack { windup, marked, from };
}

/// An aimed shot is withheld when its target has gone out of sight or behind cover.
fn may_release(
    world: &World,
    terrain: &Terrain,
    fog: &FogOfWar,
    env: Env<'_>,
    id: EnemyId,
    attack: &Attack,
    windup: Windup,
) -> bool {
    let (Some(shooter), Some(target)) = (enemy_body_of(world, id), world.body(windup.target))
    else {
        return false;
    };
    let is_aimed =
        windup.basis == Basis::Seen && matches!(attack.form, Form::Shot { .. } | Form::Bolt { .. });
    !is_aimed
        || (enemy_sees(terrain, fog, env, &shooter, &target)
            && terrain.shot_clear(shooter.at, target.at))
}

fn release(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    attack: &Attack,
) {
    let Some(released) = end_attack(world, log, env, id, Phase::Release) else { return };
    let ActiveAttack { windup, ref marked, from } = released;
    notify(world, id, Stimulus::Attacked { player: windup.target, usage: attack.usage });
    heat_weapon(world, log, env, id, attack);
    stagger::note_release(world, env, id, attack, windup);
    let hit = Hit {
        attack: Some(windup.serial),
        effects: &attack.effects,
        ..Hit::new(id.into(), from, attack.damage, attack.kind)
    };
    match attack.form {
        Form::Shot { .. } | Form::Bolt { .. } | Form::Lob { .. } | Form::Tremor { .. } => {
            launch_projectile(world, terrain, env.now, id, attack, released);
        }
        Form::Strike => {
            if let Some(victim) = marked.iter().find_map(|cell| world.occupant(*cell)?.player()) {
                land_melee(world, terrain, aftermath, log, env, id, victim.into(), attack, &hit);
            }
        }
        Form::Lunge | Form::Charge => {
            lunge(world, terrain, aftermath, log, env, id, (marked, windup), attack, hit);
        }
        Form::Slam { .. } | Form::Cone { .. } => {
            apply_blast(world, terrain, aftermath, log, env, marked, &hit, Some(id));
        }
        Form::Burst { .. } => {
            apply_blast(world, terrain, aftermath, log, env, marked, &hit, Some(id));
            leave_residue(world, env.now, id, attack, released);
            despawn_enemy(world, terrain, log, env, id, Departure::Burst, 0);
        }
    }
}

/// Stops at the first actor and hits it, on whichever side. A charge that meets terrain first is dazed.
fn lunge(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    (line, Windup { aim, target, .. }): (&[Cell], Windup),
    attack: &Attack,
    mut hit: Hit<'_>,
) {
    let how = if attack.form == Form::Charge { Gait::Charge } else { Gait::Lunge };
    let (seat, start) = (world.seat_of(id), hit.from);
    // A vehicle that has slid since is no longer on its line.
    if world.cell_of(id) != Some(hit.from) {
        return;
    }
    for &cell in line {
        match (world.occupant(cell), seat) {
            (_, Some(_)) if !terrain.roads().joins(hit.from, cell) => return,
            (None, Some(seat)) => move_vehicle(world, log, env, seat.vehicle, cell, how),
            (None, None) => move_actor(world, log, env, id.into(), cell, how),
            // A short lunge can pull up for an ally who has run in before its target.
            (Some(ActorId::Enemy(_)), _)
                if how == Gait::Lunge && start.gap(cell) <= start.gap(aim) =>
            {
                return;
            }
            (Some(ally @ ActorId::Enemy(_)), _) => {
                return apply_hit(world, terrain, aftermath, log, env, ally, &hit);
            }
            (Some(victim), _) => {
                return land_melee(world, terrain, aftermath, log, env, id, victim, attack, &hit);
            }
        }
        hit.from = cell;
    }
    if how == Gait::Charge && seat.is_none() && attack.stops_short(start, hit.from) {
        daze(world, log, env, id.into());
        stagger::note_crash(world, env.content, id, target);
    }
}

/// An attack that is meant for a vehicle takes hold of the one that its victim was in.
fn land_melee(
    world: &mut World,
    terrain: &Terrain,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    victim: ActorId,
    attack: &Attack,
    hit: &Hit<'_>,
) {
    let seat = world.seat_of(victim);
    apply_hit(world, terrain, aftermath, log, env, victim, hit);
    let Some(vehicle) = seat.and_then(|seat| world.vehicle(seat.vehicle)) else { return };
    match attack.usage {
        Usage::Board if world.cell_of(id).is_some_and(|at| vehicle.at.is_beside(at)) => {
            hijack(world, terrain, log, env, id.into(), vehicle.id);
        }
        Usage::Grapple => overturn(world, terrain, log, env, vehicle.id),
        _ => {}
    }
}

fn heat_weapon(world: &mut World, log: &mut Log, env: Env<'_>, id: EnemyId, attack: &Attack) {
    let Some(enemy) = world.get_mut::<Enemy>(id) else { return };
    let Some(heat) = env.content[enemy.kind].heat.filter(|_| !attack.form.is_melee()) else {
        return;
    };
    enemy.cool_at = enemy.cool_at.max(env.now) + heat.per_attack;
    if enemy.cool_at.since(env.now) >= heat.limit {
        enemy.cool_at = env.now + heat.lasts;
        add_status(world, log, env, id.into(), Status::Overheated, env.now + heat.lasts);
    }
}

fn end_attack(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    phase: Phase,
) -> Option<ActiveAttack> {
    let (attack, windup) = attack_of(world, env.content, id)?;
    let enemy = world.get_mut::<Enemy>(id)?;
    let berserk = env.content.rules.combat.berserk_cooldown;
    let share = if enemy.posture == Posture::Berserk { berserk.0 } else { 1.0 };
    enemy.ready[windup.slot.index()] = env.now + Ticks((attack.cooldown.0 as f32 * share) as u32);
    let had_committed = phase == Phase::Release || windup.phase == Phase::Commit;
    enemy.recovers = env.now + if had_committed { attack.recover } else { Ticks::ZERO };
    announce(log, id, attack, Windup { phase, ..windup }, Vec::new());
    world.remove(id)
}

fn announce(log: &mut Log, id: EnemyId, attack: &Attack, windup: Windup, cells: Vec<Cell>) {
    let Windup { serial, target, phase, aim, basis, token, via, .. } = windup;
    let name = attack.name.clone();
    log.push(EventKind::Attack {
        id,
        attack: serial,
        name,
        target,
        phase,
        aim,
        basis,
        token,
        via,
        cells,
    });
}
