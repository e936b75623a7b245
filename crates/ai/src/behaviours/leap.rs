//! Running up to the low cover that a target is using, and jumping on top of it.

use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Metres};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::{Progress, Spot};
use crate::tactics::chase::follow_in_chase;
use crate::tactics::climb::{climb, seek_foothold};

/// The furthest that it runs to get on top of cover.
const RUN_UP: Metres = Metres(24.0);
/// If it can see the target, it goes only for cover that is this near. From further off it looks for a lane.
const A_BOUND: Metres = Metres(12.0);

pub struct LeapOnCover;

impl Behaviour for LeapOnCover {
    /// Whether it has set off for a place to climb from.
    type State = bool;

    const STACK: Stack = &[BehaviourName::Presearch, BehaviourName::LeapOnCover];

    /// Once it has set off, a glimpse of the target does not stop it. Their leaving the cover does.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let (at, target) = (context.body.at, context.trailed_target()?);
        cover_to_mount(context).and(context.can_move())?;
        if blackboard.climb.is_running_up {
            Ok(())
        } else if target.is_in_sight() {
            require(!context.threatens(at, target.at), Unmet::HasLine)?;
            require(target.at.is_within(A_BOUND, at), Unmet::TooFar)
        } else {
            require(context.has_just_lost_sight(), Unmet::NotJustLost)
        }
    }

    fn run(
        &self,
        set_off: &mut bool,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Some(target), Ok(cover)) = (context.target, cover_to_mount(context)) else {
            return Flow::Running;
        };
        let (terrain, rules) = (context.terrain, &context.rules.conduct);
        controls.face(target.at);
        controls.blackboard.climb.is_running_up = true;
        if terrain.can_climb(context.body.at, cover) {
            climb(&mut controls.navigator, cover);
            controls.blackboard.climb.perched_until = context.now + rules.perch;
            return Flow::Running;
        }
        // Until the leap itself, it is one more way to get a view.
        controls.branch = Some(&[BehaviourName::Presearch, BehaviourName::Uncover]);
        let is_foothold =
            |spot: Spot<'_>| spot.walk <= RUN_UP && terrain.can_climb(spot.cell, cover);
        if let Err(flow) =
            seek_foothold(&mut controls.navigator, set_off, rules.presearch, is_foothold)
        {
            return flow;
        }
        match follow_in_chase(context, controls, &target) {
            Progress::Moving => Flow::Running,
            _ => Flow::Over(rules.presearch),
        }
    }

    fn clean_up(_: &bool, _: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
        blackboard.climb.is_running_up = false;
    }
}

/// The low cover beside its target that shields them from it, and that it could fire down from.
fn cover_to_mount(context: &BehaviourContext<'_>) -> Result<Cell, Unmet> {
    let (terrain, at, believed) = (context.terrain, context.body.at, context.any_target()?.at);
    let is_cover =
        |cell: &Cell| terrain.tile(*cell).surface == Surface::Cover && context.is_open(*cell);
    let beside = believed.surroundings(1).cells().filter(is_cover);
    beside
        .min_by_key(|cell| (cell.gap(believed), cell.gap(at)))
        .filter(|cover| terrain.cover_hides(believed, at) && context.threatens(*cover, believed))
        .ok_or(Unmet::NoLowCover)
}
