//! Giving ground from a chase that is barred.

use skyholm_core::Cell;
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::{Navigator, Progress, Spot};
use crate::tactics::aim::attack;

pub struct Regroup;

impl Behaviour for Regroup {
    /// Whether it has looked for somewhere to fall back to.
    type State = bool;

    const STACK: Stack = &[BehaviourName::Pressure, BehaviourName::Regroup];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        barred_player(context, blackboard).map(drop).ok_or(Unmet::NotBarred)
    }

    fn run(
        &self,
        has_looked: &mut bool,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(believed) = barred_player(context, controls.blackboard) else {
            return Flow::Running;
        };
        if !*has_looked {
            *has_looked = seek_other_side(context, &mut controls.navigator, believed)
                != Err(Failure::Deferred);
        }
        controls.face(believed);
        attack(context, controls);
        if matches!(controls.navigator.follow(), Progress::Arrived | Progress::Failed) {
            controls.navigator.stand_aside(HoldPurpose::Barred);
        }
        Flow::Running
    }
}

/// Where the barred player is believed to be, unless it has taken another target instead.
fn barred_player(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Option<Cell> {
    let mut barred =
        blackboard.chases.barred(context.now).filter(|player| context.world.is_standing(*player));
    let player =
        barred.find(|player| context.target.is_none_or(|target| target.player == *player))?;
    Some(context.knowledge.record(player)?.latest.at)
}

/// As far round the player as it can get without closing, so that it starts afresh from there.
fn seek_other_side(
    context: &BehaviourContext<'_>,
    navigator: &mut Navigator<'_>,
    believed: Cell,
) -> Result<Cell, Failure> {
    let (at, far) = (context.body.at, context.rules.positioning.fall_back);
    navigator.seek(|spot @ Spot { cell, walk, .. }| {
        let outward = cell.distance(believed).0 - at.distance(believed).0;
        (cell != at && walk.0 <= far.0 * 1.5)
            .then(|| outward / 2.0 - cell.distance(at).min(far).0 + spot.crowding())
    })
}
