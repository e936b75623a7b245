//! Planting a carried turret, and firing from behind it.

use skyholm_content::Usage;
use skyholm_core::{Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Posture;

use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

pub(super) struct DeployTurret {
    pub setup: Ticks,
    pub within: Metres,
}

impl Behaviour for DeployTurret {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Engage, BehaviourName::DeployTurret]
    }

    /// It plants where it was told to, or else wherever the turret bears on its target.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let (at, is_running) = (it.body.at, it.is_running(BehaviourName::DeployTurret));
        let is_overrun =
            it.seen_quarry().is_some_and(|quarry| quarry.at().is_within(self.within, at));
        let bears = it.quarry.is_some_and(|quarry| {
            let is_fresh = quarry.is_in_sight()
                || (is_running
                    && it.out_of_sight_for().is_some_and(|time| time < it.rules().conduct.linger));
            is_fresh
                && it
                    .kind
                    .kit(Usage::Turret)
                    .any(|(_, gun)| gun.reaches(it.context.terrain, at, quarry.at()))
        });
        let is_posted = it.mind.conduct.orders.deploy.is_some()
            && (it.mind.is_on_guard() || it.body.posture != Posture::Emplaced);
        // An ambush is no time to be setting up.
        let has_sprung =
            it.mind.conduct.sprang.is_some_and(|when| it.now().since(when) < self.setup);
        !is_overrun && !has_sprung && (bears || is_posted)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let now = it.now();
        if let Some(site) =
            it.mind.conduct.orders.deploy.filter(|_| matches!(it.step(), Step::Start))
        {
            match it.go(site.into()) {
                Progress::Arrived => {}
                Progress::Moving => return Flow::Running,
                Progress::Waiting | Progress::Failed => it.mind.conduct.orders.deploy = None,
            }
        }
        it.intent.face = it.mind.post.map(|(_, facing)| facing);
        if let Some(quarry) = it.quarry {
            it.face(quarry.at());
        }
        match it.step() {
            Step::Waiting(planted) if now >= planted => {
                it.intent.posture = Posture::Emplaced;
                it.bid(Usage::Turret, None);
                it.hold(if it.mind.is_on_guard() { HoldPurpose::Guard } else { it.poise() });
            }
            Step::Waiting(_) => it.hold(HoldPurpose::Deploy),
            _ => {
                it.set_step(Step::Waiting(now + self.setup));
                it.hold(HoldPurpose::Deploy);
            }
        }
        Flow::Running
    }

    /// Packing up takes long enough that it fights on foot for a while.
    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        if it.step() != Step::Start {
            it.mind.conduct.orders.deploy = None;
            it.rest_afterwards(it.rules().conduct.impulse_rest);
        }
    }
}
