//! Having found nobody at the last known position: the hiding places nearby, and then giving up.

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Metres, Purpose, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::knowledge::Search;
use crate::navigation::{Navigator, Progress, Spot};
use crate::tactics::chase::follow_in_chase;

/// How far from where a player vanished they are supposed to be hiding.
const HIDING: Metres = Metres(12.0);
/// A search is given up within this of where the target vanished.
const NEARBY: Metres = Metres(10.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    #[default]
    Start,
    Moving,
    /// Looking around, until then.
    Waiting(Tick),
}

pub struct Pursuit {
    pub spots: u8,
}

impl Behaviour for Pursuit {
    type State = Step;

    const STACK: Stack = &[BehaviourName::Search, BehaviourName::Pursuit];

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        let search = last_search(context)?;
        require(search.spots <= self.spots, Unmet::SpotsTried)?;
        require(search.at.is_within(Metres(2.0 * HIDING.0), context.body.at), Unmet::TooFar)
    }

    fn run(
        &self,
        step: &mut Step,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Some(target), Ok(search)) = (context.target, last_search(context)) else {
            return Flow::Running;
        };
        match *step {
            Step::Start => *step = Step::Waiting(context.now),
            Step::Waiting(until) if context.now >= until => {
                let found = (search.spots < self.spots)
                    .then(|| seek_hiding_place(context, &mut controls.navigator, search.at));
                let spots = match found {
                    Some(Ok(_)) => {
                        *step = Step::Moving;
                        search.spots.saturating_add(1)
                    }
                    Some(Err(Failure::Deferred)) => search.spots,
                    Some(Err(_)) | None => u8::MAX,
                };
                controls.searched = Some((target.player, Search { spots, ..search }));
            }
            Step::Waiting(_) | Step::Moving => {}
        }
        if *step == Step::Moving {
            if matches!(
                follow_in_chase(context, controls, &target),
                Progress::Moving | Progress::Waiting
            ) {
                return Flow::Running;
            }
            *step = Step::Waiting(context.now + context.rules.positioning.look_around);
        }
        controls.look_around();
        Flow::Running
    }
}

/// It may well guess wrong, and two searchers need not guess alike.
fn seek_hiding_place(
    context: &BehaviourContext<'_>,
    navigator: &mut Navigator<'_>,
    vanished: Cell,
) -> Result<Cell, Failure> {
    let (terrain, hunch) =
        (context.terrain, context.somewhere_near(vanished, HIDING, Purpose::Position));
    navigator.seek(|spot @ Spot { cell, walk, .. }| {
        let could_hide = cell.is_within(HIDING, vanished)
            && !terrain.sees(context.body.at, cell)
            && !terrain.sees(vanished, cell);
        could_hide.then(|| cell.distance(hunch).0 + walk.0 / 2.0 + spot.crowding())
    })
}

/// Gives a search up, in the open near where it began.
pub struct Postsearch;

impl Behaviour for Postsearch {
    type State = Step;

    const STACK: Stack = &[BehaviourName::Search, BehaviourName::Postsearch];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        last_search(context)?;
        require(!blackboard.engagement.has_given_up, Unmet::GivenUp)?;
        context.can_move()
    }

    fn run(
        &self,
        step: &mut Step,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (terrain, navigator) = (context.terrain, &mut controls.navigator);
        let Ok(Search { at: vanished, .. }) = last_search(context) else { return Flow::Running };
        match *step {
            Step::Start => {
                let found = navigator.seek(|spot @ Spot { cell, walk, .. }| {
                    let hemmed_in = 8 - terrain.steps(cell).count();
                    (cell.is_within(NEARBY, vanished) && terrain.sees(cell, vanished))
                        .then(|| hemmed_in as f32 * Metres::CELL.0 + walk.0 / 2.0 + spot.crowding())
                });
                match found {
                    Ok(_) => *step = Step::Moving,
                    Err(Failure::Deferred) => navigator.hold(HoldPurpose::Planning),
                    Err(_) => return Flow::Over(Ticks::ZERO),
                }
                navigator.follow();
            }
            Step::Moving => {
                if navigator.follow() != Progress::Moving {
                    *step = Step::Waiting(context.now + context.rules.positioning.look_around);
                }
            }
            Step::Waiting(until) if context.now >= until => return Flow::Over(Ticks::ZERO),
            Step::Waiting(_) => controls.look_around(),
        }
        Flow::Running
    }

    fn clean_up(_: &Step, _: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
        blackboard.engagement.has_given_up = true;
    }
}

fn last_search(context: &BehaviourContext<'_>) -> Result<Search, Unmet> {
    context.reachable_target()?.record.notes.searched.ok_or(Unmet::NotSearched)
}
