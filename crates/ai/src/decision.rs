//! One enemy's turn: its impulses, and then the first behaviour in its list whose check passes.
//! The list is a behaviour tree's priority selector, and it is gone through afresh on every tick.

use serde::{Deserialize, Serialize};
use skyholm_content::{BehaviourSpec, TokenClass, Usage};
use skyholm_core::{PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::{Phase, Posture, Status};
use skyholm_protocol::decision_trace::{Considered, Unmet};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{Intent, Motion};
use skyholm_protocol::vehicle::Helm;
use thin_vec::ThinVec;

use crate::behaviour::{Action, Controls, Flow, require};
use crate::behaviours::{AnyBehaviour, AnyState, BehaviourId, find_behaviour};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::impulses::{follow_crew_impulses, follow_impulses, follow_urges};
use crate::knowledge::Search;
use crate::navigation::{Navigator, Steering, announce_hold, shift_if_restless};
use crate::tactics::aim::{hindrance, keep_aiming, kit};
use crate::tactics::friendly_fire::is_heedless;
use crate::tactics::teamwork::make_way;

pub struct Decision {
    pub intent: Intent,
    /// Whose pursuit allowance has paid for the tick.
    pub chased: Option<PlayerId>,
    pub searched: Option<(PlayerId, Search)>,
    pub idle_until: Option<Tick>,
}

pub fn decide<'a>(
    context: &BehaviourContext<'_>,
    blackboard: &'a mut Blackboard,
    runner: &mut Runner,
    mut navigator: Navigator<'a>,
) -> Decision {
    navigator.keep_away_from_barred(&blackboard.chases);
    if let Some(trace) = navigator.log.decision_trace_of(context.body.id) {
        let review = |(slot, _)| (slot, hindrance(context, blackboard, slot));
        trace.attacks = kit(context, Usage::Ordinary).map(review).collect();
    }
    let action = Action { is_alert: context.is_alert(), ..Action::default() };
    let mut controls = Controls::new(blackboard, navigator, action);

    deliberate(context, &mut controls, runner);

    let Controls { blackboard, navigator, action, searched, idle_until, .. } = controls;
    let Action { face, attack, act, posture, blinking, is_alert: alert, .. } = action;
    let Steering { motion, helm, gives_way, keeps_off, .. } = navigator.steering;
    let links = blackboard.support.links();
    let intent = Intent {
        face,
        motion,
        attack,
        act,
        helm,
        posture,
        blinking,
        links,
        alert,
        gives_way,
        keeps_off,
    };
    Decision { intent, chased: navigator.chased, searched, idle_until }
}

fn deliberate(context: &BehaviourContext<'_>, controls: &mut Controls<'_>, runner: &mut Runner) {
    let body = context.body;
    let is_stunned = body.statuses.has(Status::Stunned, context.now);
    let is_provoked = controls.blackboard.recovery.is_provoked(context.kind);
    let drives_on = drives_while_firing(context);
    if body.is_busy(context.now) && !is_stunned && !drives_on && !may_break_off(context, controls) {
        keep_aiming(context, controls);
        if matches!(body.posture, Posture::Emplaced | Posture::Berserk) {
            controls.action.posture = body.posture;
        }
        return;
    }
    if may_break_off(context, controls)
        && let Some(trace) = controls.navigator.log.decision_trace_of(body.id)
    {
        trace.broken_off = body.windup.map(|windup| windup.slot);
    }
    if body.seat.is_some() {
        follow_crew_impulses(context, controls);
    } else if !is_stunned && !is_provoked && follow_impulses(context, controls) {
        return;
    }
    runner.take_tick(context, controls);
    if drives_on {
        keep_aiming(context, controls);
    }
    make_way(context, controls);
    follow_urges(context, controls);

    let navigator = &mut controls.navigator;
    if matches!(
        navigator.steering,
        Steering { motion: Motion::Stand, helm: Helm::Brake, hold: None, .. }
    ) {
        navigator.hold(HoldPurpose::Look);
    }
    if let Some((purpose @ HoldPurpose::Lane, _)) = &mut navigator.steering.hold
        && controls.action.is_holding_fire
    {
        *purpose = HoldPurpose::AllyInBlast;
    }
    shift_if_restless(navigator);
    announce_hold(navigator);
}

/// A driver keeps driving while it fires a light gun.
fn drives_while_firing(context: &BehaviourContext<'_>) -> bool {
    let is_light = |slot| context.attack_in(slot).token == Some(TokenClass::Tiny);
    context.is_driver() && context.body.windup.is_some_and(|windup| is_light(windup.slot))
}

/// Whether a recovery, or ducking back into cover, may interrupt the attack under way.
fn may_break_off(
    context: &BehaviourContext<'_>,
    Controls { blackboard, .. }: &Controls<'_>,
) -> bool {
    context.body.seat.is_none()
        && (blackboard.recovery.is_provoked(context.kind) || blackboard.is_hit_while_peeking())
        && context.body.windup.is_some_and(|windup| {
            windup.phase == Phase::Prepare && context.attack_in(windup.slot).interruptible
        })
}

/// Starts, runs and ends behaviours, and holds their state for them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Runner {
    running: Option<Running>,
    /// Each behaviour that is being passed over, and until when.
    cooldowns: ThinVec<(BehaviourId, Tick)>,
    /// What behaviours that have ended are to start from next time.
    kept: ThinVec<AnyState>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Running {
    since: Tick,
    state: AnyState,
}

impl Runner {
    /// Gives the tick to the first behaviour that will take it. Hysteresis: one that has only just
    /// begun goes on if it can, and yields only to the urgent.
    fn take_tick(&mut self, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
        let (kind, is_seated) = (context.kind, context.body.seat.is_some());
        let fresh =
            self.running.as_ref().filter(|running| context.now.since(running.since) < Ticks::BEAT);
        if let Some(id) = fresh.map(|running| running.state.id()) {
            let mut has_kept_it = false;
            find_behaviour(kind, is_seated, |behaviour| {
                let may_run = behaviour.id() == id || behaviour.is_urgent();
                has_kept_it = self.try_behaviour(
                    behaviour,
                    require(may_run, Unmet::Settling),
                    context,
                    controls,
                );
                has_kept_it || behaviour.id() == id
            });
            if has_kept_it {
                return;
            }
            if let Some(trace) = controls.navigator.log.decision_trace_of(context.body.id) {
                trace.choices.clear();
            }
        }
        find_behaviour(kind, is_seated, |behaviour| {
            self.try_behaviour(behaviour, Ok(()), context, controls)
        });
    }

    /// Says whether this behaviour has taken the tick.
    #[inline]
    fn try_behaviour(
        &mut self,
        behaviour: &AnyBehaviour,
        leave: Result<(), Unmet>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> bool {
        let unmet = behaviour.check(context, controls.blackboard).and(leave).err();
        let rests_until = || self.rests_until(behaviour.id(), context.now);
        if let Some(trace) = controls.navigator.log.decision_trace_of(context.body.id) {
            trace.choices.push(considered(behaviour, rests_until(), unmet));
        }
        unmet.is_none() && rests_until().is_none() && self.run(behaviour, context, controls)
    }

    #[inline(never)]
    fn run(
        &mut self,
        behaviour: &AnyBehaviour,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> bool {
        let id = behaviour.id();
        if self.running.as_ref().is_none_or(|running| running.state.id() != id) {
            self.end(Ticks::ZERO, context, controls);
        }
        let running = self.running.get_or_insert_with(|| {
            let kept = self.kept.iter().position(|state| state.id() == id);
            let state =
                kept.map_or_else(|| behaviour.fresh_state(), |place| self.kept.remove(place));
            Running { since: context.now, state }
        });
        controls.running_for = context.now.since(running.since);
        controls.navigator.shuns_blasts = !context.zones.is_empty()
            && !is_heedless(context.kind, controls.blackboard.morale.mood);

        let untouched = controls.action;
        let flow = behaviour.run(&mut running.state, context, controls);
        let branch = controls.branch.take().unwrap_or(behaviour.stack());
        if let Flow::Over(rest) = flow {
            self.end(rest.max(Ticks::ONE), context, controls);
            (controls.action, controls.navigator.steering) = (untouched, Steering::default());
        } else if controls.blackboard.stack.get(1..) != Some(branch) {
            let is_swarm = context.kind.behaviours.contains(&BehaviourSpec::SwarmAttack);
            let root = if is_swarm { BehaviourName::SwarmRoot } else { BehaviourName::Root };
            let stack = [&[root], branch].concat();
            controls.blackboard.stack = stack[..].into();
            controls.report(EventKind::Behaviour { id: context.body.id, stack });
        }
        flow == Flow::Running
    }

    fn end(&mut self, rest: Ticks, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) {
        if let Some(Running { state, .. }) = self.running.take() {
            let rest = rest.max(state.cooldown(context.rules));
            self.cooldowns.retain(|(_, until)| context.now < *until);
            self.cooldowns.extend((rest > Ticks::ZERO).then_some((state.id(), context.now + rest)));
            state.clean_up(context, controls.blackboard);
            self.kept.extend(state.keep());
        }
        controls.navigator.stop();
        controls.blackboard.engagement.is_changing_lane = false;
    }

    fn rests_until(&self, id: BehaviourId, now: Tick) -> Option<Tick> {
        let own = self.cooldowns.iter().filter(|(resting, until)| *resting == id && now < *until);
        own.map(|(_, until)| *until).max()
    }
}

fn considered(
    behaviour: &AnyBehaviour,
    rests_until: Option<Tick>,
    unmet: Option<Unmet>,
) -> Considered {
    let name = behaviour.stack().iter().copied().rfind(|name| *name != BehaviourName::Null);
    Considered {
        name: name.unwrap_or(BehaviourName::Null),
        is_listed: behaviour.is_listed(),
        rests_until,
        unmet,
    }
}
