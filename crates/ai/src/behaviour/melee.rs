//! Running a target down, and finding room around them.

use skyholm_content::Usage;
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};

use super::thought::Quarry;
use super::{Behaviour, Flow, Thought};
use crate::positioning::Progress;

/// Within this it looks for a free side of the target rather than queue behind an ally.
const MILLING: Metres = Metres(10.0);
/// A target that flickers out of sight at a corner is still being charged.
const GLIMPSE: Ticks = Ticks(5);

pub(super) struct MeleeCharge;

impl Behaviour for MeleeCharge {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Engage, BehaviourName::MeleeCharge]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let watched = it.reachable_quarry().and_then(|quarry| quarry.record.last_watched);
        watched.is_some_and(|when| it.now().since(when) <= GLIMPSE)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(quarry) = it.quarry else { return Flow::Running };
        let (at, target) = (it.body.at, quarry.at());
        it.face(target);
        it.attack();
        let in_place = is_in_place(it, at, target);
        let wants_room =
            if in_place { it.has_held_out(HoldPurpose::Token) } else { it.is_held_up() };
        if it.mind.legs.claim().is_some_and(|claim| !is_in_place(it, claim, target)) {
            it.release_claim();
        }
        if wants_room && it.mind.legs.claim().is_none() && at.is_within(MILLING, target) {
            seek_free_side(it, &quarry);
        }
        if it.mind.legs.claim().is_some() {
            let progress = it.follow();
            it.pay_for(&quarry, progress);
        } else if in_place || it.close_in(&quarry) == Progress::Arrived {
            it.hold(it.poise());
        }
        Flow::Running
    }
}

/// Whether a blow that needs no run-up reaches the target from `cell`.
fn is_in_place(it: &Thought<'_, '_>, cell: Cell, target: Cell) -> bool {
    it.kind.kit(Usage::Ordinary).any(|(_, attack)| {
        let is_blow = attack.form.is_melee() && attack.min_range <= Metres::CELL;
        is_blow
            && (cell.is_beside(target) || !attack.form.moves_attacker())
            && attack.reaches(it.context.terrain, cell, target)
    })
}

fn seek_free_side(it: &mut Thought<'_, '_>, quarry: &Quarry) {
    let avoid = [Some(it.body.at), it.mind.legs.came_from()];
    let target = quarry.at();
    it.seek(|it, cell, walk| {
        let is_fresh = !avoid.contains(&Some(cell)) && walk.0 <= 2.0 * MILLING.0;
        (is_fresh && is_in_place(it, cell, target)).then_some(walk.0)
    })
    .ok();
}
