//! What a mind does for the inspector. None of it changes a decision.

use super::aggro::Appraiser;
use super::mind::Mind;
use super::positioning::Atlas;
use crate::base::PerPlayer;
use crate::protocol::{Common, EnemyBody, Log};

impl Mind {
    /// If it is being watched, notes how far each rival is from becoming its target.
    pub(super) fn account_for_target(
        &self,
        common: Common<'_>,
        body: &EnemyBody,
        density: &PerPlayer<f32>,
        atlas: &mut Atlas,
        log: &mut Log,
    ) {
        if let Some(account) = log.account_of(self.id) {
            let (knowledge, pursuit, domain) = (&self.knowledge, &self.pursuit, self.domain);
            let mut appraiser =
                Appraiser { common, body, knowledge, pursuit, domain, density, atlas };
            self.aggro.account(&mut appraiser, account);
        }
    }
}
