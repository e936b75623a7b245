//! What the minds do for the inspector. None of it changes a decision.

use super::Minds;
use super::aggro::Appraiser;
use super::positioning::Atlas;
use crate::base::PerPlayer;
use crate::protocol::{Common, Log, Percept};

impl Minds {
    /// Notes how far each rival is from becoming the watched enemy's target.
    pub(super) fn account_for_target(
        &mut self,
        common: Common<'_>,
        percepts: &[Percept],
        density: &PerPlayer<f32>,
        log: &mut Log,
    ) {
        let Some(id) = log.watched() else { return };
        let Ok(index) = percepts.binary_search_by_key(&id, |percept| percept.body.id) else {
            return;
        };
        let (mind, body, atlas) = (&self.each[index], &percepts[index].body, &mut self.atlas);
        let (knowledge, pursuit, domain) = (&mind.knowledge, &mind.pursuit, mind.domain);
        let mut appraiser = Appraiser { common, body, knowledge, pursuit, domain, density, atlas };
        if let Some(account) = log.account_of(id) {
            mind.aggro.account(&mut appraiser, account);
        }
    }

    pub fn forget_caches(&mut self) {
        self.atlas = Atlas::default();
    }
}
