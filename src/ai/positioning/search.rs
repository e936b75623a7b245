//! Searches of the ground nearby, paid for from a budget of cells that all minds share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Detour;
use crate::ai::behaviour::Thought;
use crate::base::{Cell, Facing, Grid, Metres, Ticks};
use crate::protocol::{Failure, What};
use crate::terrain::{Length, Terrain};

/// How long a search that found nothing is left before it is tried again.
const RETRY: Ticks = Ticks(5);

/// The cells that the latest search reached, nearest first, and how.
#[derive(Debug, Default)]
pub struct Reach {
    cells: Vec<(Cell, Length)>,
    /// The search that last came to each cell, its length then, and the way that it came in.
    visits: Grid<(u32, Length, Facing)>,
    searches: u32,
    frontier: BinaryHeap<Reverse<(Length, i16, i16)>>,
}

impl Reach {
    /// Stops after `most` cells.
    fn spread(
        &mut self,
        terrain: &Terrain,
        start: Cell,
        most: u16,
        mut may_step: impl FnMut(Cell, Cell) -> bool,
    ) {
        if self.visits.area() != terrain.area() || self.searches == u32::MAX {
            *self = Self { visits: terrain.grid(), ..Self::default() };
        }
        self.searches += 1;
        self.cells.clear();
        self.frontier.clear();
        self.enter(start, Length::ZERO, Facing::North);
        while self.cells.len() < most.into()
            && let Some(Reverse((length, x, y))) = self.frontier.pop()
        {
            let cell = Cell::from((x, y));
            if self.visits.get(cell).1 < length {
                continue;
            }
            self.cells.push((cell, length));
            for (facing, next) in terrain.steps(cell) {
                let (further, (search, best, _)) =
                    (length + Length::of_step(facing), self.visits.get(next));
                if (search != self.searches || further < best) && may_step(cell, next) {
                    self.enter(next, further, facing);
                }
            }
        }
    }

    fn enter(&mut self, cell: Cell, length: Length, facing: Facing) {
        self.visits.set(cell, (self.searches, length, facing));
        self.frontier.push(Reverse((length, cell.x as i16, cell.y as i16)));
    }

    /// Last cell first, without the start.
    fn path_to(&self, end: Cell) -> Vec<Cell> {
        let back = |cell: &Cell| Some(cell.step(self.visits.get(*cell).2.turned(4)));
        std::iter::successors(Some(end), back)
            .take_while(|cell| self.visits.get(*cell).1 > Length::ZERO)
            .collect()
    }
}

impl Thought<'_, '_> {
    /// Claims the free cell nearby with the least `cost`, and sets out for it. `cost` is given
    /// each cell and the walk to it, and answers in metres of walking, or `None` to rule it out.
    /// The answer may be the cell that it stands on.
    pub fn seek(
        &mut self,
        cost: impl Fn(&Self, Cell, Metres) -> Option<f32>,
    ) -> Result<Cell, Failure> {
        if self.is_held() {
            return Err(Failure::Blocked);
        }
        if self.now() < self.mind.legs.retry_at {
            return Err(self.mind.legs.failure.unwrap_or(Failure::Blocked));
        }
        let found = self.planner.admit(self.body.id).and_then(|()| {
            let mut reach = std::mem::take(&mut self.planner.desk.reach);
            let found = self.search(&mut reach, &cost);
            self.planner.desk.reach = reach;
            found
        });
        match found {
            Ok(_) => self.mind.legs.failure = None,
            Err(failure) => self.fail(failure),
        }
        found
    }

    fn search(
        &mut self,
        reach: &mut Reach,
        cost: &dyn Fn(&Self, Cell, Metres) -> Option<f32>,
    ) -> Result<Cell, Failure> {
        let (terrain, id, most) =
            (self.common.terrain, self.body.id, self.rules().positioning.search_cells);
        let is_barred = self.is_barred();
        reach.spread(terrain, self.body.at, most, |from, to| {
            self.is_open(to) && !(is_barred && self.breaks_bar(from, to))
        });
        self.planner.charge(reach.cells.len());
        self.note_places(&reach.cells, cost);
        let mut failure = if reach.cells.len() == 1 { Failure::Blocked } else { Failure::NoLane };
        let mut best: Option<(f32, Cell)> = None;
        for &(cell, length) in &reach.cells {
            let Some(cost) = cost(self, cell, length.metres()) else { continue };
            if cell != self.body.at && self.planner.is_claimed(cell, id) {
                failure = Failure::Claimed;
            } else if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, cell));
            }
        }
        let (_, cell) = best.ok_or(failure)?;
        self.release_claim();
        (self.mind.legs.path, self.mind.legs.goal) = (reach.path_to(cell), None);
        if cell != self.body.at {
            self.planner.reserve(cell, id);
            self.log.push(What::Claim { id, at: Some(cell) });
        }
        Ok(cell)
    }

    /// Looks for a way to `beyond` that avoids `blockage` and every ally that cannot move.
    pub(super) fn seek_detour(&mut self, blockage: &[Cell], beyond: Cell, bound_for: Cell) {
        if let Err(failure) = self.planner.admit(self.body.id) {
            return self.fail(failure);
        }
        let (terrain, now, most) =
            (self.common.terrain, self.now(), self.rules().positioning.detour_cells);
        let mut pathfinder = std::mem::take(&mut self.planner.desk.pathfinder);
        let path = pathfinder.route(terrain, (self.body.at, beyond), most.into(), |from, to| {
            let is_fixed = self.allies.at(to).is_some_and(|ally| ally.statuses.is_held(now));
            !is_fixed
                && !blockage.contains(&to)
                && (to == beyond || self.player_at(to).is_none())
                && !self.breaks_bar(from, to)
        });
        self.planner.charge(pathfinder.work);
        self.planner.desk.pathfinder = pathfinder;
        self.mind.legs.held_up = Ticks::ZERO;
        if let Some(path) = path {
            self.mind.legs.detour = Some(Detour { bound_for, path });
        } else {
            self.fail(Failure::Blocked);
        }
    }

    pub fn release_claim(&mut self) {
        if let Some(cell) = self.mind.legs.claim() {
            self.planner.release(cell);
            self.mind.legs.path.clear();
            self.log.push(What::Claim { id: self.body.id, at: None });
        }
    }

    /// A deferral is no failure of the route: it is asked again on the very next tick.
    pub fn fail(&mut self, failure: Failure) {
        if failure != Failure::Deferred {
            self.mind.legs.retry_at = self.now() + RETRY;
        }
        if self.mind.legs.failure.replace(failure) != Some(failure) {
            self.log.push(What::PlanFailed { id: self.body.id, failure });
        }
    }

    /// What it costs to stand close to allies, or to where they are going.
    pub fn crowding(&self, cell: Cell) -> f32 {
        let (spacing, id) = (self.rules().positioning.spacing, self.body.id);
        let is_taken = |other: &Cell| {
            self.common.occupants.get(*other).is_some_and(|ally| ally != id)
                || self.planner.is_claimed(*other, id)
        };
        let near = cell
            .surroundings(spacing.cells().min(2))
            .cells()
            .filter(|other| other.distance(cell) < spacing);
        near.filter(is_taken).count() as f32 * spacing.0
    }
}
