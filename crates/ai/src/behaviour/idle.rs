//! A garrison with nobody to fight: at its post, or at the pastime that its orders give it.

use rand::RngExt;
use skyholm_content::Trigger;
use skyholm_core::{Cell, Facing, Metres, Purpose};
use skyholm_protocol::behaviour::BehaviourName::{
    Alert, FallAsleep, Idle, Patrol, ScareByElite, Wander,
};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::{EnemyBody, Posture};

use super::nerve::Mood;
use super::orders::Pastime;
use super::retreat::{Manner, Rout};
use super::stand::nearest_sign;
use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

pub(super) struct Guard;

impl Behaviour for Guard {
    fn stack(&self) -> &'static [BehaviourName] {
        &[Idle, BehaviourName::Guard]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        it.mind.is_on_guard()
            && matches!(it.mood(), Mood::Steady)
            && it.mind.conduct.orders.deploy.is_none()
            && !it.kind.flies
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some((post, facing)) = it.mind.post else { return Flow::Running };
        // It knows of someone outside its domain, and keeps an eye on them.
        if let Some(sign) = nearest_sign(it).filter(|_| it.intent.alert) {
            it.enter(&[Alert, BehaviourName::Guard]);
            stand_at(it, post, it.body.at.bearing(sign).unwrap_or(facing));
            return Flow::Running;
        }
        let nuisance = it
            .squad_mates()
            .find(|mate| mate.doing == ScareByElite && mate.body.at.steps(it.body.at) <= 2);
        let facing =
            nuisance.and_then(|nuisance| it.body.at.bearing(nuisance.body.at)).unwrap_or(facing);
        match it.mind.conduct.orders.pastime {
            Pastime::Guard => drop(stand_at(it, post, facing)),
            Pastime::Doze(after) => {
                if stand_at(it, post, facing) && it.running_for() >= after {
                    it.enter(&[Idle, FallAsleep]);
                    it.intent.posture = Posture::Asleep;
                }
            }
            Pastime::Alert => {
                it.enter(&[Alert]);
                let glances = it.running_for().0 / it.rules().positioning.look_around.0.max(1);
                stand_at(it, post, facing.turned((glances % 4) as i32 * 2));
            }
            Pastime::Wander(range) => wander(it, post, range),
            Pastime::Patrol(_) => patrol(it),
        }
        Flow::Running
    }
}

/// Says whether it is there, or as near as it can get.
fn stand_at(it: &mut Thought<'_, '_>, post: Cell, facing: Facing) -> bool {
    let is_there = has_reached(it, post);
    if is_there {
        it.intent.face = Some(facing);
        it.stand_aside(HoldPurpose::Guard);
    }
    is_there
}

fn has_reached(it: &mut Thought<'_, '_>, cell: Cell) -> bool {
    let is_taken = it.body.at.steps(cell) <= 2 && !it.is_open(cell);
    is_taken
        || !it.context.terrain.is_joined(it.body.at, cell)
        || it.go(cell.into()) == Progress::Arrived
}

/// Says whether it is still pausing at a stop.
fn lingers(it: &mut Thought<'_, '_>) -> bool {
    let is_pausing = matches!(it.step(), Step::Waiting(until) if it.now() < until);
    if is_pausing {
        it.stand_aside(HoldPurpose::Guard);
    }
    is_pausing
}

fn pause(it: &mut Thought<'_, '_>) {
    it.set_step(Step::Waiting(it.now() + it.rules().conduct.linger));
    it.stand_aside(HoldPurpose::Guard);
}

fn patrol(it: &mut Thought<'_, '_>) {
    it.enter(&[Idle, Patrol]);
    let Pastime::Patrol(stops) = &it.mind.conduct.orders.pastime else { return };
    let Some(&next) = stops.first() else { return };
    if !lingers(it) && has_reached(it, next) {
        if let Pastime::Patrol(stops) = &mut it.mind.conduct.orders.pastime {
            stops.rotate_left(1);
        }
        pause(it);
    }
}

fn wander(it: &mut Thought<'_, '_>, post: Cell, range: Metres) {
    it.enter(&[Idle, Wander]);
    let (terrain, at) = (it.context.terrain, it.body.at);
    let leads =
        |body: &&EnemyBody| it.context.content[body.kind].leads && terrain.is_joined(at, body.at);
    let leader = it.squad_mates().map(|mate| mate.body).find(leads);
    match (it.step(), leader) {
        (Step::Pestering, Some(leader)) => pester(it, leader.at, leader.facing),
        (Step::Moving, _) if it.follow() == Progress::Moving => {}
        (Step::Moving, _) => pause(it),
        _ if lingers(it) => {}
        (_, Some(_)) if it.is_moved_to(Trigger::ScareByElite) => it.set_step(Step::Pestering),
        _ => {
            let whim = it.somewhere_near(post, range, Purpose::Pastime);
            match it.seek(|it, cell, _| {
                (cell != at && cell.is_within(range, post))
                    .then(|| cell.distance(whim).0 + it.crowding(cell))
            }) {
                Ok(_) => it.set_step(Step::Moving),
                Err(_) => pause(it),
            }
        }
    }
}

/// It sidles up to its leader, and bolts when the leader rounds on it.
fn pester(it: &mut Thought<'_, '_>, leader: Cell, looks: Facing) {
    let at = it.body.at;
    it.enter(&[Idle, ScareByElite]);
    if at.steps(leader) > 1 {
        if it.go(leader.into()) != Progress::Moving {
            pause(it);
        }
    } else if leader.bearing(at) == Some(looks) {
        it.set_mood(Mood::Routed(Rout::new(Manner::Startled, leader, it.now())));
    } else {
        it.face(leader);
        it.stand_aside(HoldPurpose::Guard);
    }
}

impl Thought<'_, '_> {
    /// A random cell, which need not be ground.
    pub(super) fn somewhere_near(&self, centre: Cell, range: Metres, purpose: Purpose) -> Cell {
        let mut random = self.context.seed.stream(self.now(), self.body.id.0, purpose);
        let reach = range.cells();
        Cell::new(
            centre.x + random.random_range(-reach..=reach),
            centre.y + random.random_range(-reach..=reach),
        )
    }
}
