//! What the minds share while they plan: claims, and a budget that is counted in work, never in time.

use rustc_hash::FxHashMap;
use skyholm_core::terrain::Pathfinder;
use skyholm_core::{Cell, EnemyId, Grid, Tick, Ticks};
use skyholm_protocol::behaviour::Failure;
use skyholm_protocol::encounter::Workload;
use skyholm_protocol::percept::AiContext;

use super::flow_fields::FlowFieldCache;
use super::reach::Reach;

/// Nothing that it keeps from one tick to the next decides anything.
#[derive(Debug, Default)]
pub struct Planner {
    pub flow_fields: FlowFieldCache,
    pub(super) scratch: PlannerScratch,
    claims: Grid<Option<EnemyId>>,
    claimed: Vec<Cell>,
    /// In cells. A search that has begun may overdraw it.
    budget: i64,
    first_deferred: Option<EnemyId>,
    /// When each deferred plan was first asked for, and when last.
    waits: FxHashMap<EnemyId, (Tick, Tick)>,
    workload: Workload,
}

/// The storage that searches work in.
#[derive(Debug, Default)]
pub(super) struct PlannerScratch {
    pub reach: Reach,
    pub pathfinder: Pathfinder,
}

impl Planner {
    pub fn begin_tick(&mut self, world: AiContext<'_>, enemies: usize) {
        let rules = &world.content.rules.positioning;
        if self.claims.area() != world.terrain.area() {
            self.claims = world.terrain.grid();
        }
        for cell in self.claimed.drain(..) {
            self.claims.set(cell, None);
        }
        self.waits.retain(|_, (_, asked)| world.now.since(*asked) <= Ticks::ONE);
        self.budget = i64::from(rules.budget) + (rules.budget_each.0 * enemies as f32) as i64;
        self.first_deferred = None;
    }

    /// Lends `plan` a planner whose claims and costs are thrown away.
    pub fn rehearse(&mut self, world: AiContext<'_>, plan: impl FnOnce(&mut Self)) {
        let mut spare =
            Self { flow_fields: std::mem::take(&mut self.flow_fields), ..Self::default() };
        spare.begin_tick(world, 0);
        plan(&mut spare);
        self.flow_fields = spare.flow_fields;
    }

    pub fn first_deferred(&self) -> Option<EnemyId> {
        self.first_deferred
    }

    pub fn workload(&self) -> Workload {
        self.workload
    }

    pub fn is_claimed(&self, cell: Cell, asker: EnemyId) -> bool {
        self.claims.get(cell).is_some_and(|owner| owner != asker)
    }

    /// Keeps a cell for the rest of this tick, unless another has it.
    pub fn reserve(&mut self, cell: Cell, id: EnemyId) {
        if self.claims.get(cell).is_none() {
            self.claims.set(cell, Some(id));
            self.claimed.push(cell);
        }
    }

    pub(super) fn release(&mut self, cell: Cell) {
        self.claims.set(cell, None);
    }

    /// Whether there is any budget left for this enemy's plan.
    pub(super) fn admit(&mut self, id: EnemyId, now: Tick) -> Result<(), Failure> {
        let Self { waits, workload, .. } = self;
        let waiting = waits.remove(&id).map(|(since, _)| since);
        workload.plans += u64::from(waiting.is_none());
        if self.budget > 0 {
            return Ok(());
        }
        let since = waiting.unwrap_or(now);
        waits.insert(id, (since, now));
        workload.deferred += u64::from(waiting.is_none());
        workload.longest_wait = workload.longest_wait.max(now.since(since) + Ticks::ONE);
        self.first_deferred.get_or_insert(id);
        Err(Failure::Deferred)
    }

    pub(super) fn charge(&mut self, cells: usize) {
        self.budget -= cells as i64;
    }
}
