//! Position queries, also called tactical position selection: scoring the ground nearby.

use skyholm_core::terrain::Length;
use skyholm_core::{Cell, Metres};
use skyholm_protocol::behaviour::Failure;

use super::planner::Planner;
use crate::context::BehaviourContext;

/// One cell that a query considers.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub cell: Cell,
    /// How far it would walk to get there.
    pub walk: Metres,
    context: &'a BehaviourContext<'a>,
    planner: &'a Planner,
}

impl Spot<'_> {
    /// What it costs to stand close to allies, or to where they are going.
    pub fn crowding(&self) -> f32 {
        let (spacing, id) = (self.context.rules.positioning.spacing, self.context.body.id);
        let is_taken = |other: &Cell| {
            self.context.world.occupants.get(*other).is_some_and(|ally| ally != id)
                || self.planner.is_claimed(*other, id)
        };
        let near = self.cell.surroundings(spacing.cells().min(2)).cells();
        let taken = near.filter(|other| other.distance(self.cell) < spacing && is_taken(other));
        taken.count() as f32 * spacing.0
    }
}

pub(super) struct Query<'a> {
    pub context: &'a BehaviourContext<'a>,
    pub planner: &'a Planner,
    /// Nearest first, starting with the one that it stands on.
    pub cells: &'a [(Cell, Length)],
    pub cost: &'a dyn Fn(Spot<'_>) -> Option<f32>,
}

impl Query<'_> {
    fn spots(&self) -> impl Iterator<Item = Spot<'_>> {
        let (context, planner) = (self.context, self.planner);
        self.cells.iter().map(move |&(cell, walk)| Spot {
            cell,
            walk: walk.metres(),
            context,
            planner,
        })
    }

    /// The unclaimed cell with the least cost. `floor` is never above the cost.
    pub fn best(&self, floor: &dyn Fn(Spot<'_>) -> f32) -> Result<Cell, Failure> {
        let body = self.context.body;
        let mut failure = if self.cells.len() == 1 { Failure::Blocked } else { Failure::NoLane };
        let mut best: Option<(f32, Cell)> = None;
        for spot in self.spots() {
            if best.is_some_and(|(least, _)| floor(spot) >= least) {
                continue;
            }
            let Some(cost) = (self.cost)(spot) else { continue };
            if spot.cell != body.at && self.planner.is_claimed(spot.cell, body.id) {
                failure = Failure::Claimed;
            } else if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, spot.cell));
            }
        }
        best.map(|(_, cell)| cell).ok_or(failure)
    }

    /// For the inspector.
    pub fn costs(&self) -> Vec<(Cell, f32)> {
        self.spots().filter_map(|spot| Some((spot.cell, (self.cost)(spot)?))).collect()
    }
}
