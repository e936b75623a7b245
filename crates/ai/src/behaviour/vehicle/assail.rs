//! Going for a player's vehicle on foot, to take it or to flip it.

use skyholm_content::Usage;
use skyholm_core::Metres;
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::behaviour::BehaviourName::Engage;

use crate::behaviour::{Behaviour, Flow, Thought};
use crate::positioning::Progress;

/// It leaves a vehicle that is further than this beyond its reach to its ordinary attacks.
const CHASE: Metres = Metres(14.0);

/// By its attack of this usage.
pub struct Assail(pub Usage);

impl Behaviour for Assail {
    fn stack(&self) -> &'static [BehaviourName] {
        if self.0 == Usage::Board {
            &[Engage, BehaviourName::VehicleBoard]
        } else {
            &[Engage, BehaviourName::Grapple]
        }
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let Some(rider) = it
            .seen
            .iter()
            .find(|seen| seen.is_riding && it.quarry.is_some_and(|it| it.player == seen.player))
        else {
            return false;
        };
        it.kind.kit(self.0).any(|(slot, attack)| {
            it.now() >= it.body.ready[slot.index()]
                && rider.at.is_within(Metres(attack.max_range.0 + CHASE.0), it.body.at)
        }) && !it.is_held()
            && it.context.terrain.is_joined(it.body.at, rider.at)
            && !it.mind.pursuit.is_barred(rider.player, it.now())
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(quarry) = it.quarry else { return Flow::Running };
        it.face(quarry.at());
        if it.bid(self.0, None)
            || it.body.at.is_beside(quarry.at())
            || it.close_in(&quarry) == Progress::Arrived
        {
            it.hold(it.poise());
        }
        Flow::Running
    }
}
