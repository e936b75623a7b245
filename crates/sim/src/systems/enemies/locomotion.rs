//! One body's own turning and striding, which nobody else can get in the way of.

use skyholm_content::{Content, Kind};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Facing, Metres, Tick, Ticks};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::Gait;
use skyholm_protocol::intent::{Intent, Motion};

use crate::Env;
use crate::components::{Body, Enemy, Locomotion};

/// Keeps five strides of 0.4 m from falling a hair short of a cell.
pub const ROUNDING: f32 = 1e-4;

const STUMBLING_PACE: f32 = 0.75;

/// A move that a body is ready to make on this tick, if there is room.
#[derive(Clone, Copy)]
pub enum DueMove {
    Step(Step),
    /// A dodge or a blink.
    Leap,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    pub how: Gait,
    /// The ground that it will have covered of the step after.
    pub spare: Metres,
}

/// Turns and strides for one tick.
#[inline]
pub fn advance_body(
    terrain: &Terrain,
    env: Env<'_>,
    (body, enemy, locomotion): (&mut Body, &Enemy, &mut Locomotion),
    intent: &Intent,
    is_seated: bool,
) -> Option<DueMove> {
    let (kind, from, now) = (&env.content[enemy.kind], body.at, env.now);
    let heading = || match intent.motion {
        Motion::Step(to) | Motion::Squeeze(to) | Motion::Climb(to) | Motion::Stumble(to) => {
            from.way_to(to).or_else(|| from.bearing(to))
        }
        Motion::Stand | Motion::Dodge(_) | Motion::Blink => None,
    };
    if let Some(facing) = intent.face.or_else(heading) {
        turn_towards(body, locomotion, facing, kind.turn, now);
    }
    let is_held = match intent.motion {
        Motion::Stumble(_) => body.statuses.has(Status::Rooted, now),
        _ => body.statuses.is_held(now),
    };
    let motion = if is_seated || is_held { Motion::Stand } else { intent.motion };
    let Some((to, how)) = gait(terrain, kind, from, motion) else {
        locomotion.halt();
        return matches!(motion, Motion::Blink | Motion::Dodge(_)).then_some(DueMove::Leap);
    };
    let stride = stride_length(env.content, now, body, enemy, intent);
    let spare = add_stride(locomotion, stride, from.distance(to), now)?;
    Some(DueMove::Step(Step { from, to, how, spare }))
}

/// An eighth of a circle at a time, each of which `takes` a while.
#[inline]
pub fn turn_towards(
    body: &mut Body,
    locomotion: &mut Locomotion,
    facing: Facing,
    takes: Ticks,
    now: Tick,
) {
    let eighths = body.facing.turn_to(facing).signum();
    if eighths != 0 && now >= locomotion.turn_ready {
        locomotion.turn_ready = now + takes;
        body.facing = body.facing.turned(eighths);
    }
}

/// The ground that an enemy covers in one tick.
#[inline]
pub fn stride_length(
    content: &Content,
    now: Tick,
    body: &Body,
    enemy: &Enemy,
    intent: &Intent,
) -> Metres {
    let kind = &content[enemy.kind];
    let speed = kind.alert_speed.filter(|_| intent.alert).unwrap_or(kind.speed);
    let gait = if matches!(intent.motion, Motion::Stumble(_)) { STUMBLING_PACE } else { 1.0 };
    Metres(speed.per_tick().0 * body.pace(&content.rules, now) * gait)
}

/// If a step of this length is now due, returns what is over. Unless the step is then taken, it
/// comes due again on the next tick.
#[inline]
fn add_stride(
    locomotion: &mut Locomotion,
    stride: Metres,
    length: Metres,
    now: Tick,
) -> Option<Metres> {
    let Locomotion { progress, last_moved, .. } = locomotion;
    // Never more than this step needs, so that being held up cannot be made up for later.
    progress.0 = progress.0.min(length.0) + stride.0;
    let is_due = progress.0 + ROUNDING >= length.0 && (*last_moved < now || now == Tick(0));
    is_due.then(|| {
        let covered = std::mem::replace(progress, Metres((length.0 - stride.0).max(0.0)));
        Metres((covered.0 - length.0).clamp(0.0, stride.0))
    })
}

/// Where a motion that takes time leads, and how, if the ground allows it.
#[inline]
fn gait(terrain: &Terrain, kind: &Kind, from: Cell, motion: Motion) -> Option<(Cell, Gait)> {
    match motion {
        Motion::Step(to) if kind.flies && from.is_beside(to) && terrain.is_airspace(to) => {
            Some((to, Gait::Fly))
        }
        Motion::Step(to) | Motion::Squeeze(to) if terrain.joins(from, to) => Some((to, Gait::Walk)),
        Motion::Stumble(to) if terrain.joins(from, to) => Some((to, Gait::Stumble)),
        Motion::Climb(to) if terrain.can_climb(from, to) => Some((to, Gait::Climb)),
        _ => None,
    }
}
