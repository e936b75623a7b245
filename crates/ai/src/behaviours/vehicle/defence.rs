//! How a driver keeps its vehicle whole.

use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::vehicle::Helm;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::aim::attack;
use crate::tactics::drive::{drive_to, driven, steer};

/// Cover is looked for among this many of the nearest cells.
const COVER_CELLS: usize = 500;
/// The metres of distance that it gives up to keep its target in sight.
const VIEW_WORTH: f32 = 5.0;

pub struct Turtle;

impl Behaviour for Turtle {
    type State = ();

    const STACK: Stack = &[BehaviourName::SelfPreservation, BehaviourName::VehicleTurtle];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let turtle = driven(context, blackboard)?.1.turtle.as_ref().ok_or(Unmet::NoShell)?;
        require(was_shaken_within(turtle.lasts, context, blackboard), Unmet::NotShaken)
    }

    fn run(&self, (): &mut (), _: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
        controls.navigator.steering.helm = Helm::Turtle;
        controls.navigator.hold(HoldPurpose::Block);
        Flow::Running
    }
}

pub struct VehicleAvoid;

impl Behaviour for VehicleAvoid {
    type State = ();

    const STACK: Stack = &[BehaviourName::SelfPreservation, BehaviourName::VehicleAvoid];
    const IS_URGENT: bool = true;

    /// It minds where it is about to be, too.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let (vehicle, _) = driven(context, blackboard)?;
        require(
            (0..=2).any(|steps| context.is_in_blast(vehicle.at.stride(vehicle.facing, steps))),
            Unmet::NoBlast,
        )
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some((vehicle, _)) = context.mount() else { return Flow::Running };
        let peril = |cell: Cell| {
            cell.surroundings(1).cells().filter(|near| context.is_in_blast(*near)).count() as f32
                * Metres::CELL.0
        };
        match steer(context, controls, vehicle, &peril) {
            Progress::Failed => Flow::Over(Ticks::SECOND),
            _ => Flow::Running,
        }
    }
}

pub struct VehicleCover;

impl Behaviour for VehicleCover {
    /// Where it is falling back to.
    type State = Option<Cell>;

    const STACK: Stack = &[BehaviourName::SelfPreservation, BehaviourName::VehicleCover];

    /// A driver whose chase is barred falls back the same way.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let (_, model) = driven(context, blackboard)?;
        let is_shaken = model.turtle.is_none()
            && was_shaken_within(context.rules.vehicles.crews.cover, context, blackboard);
        require(is_shaken || blackboard.chases.is_any_barred(context.now), Unmet::NotDrivenToCover)
    }

    fn run(
        &self,
        refuge: &mut Option<Cell>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (Some((vehicle, _)), Some(threat)) = (context.mount(), context.danger_source()) else {
            return Flow::Over(Ticks::SECOND);
        };
        let refuge =
            *refuge.get_or_insert_with(|| find_refuge(context.terrain, vehicle.at, threat));
        controls.face(threat);
        attack(context, controls);
        if refuge.steps(vehicle.at) <= 1
            || drive_to(context, controls, vehicle, refuge.into()) != Progress::Moving
        {
            controls.navigator.hold(HoldPurpose::Cover);
        }
        Flow::Running
    }
}

/// Far from the threat, by a way that is not past it, and if possible still in sight.
fn find_refuge(terrain: &Terrain, at: Cell, threat: Cell) -> Cell {
    let worth = |cell: &Cell| {
        let view = if terrain.sees(*cell, threat) { VIEW_WORTH } else { 0.0 };
        cell.distance(threat).0 - cell.distance(at).0 / 2.0 + view
    };
    let near = terrain.roads().spread(at).take(COVER_CELLS);
    near.max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(at)
}

fn was_shaken_within(time: Ticks, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> bool {
    blackboard.crewing.shaken.is_some_and(|when| context.now.since(when) < time)
}
