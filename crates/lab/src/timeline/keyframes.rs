//! Copies of the world to replay from. They grow sparser rather than outgrow their budget.

use std::sync::Arc;

use skyholm_core::{Tick, Ticks};
use skyholm_game::{Game, Keyframe};
use skyholm_protocol::snapshot::Snapshot;

use super::sketch::Sketch;
use super::world::World;

const CLOSEST: Ticks = Ticks(10);
/// For a timeline that is read once, from start to end.
const IN_PASSING: Ticks = Ticks(100);
/// With twice the enemies a copy is twice the size, and copies must be twice as close for a seek to
/// take no longer. So the budget grows with the square of their number.
const BUDGET_BYTES: usize = 32 << 20;
const BUDGET_PER_ENEMY_SQUARED: usize = 11 << 10;
const MOST_BUDGET: usize = 480 << 20;
/// What a copy is reckoned to take.
const BYTES_PER_CELL: usize = 1;
const BYTES_PER_ENEMY: usize = 3500;
const BYTES_BESIDES: usize = 24 << 10;

pub enum Kept {
    Game(Box<Keyframe>),
    Sketch(Box<Sketch>),
}

impl Kept {
    pub fn of(game: &Game) -> Self {
        Self::Game(Box::new(Keyframe::of(game)))
    }

    pub fn now(&self) -> Tick {
        match self {
            Self::Game(keyframe) => keyframe.now(),
            Self::Sketch(sketch) => sketch.snapshot.now,
        }
    }

    pub fn restore(&self) -> World {
        match self {
            Self::Game(keyframe) => World::Game(Box::new(keyframe.restore())),
            Self::Sketch(sketch) => World::Sketch(sketch.clone()),
        }
    }
}

#[derive(Clone)]
pub struct Keyframes {
    /// One for every `period` ticks from the first, each with its size.
    kept: Vec<(Arc<Kept>, usize)>,
    period: Ticks,
    budget: usize,
    /// The budget follows the greatest number of enemies so far.
    may_grow: bool,
}

impl Keyframes {
    pub fn new(first: World) -> Self {
        let first = match first {
            World::Game(game) => Kept::of(&game),
            World::Sketch(sketch) => Kept::Sketch(sketch),
        };
        Self {
            kept: vec![(Arc::new(first), 0)],
            period: CLOSEST,
            budget: BUDGET_BYTES,
            may_grow: true,
        }
    }

    /// Keeps a `copy` of the world that `snapshot` shows, if one is due.
    pub fn offer(&mut self, snapshot: &Snapshot, copy: impl FnOnce() -> Kept) {
        if snapshot.now != self.kept[0].0.now() + self.period * self.kept.len() as u32 {
            return;
        }
        let corner = snapshot.terrain.area().to;
        let cells = (corner.x as usize + 1) * (corner.y as usize + 1);
        let size =
            BYTES_BESIDES + cells * BYTES_PER_CELL + snapshot.enemies.len() * BYTES_PER_ENEMY;
        if self.may_grow {
            self.budget = (BUDGET_BYTES + snapshot.enemies.len().pow(2) * BUDGET_PER_ENEMY_SQUARED)
                .clamp(self.budget, MOST_BUDGET);
        }
        self.kept.push((Arc::new(copy()), size));
        self.thin();
    }

    pub fn reduce_memory(&mut self) {
        (self.budget, self.may_grow) = (BUDGET_BYTES, false);
        self.thin();
    }

    fn thin(&mut self) {
        while self.kept.iter().map(|(_, size)| size).sum::<usize>() > self.budget {
            self.kept = self.kept.drain(..).step_by(2).collect();
            self.period = self.period * 2;
        }
    }

    /// The latest from which `tick` has yet to be played.
    pub fn before(&self, tick: Tick) -> &Kept {
        &self.kept[self.count_until(tick) - 1].0
    }

    pub fn truncate(&mut self, end: Tick) {
        self.kept.truncate(self.count_until(end));
    }

    /// Keeps those that `tick` and later ticks are played from, and says where they now start.
    pub fn forget_before(&mut self, tick: Tick) -> Tick {
        self.kept.drain(..self.count_until(tick) - 1);
        // Thinning never drops the first, so that it must not count against the budget.
        self.kept[0].1 = 0;
        if self.kept.len() == 1 {
            self.period = self.period.max(IN_PASSING);
        }
        self.kept[0].0.now()
    }

    fn count_until(&self, tick: Tick) -> usize {
        self.kept.partition_point(|(world, _)| world.now() <= tick).max(1)
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn they_keep_to_their_budget_and_stay_evenly_spread() {
        let mut sketch =
            Sketch::blank(Arc::new(skyholm_content::shipped().content().unwrap()), Tick(7));

        let mut keyframes = Keyframes {
            budget: 20 * BYTES_BESIDES,
            may_grow: false,
            ..Keyframes::new(World::Sketch(Box::new(sketch.clone())))
        };
        for tick in (8..2000).map(Tick) {
            sketch.snapshot.now = tick;
            keyframes.offer(&sketch.snapshot, || Kept::Sketch(Box::new(sketch.clone())));
        }
        assert!(keyframes.kept.len() <= 21);
        for tick in (7..2000).map(Tick) {
            let found = keyframes.before(tick).now();
            assert!(found <= tick && tick.since(found) < Ticks(160), "{found} for {tick}");
        }
    }
}
