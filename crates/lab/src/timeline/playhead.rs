//! A place on a timeline, and all that is shown there.

use std::sync::Arc;

use skyholm_content::{Content, Look};
use skyholm_core::{Cell, EnemyId, Tick, Ticks};
use skyholm_protocol::decision_trace::DecisionTrace;
use skyholm_protocol::snapshot::{EnemyView, Snapshot};

use super::Timeline;
use super::world::World;

/// The world as one tick left it, and what one enemy made of that tick.
#[derive(Clone, Debug)]
pub struct TimelineFrame {
    /// Its `now` is the tick itself.
    pub snapshot: Snapshot,
    pub content: Arc<Content>,
    pub look: Look,
    /// It was drawn from events alone, and holds nothing that they do not.
    pub is_sketch: bool,
    pub watched: Option<EnemyId>,
    pub decision_trace: Option<DecisionTrace>,
    pub route: Vec<Cell>,
    pub is_invulnerable: bool,
}

impl TimelineFrame {
    pub fn tick(&self) -> Tick {
        self.snapshot.now
    }

    /// `None` before the watched enemy arrives, and after it goes.
    pub fn enemy(&self) -> Option<&EnemyView> {
        self.snapshot.enemy(self.watched?)
    }

    /// Plays the tick that `world` is about to.
    fn next(timeline: &Timeline, world: &mut World, watched: Option<EnemyId>) -> Self {
        let tick = world.now();
        let mut decision_trace = None;
        match (&mut *world, watched) {
            (World::Game(game), Some(enemy)) if tick < timeline.sketched_from => {
                decision_trace = game.step_watching(&timeline.input(tick), enemy).1;
            }
            _ => timeline.run(world, tick + Ticks::ONE),
        }
        let snapshot = Snapshot { now: tick, ..world.snapshot() };
        let (content, look, game) = match &*world {
            World::Game(game) => (game.content().clone(), game.look(), Some(game)),
            World::Sketch(sketch) => (sketch.content.clone(), sketch.look, None),
        };
        let subject = game.zip(watched);
        Self {
            snapshot,
            content,
            look,
            is_sketch: game.is_none(),
            watched,
            decision_trace,
            route: subject.map(|(game, id)| game.route_of(id)).unwrap_or_default(),
            is_invulnerable: subject.is_some_and(|(game, id)| game.is_invulnerable(id.into())),
        }
    }
}

pub struct Playhead {
    /// As `frame`'s tick left it.
    world: World,
    pub frame: TimelineFrame,
    /// Of the tick before.
    pub previous: Option<TimelineFrame>,
}

impl Playhead {
    /// At the tick of the timeline that is nearest to `tick`.
    pub fn at(timeline: &Timeline, tick: Tick, watched: Option<EnemyId>) -> Self {
        let tick = tick.clamp(timeline.first(), timeline.last());
        Self::from(
            timeline,
            timeline.keyframes.before(Tick(tick.0.saturating_sub(1))).restore(),
            tick,
            watched,
        )
    }

    fn from(timeline: &Timeline, mut world: World, tick: Tick, watched: Option<EnemyId>) -> Self {
        timeline.run(&mut world, Tick(tick.0.saturating_sub(1)));
        let previous =
            (world.now() < tick).then(|| TimelineFrame::next(timeline, &mut world, watched));
        Self { frame: TimelineFrame::next(timeline, &mut world, watched), previous, world }
    }

    /// Plays on from where it is when that is the shorter way.
    pub fn seek(&mut self, timeline: &Timeline, tick: Tick, watched: Option<EnemyId>) {
        let (tick, now) = (tick.clamp(timeline.first(), timeline.last()), self.world.now());
        let is_same_enemy = watched == self.frame.watched;
        if is_same_enemy && tick == now {
            let next = TimelineFrame::next(timeline, &mut self.world, watched);
            self.previous = Some(std::mem::replace(&mut self.frame, next));
        } else if tick > now && timeline.keyframes.before(Tick(tick.0 - 1)).now() <= now {
            timeline.run(&mut self.world, Tick(tick.0 - 1));
            self.previous = Some(TimelineFrame::next(timeline, &mut self.world, watched));
            self.frame = TimelineFrame::next(timeline, &mut self.world, watched);
        } else if !is_same_enemy || tick != self.frame.tick() {
            *self = Self::at(timeline, tick, watched);
        }
    }
}

impl Timeline {
    /// How an enemy deliberated on one tick.
    pub fn decision_trace_at(&self, enemy: EnemyId, tick: Tick) -> Option<DecisionTrace> {
        TimelineFrame::next(self, &mut self.world_before(tick), Some(enemy)).decision_trace
    }
}
