//! A garrison with nobody to fight: at its post, or at the pastime that its orders give it.

use serde::{Deserialize, Serialize};
use skyholm_content::Trigger;
use skyholm_core::{Cell, Facing, Metres, Purpose, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::{EnemyBody, Posture};
use skyholm_protocol::decision_trace::Unmet;

use super::cover::{PINNED, hide_from_sniper};
use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Manner, Mood, Pastime, Rout};
use crate::context::{BehaviourContext, Target};
use crate::impulses::is_moved_to;
use crate::navigation::{Navigator, Progress, Spot};

/// It pesters a leader who is this near, and tries for this long.
const PESTERING_RANGE: Metres = Metres(14.0);
const PESTERING: Ticks = Ticks(80);

pub struct Guard;

/// Where it is in a patrol or a wander.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Step {
    #[default]
    Start,
    Moving,
    /// Pausing at a stop, until then.
    Waiting(Tick),
    /// Sidling up to its leader, until it loses its nerve then.
    Pestering(Tick),
}

impl Behaviour for Guard {
    type State = Step;

    const STACK: Stack = &[BehaviourName::Idle, BehaviourName::Guard];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.post.is_some() && !context.kind.flies, Unmet::NoPost)?;
        // With no domain it has a target only by a decoy, and goes back once it has had a look.
        let is_done = |target: Target<'_>| {
            context.domain.is_none() && !(target.has_trail && target.approach.is_some())
        };
        require(context.target.is_none_or(is_done), Unmet::HasTarget)?;
        require(blackboard.morale.mood.is_steady(), Unmet::Shaken)?;
        require(blackboard.orders.deploy.is_none(), Unmet::Deploying)
    }

    fn run(
        &self,
        step: &mut Step,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (at, Some((post, facing))) = (context.body.at, controls.blackboard.post) else {
            return Flow::Running;
        };
        if let Ok((_, sniper)) = context.sniper_within(PINNED)
            && hide_from_sniper(sniper, context, controls) == Flow::Running
        {
            return Flow::Running;
        }
        // It knows of someone outside its domain, and keeps an eye on them.
        if let Some(sign) = context.is_alert().then(|| context.nearest_sign()).flatten() {
            controls.branch = Some(&[BehaviourName::Alert, BehaviourName::Guard]);
            stand_at(context, controls, post, at.bearing(sign).unwrap_or(facing));
            return Flow::Running;
        }
        if let Some(pest) = pest(context) {
            controls.face(pest);
            controls.action.posture =
                if pest.is_beside(at) { Posture::Berserk } else { Posture::Upright };
            controls.navigator.hold(HoldPurpose::Guard);
            return Flow::Running;
        }
        let (now, began) = (context.now, Tick(context.now.0 - controls.running_for.0));
        match controls.blackboard.orders.pastime {
            Pastime::Guard => {
                controls.idle_until =
                    stand_at(context, controls, post, facing).then_some(Tick::NEVER);
            }
            Pastime::Doze(after) => match stand_at(context, controls, post, facing) {
                true if controls.running_for >= after => {
                    controls.branch = Some(&[BehaviourName::Idle, BehaviourName::FallAsleep]);
                    (controls.action.posture, controls.idle_until) =
                        (Posture::Asleep, Some(Tick::NEVER));
                }
                is_there => controls.idle_until = is_there.then_some(began + after),
            },
            Pastime::Alert => {
                controls.branch = Some(&[BehaviourName::Alert]);
                let period = context.rules.positioning.look_around;
                let glances = controls.running_for.0 / period.0.max(1);
                if stand_at(context, controls, post, facing.turned((glances % 4) as i32 * 2)) {
                    controls.idle_until = Some(now.next_every(period, began.0));
                }
            }
            Pastime::Wander(range) => wander(step, context, controls, post, range),
            Pastime::Patrol(_) => patrol(step, context, controls),
        }
        Flow::Running
    }
}

/// A leader stops whatever it is doing to round on the nearest who comes to pester it.
fn pest(context: &BehaviourContext<'_>) -> Option<Cell> {
    let mates = context.kind.leads.then(|| context.squad_mates()).into_iter().flatten();
    let has_bolted = |mood| matches!(mood, Mood::Routed(Rout { manner: Manner::Startled, began, .. }) if context.now.since(began) < Ticks::SECOND);
    let pests =
        mates.filter(|mate| mate.doing == BehaviourName::ScareByElite || has_bolted(mate.mood));
    pests.map(|pest| pest.body.at).min_by_key(|cell| cell.gap(context.body.at))
}

/// Says whether it is there, or as near as it can get.
fn stand_at(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    post: Cell,
    facing: Facing,
) -> bool {
    let is_there = has_reached(context, &mut controls.navigator, post);
    if is_there {
        controls.action.face = Some(facing);
        controls.navigator.stand_aside(HoldPurpose::Guard);
    }
    is_there
}

fn has_reached(context: &BehaviourContext<'_>, navigator: &mut Navigator<'_>, cell: Cell) -> bool {
    let at = context.body.at;
    let is_taken = at.steps(cell) <= 2 && !context.is_open(cell);
    is_taken || !context.terrain.is_joined(at, cell) || navigator.go(cell) == Progress::Arrived
}

fn pause(navigator: &mut Navigator<'_>) -> Step {
    navigator.stand_aside(HoldPurpose::Guard);
    Step::Waiting(navigator.context.now + navigator.context.rules.conduct.linger)
}

fn patrol(
    step: &mut Step,
    context: &BehaviourContext<'_>,
    Controls { blackboard, navigator, branch, idle_until, .. }: &mut Controls<'_>,
) {
    *branch = Some(&[BehaviourName::Idle, BehaviourName::Patrol]);
    let Pastime::Patrol(stops) = &mut blackboard.orders.pastime else { return };
    let Some(&next) = stops.first() else { return };
    if let Step::Waiting(until) = *step
        && context.now < until
    {
        navigator.stand_aside(HoldPurpose::Guard);
        *idle_until = Some(until);
    } else if has_reached(context, navigator, next) {
        stops.rotate_left(1);
        *step = pause(navigator);
    }
}

fn wander(
    step: &mut Step,
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    post: Cell,
    range: Metres,
) {
    controls.branch = Some(&[BehaviourName::Idle, BehaviourName::Wander]);
    let (at, navigator) = (context.body.at, &mut controls.navigator);
    let leaders = context
        .squad_mates()
        .filter(|mate| context.world.content[mate.kind].leads && mate.on_guard);
    let leader = leaders.map(|mate| mate.body).min_by_key(|leader| leader.at.gap(at));
    let is_handy = |leader: &EnemyBody| {
        !leader.at.is_beside(at)
            && context.terrain.run_up(at, leader.at, PESTERING_RANGE).contains(&leader.at)
    };
    match (*step, leader) {
        (Step::Pestering(until), Some(leader)) if context.now < until => {
            pester(context, controls, leader);
        }
        (Step::Moving, _) => {
            if navigator.follow() != Progress::Moving {
                *step = pause(navigator);
            }
        }
        (Step::Waiting(until), _) if context.now < until => {
            navigator.stand_aside(HoldPurpose::Guard);
            controls.idle_until = Some(until);
        }
        (_, Some(leader))
            if is_handy(leader)
                && is_moved_to(context, controls.blackboard, Trigger::ScareByElite) =>
        {
            *step = Step::Pestering(context.now + PESTERING);
        }
        _ => {
            let whim = context.somewhere_near(post, range, Purpose::Pastime);
            let found = navigator.seek_above(
                &|spot| spot.cell.distance(whim).0,
                &|spot @ Spot { cell, .. }| {
                    (cell != at && cell.is_within(range, post))
                        .then(|| cell.distance(whim).0 + spot.crowding())
                },
            );
            *step = if found.is_ok() { Step::Moving } else { pause(navigator) };
        }
    }
}

/// It sidles up to its leader, and bolts when the leader rounds on it.
fn pester(context: &BehaviourContext<'_>, controls: &mut Controls<'_>, leader: &EnemyBody) {
    let at = context.body.at;
    controls.branch = Some(&[BehaviourName::Idle, BehaviourName::ScareByElite]);
    if at.steps(leader.at) > 1 {
        controls.navigator.go(leader.at);
    } else if leader.posture == Posture::Berserk && leader.at.bearing(at) == Some(leader.facing) {
        controls.blackboard.morale.mood =
            Mood::Routed(Rout::new(Manner::Startled, leader.at, context.now));
    } else {
        controls.face(leader.at);
        controls.navigator.stand_aside(HoldPurpose::Guard);
    }
}
