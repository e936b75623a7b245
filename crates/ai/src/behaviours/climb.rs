//! Standing on low cover, getting down from it, and using it as a way out of a pen.

use skyholm_core::terrain::Surface;
use skyholm_core::{Cell, Facing};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::intent::Motion;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Climb};
use crate::context::{BehaviourContext, Target};
use crate::navigation::Progress;
use crate::tactics::aim::{attack, poise};
use crate::tactics::climb::{climb, seek_foothold};

/// On top of low cover there is nothing to do but fire, or climb down.
pub struct Perch;

impl Behaviour for Perch {
    type State = ();

    const STACK: Stack = &[BehaviourName::CureIsolation];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        require(is_perched(context), Unmet::NotPerched)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        const FOR_A_VIEW: Stack = &[BehaviourName::Presearch, BehaviourName::LeapOnCover];
        let (at, Climb { perched_until, pen, .. }) = (context.body.at, controls.blackboard.climb);
        let has_shot =
            |target: &Target<'_>| context.now < perched_until && context.threatens(at, target.at);
        if let Some(target) = context.target.filter(has_shot) {
            controls.branch = Some(FOR_A_VIEW);
            controls.face(target.at);
            attack(context, controls);
            controls.navigator.hold(poise(context));
            return Flow::Running;
        }
        controls.branch = pen.is_none().then_some(FOR_A_VIEW);
        let came_from = controls.navigator.state.came_from();
        let rank = |cell: &Cell| (!leads_out(context, *cell, pen), Some(*cell) != came_from);
        match climbs_from(context, at).min_by_key(rank) {
            Some(to) if !context.is_held() => {
                controls.navigator.steering.motion = Motion::Climb(to);
            }
            _ => controls.navigator.hold(HoldPurpose::Queue),
        }
        Flow::Running
    }

    fn clean_up((): &(), context: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
        blackboard.climb.pen.take_if(|_| !is_perched(context));
    }
}

pub struct CureIsolation;

impl Behaviour for CureIsolation {
    /// Whether it has set off for a place to climb from.
    type State = bool;

    const STACK: Stack = &[BehaviourName::CureIsolation];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.stranding.is_trying(), Unmet::NotCutOff)?;
        context.can_move()
    }

    fn run(
        &self,
        set_off: &mut bool,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (at, rest, navigator) =
            (context.body.at, context.rules.conduct.impulse_rest, &mut controls.navigator);
        if let Some(cover) = way_over(context, at) {
            climb(navigator, cover);
            controls.blackboard.climb.pen = Some(at);
            return Flow::Running;
        }
        if let Err(flow) =
            seek_foothold(navigator, set_off, rest, |spot| way_over(context, spot.cell).is_some())
        {
            return flow;
        }
        if navigator.follow() == Progress::Moving { Flow::Running } else { Flow::Over(rest) }
    }
}

fn is_perched(context: &BehaviourContext<'_>) -> bool {
    !context.kind.flies && context.terrain.tile(context.body.at).surface == Surface::Cover
}

fn climbs_from(context: &BehaviourContext<'_>, from: Cell) -> impl Iterator<Item = Cell> {
    let beside = Facing::STRAIGHT.into_iter().map(move |way| from.step(way));
    beside.filter(move |to| context.terrain.can_climb(from, *to) && context.is_open(*to))
}

/// Whether `cell` is on other ground than `pen`, and that ground runs into a guidance block.
fn leads_out(context: &BehaviourContext<'_>, cell: Cell, pen: Option<Cell>) -> bool {
    let (terrain, guidance) = (context.terrain, &context.briefing.guidance);
    let region =
        terrain.region(cell).filter(|_| pen.is_none_or(|pen| !terrain.is_joined(pen, cell)));
    region.is_some_and(|region| {
        guidance.iter().any(|guide| terrain.cells_of(region, guide.block).next().is_some())
    })
}

/// Low cover beside `cell` with a way to the party on its other side.
fn way_over(context: &BehaviourContext<'_>, cell: Cell) -> Option<Cell> {
    climbs_from(context, cell).find(|cover| {
        climbs_from(context, *cover).any(|beyond| leads_out(context, beyond, Some(cell)))
    })
}
