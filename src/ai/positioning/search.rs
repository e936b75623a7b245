//! Searches of the ground nearby, paid for from a budget of cells that all minds share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Detour;
use crate::ai::behaviour::Thought;
use crate::base::{Cell, Metres, Ticks};
use crate::protocol::{Failure, What};
use crate::terrain::{Length, Terrain};

/// How long a search that found nothing is left before it is tried again.
const RETRY: Ticks = Ticks(5);
/// The cells that room is made for at the outset.
const USUAL_SEARCH: usize = 200;

/// The cells that one search reached, nearest first, and how.
struct Reach {
    cells: Vec<(Cell, Length)>,
    came_from: FxHashMap<Cell, (Length, Cell)>,
}

impl Reach {
    /// Stops at `goal`, or after `most` cells.
    fn of(
        terrain: &Terrain,
        start: Cell,
        most: u16,
        goal: Option<Cell>,
        mut may_step: impl FnMut(Cell, Cell) -> bool,
    ) -> Self {
        let room = usize::from(most).min(USUAL_SEARCH);
        let mut reach = Self { cells: Vec::with_capacity(room), came_from: FxHashMap::default() };
        reach.came_from.reserve(room * 2);
        reach.came_from.insert(start, (Length::ZERO, start));
        let mut frontier = BinaryHeap::from([Reverse((Length::ZERO, start))]);
        while let Some(Reverse((length, cell))) = frontier.pop() {
            if reach.came_from[&cell].0 < length {
                continue;
            }
            reach.cells.push((cell, length));
            if reach.cells.len() >= most.into() || goal == Some(cell) {
                break;
            }
            for (facing, next) in terrain.steps(cell) {
                let further = length + Length::of_step(facing);
                if reach.came_from.get(&next).is_none_or(|(best, _)| further < *best)
                    && may_step(cell, next)
                {
                    reach.came_from.insert(next, (further, cell));
                    frontier.push(Reverse((further, next)));
                }
            }
        }
        reach
    }

    /// Last cell first, without the start.
    fn path_to(&self, end: Cell) -> Vec<Cell> {
        let before = |cell: &Cell| {
            self.came_from.get(cell).map(|(_, before)| *before).filter(|before| before != cell)
        };
        let mut path: Vec<Cell> = std::iter::successors(Some(end), before).collect();
        path.pop();
        path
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
        let found = self.planner.admit(self.body.id).and_then(|()| self.search(cost));
        match found {
            Ok(_) => self.mind.legs.failure = None,
            Err(failure) => self.fail(failure),
        }
        found
    }

    fn search(
        &mut self,
        cost: impl Fn(&Self, Cell, Metres) -> Option<f32>,
    ) -> Result<Cell, Failure> {
        let (terrain, id, most) =
            (self.common.terrain, self.body.id, self.rules().positioning.search_cells);
        let reach = Reach::of(terrain, self.body.at, most, None, |from, to| {
            self.is_open(to) && !self.breaks_bar(from, to)
        });
        self.planner.charge(reach.cells.len());
        self.note_places(&reach.cells, &cost);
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
        let reach = Reach::of(terrain, self.body.at, most, Some(beyond), |from, to| {
            let is_fixed = self.allies.at(to).is_some_and(|ally| ally.statuses.is_held(now));
            !is_fixed
                && !blockage.contains(&to)
                && (to == beyond || self.player_at(to).is_none())
                && !self.breaks_bar(from, to)
        });
        self.planner.charge(reach.cells.len());
        self.mind.legs.held_up = Ticks::ZERO;
        if reach.cells.last().is_some_and(|(cell, _)| *cell == beyond) {
            self.mind.legs.detour = Some(Detour { bound_for, path: reach.path_to(beyond) });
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
    pub(super) fn fail(&mut self, failure: Failure) {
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
