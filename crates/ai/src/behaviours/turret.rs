//! Planting a carried turret, and firing from behind it.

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

pub struct DeployTurret {
    pub setup: Ticks,
    pub within: Metres,
}

impl Behaviour for DeployTurret {
    /// When the turret is, or will be, planted.
    type State = Option<Tick>;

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
        let is_lingering = blackboard.is_doing(BehaviourName::DeployTurret)
            && context.out_of_sight_for().is_some_and(|time| time < context.rules.conduct.linger);
        require(target.is_in_sight() || is_lingering, Unmet::TargetUnseen)?;
        let mut guns = context.kind.kit(Usage::Turret);
        require(
            guns.any(|(_, gun)| gun.reaches(context.terrain, context.body.at, target.at)),
            Unmet::NoLine,
        )
    }

    fn run(
        &self,
        planted: &mut Option<Tick>,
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
        }
        if planted.is_some_and(|planted| context.now >= planted) {
            controls.action.posture = Posture::Emplaced;
            bid(context, controls, Usage::Turret, None);
            let is_on_guard = is_on_guard(context, controls.blackboard);
            controls.navigator.hold(if is_on_guard { HoldPurpose::Guard } else { poise(context) });
        } else {
            planted.get_or_insert(context.now + self.setup);
            controls.navigator.hold(HoldPurpose::Deploy);
        }
        Flow::Running
    }

    fn clean_up(planted: &Option<Tick>, _: &BehaviourContext<'_>, blackboard: &mut Blackboard) {
        blackboard.orders.deploy.take_if(|_| planted.is_some());
    }

    /// Packing up takes long enough that it fights on foot for a while.
    fn cooldown(planted: &Option<Tick>, rules: &Rules) -> Ticks {
        planted.map_or(Ticks::ZERO, |_| rules.conduct.impulse_rest)
    }
}

fn is_on_guard(context: &BehaviourContext<'_>, blackboard: &Blackboard) -> bool {
    blackboard.post.is_some() && context.target.is_none()
}
