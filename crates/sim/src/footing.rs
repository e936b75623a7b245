//! One body's own turning and striding, which nobody else can get in the way of.

use skyholm_content::{Content, Kind};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Facing, Metres, Tick, Ticks};
use skyholm_protocol::event::Gait;
use skyholm_protocol::intent::{Intent, Motion};

use super::actors::Frame;
use super::components::{Body, Enemy, Footing};

/// What a body is ready to do on this tick, apart from its act.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// With the ground that it will have covered of the step after.
    Step {
        to: Cell,
        how: Gait,
        spare: Metres,
    },
    Leap,
    ActOnly,
}

impl Frame<'_> {
    /// Turns and strides. `None` if that is all.
    #[inline]
    pub(super) fn exert(
        &mut self,
        intent: &Intent,
        is_seated: bool,
        (content, terrain): (&Content, &Terrain),
        now: Tick,
    ) -> Option<Effort> {
        if self.assault.is_some() || !self.enemy.is_free(self.body, now) {
            self.footing.halt();
            return None;
        }
        let (kind, from) = (&content[self.enemy.kind], self.body.at);
        let heading = || match intent.motion {
            Motion::Step(to) | Motion::Squeeze(to) | Motion::Climb(to) => {
                from.way_to(to).or_else(|| from.bearing(to))
            }
            Motion::Stand | Motion::Dodge(_) | Motion::Blink => None,
        };
        if let Some(facing) = intent.face.or_else(heading) {
            self.turn(facing, kind.turn, now);
        }
        let motion = if is_seated || self.body.statuses.is_held(now) {
            Motion::Stand
        } else {
            intent.motion
        };
        let effort = if let Some((to, how)) = gait(terrain, kind, from, motion) {
            let stride = stride(content, self.body, self.enemy, intent, now);
            self.footing.gather(stride, from.distance(to), now).map(|spare| Effort::Step {
                to,
                how,
                spare,
            })
        } else {
            self.footing.halt();
            matches!(motion, Motion::Blink | Motion::Dodge(_)).then_some(Effort::Leap)
        };
        effort.or(intent.act.map(|_| Effort::ActOnly))
    }

    /// An eighth of a circle at a time, each of which `takes` a while.
    pub(super) fn turn(&mut self, towards: Facing, takes: Ticks, now: Tick) {
        let eighths = self.body.facing.turn_to(towards).signum();
        if eighths != 0 && now >= self.footing.turn_ready {
            self.footing.turn_ready = now + takes;
            self.body.facing = self.body.facing.turned(eighths);
        }
    }
}

impl Footing {
    fn halt(&mut self) {
        self.progress = Metres(0.0);
    }

    /// Adds a tick's stride. If a step of this length is due, returns what is over. Unless the step
    /// is then taken, it comes due again on the next tick.
    fn gather(&mut self, stride: Metres, length: Metres, now: Tick) -> Option<Metres> {
        // Never more than this step needs, so that being held up cannot be made up for later.
        self.progress.0 = self.progress.0.min(length.0) + stride.0;
        let is_due =
            self.progress.0 + ROUNDING >= length.0 && (self.last_moved < now || now == Tick(0));
        is_due.then(|| {
            let gathered =
                std::mem::replace(&mut self.progress, Metres((length.0 - stride.0).max(0.0)));
            Metres((gathered.0 - length.0).clamp(0.0, stride.0))
        })
    }
}

/// Where a motion that takes time leads, and how, if the ground allows it.
#[inline]
fn gait(terrain: &Terrain, kind: &Kind, from: Cell, motion: Motion) -> Option<(Cell, Gait)> {
    match motion {
        Motion::Step(to) if kind.flies && from.is_beside(to) && terrain.is_airspace(to) => {
            Some((to, Gait::Fly))
        }
        Motion::Step(to) | Motion::Squeeze(to) if terrain.joins(from, to) => Some((to, Gait::Walk)),
        Motion::Climb(to) if terrain.can_climb(from, to) => Some((to, Gait::Climb)),
        _ => None,
    }
}

/// The ground that an enemy covers in one tick.
pub(super) fn stride(
    content: &Content,
    body: &Body,
    enemy: &Enemy,
    intent: &Intent,
    now: Tick,
) -> Metres {
    let kind = &content[enemy.kind];
    let speed = kind.alert_speed.filter(|_| intent.alert).unwrap_or(kind.speed);
    Metres(speed.per_tick().0 * body.pace(&content.rules, now))
}

/// Keeps five strides of 0.4 m from falling a hair short of a cell.
pub(super) const ROUNDING: f32 = 1e-4;
