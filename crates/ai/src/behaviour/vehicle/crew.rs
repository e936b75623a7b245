//! A crew's impulses, and what it does when it is not driving in a fight.

use skyholm_content::{Role, TokenClass};
use skyholm_core::{Area, Cell, Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName::Engage;
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose, ImpulseName};
use skyholm_protocol::body::Status;
use skyholm_protocol::intent::Act;
use skyholm_protocol::vehicle::{Helm, Vehicle};

use crate::behaviour::stand::nearest_sign;
use crate::behaviour::{Behaviour, Flow, Mood, Thought};
use crate::positioning::Progress;
use crate::squad::Peer;

/// A driver stops this many steps from whoever it has come for.
const KERB: i32 = 3;

impl Thought<'_, '_> {
    /// A seat takes the place of its kind's own impulses, moods and recoveries.
    pub(in crate::behaviour) fn follow_crew_impulses(&mut self) {
        let Some((vehicle, model)) = self.mount() else { return };
        let (rules, now) = (self.rules(), self.now());
        self.set_mood(Mood::Steady);
        self.mind.conduct.composure.provoked = None;
        self.mind.conduct.urges.attack = None;
        let crewing = self.mind.conduct.crewing;
        let is_news = |when: Tick| now.since(when) <= rules.conduct.news;
        if crewing.is_leaving {
            return;
        }
        if self.is_driver() {
            let is_rested = crewing
                .shaken
                .is_none_or(|when| now.since(when) >= rules.vehicles.crews.cover_rest);
            let is_bruised = vehicle.bruises.0 >= model.shaken_by && is_news(vehicle.bruises.1);
            let is_exposed = vehicle.struck_behind.is_some_and(is_news);
            if is_rested && (is_bruised || is_exposed) {
                self.mind.conduct.crewing.shaken = Some(now);
                match (&model.turtle, is_exposed) {
                    (Some(_), _) => {}
                    (_, true) => self.impulse(ImpulseName::ExposedRearCover),
                    _ => self.impulse(ImpulseName::DamageVehicleCover),
                }
            }
        } else if vehicle.sitter(Role::Driver).is_none() {
            let is_in_danger = self.is_in_zone(vehicle.at)
                || self.mind.conduct.danger() >= rules.vehicles.crews.bail_out.0;
            let is_passenger = self.body.seat.is_some_and(|seat| seat.role == Role::Passenger);
            if is_passenger || is_in_danger {
                self.impulse(if is_passenger {
                    ImpulseName::NoDriverExitVehicleImpulse
                } else {
                    ImpulseName::DangerVehicleExitImpulse
                });
                self.mind.conduct.crewing.is_leaving = true;
            }
        }
        // A vehicle that gets nowhere and hits nobody is no better than its own legs.
        self.mind.conduct.crewing.is_leaving |=
            self.mind.legs.still_for(now) >= rules.positioning.restless_after;
    }

    /// A driver keeps driving while it fires a light gun.
    pub(in crate::behaviour) fn drives_while_firing(&self) -> bool {
        let is_light = |slot| {
            self.context.content.attack(self.body.kind, slot).token == Some(TokenClass::Tiny)
        };
        self.is_driver() && self.body.windup.is_some_and(|windup| is_light(windup.slot))
    }

    pub(super) fn could_crew(&self, peer: &Peer<'_>) -> bool {
        self.context.content[peer.kind].crews()
            && peer.body.seat.is_none()
            && matches!(peer.mood, Mood::Steady)
            && !peer.has_domain
            && self.context.terrain.is_joined(self.body.at, peer.body.at)
            && !peer.body.statuses.has(Status::Rooted, self.now())
    }

    pub(super) fn threat(&self) -> Option<Cell> {
        self.quarry.map(|quarry| quarry.at()).or_else(|| nearest_sign(self))
    }
}

pub struct Pickup;

/// Whoever is on their way to it, or else the nearest who could be its gunner.
fn fare(it: &Thought<'_, '_>, vehicle: &Vehicle) -> Option<Cell> {
    let mut free = vehicle.free_seats(it.context.content);
    let wants_gunner = free.next()? == Role::Gunner;
    let is_fare = |peer: &&Peer<'_>| {
        peer.bound_for == Some(vehicle.id)
            || (wants_gunner
                && peer.bound_for.is_none()
                && it.could_crew(peer)
                && it.context.terrain.roads().is_joined(vehicle.at, peer.body.at))
    };
    let near = it.allies.near(it.body, it.rules().vehicles.crews.hail);
    near.filter(is_fare).map(|peer| peer.body.at).min_by_key(|at| at.gap(vehicle.at))
}

impl Behaviour for Pickup {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::VehiclePickup]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.quarry.is_some() && it.driven().is_some_and(|(vehicle, _)| fare(it, vehicle).is_some())
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let rules = &it.rules().vehicles.crews;
        let Some((vehicle, fare)) =
            it.mount().and_then(|(vehicle, _)| Some((vehicle, fare(it, vehicle)?)))
        else {
            return Flow::Running;
        };
        let has_waited = it.mind.legs.still_for(it.now()) >= it.rules().positioning.reassess * 2;
        if it.running_for() >= rules.patience || has_waited {
            return Flow::Over(rules.wary);
        }
        if fare.steps(vehicle.at) <= KERB || it.drive_to(vehicle, fare.into()) != Progress::Moving {
            it.intent.helm = Helm::Brake;
            it.hold(HoldPurpose::InStep);
        }
        Flow::Running
    }
}

/// Drives to where it believes its target to be, or else follows its guidance.
pub struct Cruise;

fn destination(it: &Thought<'_, '_>, vehicle: &Vehicle) -> Option<Area> {
    let roads = it.context.terrain.roads();
    let goal = match it.quarry.filter(|quarry| quarry.record.is_lead(it.context)) {
        Some(quarry) => {
            it.road_to(vehicle, quarry.at()).filter(|goal| goal.steps(vehicle.at) > 1)?.into()
        }
        None => it.lead.filter(|lead| !lead.swept)?.way_in,
    };
    (!goal.contains(vehicle.at) && roads.reaches_into(roads.region(vehicle.at)?, goal))
        .then_some(goal)
}

impl Behaviour for Cruise {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Pressure, BehaviourName::Advance]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.driven().is_some_and(|(vehicle, _)| destination(it, vehicle).is_some())
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((vehicle, goal)) =
            it.mount().and_then(|(vehicle, _)| Some((vehicle, destination(it, vehicle)?)))
        else {
            return Flow::Running;
        };
        let progress = match it.quarry.filter(|quarry| quarry.record.is_lead(it.context)) {
            Some(quarry) => {
                it.enter(&[BehaviourName::Search, BehaviourName::Investigate]);
                it.face(quarry.at());
                it.drive_at(vehicle, &quarry, goal.from)
            }
            None => it.drive_to(vehicle, goal),
        };
        if progress == Progress::Failed { Flow::Over(Ticks::SECOND) } else { Flow::Running }
    }
}

/// A gunner or a passenger, who picks its own target and bids for its own tokens.
pub struct Ride;

impl Behaviour for Ride {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Engage, BehaviourName::Ride]
    }

    /// With no driver, a gunner stays only while it has someone to shoot at.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let has_mark = it.seen_quarry().is_some_and(|quarry| it.threatens(it.body.at, quarry.at()));
        !it.is_driver()
            && !it.mind.conduct.crewing.is_leaving
            && it
                .mount()
                .is_some_and(|(vehicle, _)| vehicle.sitter(Role::Driver).is_some() || has_mark)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        if let Some(threat) = it.threat() {
            it.face(threat);
        }
        it.attack();
        it.hold(HoldPurpose::Ride);
        Flow::Running
    }
}

/// When its seat gives it nothing better to do.
pub struct Dismount;

impl Behaviour for Dismount {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Dismount]
    }

    fn is_relevant(&self, _: &Thought<'_, '_>) -> bool {
        true
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        it.mind.conduct.crewing.wary_until = it.now() + it.rules().vehicles.crews.wary;
        // A target that has only just gone out of sight may be back before the wheels have stopped.
        let has_stopped = it.mount().is_none_or(|(vehicle, _)| vehicle.speed.0 <= 0.0);
        if it.mind.conduct.crewing.is_leaving || (has_stopped && it.running_for() >= Ticks::BEAT) {
            it.intent.act = Some(Act::Dismount);
        }
        it.hold(HoldPurpose::Mount);
        Flow::Running
    }
}
