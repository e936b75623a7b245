//! The behaviours that every kind has, for when it can do nothing better.

use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose};
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::{Progress, Spot};

/// The spaced attempts of an enemy with no route: each tries a fresh place to look from.
pub struct FindWay;

impl Behaviour for FindWay {
    type State = ();

    const STACK: Stack = &[BehaviourName::Pressure, BehaviourName::FindWay];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.stranding.is_trying(), Unmet::NotCutOff)?;
        require(!context.kind.attacks.is_empty(), Unmet::NoSuchAttack)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let (rules, at, navigator) =
            (&context.rules.pursuit, context.body.at, &mut controls.navigator);
        let sign = context.nearest_sign().unwrap_or(at);
        if controls.blackboard.stranding.is_attempt_due(rules) && !context.is_held() {
            let found = navigator.seek(|spot @ Spot { cell, walk, .. }| {
                (cell.steps(at) >= 2)
                    .then(|| cell.distance(sign).0 + walk.0 / 2.0 + spot.crowding())
            });
            if found == Err(Failure::Deferred) {
                navigator.hold(HoldPurpose::Planning);
                return Flow::Running;
            }
            controls.blackboard.stranding.count_attempt(context.body.id, rules, navigator.log);
        }
        if matches!(navigator.follow(), Progress::Arrived | Progress::Failed) {
            navigator.stand_aside(HoldPurpose::Look);
            controls.face(sign);
        }
        Flow::Running
    }
}

/// No patrol for show: it stands until something relevant changes.
pub struct Stranded;

impl Behaviour for Stranded {
    type State = ();

    const STACK: Stack = &[BehaviourName::Stranded, BehaviourName::Null];

    fn check(&self, _: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(blackboard.stranding.is_stranded(), Unmet::NotStranded)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if let Some(sign) = context.nearest_sign() {
            controls.face(sign);
        }
        controls.navigator.stand_aside(HoldPurpose::Stranded);
        Flow::Running
    }
}

pub struct Alert;

impl Behaviour for Alert {
    type State = ();

    const STACK: Stack = &[BehaviourName::Alert];

    fn check(&self, _: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        Ok(())
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if let Some(sign) = context.nearest_sign().filter(|_| context.is_alert()) {
            controls.face(context.target.map_or(sign, |target| target.at));
        }
        controls.navigator.stand_aside(HoldPurpose::NoQuarry);
        Flow::Running
    }
}
