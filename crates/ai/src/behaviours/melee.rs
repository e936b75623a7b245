//! Running a target down, and finding room around them.

use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Mood};
use crate::context::BehaviourContext;
use crate::navigation::{Navigator, Progress, Spot};
use crate::tactics::aim::{attack, poise};
use crate::tactics::chase::{close_in, follow_in_chase};
use crate::tactics::teamwork::waiting_behind;

/// Within this it looks for a free side of the target rather than queue behind an ally.
const MILLING: Metres = Metres(10.0);
/// A target that flickers out of sight at a corner is still being charged.
const GLIMPSE: Ticks = Ticks(5);

pub struct MeleeCharge;

impl Behaviour for MeleeCharge {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::MeleeCharge];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let patience = if blackboard.engagement.is_changing_lane {
            context.rules.conduct.presearch
        } else {
            GLIMPSE
        };
        require(
            context.reachable_target()?.was_seen_within(patience, context.now),
            Unmet::NotSeenLately,
        )
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (at, Some(target)) = (context.body.at, context.target) else { return Flow::Running };
        controls.face(target.at);
        attack(context, controls);

        let (in_place, navigator) = (is_in_place(context, at, target.at), &mut controls.navigator);
        let wants_room = if in_place {
            navigator.state.has_waited_its_turn(context.now)
                || waiting_behind(context).next().is_some()
        } else {
            navigator.state.is_held_up()
        };
        if navigator.state.claim().is_some_and(|claim| !is_in_place(context, claim, target.at)) {
            navigator.release_claim();
        }
        if wants_room && navigator.state.claim().is_none() && at.is_within(MILLING, target.at) {
            seek_free_side(context, navigator, target.at);
        }
        controls.blackboard.engagement.is_changing_lane = navigator.state.claim().is_some();
        if navigator.state.claim().is_some() {
            follow_in_chase(context, controls, &target);
        } else if in_place || close_in(context, controls, &target) == Progress::Arrived {
            controls.navigator.hold(poise(context));
        }
        Flow::Running
    }
}

/// The charge of a mood: a berserk one's, or a shooter's at bay.
pub struct Frenzy;

impl Behaviour for Frenzy {
    type State = ();

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::MeleeCharge];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.morale.mood.is_frenzied(), Unmet::NotFrenzied)?;
        MeleeCharge.check(context, blackboard)?;
        let target = context.any_target()?;
        require(context.terrain.is_joined(context.body.at, target.at), Unmet::NotOnFoot)?;
        require(!blackboard.chases.is_barred(target.player, context.now), Unmet::Barred)
    }

    fn run(
        &self,
        state: &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if matches!(controls.blackboard.morale.mood, Mood::Berserk(_)) {
            controls.branch = Some(&[BehaviourName::Berserk, BehaviourName::MeleeCharge]);
        }
        MeleeCharge.run(state, context, controls)
    }
}

/// Whether its quickest blow that needs no run-up reaches the target from `cell`.
fn is_in_place(context: &BehaviourContext<'_>, cell: Cell, target: Cell) -> bool {
    let blows = context
        .arsenal
        .only(|_, attack| attack.form.is_melee() && attack.min_range <= Metres::CELL);
    blows.staples().attacks().any(|(_, blow)| {
        (cell.is_beside(target) || !blow.form.moves_attacker())
            && blow.reaches(context.terrain, cell, target)
    })
}

fn seek_free_side(context: &BehaviourContext<'_>, navigator: &mut Navigator<'_>, target: Cell) {
    let tried = [Some(context.body.at), navigator.state.came_from()];
    let cost = |Spot { cell, walk, .. }: Spot<'_>| {
        let is_fresh = !tried.contains(&Some(cell)) && walk.0 <= 2.0 * MILLING.0;
        (is_fresh && is_in_place(context, cell, target)).then_some(walk.0)
    };
    navigator.seek(cost).ok();
}
