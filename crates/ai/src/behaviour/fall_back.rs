//! Giving ground from a chase that is barred.

use skyholm_core::{Cell, PlayerId};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};

use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

pub(super) struct Regroup;

/// The barred player to fall back from, unless it has taken another target instead.
fn barred_player(it: &Thought<'_, '_>) -> Option<(PlayerId, Cell)> {
    let mut barred =
        it.mind.pursuit.barred(it.now()).filter(|player| it.context.is_standing(*player));
    let player = barred.find(|player| it.quarry.is_none_or(|quarry| quarry.player == *player))?;
    Some((player, it.mind.knowledge.record(player)?.latest.at))
}

impl Behaviour for Regroup {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Pressure, BehaviourName::Regroup]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        barred_player(it).is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((_, believed)) = barred_player(it) else { return Flow::Running };
        if it.step() == Step::Start && seek_other_side(it, believed) != Err(Failure::Deferred) {
            it.set_step(Step::Moving);
        }
        it.face(believed);
        it.attack();
        if matches!(it.follow(), Progress::Arrived | Progress::Failed) {
            it.stand_aside(HoldPurpose::Barred);
        }
        Flow::Running
    }
}

/// As far round the player as it can get without closing, so that it starts afresh from there.
fn seek_other_side(it: &mut Thought<'_, '_>, believed: Cell) -> Result<Cell, Failure> {
    let (at, far) = (it.body.at, it.rules().positioning.fall_back);
    it.seek(|it, cell, walk| {
        let outward = cell.distance(believed).0 - at.distance(believed).0;
        (cell != at && walk.0 <= far.0 * 1.5)
            .then(|| outward / 2.0 - cell.distance(at).min(far).0 + it.crowding(cell))
    })
}
