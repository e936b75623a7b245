//! Moving on a believed player. Every behaviour that does so pays from the same allowance.

use skyholm_core::{Area, Cell, Facing, Metres};
use skyholm_protocol::behaviour::HoldPurpose;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Motion;
use skyholm_protocol::vehicle::Helm;

use super::Thought;
use super::thought::Quarry;
use crate::positioning::Progress;

impl Thought<'_, '_> {
    /// Goes for the target: by another side of them, if the last chase gave out on this one.
    pub(super) fn close_in(&mut self, quarry: &Quarry) -> Progress {
        let Some(goal) = quarry.approach else { return Progress::Failed };
        let by_way_of = self.other_side(quarry, goal);
        if by_way_of.is_none() {
            self.mind.pursuit.clear_sector(quarry.player);
        }
        let progress = self.go(by_way_of.unwrap_or(goal).into());
        self.pay_for(quarry, progress)
    }

    /// Charges a tick of movement to the allowance, unless it is in attack position or waiting for
    /// a token.
    pub(super) fn pay_for(&mut self, quarry: &Quarry, progress: Progress) -> Progress {
        let (context, at) = (self.context, self.body.at);
        let is_paused = progress != Progress::Moving
            || self.body.refused.is_some()
            || self.is_in_position(quarry);
        let goal = quarry.approach.filter(|_| !is_paused);
        let Some(remaining) =
            goal.and_then(|goal| self.planner.atlas.distance(context, at, goal.into()))
        else {
            return progress;
        };
        let sector = quarry.at().bearing(at);
        self.chased = Some(quarry.player);
        if !self.mind.pursuit.spend(quarry.player, remaining, &self.mind.legs, sector, context) {
            return progress;
        }
        self.log.push(EventKind::PursuitEnd { id: self.body.id, target: quarry.player });
        (self.intent.motion, self.intent.helm) = (Motion::Stand, Helm::Brake);
        self.hold(HoldPurpose::Barred);
        Progress::Waiting
    }

    /// A shooter with a lane, or anyone beside their target.
    fn is_in_position(&self, quarry: &Quarry) -> bool {
        let at = self.body.at;
        quarry.is_in_sight()
            && (self.kind.shoots() || self.body.seat.is_some() || at.is_beside(quarry.at()))
            && self.threatens(at, quarry.at())
    }

    /// Whether `cell` lies on the side of the target where its last chase gave out.
    pub(super) fn is_in_failed_sector(&self, quarry: &Quarry, cell: Cell) -> bool {
        let failed = self.mind.pursuit.failed_sector(quarry.player);
        failed
            .zip(quarry.at().bearing(cell))
            .is_some_and(|(failed, side)| failed.turn_to(side).abs() <= 1)
    }

    fn other_side(&mut self, quarry: &Quarry, goal: Cell) -> Option<Cell> {
        let failed = self
            .mind
            .pursuit
            .failed_sector(quarry.player)
            .filter(|_| self.is_in_failed_sector(quarry, self.body.at))?;
        let radius = self.rules().positioning.flank.min(self.body.at.distance(goal));
        let sides =
            [2, -2].map(|turn| self.turning_point(goal.into(), failed.turned(turn), radius));
        let fresh =
            sides.into_iter().flatten().filter(|cell| !self.is_in_failed_sector(quarry, *cell));
        fresh.min_by_key(|cell| cell.gap(self.body.at))
    }

    /// A cell about `radius` to one side of `goal`, from which the rest of the way is short.
    pub(super) fn turning_point(
        &mut self,
        goal: Area,
        sector: Facing,
        radius: Metres,
    ) -> Option<Cell> {
        let (context, centre) = (self.context, goal.centre());
        let steps = (radius.0 / centre.distance(centre.step(sector)).0).round() as i32;
        let cell = context
            .terrain
            .nearest_in(context.terrain.region(self.body.at)?, centre.stride(sector, steps))?;
        let is_on_that_side =
            centre.bearing(cell).is_some_and(|side| side.turn_to(sector).abs() <= 1);
        let rest = self.planner.atlas.distance(context, cell, goal)?.metres();
        (is_on_that_side && !cell.is_beside(centre) && rest.0 <= 2.0 * radius.0).then_some(cell)
    }
}
