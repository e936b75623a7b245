//! Copies of the world to replay from. They grow sparser rather than outgrow their budget.

use std::sync::Arc;

use super::World;
use crate::base::{Tick, Ticks};
use crate::protocol::Snapshot;

const CLOSEST: Ticks = Ticks(10);
const BUDGET_BYTES: usize = 256 << 20;
/// What a copy is reckoned to take.
const BYTES_PER_CELL: usize = 10;
const BYTES_PER_ENEMY: usize = 2500;
const BYTES_BESIDES: usize = 16 << 10;

#[derive(Clone)]
pub struct Keyframes {
    /// One for every `period` ticks from the first, each with its size.
    kept: Vec<(Arc<World>, usize)>,
    period: Ticks,
}

impl Keyframes {
    pub fn new(first: World) -> Self {
        Self { kept: vec![(Arc::new(first), 0)], period: CLOSEST }
    }

    /// Keeps a `copy` of the world that `snapshot` shows, if one is due.
    pub fn offer(&mut self, snapshot: &Snapshot, copy: impl FnOnce() -> World) {
        if snapshot.now != self.kept[0].0.now() + self.period * self.kept.len() as u32 {
            return;
        }
        let corner = snapshot.terrain.area().to;
        let cells = (corner.x as usize + 1) * (corner.y as usize + 1);
        let size =
            BYTES_BESIDES + cells * BYTES_PER_CELL + snapshot.enemies.len() * BYTES_PER_ENEMY;
        self.kept.push((Arc::new(copy()), size));
        if self.kept.iter().map(|(_, size)| size).sum::<usize>() > BUDGET_BYTES {
            self.kept = self.kept.drain(..).step_by(2).collect();
            self.period = self.period * 2;
        }
    }

    /// The latest from which `tick` has yet to be played.
    pub fn before(&self, tick: Tick) -> &World {
        &self.kept[self.count_until(tick) - 1].0
    }

    pub fn truncate(&mut self, end: Tick) {
        self.kept.truncate(self.count_until(end));
    }

    fn count_until(&self, tick: Tick) -> usize {
        self.kept.partition_point(|(world, _)| world.now() <= tick).max(1)
    }
}
