//! The swarm's own tree: leap at the target, leave room for a host, and raise the hosts that fall.

use skyholm_content::Rules;
use skyholm_core::{Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::Corpse;
use skyholm_protocol::decision_trace::Unmet;
use skyholm_protocol::intent::Act;

use super::melee::MeleeCharge;
use crate::allies::Peer;
use crate::behaviour::{Behaviour, Controls, Flow, Stack, require};
use crate::blackboard::Blackboard;
use crate::context::BehaviourContext;
use crate::navigation::Progress;

/// A host this near the target is fighting them.
const GRAPPLING: Metres = Metres(6.0);
const BURROWING_IN: Ticks = Ticks(12);

pub struct SwarmAttack;

impl Behaviour for SwarmAttack {
    type State = ();

    const STACK: Stack = &[BehaviourName::SwarmAttack];

    fn check(&self, context: &BehaviourContext<'_>, blackboard: &Blackboard) -> Result<(), Unmet> {
        MeleeCharge.check(context, blackboard)
    }

    fn run(
        &self,
        state: &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        MeleeCharge.run(state, context, controls)
    }
}

pub struct SupportAttack {
    pub range: Metres,
}

impl Behaviour for SupportAttack {
    type State = ();

    const STACK: Stack = &[BehaviourName::SupportAttack];

    /// One that is already upon the target stays in the fight.
    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        let (target, at) = (context.seen_target()?, context.body.at);
        require(target.at.is_within(self.range, at), Unmet::TooFar)?;
        require(!target.at.is_beside(at), Unmet::TooNear)?;
        let is_grappling = |peer: &Peer<'_>| {
            context.world.content[peer.kind].parasite.is_some()
                && peer.target == Some(target.player)
                && peer.doing == BehaviourName::MeleeCharge
                && peer.body.at.is_within(GRAPPLING, target.at)
        };
        require(context.comrades().any(is_grappling), Unmet::NoHostFighting)
    }

    fn run(
        &self,
        (): &mut (),
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(target) = context.target else { return Flow::Running };
        if controls.running_for >= context.rules.positioning.restless_after {
            return Flow::Over(context.rules.conduct.charge);
        }
        controls.face(target.at);
        controls.navigator.stand_aside(HoldPurpose::Support);
        Flow::Running
    }

    /// Or it would stop and start with every step of the host's.
    fn cooldown((): &(), _: &Rules) -> Ticks {
        Ticks::SECOND
    }
}

pub struct Infect {
    pub range: Metres,
}

impl Behaviour for Infect {
    /// Once beside the host, when it will have got in.
    type State = Option<Tick>;

    const STACK: Stack = &[BehaviourName::Infect];

    fn check(&self, context: &BehaviourContext<'_>, _: &Blackboard) -> Result<(), Unmet> {
        context.can_move()?;
        require(!context.is_party_down(), Unmet::PartyDown)?;
        self.host(context).map(drop).ok_or(Unmet::NoDeadHost)
    }

    fn run(
        &self,
        raises_at: &mut Option<Tick>,
        context: &BehaviourContext<'_>,
        controls: &mut Controls<'_>,
    ) -> Flow {
        let Some(host) = self.host(context) else { return Flow::Running };
        if context.body.at.steps(host.at) > 1 {
            *raises_at = None;
            return match controls.navigator.go(host.at) {
                Progress::Moving => Flow::Running,
                _ => Flow::Over(context.rules.positioning.reassess),
            };
        }
        match *raises_at {
            Some(then) => {
                controls.action.act = (context.now >= then).then_some(Act::Raise(host.id));
            }
            None => *raises_at = Some(context.now + BURROWING_IN),
        }
        controls.navigator.hold(HoldPurpose::Support);
        Flow::Running
    }
}

impl Infect {
    /// The nearest host that can be raised, unless another of the swarm is nearer to it.
    fn host(&self, context: &BehaviourContext<'_>) -> Option<Corpse> {
        let body = context.body;
        let is_its = |corpse: &&Corpse| {
            let own = (body.at.gap(corpse.at), body.id);
            corpse.raisable
                && corpse.at.is_within(self.range, body.at)
                && context.terrain.is_joined(body.at, corpse.at)
                && context.comrades().all(|peer| {
                    peer.kind != body.kind || (peer.body.at.gap(corpse.at), peer.id) > own
                })
        };
        context
            .world
            .corpses
            .iter()
            .filter(is_its)
            .min_by_key(|corpse| corpse.at.gap(body.at))
            .copied()
    }
}
