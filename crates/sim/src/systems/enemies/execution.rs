//! The order in which one tick's intents are carried out.

use skyholm_content::Kind;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, EnemyId, Share, Tick, Ticks, place_by_id};
use skyholm_protocol::body::{Posture, Status};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{Intent, Motion};
use skyholm_protocol::log::Log;
use skyholm_protocol::vehicle::Seat;

use crate::Env;
use crate::components::{ActiveAttack, Body, Enemy, Locomotion};
use crate::resources::{Aftermath, FogOfWar};
use crate::systems::combat::effects::{is_due_to_recloak, recloak};
use crate::systems::enemies::acts::perform_act;
use crate::systems::enemies::attacks::advance_attack;
use crate::systems::enemies::links::{keepers_with_a_broken_link, set_links};
use crate::systems::enemies::locomotion::{DueMove, advance_body};
use crate::systems::enemies::walking::{leap, walk};
use crate::views::bodies::BodyQuery;
use crate::world::World;

/// An enemy that has something left to do on this tick.
struct Pending<'a> {
    id: EnemyId,
    intent: &'a Intent,
    from: Cell,
    /// The cell that it had been warning of before this tick.
    blinking: Option<Cell>,
    due: Option<DueMove>,
}

/// Attacks and links first, then every body's own turning and striding, and last the moves and
/// acts with which bodies could get in each other's way. `intents` are in id order.
pub fn execute_intents(
    world: &mut World,
    terrain: &Terrain,
    fog: &FogOfWar,
    aftermath: &mut Aftermath,
    log: &mut Log,
    env: Env<'_>,
    intents: &[(EnemyId, Intent)],
) {
    for id in busy_enemies(world, terrain, env, intents) {
        let Some(intent) = intent_of(intents, id) else { continue };
        set_links(world, terrain, log, env, id, &intent.links);
        advance_attack(world, terrain, fog, aftermath, log, env, id, intent);
        recloak(world, log, env, id);
    }
    for Pending { id, intent, from, blinking, due } in
        advance_bodies(world, terrain, log, env, intents)
    {
        // An ally may have swapped with it meanwhile.
        let is_in_place = world.enemy_at(from) == Some(id) || world.seat_of(id).is_some();
        match due.filter(|_| is_in_place) {
            Some(DueMove::Step(step)) => walk(world, log, env, id, intent, step, intents),
            Some(DueMove::Leap) => {
                leap(world, terrain, log, env, id, from, intent.motion, blinking);
            }
            None => {}
        }
        if let Some(act) = intent.act {
            perform_act(world, terrain, aftermath, log, env, id, act);
        }
    }
}

pub fn intent_of(intents: &[(EnemyId, Intent)], id: EnemyId) -> Option<&Intent> {
    place_by_id(intents, id.0, |(id, _)| id.0).map(|place| &intents[place].1)
}

/// The few that have an attack, a link or a cloak to see to.
fn busy_enemies(
    world: &World,
    terrain: &Terrain,
    env: Env<'_>,
    intents: &[(EnemyId, Intent)],
) -> Vec<EnemyId> {
    let mut busy = world.enemies_where::<BodyQuery<'_>>(|id, (body, enemy, links, attack)| {
        let kind = &env.content[enemy.kind];
        let relinks = || intent_of(intents, id).is_some_and(|intent| intent.links != links.0);
        attack.is_some()
            || (kind.links.is_some() && relinks())
            || is_due_to_recloak(kind, body, enemy, env.now)
    });
    busy.extend(keepers_with_a_broken_link(world, terrain, env));
    busy.sort_unstable();
    busy.dedup();
    busy
}

type Mover<'a> =
    (&'a mut Body, &'a mut Enemy, &'a mut Locomotion, Option<&'a ActiveAttack>, Option<&'a Seat>);

/// One pass over the whole horde, in which each body touches only its own components.
fn advance_bodies<'a>(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    intents: &'a [(EnemyId, Intent)],
) -> Vec<Pending<'a>> {
    let (now, mut pending) = (env.now, Vec::new());
    let mut intents = intents.iter().peekable();
    world.each_enemy_mut::<Mover<'_>>(|id, (body, enemy, locomotion, attack, seat)| {
        while intents.next_if(|(gone, _)| *gone < id).is_some() {}
        let Some((_, intent)) = intents.next_if(|(next, _)| *next == id) else { return };
        let (kind, blinking) = (&env.content[enemy.kind], enemy.blinking);
        set_posture(log, now, id, body, enemy, intent);
        regenerate_shield(enemy, kind, now);
        let stumbles = matches!(intent.motion, Motion::Stumble(_));
        if attack.is_some() || !(stumbles || enemy.is_free(body, now)) {
            return locomotion.halt();
        }
        let due = advance_body(terrain, env, (body, enemy, locomotion), intent, seat.is_some());
        if due.is_some() || intent.act.is_some() {
            pending.push(Pending { id, intent, from: body.at, blinking, due });
        }
    });
    pending
}

/// Takes up the posture and the blink cue that were asked for.
#[inline]
fn set_posture(
    log: &mut Log,
    now: Tick,
    id: EnemyId,
    body: &Body,
    enemy: &mut Enemy,
    intent: &Intent,
) {
    let is_stunned = body.statuses.has(Status::Stunned, now);
    let (posture, at) =
        if is_stunned { (Posture::Upright, None) } else { (intent.posture, intent.blinking) };
    if std::mem::replace(&mut enemy.posture, posture) != posture {
        log.push(EventKind::Posture { id, posture });
    }
    if std::mem::replace(&mut enemy.blinking, at) != at {
        log.push(EventKind::BlinkCue { id, at });
    }
}

#[inline]
fn regenerate_shield(enemy: &mut Enemy, kind: &Kind, now: Tick) {
    if let Some(shield) = kind.shield
        && enemy.shield < shield.strength
        && now.since(enemy.last_hurt) >= shield.delay
    {
        let regained = shield.per_second * Share(Ticks::ONE.share_of(Ticks::SECOND));
        enemy.shield = (enemy.shield + regained).min(shield.strength);
    }
}
