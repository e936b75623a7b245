//! Self-preservation: controlled, unlike a retreat. Hide, lean out to fire, and come out together.

use skyholm_content::{Attack, Usage};
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Mood, Peek, Shelter};
use crate::context::BehaviourContext;
use crate::navigation::{Navigator, Progress, Spot};
use crate::tactics::aim::{attack, bid, check_usable, poise};
use crate::tactics::teamwork::time_to_go_together;

/// Time to step out and see.
const A_LOOK: Ticks = Ticks(12);
/// With its target in its sights, it waits this long for its turn to fire.
const A_TURN: Ticks = Ticks(60);
/// Cover any further off is no answer to fire that it can return.
const NEAR: Metres = Metres(16.0);

/// How long a shot that it cannot answer keeps it hidden, where its kind gives no time.
pub const PINNED: Ticks = Ticks(40);

pub struct Cover {
    pub duration: Ticks,
    pub peek: Option<Ticks>,
}

impl Behaviour for Cover {
    type State = ();

    const STACK: Stack = &[BehaviourName::SelfPreservation, BehaviourName::Cover];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        let is_sniped = context.sniper_within(self.duration).is_ok();
        require(
            is_sniped || matches!(blackboard.morale.mood, Mood::Sheltering(_)),
            Unmet::NotDrivenToCover,
        )?;
        context.can_move()
    }

    fn run(
        &self,
        (): &mut (),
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
            (_, Some(sniper)) => hide_from_sniper(sniper.at, context, controls),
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
        // One that is leaning out has its shot, even if that shows its cover to be turned.
        let is_peeking = matches!(shelter.peek, Peek::Since(_));
        if (context.terrain.shot_clear(from, spot) && !is_peeking) || at.steps(spot) > 1 {
            return Flow::Over(Ticks::ZERO);
        }
        controls.face(from);
        let lane = lane_beside(context, spot);
        shelter.peek = match shelter.peek {
            Peek::NotYet
                if self.peek.is_some_and(|after| now.since(since) >= after)
                    && lane.is_some()
                    && is_worth_a_peek(context, controls.blackboard) =>
            {
                Peek::Since(now)
            }
            Peek::Since(began) if is_peek_over(context, controls.blackboard, began) => Peek::Done,
            same => same,
        };
        if let (Peek::Since(_), Some(target)) = (shelter.peek, context.target) {
            controls.branch = Some(&[BehaviourName::SelfPreservation, BehaviourName::CoverPeek]);
            controls.face(target.at);
            // It is answering the fire that drove it there, and cannot stay out for long.
            if !bid(context, controls, Usage::Counter, None) {
                attack(context, controls);
            }
            if controls.navigator.go(lane.unwrap_or(at)) == Progress::Arrived {
                controls.navigator.hold(poise(context));
            }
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

/// A kind that takes no other cover still gets out of a line of fire that it cannot answer.
pub struct Hide;

impl Behaviour for Hide {
    type State = ();

    const STACK: Stack = Cover::STACK;

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        context.sniper_within(PINNED).and(context.can_move())
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        context
            .sniper
            .map_or(Flow::Running, |sniper| hide_from_sniper(sniper.at, context, controls))
    }
}

/// Where to lean out to: where it is, if that is behind low cover, or a step round the corner.
fn lane_beside(context: &BehaviourContext<'_>, spot: Cell) -> Option<Cell> {
    let aim = context.target?.at;
    let beside =
        context.terrain.steps(spot).map(|(_, cell)| cell).filter(|cell| context.is_open(*cell));
    [context.body.at].into_iter().chain(beside).find(|cell| context.threatens(*cell, aim))
}

/// Its weapon is ready, it is not under fire, and it has good reason to think its target still there.
fn is_worth_a_peek(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> bool {
    let is_loaded = |(slot, attack): (_, &Attack)| {
        attack.form.is_ranged() && check_usable(context, blackboard, slot).is_ok()
    };
    context.arsenal.attacks().any(is_loaded)
        && blackboard.morale.under_fire.is_none_or(|when| context.now.since(when) >= Ticks::SECOND)
        && context.target.is_some_and(|target| {
            target.record.latest.is_exact() && context.is_news(target.record.latest.observed)
        })
}

/// It has fired, been hit, or seen nothing to fire at.
fn is_peek_over(context: &BehaviourContext<'_>, blackboard: &Blackboard, began: Tick) -> bool {
    let has_shot =
        context.seen_target().is_ok_and(|target| context.threatens(context.body.at, target.at));
    blackboard.was_hit_since(began)
        || blackboard.last_attack.is_some_and(|when| when > began)
        || context.now.since(began) >= if has_shot { A_TURN } else { A_LOOK }
}

/// It stays for as long as the shots keep coming.
pub fn hide_from_sniper(
    sniper: Cell,
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
) -> Flow {
    let Ok(progress) = run_for_cover(context, &mut controls.navigator, sniper, Metres(f32::MAX))
    else {
        return Flow::Over(context.rules.positioning.reassess);
    };
    controls.branch = Some(Cover::STACK);
    if !controls.blackboard.is_doing(BehaviourName::Cover) {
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
