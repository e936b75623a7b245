//! Planting a carried turret, and firing from behind it.

use serde::{Deserialize, Serialize};
use skyholm_content::{Rules, Usage};
use skyholm_core::{Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Posture;
use skyholm_protocol::decision_trace::Unmet;

use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;
use crate::tactics::aim::{bid, poise};

/// How much further off than `within` a target must be for it to start.
const LEEWAY: Metres = Metres(6.0);

pub struct DeployTurret {
    pub setup: Ticks,
    pub within: Metres,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Emplacement {
    /// When the turret is, or will be, planted.
    planted: Option<Tick>,
    /// Since when it has had a target and no shot at them.
    idle_since: Option<Tick>,
}

impl Behaviour for DeployTurret {
    type State = Emplacement;

    const STACK: Stack = &[BehaviourName::Engage, BehaviourName::DeployTurret];

    /// It plants where it was told to, or else wherever the turret bears on its target.
    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        require(!context.sees_target_within(self.within), Unmet::TooNear)?;
        require(
            blackboard.sprang.is_none_or(|when| context.now.since(when) >= self.setup),
            Unmet::JustSprang,
        )?;
        if blackboard.orders.deploy.is_some()
            && (is_on_guard(context, blackboard) || context.body.posture != Posture::Emplaced)
        {
            return Ok(());
        }
        let target = context.any_target()?;
        if blackboard.is_doing(BehaviourName::DeployTurret) {
            return Ok(());
        }
        // It plants only on a lane that has lasted, and with room for the target to move in.
        let (at, watch) = (context.body.at, target.record.notes.watch.ok_or(Unmet::TargetUnseen)?);
        require(context.now.since(watch.since) >= self.setup, Unmet::JustSeen)?;
        require(!context.is_beside_shooter(), Unmet::Crowded)?;
        require(!target.at.is_within(Metres(self.within.0 + LEEWAY.0), at), Unmet::TooNear)?;
        require(turret_bears(context), Unmet::NoLine)
    }

    fn run(
        &self,
        Emplacement { planted, idle_since }: &mut Emplacement,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        if let Some(site) = controls.blackboard.orders.deploy.filter(|_| planted.is_none()) {
            match controls.navigator.go(site) {
                Progress::Arrived => {}
                Progress::Moving => return Flow::Running,
                Progress::Waiting | Progress::Failed => controls.blackboard.orders.deploy = None,
            }
        }
        controls.action.face = controls.blackboard.post.map(|(_, facing)| facing);
        if let Some(target) = context.target {
            controls.face(target.at);
            let has_shot = target.is_in_sight()
                && (turret_bears(context) || context.threatens(context.body.at, target.at));
            *idle_since = idle_since.or(Some(context.now)).filter(|_| !has_shot);
            if idle_since
                .is_some_and(|since| context.now.since(since) >= context.rules.conduct.linger)
            {
                return Flow::Over(Ticks::ZERO);
            }
        }
        if planted.is_some_and(|planted| context.now >= planted) {
            controls.action.posture = Posture::Emplaced;
            // Beyond the turret's range it still has its own weapon.
            let usage = if turret_bears(context) { Usage::Turret } else { Usage::Ordinary };
            bid(context, controls, usage, None);
            let is_on_guard = is_on_guard(context, controls.blackboard);
            controls.navigator.hold(if is_on_guard { HoldPurpose::Guard } else { poise(context) });
        } else {
            planted.get_or_insert(context.now + self.setup);
            controls.navigator.hold(HoldPurpose::Deploy);
        }
        Flow::Running
    }

    fn clean_up(
        Emplacement { planted, .. }: &Emplacement,
        _: &BehaviourContext<'_>,
        blackboard: &mut Blackboard,
    ) {
        blackboard.orders.deploy.take_if(|_| planted.is_some());
    }

    /// Packing up takes long enough that it fights on foot for a while.
    fn cooldown(Emplacement { planted, .. }: &Emplacement, rules: &Rules) -> Ticks {
        planted.map_or(Ticks::ZERO, |_| rules.conduct.impulse_rest)
    }
}

fn is_on_guard(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> bool {
    blackboard.post.is_some() && context.target.is_none()
}

fn turret_bears(context: &BehaviourContext<'_>) -> bool {
    let mut guns = context.kind.kit(Usage::Turret);
    context.target.is_some_and(|target| {
        guns.any(|(_, gun)| gun.reaches(context.terrain, context.body.at, target.at))
    })
}
