//! Searches of the ground nearby, paid for from a budget of cells that all minds share.

use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::Failure;
use skyholm_protocol::event::EventKind;

use super::Detour;
use super::reach::Reach;
use crate::behaviour::Thought;

/// How long a search that found nothing is left before it is tried again.
const RETRY: Ticks = Ticks(5);

impl Thought<'_, '_> {
    /// Claims the free cell nearby with the least `cost`, and sets out for it. `cost` is given
    /// each cell and the walk to it, and answers in metres of walking, or `None` to rule it out.
    /// The answer may be the cell that it stands on.
    pub fn seek(
        &mut self,
        cost: impl Fn(&Self, Cell, Metres) -> Option<f32>,
    ) -> Result<Cell, Failure> {
        self.seek_above(|_, _| f32::MIN, cost)
    }

    /// The same, for a `cost` that is dear to work out and never below a cheap `floor`.
    pub fn seek_above(
        &mut self,
        floor: impl Fn(Cell, Metres) -> f32,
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
            let found = self.search(&mut reach, &floor, &cost);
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
        floor: &dyn Fn(Cell, Metres) -> f32,
        cost: &dyn Fn(&Self, Cell, Metres) -> Option<f32>,
    ) -> Result<Cell, Failure> {
        let (terrain, id, most) =
            (self.context.terrain, self.body.id, self.rules().positioning.search_cells);
        let is_barred = self.is_barred();
        reach.spread(terrain, self.body.at, most, |from, to| {
            self.is_open(to) && !(is_barred && self.breaks_bar(from, to))
        });
        self.planner.charge(reach.cells.len());
        self.note_places(&reach.cells, cost);
        let mut failure = if reach.cells.len() == 1 { Failure::Blocked } else { Failure::NoLane };
        let mut best: Option<(f32, Cell)> = None;
        for &(cell, length) in &reach.cells {
            if best.is_some_and(|(least, _)| floor(cell, length.metres()) >= least) {
                continue;
            }
            let Some(cost) = cost(self, cell, length.metres()) else { continue };
            if cell != self.body.at && self.planner.is_claimed(cell, id) {
                failure = Failure::Claimed;
            } else if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, cell));
            }
        }
        let (_, cell) = best.ok_or(failure)?;
        self.release_claim();
        (self.mind.legs.path, self.mind.legs.goal) = (reach.path_to(cell).into(), None);
        if cell != self.body.at {
            self.planner.reserve(cell, id);
            self.log.push(EventKind::Claim { id, at: Some(cell) });
        }
        Ok(cell)
    }

    /// Looks for a way to `beyond` that avoids `blockage` and every ally that cannot move.
    pub(super) fn seek_detour(&mut self, blockage: &[Cell], beyond: Cell, bound_for: Cell) {
        if let Err(failure) = self.planner.admit(self.body.id) {
            return self.fail(failure);
        }
        let (terrain, now, most) =
            (self.context.terrain, self.now(), self.rules().positioning.detour_cells);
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
            self.mind.legs.detour = Some(Detour { bound_for, path: path.into() });
        } else {
            self.fail(Failure::Blocked);
        }
    }

    pub fn release_claim(&mut self) {
        if let Some(cell) = self.mind.legs.claim() {
            self.planner.release(cell);
            self.mind.legs.path.clear();
            self.log.push(EventKind::Claim { id: self.body.id, at: None });
        }
    }

    /// A deferral is no failure of the route: it is asked again on the very next tick.
    pub fn fail(&mut self, failure: Failure) {
        if failure != Failure::Deferred {
            self.mind.legs.retry_at = self.now() + RETRY;
        }
        if self.mind.legs.failure.replace(failure) != Some(failure) {
            self.log.push(EventKind::PlanFailed { id: self.body.id, failure });
        }
    }

    /// What it costs to stand close to allies, or to where they are going.
    pub fn crowding(&self, cell: Cell) -> f32 {
        let (spacing, id) = (self.rules().positioning.spacing, self.body.id);
        let is_taken = |other: &Cell| {
            self.context.occupants.get(*other).is_some_and(|ally| ally != id)
                || self.planner.is_claimed(*other, id)
        };
        let near = cell.surroundings(spacing.cells().min(2)).cells();
        near.filter(|other| other.distance(cell) < spacing && is_taken(other)).count() as f32
            * spacing.0
    }
}
