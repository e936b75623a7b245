//! Self-preservation: controlled, unlike a retreat. Hide, lean out to fire, and come out together.

use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Mood, Peek, Shelter};
use crate::context::BehaviourContext;
use crate::navigation::{Navigator, Progress, Spot};
use crate::tactics::aim::{attack, poise};
use crate::tactics::teamwork::time_to_go_together;

/// Time to step out, see, and get one attack under way.
const PEEK: Ticks = Ticks(20);
/// Cover any further off is no answer to fire that it can return.
const NEAR: Metres = Metres(16.0);

pub struct Cover {
    pub duration: Ticks,
    pub peek: Option<Ticks>,
}

impl Behaviour for Cover {
    /// Whether it has begun to hide from someone that it cannot answer.
    type State = bool;

    const STACK: Stack = &[BehaviourName::SelfPreservation, BehaviourName::Cover];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let is_sniped =
            context.sniper.is_some_and(|(_, when)| context.now.since(when) < self.duration);
        require(
            is_sniped || matches!(blackboard.morale.mood, Mood::Sheltering(_)),
            Unmet::NotDrivenToCover,
        )?;
        context.can_move()
    }

    fn run(
        &self,
        is_hiding: &mut bool,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        match (controls.blackboard.morale.mood, context.sniper) {
            (Mood::Sheltering(mut shelter), _) => {
                shelter.from = context.seen_target().map_or(shelter.from, |target| target.at);
                let flow = self.shelter(&mut shelter, context, controls);
                controls.blackboard.morale.mood =
                    if flow == Flow::Running { Mood::Sheltering(shelter) } else { Mood::Steady };
                flow
            }
            (_, Some((sniper, _))) => hide_from_sniper(is_hiding, sniper, context, controls),
            _ => Flow::Running,
        }
    }
}

impl Cover {
    fn shelter(
        &self,
        shelter: &mut Shelter,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (at, now, from) = (context.body.at, context.now, shelter.from);
        let Some((spot, since)) = shelter.spot else {
            match run_for_cover(context, &mut controls.navigator, from, NEAR) {
                Ok(Progress::Arrived) => {
                    (shelter.spot, shelter.ends) = (Some((at, now)), Some(now + self.duration));
                }
                Ok(_) => {}
                Err(_) => return Flow::Over(Ticks::ZERO),
            }
            if let Some(name) = shelter.cause.take() {
                controls.report_impulse(name);
            }
            return Flow::Running;
        };
        if context.terrain.shot_clear(from, spot) || at.steps(spot) > 1 {
            return Flow::Over(Ticks::ZERO);
        }
        controls.face(from);
        shelter.peek = match shelter.peek {
            Peek::NotYet if self.peek.is_some_and(|after| now.since(since) >= after) => {
                Peek::Since(now)
            }
            Peek::Since(began)
                if now.since(began) >= PEEK || controls.blackboard.was_hit_since(began) =>
            {
                Peek::Done
            }
            same => same,
        };
        if matches!(shelter.peek, Peek::Since(_)) && lean_out(context, controls, spot, from) {
            return Flow::Running;
        }
        let own = shelter.ends.unwrap_or(now);
        let others = context.squad_mates().filter_map(|mate| match mate.mood {
            Mood::Sheltering(theirs) => Some(theirs.ends.unwrap_or(Tick::NEVER)),
            _ => None,
        });
        if now >= time_to_go_together(context, own, others) {
            return Flow::Over(Ticks::ZERO);
        }
        if now >= own {
            controls.branch = Some(&[BehaviourName::SelfPreservation, BehaviourName::GroupEmerge]);
        }
        if controls.navigator.go(spot) == Progress::Arrived {
            controls
                .keep_down(from, if now >= own { HoldPurpose::InStep } else { HoldPurpose::Cover });
        }
        Flow::Running
    }
}

/// Stands up behind low cover, or steps round a corner. Says whether there is a way to.
fn lean_out(
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
    spot: Cell,
    aim: Cell,
) -> bool {
    let beside =
        context.terrain.steps(spot).map(|(_, cell)| cell).filter(|cell| context.is_open(*cell));
    let mut lanes = [context.body.at].into_iter().chain(beside);
    let Some(lane) = lanes.find(|cell| context.threatens(*cell, aim)) else { return false };
    controls.branch = Some(&[BehaviourName::SelfPreservation, BehaviourName::CoverPeek]);
    if controls.navigator.go(lane) == Progress::Arrived {
        attack(context, controls);
        controls.navigator.hold(poise(context));
    }
    true
}

/// It stays for as long as the shots keep coming.
fn hide_from_sniper(
    is_hiding: &mut bool,
    sniper: Cell,
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
) -> Flow {
    let Ok(progress) = run_for_cover(context, &mut controls.navigator, sniper, Metres(f32::MAX))
    else {
        return Flow::Over(context.rules.positioning.reassess);
    };
    if !std::mem::replace(is_hiding, true) {
        controls.report_impulse(ImpulseName::UnreachableEnemyCover);
    }
    if progress == Progress::Arrived {
        controls.face(sniper);
        controls.navigator.hold(HoldPurpose::Cover);
    }
    Flow::Running
}

/// Cover that it can fire from is worth a few more steps.
fn run_for_cover(
    context: &BehaviourContext<'_>,
    navigator: &mut Navigator<'_>,
    from: Cell,
    furthest: Metres,
) -> Result<Progress, Failure> {
    let terrain = context.terrain;
    let is_exposed = |cell| cell == from || terrain.shot_clear(from, cell);
    if is_exposed(navigator.state.claim().unwrap_or(context.body.at)) {
        let found = navigator.seek(|spot @ Spot { cell, walk, .. }| {
            if walk > furthest || is_exposed(cell) || cell.is_beside(from) {
                return None;
            }
            let is_hidden = !terrain.sees(from, cell) || terrain.cover_hides(cell, from);
            let can_answer = context.threatens(cell, from)
                || terrain.steps(cell).any(|(_, next)| context.threatens(next, from));
            let drawbacks = u8::from(!is_hidden) + u8::from(!can_answer);
            Some(walk.0 + f32::from(drawbacks) * 2.0 * Metres::CELL.0 + spot.crowding() / 2.0)
        });
        if found == Err(Failure::Deferred) {
            navigator.hold(HoldPurpose::Planning);
            return Ok(Progress::Waiting);
        }
        found?;
    }
    Ok(navigator.follow())
}
