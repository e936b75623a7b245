//! The swarm's own tree: leap at the target, leave room for a host, and raise the hosts that fall.

use skyholm_core::{Cell, Metres, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Corpse;
use skyholm_protocol::intent::Act;

use super::melee::MeleeCharge;
use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

/// A host this near the target is fighting them.
const GRAPPLING: Metres = Metres(6.0);
const BURROWING_IN: Ticks = Ticks(12);

pub(super) struct SwarmAttack;

impl Behaviour for SwarmAttack {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::SwarmAttack]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        MeleeCharge.is_relevant(it)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        MeleeCharge.run(it)
    }
}

pub(super) struct SupportAttack {
    pub range: Metres,
}

impl Behaviour for SupportAttack {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::SupportAttack]
    }

    /// One that is already upon the target stays in the fight.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let at = it.body.at;
        let is_in_range = |cell: Cell| cell.is_within(self.range, at) && !cell.is_beside(at);
        it.seen_quarry().filter(|quarry| is_in_range(quarry.at())).is_some_and(|quarry| {
            it.comrades().any(|peer| {
                it.context.content[peer.body.kind].parasite.is_some()
                    && peer.target == Some(quarry.player)
                    && peer.doing == BehaviourName::MeleeCharge
                    && peer.body.at.is_within(GRAPPLING, quarry.at())
            })
        })
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(quarry) = it.quarry else { return Flow::Running };
        if it.running_for() >= it.rules().positioning.restless_after {
            return Flow::Over(it.rules().conduct.charge);
        }
        it.face(quarry.at());
        it.stand_aside(HoldPurpose::Support);
        Flow::Running
    }

    /// Or it would stop and start with every step of the host's.
    fn clean_up(&self, it: &mut Thought<'_, '_>) {
        it.rest_afterwards(Ticks::SECOND);
    }
}

pub(super) struct Infect {
    pub range: Metres,
}

impl Infect {
    /// The nearest host that can be raised, unless another of the swarm is nearer to it.
    fn host(&self, it: &Thought<'_, '_>) -> Option<Corpse> {
        let (body, terrain) = (it.body, it.context.terrain);
        let is_its = |corpse: &&Corpse| {
            let own = (body.at.gap(corpse.at), body.id);
            corpse.raisable
                && corpse.at.is_within(self.range, body.at)
                && terrain.is_joined(body.at, corpse.at)
                && it.comrades().all(|peer| {
                    peer.body.kind != body.kind || (peer.body.at.gap(corpse.at), peer.body.id) > own
                })
        };
        it.context
            .corpses
            .iter()
            .filter(is_its)
            .min_by_key(|corpse| corpse.at.gap(body.at))
            .copied()
    }
}

impl Behaviour for Infect {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Infect]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        !it.is_held() && !it.is_party_down() && self.host(it).is_some()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(host) = self.host(it) else { return Flow::Running };
        if it.body.at.steps(host.at) > 1 {
            it.set_step(Step::Moving);
            let is_moving = it.go(host.at.into()) == Progress::Moving;
            return if is_moving {
                Flow::Running
            } else {
                Flow::Over(it.rules().positioning.reassess)
            };
        }
        match it.step() {
            Step::Waiting(until) => {
                it.intent.act = (it.now() >= until).then_some(Act::Raise(host.id));
            }
            _ => it.set_step(Step::Waiting(it.now() + BURROWING_IN)),
        }
        it.hold(HoldPurpose::Support);
        Flow::Running
    }
}
