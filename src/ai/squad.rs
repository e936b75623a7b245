//! What enemies know of each other, as of the start of the acting phase.

use std::collections::BTreeMap;

use super::behaviour::Readiness;
use super::mind::Mind;
use crate::base::{Cell, EnemyId, SquadId};
use crate::protocol::{Common, EnemyBody, Percept};

pub(super) struct Allies<'a> {
    common: Common<'a>,
    percepts: &'a [Percept],
    /// Whether each is in the fight: neither stranded nor on guard.
    active: Vec<bool>,
    /// The squads whose ambush is sprung on this tick.
    springing: Vec<SquadId>,
}

impl<'a> Allies<'a> {
    pub fn new(minds: &[Mind], percepts: &'a [Percept], common: Common<'a>) -> Self {
        let mut packs = BTreeMap::<SquadId, Vec<Readiness>>::new();
        for (mind, Percept { body, .. }) in minds.iter().zip(percepts) {
            if let Some(readiness) = Readiness::of(mind, body, common) {
                packs.entry(body.squad).or_default().push(readiness);
            }
        }
        let springs = |pack: &[Readiness]| {
            pack.contains(&Readiness::Impatient)
                || pack.iter().all(|member| *member == Readiness::Ready)
        };
        Self {
            common,
            percepts,
            active: minds
                .iter()
                .map(|mind| !mind.stranding.is_stranded() && !mind.is_on_guard())
                .collect(),
            springing: packs
                .into_iter()
                .filter(|(_, pack)| springs(pack))
                .map(|(squad, _)| squad)
                .collect(),
        }
    }

    pub fn get(&self, id: EnemyId) -> Option<&'a EnemyBody> {
        let at = self.percepts.binary_search_by_key(&id, |percept| percept.body.id).ok()?;
        Some(&self.percepts[at].body)
    }

    pub fn at(&self, cell: Cell) -> Option<&'a EnemyBody> {
        self.get(self.common.occupants.get(cell)?)
    }

    pub fn active(&self) -> impl Iterator<Item = &'a EnemyBody> {
        self.percepts
            .iter()
            .zip(&self.active)
            .filter(|(_, active)| **active)
            .map(|(percept, _)| &percept.body)
    }

    pub fn is_springing(&self, squad: SquadId) -> bool {
        self.springing.contains(&squad)
    }
}
