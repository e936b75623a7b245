//! Collision: taking a step that is due, and swapping places to get past an ally.

use skyholm_core::terrain::Terrain;
use skyholm_core::{ActorId, Cell, EnemyId, Tick};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::Gait;
use skyholm_protocol::intent::{Intent, Motion};
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::Stimulus;

use crate::Env;
use crate::components::{Enemy, Locomotion, SwapCooldown};
use crate::queries::attacks::is_free_to_act;
use crate::queries::spatial::nearest_free_cell;
use crate::systems::enemies::execution::intent_of;
use crate::systems::enemies::locomotion::{ROUNDING, Step, stride_length};
use crate::systems::movement::move_actor;
use crate::systems::senses::stimuli::notify;
use crate::world::World;

pub fn walk(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    intent: &Intent,
    step: Step,
    intents: &[(EnemyId, Intent)],
) {
    match world.occupant(step.to) {
        None => {
            move_actor(world, log, env, id.into(), step.to, step.how);
            world.edit(id, |locomotion: &mut Locomotion| locomotion.progress = step.spare);
        }
        Some(ActorId::Enemy(ally)) => {
            let insists = matches!(intent.motion, Motion::Squeeze(_));
            if step.how == Gait::Walk
                && let Some(theirs) = intent_of(intents, ally)
                && (insists || gives_way(world, env, theirs, id, step.from))
                && can_swap(world, env, ally, theirs, id, step.from)
            {
                swap(world, log, env, id, step, ally, theirs);
            }
        }
        Some(ActorId::Player(player)) => {
            world.edit(id, |enemy: &mut Enemy| enemy.bumped = Some(player));
        }
    }
}

/// The moves that take no time.
pub fn leap(
    world: &mut World,
    terrain: &Terrain,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    from: Cell,
    motion: Motion,
    blinking: Option<Cell>,
) {
    match motion {
        Motion::Blink => {
            let cue = blinking.filter(|to| terrain.is_joined(from, *to));
            if let Some(to) = cue.and_then(|cue| nearest_free_cell(world, terrain, cue)) {
                move_actor(world, log, env, id.into(), to, Gait::Blink);
            }
        }
        Motion::Dodge(to) if terrain.joins(from, to) && world.is_vacant(to) => {
            move_actor(world, log, env, id.into(), to, Gait::Dodge);
        }
        _ => {}
    }
}

/// Whether an ally with this intent lets `walker`, who is at `from`, go past.
fn gives_way(world: &World, env: Env<'_>, intent: &Intent, walker: EnemyId, from: Cell) -> bool {
    // Even a holder that wants to keep its place must let a waiting ally have a turn.
    let has_waited = || {
        let cooldown = env.content.rules.positioning.swap_cooldown;
        world.get::<Locomotion>(walker).is_some_and(|own| env.now.since(own.last_moved) >= cooldown)
    };
    intent.gives_way
        || intent.motion == Motion::Step(from)
        || (intent.motion == Motion::Stand && has_waited())
}

/// Whether `ally` can be moved to the cell `to`, which `walker` leaves.
fn can_swap(
    world: &World,
    env: Env<'_>,
    ally: EnemyId,
    intent: &Intent,
    walker: EnemyId,
    to: Cell,
) -> bool {
    let Some(((body, enemy), locomotion)) = world.enemy(ally).zip(world.get::<Locomotion>(ally))
    else {
        return false;
    };
    let (now, moved) = (env.now, locomotion.last_moved);
    // A swap must not carry the ally faster than it could have walked.
    let slow_ended = body.statuses.ends(Status::Slowed).min(now).max(moved);
    let covered = |start: Tick, end: Tick| {
        end.since(start).0 as f32 * stride_length(env.content, start, &body, &enemy, intent).0
    };
    let rested = covered(moved, slow_ended) + covered(slow_ended, now);
    !intent.keeps_off.contains(&to)
        && world.seat_of(ally).is_none()
        && is_free_to_act(world, now, ally, &body, &enemy)
        && !body.statuses.is_held(now)
        && rested + ROUNDING >= body.at.distance(to).0
        && locomotion.swapped.iter().all(|swap| swap.ally != walker || now >= swap.until)
}

fn swap(
    world: &mut World,
    log: &mut Log,
    env: Env<'_>,
    id: EnemyId,
    step: Step,
    ally: EnemyId,
    allys_intent: &Intent,
) {
    move_actor(world, log, env, id.into(), step.to, Gait::Swap);
    move_actor(world, log, env, ally.into(), step.from, Gait::Swap);
    if allys_intent.motion != Motion::Step(step.from) {
        notify(world, ally, Stimulus::Displaced);
    }
    let until = env.now + env.content.rules.positioning.swap_cooldown;
    for (one, other) in [(id, ally), (ally, id)] {
        world.edit(one, |locomotion: &mut Locomotion| {
            locomotion.halt();
            locomotion.swapped.retain(|swap| env.now < swap.until);
            locomotion.swapped.push(SwapCooldown { ally: other, until });
        });
    }
}

#[cfg(test)]
mod tests {
    use skyholm_content::EnemySpec;

    use super::*;
    use crate::systems::combat::effects::add_status;
    use crate::testing::{at_tick, empty_stage};

    #[test]
    fn a_swap_waits_for_the_ground_that_an_ally_lost_while_it_was_slowed() {
        let swaps_on = |slowed_until| {
            let (mut sim, log) = (empty_stage(".."), &mut Log::new(Tick(0)));
            let fusilier = |x| EnemySpec {
                kind: "fusilier".into(),
                at: Cell::new(x, 0),
                ..EnemySpec::default()
            };
            sim.place_enemies(at_tick(0), &[0, 1].map(fusilier), log).unwrap();
            let ally = EnemyId(2).into();
            add_status(&mut sim.world, log, at_tick(0), ally, Status::Slowed, Tick(slowed_until));
            let squeeze = Intent { motion: Motion::Squeeze(Cell::new(1, 0)), ..Intent::default() };
            let intents = [(EnemyId(1), squeeze), (EnemyId(2), Intent::default())];
            (0..20).find(|tick| {
                sim.execute_intents(at_tick(*tick), &intents, log);
                sim.cell_of(ally) == Some(Cell::new(0, 0))
            })
        };
        // It covers 0.45 m a tick, or half of that.
        assert_eq!([0, 4, 20].map(swaps_on), [Some(5), Some(7), Some(9)]);
    }
}
