//! How a driver fights.

use skyholm_content::Usage;
use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::BehaviourName::{Engage, SelfPreservation};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::vehicle::{Helm, Vehicle};

use crate::behaviour::thought::Quarry;
use crate::behaviour::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

/// It circles while it is no further than this beyond the range that it likes.
const ORBIT: Metres = Metres(10.0);
/// A strafing run goes by this many cells to one side of the target, and ends this many past them.
const RUN: (i32, i32) = (3, 5);
/// The longest that a run lasts, or that a driver waits for its turn to ram.
const LONGEST_RUN: Ticks = Ticks(35);
/// Cover is looked for among this many of the nearest cells.
const COVER_CELLS: usize = 500;

fn shaken_for(it: &Thought<'_, '_>) -> Option<Ticks> {
    it.mind.conduct.crewing.shaken.map(|when| it.now().since(when))
}

/// Its target, if it has just seen them and may close on them.
fn prey(it: &Thought<'_, '_>) -> Option<Quarry> {
    let is_fresh = |quarry: &Quarry| {
        quarry
            .record
            .last_watched
            .is_some_and(|when| it.now().since(when) <= it.rules().positioning.keep_lane)
    };
    it.quarry.filter(is_fresh).filter(|quarry| !it.mind.pursuit.is_barred(quarry.player, it.now()))
}

pub struct Turtle;

impl Behaviour for Turtle {
    fn stack(&self) -> &'static [BehaviourName] {
        &[SelfPreservation, BehaviourName::VehicleTurtle]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let turtle = it.driven().and_then(|(_, model)| model.turtle.as_ref());
        turtle.zip(shaken_for(it)).is_some_and(|(turtle, time)| time < turtle.lasts)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        it.intent.helm = Helm::Turtle;
        it.hold(HoldPurpose::Block);
        Flow::Running
    }
}

pub struct Avoid;

impl Behaviour for Avoid {
    fn stack(&self) -> &'static [BehaviourName] {
        &[SelfPreservation, BehaviourName::VehicleAvoid]
    }

    /// It minds where it is about to be, too.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.driven().is_some_and(|(vehicle, _)| {
            (0..=2).any(|steps| it.is_in_zone(vehicle.at.stride(vehicle.facing, steps)))
        })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((vehicle, _)) = it.mount() else { return Flow::Running };
        let peril = |it: &Thought<'_, '_>, cell: Cell| {
            cell.surroundings(1).cells().filter(|near| it.is_in_zone(*near)).count() as f32
                * Metres::CELL.0
        };
        match it.steer(vehicle, peril) {
            Progress::Failed => Flow::Over(Ticks::SECOND),
            _ => Flow::Running,
        }
    }
}

pub struct Cover;

impl Behaviour for Cover {
    fn stack(&self) -> &'static [BehaviourName] {
        &[SelfPreservation, BehaviourName::VehicleCover]
    }

    /// A driver whose chase is barred falls back the same way.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let is_shaken = |has_shell: bool| {
            !has_shell && shaken_for(it).is_some_and(|time| time < it.rules().vehicles.crews.cover)
        };
        it.driven().is_some_and(|(_, model)| {
            is_shaken(model.turtle.is_some()) || it.mind.pursuit.barred(it.now()).next().is_some()
        })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (Some((vehicle, _)), Some(threat)) = (it.mount(), it.threat()) else {
            return Flow::Over(Ticks::SECOND);
        };
        if it.step() == Step::Start {
            let (terrain, at) = (it.context.terrain, vehicle.at);
            // Far from them, by a way that is not past them, and if possible still in sight.
            let worth = |cell: &Cell| {
                cell.distance(threat).0 - cell.distance(at).0 / 2.0
                    + if terrain.sees(*cell, threat) { ORBIT.0 / 2.0 } else { 0.0 }
            };
            let best = terrain
                .roads()
                .spread(at)
                .take(COVER_CELLS)
                .max_by(|a, b| worth(a).total_cmp(&worth(b)));
            it.set_step(Step::Rounding(best.unwrap_or(at)));
        }
        it.face(threat);
        it.attack();
        match it.step() {
            Step::Rounding(cell)
                if cell.steps(vehicle.at) > 1
                    && it.drive_to(vehicle, cell.into()) == Progress::Moving => {}
            _ => it.hold(HoldPurpose::Cover),
        }
        Flow::Running
    }
}

pub struct Ram;

impl Behaviour for Ram {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::VehicleRam]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let is_on_the_road =
            |quarry: Quarry| it.context.terrain.roads().is_joined(it.body.at, quarry.at());
        it.driven().is_some()
            && prey(it).is_some_and(is_on_the_road)
            && it.order_for(Usage::Ram, None).is_some()
    }

    /// It stops, and lines the vehicle up.
    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (Some((vehicle, _)), Some(quarry)) = (it.mount(), it.quarry) else {
            return Flow::Running;
        };
        if it.running_for() >= LONGEST_RUN {
            return Flow::Over(it.rules().vehicles.crews.run_rest);
        }
        let heading = vehicle.at.bearing(quarry.at()).unwrap_or(vehicle.facing);
        it.intent.helm = Helm::Pivot(heading);
        it.face(quarry.at());
        if vehicle.facing == heading && vehicle.speed.0 <= 0.0 {
            it.bid(Usage::Ram, None);
        }
        it.hold(HoldPurpose::Steer);
        Flow::Running
    }
}

pub struct Charge;

/// Where a run past the target would end, if there is a straight road to it.
fn end_of_run(it: &Thought<'_, '_>, vehicle: &Vehicle, target: Cell) -> Option<Cell> {
    let (roads, way) = (it.context.terrain.roads(), vehicle.at.bearing(target)?);
    let ends = [2, -2].map(|side| target.stride(way.turned(side), RUN.0).stride(way, RUN.1));
    ends.into_iter()
        .find(|end| roads.run_up(vehicle.at, *end, vehicle.at.distance(*end)).contains(end))
}

impl Behaviour for Charge {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::VehicleCharge]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let Some(((vehicle, model), quarry)) = it.driven().zip(prey(it)) else { return false };
        let is_in_range =
            (model.range.0..=model.range.0 + ORBIT.0).contains(&vehicle.at.distance(quarry.at()).0);
        it.is_running(BehaviourName::VehicleCharge)
            || (model.circles
                && is_in_range
                && vehicle.sitter(model.gunner()).is_some()
                && end_of_run(it, vehicle, quarry.at()).is_some())
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (Some((vehicle, _)), Some(quarry)) = (it.mount(), it.quarry) else {
            return Flow::Running;
        };
        if let Some(end) = end_of_run(it, vehicle, quarry.at()).filter(|_| it.step() == Step::Start)
        {
            it.set_step(Step::Rounding(end));
        }
        it.face(quarry.at());
        it.attack();
        match it.step() {
            Step::Rounding(end)
                if end.steps(vehicle.at) > 1
                    && it.running_for() < LONGEST_RUN
                    && it.drive_at(vehicle, &quarry, end) == Progress::Moving =>
            {
                Flow::Running
            }
            _ => Flow::Over(Ticks::ZERO),
        }
    }

    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.rest_afterwards(it.rules().vehicles.crews.run_rest);
    }
}

pub struct Fight;

impl Behaviour for Fight {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::VehicleFight]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.driven()
            .zip(prey(it))
            .is_some_and(|((vehicle, _), quarry)| it.road_to(vehicle, quarry.at()).is_some())
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let (Some((vehicle, model)), Some(quarry)) = (it.mount(), it.quarry) else {
            return Flow::Running;
        };
        let (at, target) = (vehicle.at, quarry.at());
        it.face(target);
        it.bid(Usage::Ordinary, Some(it.rules().conduct.presearch));
        let (has_lane, distance) = (it.threatens(at, target), at.distance(target));
        let is_near = distance.0 <= model.range.0 + ORBIT.0;
        let is_restless = it.mind.legs.still_for(it.now()) >= it.rules().positioning.reassess * 2;
        let off_range = |it: &Thought<'_, '_>, cell: Cell| {
            (cell.distance(target).0 - model.range.0).abs()
                + if it.threatens(cell, target) { 0.0 } else { ORBIT.0 }
        };
        let progress = match it.road_to(vehicle, target) {
            _ if has_lane && is_near && !model.circles && !is_restless => Progress::Arrived,
            Some(goal) if goal != at && !(is_near && it.context.terrain.shot_clear(at, target)) => {
                it.drive_at(vehicle, &quarry, goal)
            }
            _ => it.steer(vehicle, off_range),
        };
        if matches!(progress, Progress::Arrived | Progress::Failed) {
            // Its armour is in front.
            it.intent.helm = at.bearing(target).map_or(Helm::Brake, Helm::Pivot);
            it.hold(it.poise());
        }
        Flow::Running
    }
}
