//! Finding a firing position near a preferred range, and keeping it.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Metres, Tick};
use skyholm_protocol::behaviour::{Failure, HoldPurpose};

use super::aim::poise;
use super::chase::{close_in, follow_in_chase, is_on_failed_side};
use crate::behaviour::Controls;
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::navigation::{Progress, Spot};

/// A lane is looked for once the target is no more than this beyond the preferred range.
const SEARCH_MARGIN: Metres = Metres(14.0);
/// A metre of walking is worth this many off the preferred range, so it settles for near enough.
pub const WALK_COST: f32 = 0.45;

/// What it costs that only a slow weapon reaches, or that it would rather not be so near.
const LAST_RESORT: f32 = 20.0;

/// How a shooter stands with its firing position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footing {
    #[default]
    Moving,
    /// Backing off to its claimed cell, lane or no lane.
    Escaping,
    /// It does not look for a better one before this.
    Settled(Tick),
}

/// A line of fire that is wanted.
pub struct Lane<'a> {
    pub target: Target<'a>,
    pub aim: Cell,
    /// The preferred range is only a cost; the weapon's own limits are not.
    pub range: Metres,
}

impl Lane<'_> {
    /// Keeps, walks to or finds a cell from which it threatens the aim; failing that, closes in.
    pub fn take(
        &self,
        footing: &mut Footing,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) {
        let (at, now, aim) = (context.body.at, context.now, self.aim);
        let is_worth_reaching =
            |claim| *footing == Footing::Escaping || context.threatens(claim, aim);
        if controls.navigator.state.claim().is_some_and(is_worth_reaching)
            && follow_in_chase(context, controls, &self.target) != Progress::Failed
        {
            return;
        }
        let Controls { blackboard, navigator, .. } = controls;
        navigator.release_claim();
        let has_lane = context.threatens(at, aim);
        // Waiting for its turn is time to find a better angle.
        let is_restless = navigator.state.has_waited_its_turn(now);
        let is_settled =
            has_lane && !is_restless && matches!(*footing, Footing::Settled(until) if now < until);
        if is_settled || context.is_held() {
            return navigator.stand_aside(poise(context));
        }
        let is_near = at.distance(aim).0 <= self.range.0 + SEARCH_MARGIN.0;
        let tried = [Some(at), navigator.state.came_from()];
        let cost = |spot: Spot<'_>| {
            let is_stale = is_restless && tried.contains(&Some(spot.cell));
            self.cost(context, blackboard, spot).filter(|_| !is_stale)
        };
        let found = if is_near {
            navigator.seek_above(&|spot| self.effort(spot), &cost)
        } else {
            Err(Failure::NoLane)
        };
        *footing = Footing::Moving;
        match found {
            Ok(cell) if cell != at => {
                follow_in_chase(context, controls, &self.target);
            }
            Err(Failure::Deferred) if has_lane => navigator.stand_aside(HoldPurpose::Planning),
            _ => {
                if (has_lane && is_near)
                    || close_in(context, controls, &self.target) == Progress::Arrived
                {
                    *footing = Footing::Settled(now + context.rules.positioning.reassess);
                    controls.navigator.stand_aside(poise(context));
                }
            }
        }
    }

    /// What it costs to shoot from this spot, or `None` if it cannot.
    pub fn cost(
        &self,
        context: &BehaviourContext<'_>,
        blackboard: &Blackboard,
        spot: Spot<'_>,
    ) -> Option<f32> {
        let is_too_far = spot.cell.distance(self.aim).0 > self.range.0 + SEARCH_MARGIN.0;
        if is_too_far || !context.threatens(spot.cell, self.aim) {
            return None;
        }
        let tried =
            if is_on_failed_side(blackboard, &self.target, spot.cell) { self.range.0 } else { 0.0 };
        let is_slow = !context.arsenal.staples().threatens(context.terrain, spot.cell, self.aim);
        let is_uneasy = spot.cell.is_within(context.kind.personal_space(), self.aim);
        let drawbacks = f32::from(u8::from(is_slow) + u8::from(is_uneasy)) * LAST_RESORT;
        Some(self.effort(spot) + spot.crowding() + tried + drawbacks)
    }

    /// The part of that which is for the walk, and for ending off the preferred range.
    fn effort(&self, spot: Spot<'_>) -> f32 {
        let beyond = spot.cell.distance(self.aim).0 - self.range.0;
        // Too near is cheap, or it would give ground to every step that a player takes.
        let off_range = if beyond > 0.0 { beyond } else { -beyond * WALK_COST * 0.5 };
        off_range + spot.walk.0 * WALK_COST
    }
}

/// Whether its target has come this near. It does not shy from one that it has walked up to itself,
/// or it would flee from the only lane there is, and come back to it, for ever.
pub fn is_closed_on(
    context: &BehaviourContext<'_>,
    blackboard: &Blackboard,
    within: Metres,
) -> bool {
    let at = context.body.at;
    context.seen_target().is_ok_and(|target| {
        let has_stayed =
            |stood: Cell| target.at.steps(stood) <= 1 && target.at.gap(at) >= stood.gap(at);
        target.at.is_within(within, at) && !blackboard.engagement.stood_off.is_some_and(has_stayed)
    })
}
