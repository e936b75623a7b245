//! Wanting a vehicle, walking to it, righting it and getting in.

use skyholm_content::Role;
use skyholm_core::{Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::intent::Act;
use skyholm_protocol::vehicle::{Attitude, Vehicle};

use super::Errand;
use crate::behaviour::{Behaviour, Flow, Mood, Thought};
use crate::positioning::Progress;

impl Thought<'_, '_> {
    /// The nearest vehicle that would get it at its target, or that its allies need it for.
    pub(in crate::behaviour) fn vehicle_to_enter(&self, within: Metres) -> Option<Errand> {
        let is_wanted = |vehicle: &&Vehicle| {
            let is_near = vehicle.at.is_within(within, self.body.at);
            let is_useful = || {
                self.quarry.is_some_and(|quarry| {
                    quarry.record.is_lead(self.context)
                        && self.road_to(vehicle, quarry.at()).is_some()
                })
            };
            match vehicle.sitter(Role::Driver).and_then(|driver| self.allies.peer(driver.enemy()?))
            {
                Some(driver) => driver.doing == BehaviourName::VehiclePickup && is_near,
                None => is_near && (is_useful() || self.is_being_lifted(vehicle)),
            }
        };
        let wanted = self.vehicles.iter().filter(|it| self.has_place_at(it)).filter(is_wanted);
        wanted.min_by_key(|vehicle| vehicle.at.gap(self.body.at)).map(errand_to)
    }

    /// The one that it was flipped out of, if that is upright again.
    pub(in crate::behaviour) fn vehicle_to_re_enter(&self) -> Option<Errand> {
        let (id, when) = self.mind.conduct.crewing.flipped_out?;
        let vehicle =
            self.vehicle(id).filter(|_| self.now().since(when) < self.rules().perception.memory)?;
        (vehicle.attitude != Attitude::Flipped && self.has_place_at(vehicle))
            .then(|| errand_to(vehicle))
    }

    /// Whether it is free to go, and a seat or a place at the lifting is left for it.
    fn has_place_at(&self, vehicle: &Vehicle) -> bool {
        let (content, crewing, now) =
            (self.context.content, &self.mind.conduct.crewing, self.now());
        let is_free = crewing.errand.is_none()
            && now >= crewing.wary_until
            && matches!(self.mood(), Mood::Steady)
            && !self.is_held()
            && self.mind.pursuit.barred(now).next().is_none()
            && self.mind.domain.is_none()
            && self.context.terrain.is_joined(self.body.at, vehicle.at);
        is_free && {
            let (coming, lifters) =
                (self.bound_for(vehicle), content.model(vehicle.model).lifters.into());
            if vehicle.attitude == Attitude::Flipped {
                coming < lifters
                    && self.comrades().filter(|peer| self.could_crew(peer)).count() + 1 >= lifters
            } else {
                coming < vehicle.free_seats(content).count()
            }
        }
    }

    /// The allies on their way to it.
    pub(super) fn bound_for(&self, vehicle: &Vehicle) -> usize {
        let near = self.allies.near(self.body, self.rules().vehicles.crews.hail);
        near.filter(|peer| peer.bound_for == Some(vehicle.id)).count()
    }

    fn is_being_lifted(&self, vehicle: &Vehicle) -> bool {
        vehicle.attitude == Attitude::Flipped && self.bound_for(vehicle) > 0
    }

    /// Keeps its errand up with what it sees, and drops it if the vehicle is gone or full.
    pub(in crate::behaviour) fn review_errand(&mut self) {
        self.mind.conduct.crewing.is_leaving &= self.body.seat.is_some();
        let Some(errand) = self.mind.conduct.crewing.errand else { return };
        let has_room =
            |vehicle: &&Vehicle| vehicle.free_seats(self.context.content).next().is_some();
        self.mind.conduct.crewing.errand = match self.vehicle(errand.vehicle) {
            _ if self.body.seat.is_some() || !matches!(self.mood(), Mood::Steady) => None,
            // Righting it is an errand done. Whether to get in is another decision.
            Some(seen) => Some(seen)
                .filter(has_room)
                .map(errand_to)
                .filter(|it| it.is_flipped == errand.is_flipped),
            None => Some(errand).filter(|_| !self.is_looking_at(errand.at)),
        };
    }

    /// Walks up to the vehicle, and then does `act` to it.
    fn run_errand(&mut self, act: fn(Errand) -> Act) -> Flow {
        let (rules, at) = (&self.rules().vehicles.crews, self.body.at);
        let Some(errand) = self.mind.conduct.crewing.errand else { return Flow::Over(Ticks::ZERO) };
        self.face(errand.at);
        let is_there = at == errand.at || self.context.terrain.melee_clear(at, errand.at);
        if self.running_for() >= rules.patience
            || (!is_there && self.go(errand.at.into()) == Progress::Failed)
        {
            let wary_until = self.now() + rules.wary;
            let crewing = &mut self.mind.conduct.crewing;
            (crewing.errand, crewing.wary_until) = (None, wary_until);
            return Flow::Over(Ticks::ZERO);
        }
        if is_there {
            self.intent.act = Some(act(errand));
            self.stand_aside(HoldPurpose::Mount);
        }
        Flow::Running
    }
}

fn errand_to(vehicle: &Vehicle) -> Errand {
    Errand {
        vehicle: vehicle.id,
        at: vehicle.at,
        is_flipped: vehicle.attitude == Attitude::Flipped,
    }
}

pub struct Enter;

impl Behaviour for Enter {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Vehicle]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.conduct.crewing.errand.is_some_and(|errand| !errand.is_flipped)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        it.run_errand(|errand| Act::Mount(errand.vehicle))
    }
}

pub struct Flip;

impl Behaviour for Flip {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::VehicleFlip]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.conduct.crewing.errand.is_some_and(|errand| errand.is_flipped)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        it.run_errand(|errand| Act::Heave(errand.vehicle))
    }
}
