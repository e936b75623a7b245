//! Going round to where it expects to see a hidden target, keeping its range.

use serde::{Deserialize, Serialize};
use skyholm_core::{Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::navigation::{Progress, Spot};
use crate::tactics::chase::spend_chase_budget;
use crate::tactics::lane::Lane;
use crate::tactics::way_round::{flank, hiding_places};

/// An angle is judged by how many of the nearest hidden cells it shows, of this many.
const GUESSES: usize = 6;
/// From any further beyond its range than this, no angle is near enough to find.
const APPROACH: Metres = Metres(28.0);
/// A new angle that showed nothing is not tried again for this long.
const ONE_ANGLE: Ticks = Ticks(80);

pub struct Uncover {
    pub range: Metres,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Step {
    #[default]
    Start,
    /// To the angle that it has claimed.
    Moving,

    /// Looking from there, until then.
    Waiting(Tick),
}

impl Behaviour for Uncover {
    type State = Step;

    const STACK: Stack = &[BehaviourName::Search, BehaviourName::Uncover];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let Target { at, record, .. } = context.trailed_target()?;
        let is_near = at.is_within(Metres(self.range.0 + APPROACH.0), context.body.at);
        require(is_near || blackboard.is_doing(BehaviourName::Uncover), Unmet::TooFar)?;
        // It lost sight of them by its own walking, and to regain it would undo that walk.
        require(blackboard.engagement.no_lane_on != Some(at), Unmet::NoLaneNearby)?;
        // A sound heard between two reports must not flip it to and from `Investigate`.
        let was_just_seen = record
            .notes
            .sighting
            .is_some_and(|seen| record.latest.observed.since(seen.observed) <= Ticks::SECOND);
        require(record.latest.is_exact() || was_just_seen, Unmet::OnlyHeard)?;
        context.can_move()
    }

    fn run(
        &self,
        step: &mut Step,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(target) = context.target else { return Flow::Running };
        controls.face(target.at);
        if flank(context, controls, &target) {
            *step = Step::Start;
            return Flow::Running;
        }
        let navigator = &mut controls.navigator;
        let progress = match *step {
            // A turn of the head may be all that it takes.
            Step::Start if context.overlooks(target.at) && !context.is_looking_at(target.at) => {
                navigator.hold(HoldPurpose::Look);
                return Flow::Running;
            }
            Step::Start => return self.find_angle(step, target, context, controls),
            Step::Waiting(until) if context.now >= until => return Flow::Over(ONE_ANGLE),
            Step::Waiting(_) => {
                navigator.stand_aside(HoldPurpose::Look);
                return Flow::Running;
            }
            Step::Moving => navigator.follow(),
        };
        match spend_chase_budget(context, controls, &target, progress) {
            Progress::Arrived => {
                *step = Step::Waiting(context.now + context.rules.positioning.look_around);
            }
            Progress::Failed => *step = Step::Start,
            Progress::Moving | Progress::Waiting => {}
        }
        Flow::Running
    }
}

impl Uncover {
    fn find_angle(
        &self,
        step: &mut Step,
        target: Target<'_>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (terrain, at, reassess) =
            (context.terrain, context.body.at, context.rules.positioning.reassess);
        if terrain.steps(at).all(|(_, cell)| !context.is_open(cell)) {
            return Flow::Over(reassess);
        }
        let hidden: Vec<_> = hiding_places(context, &target).take(GUESSES).collect();
        let Some(&nearest) = hidden.first() else { return Flow::Over(Ticks::SECOND) };
        let (lane, Controls { blackboard, navigator, .. }) =
            (Lane { target, aim: nearest, range: self.range }, &mut *controls);
        let cost = |spot: Spot<'_>| {
            let cost = lane.cost(context, blackboard, spot)?;
            let unseen = hidden.iter().filter(|guess| !terrain.sees(spot.cell, **guess)).count();
            Some(cost + unseen as f32 * Metres::CELL.0)
        };
        match navigator.seek(cost) {
            Ok(_) => {
                if context.has_just_lost_sight() && !blackboard.is_doing(BehaviourName::Uncover) {
                    controls.report_impulse(ImpulseName::PresearchUncover);
                }
                *step = Step::Moving;
                controls.navigator.follow();
            }
            Err(Failure::Deferred) => navigator.hold(HoldPurpose::Planning),
            Err(_) => return Flow::Over(reassess),
        }
        Flow::Running
    }
}
