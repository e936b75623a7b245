//! Going round to where it expects to see a hidden target, keeping its range.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::{BehaviourContext, Target};
use crate::navigation::{Navigator, Progress, Spot};
use crate::tactics::chase::{flanking_point, spend_chase_budget};
use crate::tactics::lane::Lane;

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
    /// To this cell, on the far side from a squad-mate.
    Rounding(Cell),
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
            Step::Rounding(cell) if context.is_open(cell) => navigator.go(cell),
            Step::Rounding(_) | Step::Moving => navigator.follow(),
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
        let nearby = terrain.spread(target.at).take_while(|cell| cell.steps(target.at) <= 3);
        let hidden: Vec<_> = nearby.filter(|cell| !terrain.sees(at, *cell)).take(GUESSES).collect();
        let Some(&nearest) = hidden.first() else { return Flow::Over(Ticks::SECOND) };
        let (lane, Controls { blackboard, navigator, .. }) =
            (Lane { target, aim: nearest, range: self.range }, &mut *controls);
        let cost = |spot: Spot<'_>| {
            let cost = lane.cost(context, blackboard, spot)?;
            let unseen = hidden.iter().filter(|guess| !terrain.sees(spot.cell, **guess)).count();
            Some(cost + unseen as f32 * Metres::CELL.0)
        };
        let way = match far_side(context, navigator, &target, nearest) {
            Some(cell) => Ok(Step::Rounding(cell)),
            None => navigator.seek(cost).map(|_| Step::Moving),
        };
        match way {
            Ok(way) => {
                if context.has_just_lost_sight() && !blackboard.is_doing(BehaviourName::Uncover) {
                    controls.report_impulse(ImpulseName::PresearchUncover);
                }
                *step = way;
                controls.navigator.follow();
            }
            Err(Failure::Deferred) => navigator.hold(HoldPurpose::Planning),
            Err(_) => return Flow::Over(reassess),
        }
        Flow::Running
    }
}

/// Where to come at `hidden` from, if a squad-mate is already taking the near way round.
fn far_side(
    context: &BehaviourContext<'_>,
    navigator: &mut Navigator<'_>,
    target: &Target<'_>,
    hidden: Cell,
) -> Option<Cell> {
    let (body, radius) = (context.body, context.rules.positioning.flank);
    let partner = context.squad_mates().find(|mate| {
        mate.kind == body.kind
            && mate.id < body.id
            && mate.target == Some(target.player)
            && (mate.sees_target || mate.doing == BehaviourName::CovermeInvestigate)
    })?;
    let near_way = if partner.sees_target { partner.body.at } else { target.at };
    let cell = flanking_point(navigator, hidden.into(), near_way.bearing(hidden)?, radius)?;
    let walk = navigator.walk_between(body.at, cell)?.metres();
    let is_worth_it = walk.0 <= body.at.distance(hidden).0 + 2.0 * radius.0;
    (is_worth_it && context.is_open(cell) && context.threatens(cell, hidden)).then_some(cell)
}
