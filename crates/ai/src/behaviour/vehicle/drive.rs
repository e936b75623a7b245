//! A driver's hands: following a road, or picking the best of eight ways.

use skyholm_core::{Area, Cell, Facing, Ticks};
use skyholm_protocol::behaviour::{Failure, HoldPurpose};
use skyholm_protocol::vehicle::{Helm, Vehicle};

use crate::behaviour::Thought;
use crate::behaviour::thought::Quarry;
use crate::positioning::Progress;

/// The metres off its best line that a driver accepts to spare itself an eighth of a turn.
const TURN_COST: f32 = 1.5;
/// A way is judged by this many cells ahead.
const LOOK_AHEAD: i32 = 3;

impl Thought<'_, '_> {
    /// Where to drive to get at a believed cell: there, or else to where the gun bears on it.
    pub(super) fn road_to(&self, vehicle: &Vehicle, target: Cell) -> Option<Cell> {
        let (terrain, roads) = (self.context.terrain, self.context.terrain.roads());
        if roads.is_joined(vehicle.at, target) {
            return Some(target);
        }
        let gun = &self.context.content.model(vehicle.model).gun;
        let bears =
            |cell: &Cell| gun.reaches(terrain, *cell, target) && terrain.sees(*cell, target);
        Some(vehicle.at)
            .filter(bears)
            .or_else(|| roads.nearest_in(roads.region(vehicle.at)?, target).filter(bears))
    }

    pub(super) fn drive_to(&mut self, vehicle: &Vehicle, goal: Area) -> Progress {
        let (context, at) = (self.context, vehicle.at);
        let roads = context.terrain.roads();
        self.mind.legs.head_for(goal);
        if goal.contains(at) {
            return Progress::Arrived;
        }
        let Some(field) = self.planner.atlas.road(context, at, goal) else {
            self.fail(Failure::NoRoute);
            return Progress::Failed;
        };
        let mut way_on = |from: Cell, facing: Facing| {
            let ways = field
                .downhill(roads, from)
                .filter_map(|(length, next)| Some((length, from.bearing(next)?)));
            ways.min_by_key(|(length, way)| (*length, facing.turn_to(*way).abs()))
                .map(|(_, way)| way)
        };
        let Some(heading) = way_on(at, vehicle.facing) else { return Progress::Failed };
        // It slows for a corner and for the end of the road, but never to a stop short of them.
        let is_straight =
            way_on(at.step(heading), heading).is_some_and(|next| heading.turn_to(next).abs() <= 1);
        let eases = !is_straight && vehicle.is_fast(context.content);
        self.take_helm(if eases { Helm::Pivot(heading) } else { Helm::Ahead(heading) })
    }

    /// Takes the open way whose end has the least `cost`, in metres.
    pub(super) fn steer(
        &mut self,
        vehicle: &Vehicle,
        cost: impl Fn(&Self, Cell) -> f32,
    ) -> Progress {
        let (roads, at) = (self.context.terrain.roads(), vehicle.at);
        let judge = |way: Facing| {
            let is_clear = |steps: &i32| {
                roads.can_step(at.stride(way, steps - 1), way)
                    && self.is_open(at.stride(way, *steps))
            };
            let room = (1..=LOOK_AHEAD).take_while(is_clear).last()?;
            let awkwardness = vehicle.facing.turn_to(way).abs() + 2 * (LOOK_AHEAD - room);
            Some((cost(self, at.stride(way, room)) + TURN_COST * awkwardness as f32, way))
        };
        match Facing::ALL.into_iter().filter_map(judge).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, way)) => self.take_helm(Helm::Ahead(way)),
            None => Progress::Failed,
        }
    }

    /// Drives at its target, out of its allowance.
    pub(super) fn drive_at(&mut self, vehicle: &Vehicle, quarry: &Quarry, goal: Cell) -> Progress {
        let progress = self.drive_to(vehicle, goal.into());
        self.pay_for(quarry, progress)
    }

    fn take_helm(&mut self, helm: Helm) -> Progress {
        self.intent.helm = helm;
        if let Helm::Ahead(heading) | Helm::Pivot(heading) = helm {
            self.intent.face.get_or_insert(heading);
        }
        if self.mind.legs.still_for(self.now()) > Ticks::SECOND {
            self.hold(HoldPurpose::Steer);
        }
        Progress::Moving
    }
}
