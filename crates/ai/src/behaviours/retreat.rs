//! When morale breaks: run, cower, and then lie in wait for the moment to turn on the target.
//! How far a rout has got is part of the mood, because allies go by it too.

use skyholm_content::Trigger;
use skyholm_core::{Cell, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::{Blackboard, Manner, Mood, Rout, RoutStage};
use crate::context::BehaviourContext;
use crate::impulses::{Reaction, is_moved_to};
use crate::navigation::{Progress, Spot};
use crate::tactics::teamwork::time_to_go_together;

pub struct Retreat {
    pub distance: Metres,
    pub cower: Ticks,
    pub lurk: Ticks,
}

impl Behaviour for Retreat {
    type State = ();

    const STACK: Stack = &[BehaviourName::Retreat, BehaviourName::Flee];
    const IS_URGENT: bool = true;

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(matches!(blackboard.morale.mood, Mood::Routed(_)), Unmet::NotRouted)?;
        context.can_move()
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Mood::Routed(mut rout) = controls.blackboard.morale.mood else { return Flow::Running };
        rout.from = context.seen_target().map_or(rout.from, |target| target.at);
        controls.branch = match rout.manner {
            Manner::Scatter => Some(&[BehaviourName::Scatter]),
            Manner::Together => Some(&[BehaviourName::HuskSelfPreservation]),
            Manner::Panic | Manner::Startled => None,
        };
        // If the rout ends on this tick, it is steady unless it turns at bay.
        controls.blackboard.morale.mood = Mood::Steady;
        let flow = match rout.stage {
            RoutStage::SettingOff => self.set_off(&mut rout, context, controls),
            RoutStage::Running => {
                match controls.navigator.follow() {
                    Progress::Arrived => rout.stage = self.hiding(context.now),
                    Progress::Failed => rout.stage = RoutStage::SettingOff,
                    Progress::Moving | Progress::Waiting => {}
                }
                Flow::Running
            }
            RoutStage::Hidden { lurks, .. } if context.now < lurks => {
                cower(&mut rout, context, controls)
            }
            RoutStage::Hidden { springs, .. } if rout.manner == Manner::Panic => {
                lurk(rout.from, springs, context, controls)
            }
            RoutStage::Hidden { .. } => Flow::Over(Ticks::ZERO),
        };
        if flow == Flow::Running {
            controls.blackboard.morale.mood = Mood::Routed(rout);
        }
        flow
    }

    /// Its route is dropped, so it has to find another.
    fn clean_up((): &(), _: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
        if let Mood::Routed(Rout { stage: stage @ RoutStage::Running, .. }) =
            &mut blackboard.morale.mood
        {
            *stage = RoutStage::SettingOff;
        }
    }
}

impl Retreat {
    fn set_off(
        &self,
        rout: &mut Rout,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (at, from, navigator) = (context.body.at, rout.from, &mut controls.navigator);
        // It stops for a parting throw, but not to wait its turn.
        if controls.blackboard.urges.attack.is_some() && context.body.refused.is_none() {
            navigator.hold(HoldPurpose::Token);
            return Flow::Running;
        }
        let apart = if rout.manner == Manner::Scatter { 3.0 } else { 0.5 };
        let found = navigator.seek(|spot @ Spot { cell, walk, .. }| {
            let gained = cell.distance(from).0 - at.distance(from).0;
            let in_view =
                if context.terrain.sees(from, cell) { self.distance.0 / 2.0 } else { 0.0 };
            // A way that gains little for its length leads past the one that it runs from.
            (gained > Metres::CELL.0 && walk <= self.distance && gained >= walk.0 / 3.0)
                .then(|| in_view + spot.crowding() * apart - gained)
        });
        match found {
            Ok(_) => rout.stage = RoutStage::Running,
            Err(Failure::Deferred) => navigator.hold(HoldPurpose::Planning),
            Err(_) if is_intruded_on(context) => return turn_at_bay(context, controls),
            Err(_) => {
                rout.stage = self.hiding(context.now);
                return cower(rout, context, controls);
            }
        }
        navigator.follow();
        Flow::Running
    }

    fn hiding(&self, now: Tick) -> RoutStage {
        RoutStage::Hidden { lurks: now + self.cower, springs: now + self.cower + self.lurk }
    }
}

fn is_intruded_on(context: &BehaviourContext<'_>) -> bool {
    context.sees_target_within(context.rules.conduct.ambush_range)
}

fn turn_at_bay(context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
    if is_moved_to(context, controls.blackboard, Trigger::ChargeWhenCornered) {
        controls.report_impulse(ImpulseName::ChargeWhenCornered);
        Reaction::Charge.start(context, controls);
    } else {
        controls.report_impulse(ImpulseName::NowhereToRunAmbush);
    }
    Flow::Over(Ticks::ZERO)
}

fn cower(rout: &mut Rout, context: &BehaviourContext<'_>, controls: &mut Controls<'_>) -> Flow {
    if matches!(rout.manner, Manner::Panic | Manner::Startled) {
        controls.branch = Some(&[BehaviourName::Retreat, BehaviourName::Cower]);
    }
    if is_intruded_on(context) {
        rout.stage = RoutStage::SettingOff;
    }
    controls.face(rout.from);
    controls.keep_down(rout.from, HoldPurpose::Cower);
    Flow::Running
}

/// It means to spring at `own`, but waits a little for others in hiding, and goes when they do.
fn lurk(
    from: Cell,
    own: Tick,
    context: &BehaviourContext<'_>,
    controls: &mut Controls<'_>,
) -> Flow {
    use BehaviourName::{Ambush, CoordinatedAmbush};
    let (now, mut others, mut has_one_sprung) = (context.now, Vec::new(), false);
    for peer in context.comrades() {
        has_one_sprung |= peer.sprang.is_some_and(|when| now.since(when) <= Ticks::ONE);
        if let Mood::Routed(Rout { manner: Manner::Panic, stage, .. }) = peer.mood {
            others.push(if let RoutStage::Hidden { springs, .. } = stage {
                springs
            } else {
                Tick::NEVER
            });
        }
    }
    controls.branch =
        Some(if others.is_empty() { &[Ambush] } else { &[Ambush, CoordinatedAmbush] });
    if is_intruded_on(context) {
        controls.report_impulse(ImpulseName::ProximityAmbush);
    } else if context.seen_target().is_ok_and(|target| target.has_back_to(context.body.at)) {
        controls.report_impulse(ImpulseName::VulnerableEnemyAmbush);
    } else if !has_one_sprung && now < time_to_go_together(context, own, others.into_iter()) {
        controls.face(from);
        controls.navigator.hold(HoldPurpose::Ambush);
        return Flow::Running;
    }
    controls.blackboard.sprang = Some(now);
    Flow::Over(Ticks::ZERO)
}
