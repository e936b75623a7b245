//! What the minds share while they plan: claims, and a budget that is counted in work, never in time.

use rustc_hash::FxHashMap;
use skyholm_core::terrain::Pathfinder;
use skyholm_core::{Cell, EnemyId, Grid, Tick, Ticks};
use skyholm_protocol::behaviour::Failure;
use skyholm_protocol::encounter::Workload;
use skyholm_protocol::percept::AiContext;

use super::Atlas;
use super::reach::Reach;

/// The planner's storage and its figures, which outlast a tick and decide nothing.
#[derive(Debug, Default)]
pub struct Desk {
    claims: Grid<Option<EnemyId>>,
    claimed: Vec<Cell>,
    /// When each deferred plan was first asked for, and when last.
    waits: FxHashMap<EnemyId, (Tick, Tick)>,
    pub workload: Workload,
    pub(super) reach: Reach,
    pub(super) pathfinder: Pathfinder,
}

/// One tick's planning.
pub struct Planner<'a> {
    pub atlas: &'a mut Atlas,
    pub(super) desk: &'a mut Desk,
    now: Tick,
    /// In cells. A search that has begun may overdraw it.
    budget: i64,
    first_deferred: Option<EnemyId>,
}

impl<'a> Planner<'a> {
    pub fn new(
        atlas: &'a mut Atlas,
        desk: &'a mut Desk,
        context: AiContext<'_>,
        enemies: usize,
    ) -> Self {
        let (rules, now) = (&context.content.rules.positioning, context.now);
        if desk.claims.area() != context.terrain.area() {
            desk.claims = context.terrain.grid();
        }
        for cell in desk.claimed.drain(..) {
            desk.claims.set(cell, None);
        }
        desk.waits.retain(|_, (_, asked)| now.since(*asked) <= Ticks::ONE);
        let budget = i64::from(rules.budget) + (rules.budget_each.0 * enemies as f32) as i64;
        Self { atlas, desk, now, budget, first_deferred: None }
    }

    pub fn first_deferred(&self) -> Option<EnemyId> {
        self.first_deferred
    }

    pub fn is_claimed(&self, cell: Cell, asker: EnemyId) -> bool {
        self.desk.claims.get(cell).is_some_and(|owner| owner != asker)
    }

    /// Keeps a cell for the rest of this tick, unless another has it.
    pub fn reserve(&mut self, cell: Cell, id: EnemyId) {
        if self.desk.claims.get(cell).is_none() {
            self.desk.claims.set(cell, Some(id));
            self.desk.claimed.push(cell);
        }
    }

    pub(super) fn release(&mut self, cell: Cell) {
        self.desk.claims.set(cell, None);
    }

    pub(super) fn admit(&mut self, id: EnemyId) -> Result<(), Failure> {
        let Desk { waits, workload, .. } = &mut *self.desk;
        let waiting = waits.remove(&id).map(|(since, _)| since);
        workload.plans += u64::from(waiting.is_none());
        if self.budget > 0 {
            return Ok(());
        }
        let since = waiting.unwrap_or(self.now);
        waits.insert(id, (since, self.now));
        workload.deferred += u64::from(waiting.is_none());
        workload.longest_wait = workload.longest_wait.max(self.now.since(since) + Ticks::ONE);
        self.first_deferred.get_or_insert(id);
        Err(Failure::Deferred)
    }

    pub(super) fn charge(&mut self, cells: usize) {
        self.budget -= cells as i64;
    }
}
