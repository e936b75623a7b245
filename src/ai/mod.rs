//! The enemies' minds. They see the world only through `protocol`'s percepts.
//!
//! Each tick a mind senses, shares with its allies, chooses a target, and runs one behaviour.
//! Every mind finishes a phase before any starts the next, so their order decides nothing but
//! who is first to claim a cell.

mod account;
mod aggro;
mod behaviour;
mod knowledge;
mod mind;
mod phases;
mod positioning;
mod pursuit;
mod squad;
mod stranding;

use serde::{Deserialize, Serialize};

use crate::base::{Cell, EnemyId, PerPlayer, Tick};
use crate::content::Content;
use crate::protocol::{
    Briefing, Common, Demeanour, EnemyBody, Intent, Log, MindView, Percept, Report, Stimulus,
};
use crate::terrain::Terrain;
use behaviour::Thought;
use mind::Mind;
use positioning::{Atlas, Planner};
use squad::Allies;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Minds {
    /// In id order.
    each: Vec<Mind>,
    /// The first mind that the planning budget failed, which goes first on the next tick.
    owed: Option<EnemyId>,
    #[serde(skip)]
    atlas: Atlas,
}

impl Minds {
    /// `percepts` are in id order, and so are the intents.
    pub fn think(
        &mut self,
        common: Common<'_>,
        percepts: &[Percept],
        briefing: &Briefing,
        log: &mut Log,
    ) -> Vec<(EnemyId, Intent)> {
        self.keep_up_with(percepts, common.now, log);
        self.atlas.refresh(common);
        for (mind, percept) in self.each.iter_mut().zip(percepts) {
            mind.sense(common, percept, log);
        }
        knowledge::share(&mut self.each, percepts, common, log);
        let density = self.density(common.content, percepts);
        for (mind, percept) in self.each.iter_mut().zip(percepts) {
            mind.choose_target(common, percept, &density, &mut self.atlas, log);
        }
        self.account_for_target(common, percepts, &density, log);
        self.act(common, percepts, briefing, log)
    }

    fn act(
        &mut self,
        common: Common<'_>,
        percepts: &[Percept],
        briefing: &Briefing,
        log: &mut Log,
    ) -> Vec<(EnemyId, Intent)> {
        let allies = Allies::new(&self.each, percepts, common);
        let claims = self.claims();
        let mut planner =
            Planner::new(&mut self.atlas, claims, common.content.rules.positioning.budget);
        let mut intents: Vec<_> =
            self.each.iter().map(|mind| (mind.id, Intent::default())).collect();
        let first = self.owed.map_or(0, |owed| self.each.partition_point(|mind| mind.id < owed));
        for index in (first..intents.len()).chain(0..first) {
            let (mind, percept) = (&mut self.each[index], &percepts[index]);
            intents[index].1 =
                Thought::new(common, percept, mind, &allies, briefing, &mut planner, log).decide();
        }
        self.owed = planner.first_deferred();
        intents
    }

    /// Gives newcomers a mind and drops those of the departed, so that minds and percepts pair up.
    fn keep_up_with(&mut self, percepts: &[Percept], now: Tick, log: &mut Log) {
        for Percept { body, stimuli, .. } in percepts {
            if let Some(&Stimulus::Born { garrison, domain, parent }) = stimuli.first() {
                let mut mind = Mind::new(body, garrison, domain, now);
                if let Some(parent) = parent.and_then(|parent| self.get(parent)) {
                    mind.inherit(parent, now, log);
                }
                self.each.push(mind);
            }
        }
        let mut living = percepts.iter().map(|percept| percept.body.id).peekable();
        self.each.retain(|mind| living.next_if_eq(&mind.id).is_some());
    }

    /// The threat on each player from the enemies that have them as target.
    fn density(&self, content: &Content, percepts: &[Percept]) -> PerPlayer<f32> {
        let mut density = PerPlayer::default();
        for (mind, percept) in self.each.iter().zip(percepts) {
            if let Some(target) = mind.aggro.target() {
                let class = content[percept.body.kind].class;
                *density.get_or(target, || 0.0) += content.rules.aggro.class_weights.of(class).0;
            }
        }
        density
    }

    fn get(&self, id: EnemyId) -> Option<&Mind> {
        self.each.binary_search_by_key(&id, |mind| mind.id).ok().map(|at| &self.each[at])
    }

    pub fn reports(&self) -> Vec<Report> {
        self.each.iter().map(Mind::report).collect()
    }

    /// Claims are read off the routes being walked, so none can outlive its route.
    pub fn claims(&self) -> Vec<(Cell, EnemyId)> {
        self.each.iter().filter_map(|mind| Some((mind.legs.claim()?, mind.id))).collect()
    }

    pub fn view(&self, content: &Content, now: Tick, body: &EnemyBody) -> MindView {
        self.get(body.id).map(|mind| mind.view(content, now, body)).unwrap_or_default()
    }

    pub fn demeanour(&self, id: EnemyId, now: Tick) -> Demeanour {
        self.get(id).map(|mind| mind.demeanour(now)).unwrap_or_default()
    }

    pub fn route_of(&self, id: EnemyId, at: Cell, terrain: &Terrain) -> Vec<Cell> {
        self.get(id).map(|mind| mind.legs.route(at, terrain)).unwrap_or_default()
    }

    /// Drops all that was worked out under other content. Knowledge and targets stay.
    pub fn forget_plans(&mut self) {
        self.atlas = Atlas::default();
        self.each.iter_mut().for_each(Mind::forget_plans);
    }
}
