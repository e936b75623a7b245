//! What a mind does for the inspector. None of it changes a decision.

use skyholm_core::PerPlayer;
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept};

use super::aggro::Appraiser;
use super::behaviour::Surroundings;
use super::crowd::Place;
use super::mind::Mind;
use super::positioning::{Atlas, Desk, Planner};
use super::slot::Slot;

impl Slot {
    /// If it is being watched, notes how far each rival is from becoming its target.
    pub(super) fn account_for_target(
        &self,
        context: AiContext<'_>,
        body: &EnemyBody,
        density: &PerPlayer<f32>,
        atlas: &mut Atlas,
        log: &mut Log,
    ) {
        if let Some(account) = log.decision_trace_of(self.id) {
            let Mind { knowledge, pursuit, domain, aggro, .. } = &*self.mind();
            let mut appraiser =
                Appraiser { context, body, knowledge, pursuit, domain: *domain, density, atlas };
            aggro.account(&mut appraiser, account);
        }
    }

    /// In the middle of a step it decides nothing, so a copy of it goes through its list instead.
    pub(super) fn account_for_conduct(
        &self,
        surroundings: Surroundings<'_>,
        percept: (Place, &Percept),
        atlas: &mut Atlas,
        log: &mut Log,
    ) {
        let (mut twin, mut desk) = (self.clone(), Desk::default());
        twin.wake(surroundings.context.now);
        let mut planner = Planner::new(atlas, &mut desk, surroundings.context, 0);
        log.rehearse(|log| drop(twin.decide(surroundings, percept, &mut planner, log)));
    }
}
