//! The enemies' minds. They see the world only through `protocol`'s percepts.
//!
//! Each tick a mind senses, shares with its allies, chooses a target, and runs one behaviour.
//! Every mind finishes a phase before any starts the next, so their order decides nothing but
//! who is first to claim a cell.

mod account;
mod aggro;
mod behaviour;
mod crowd;
mod knowledge;
mod mind;
mod phases;
mod positioning;
mod pursuit;
mod squad;
mod stranding;

use serde::{Deserialize, Serialize};

use crate::base::{Cache, Cell, EnemyId, PerPlayer, Tick, place_by_id};
use crate::content::Content;
use crate::protocol::{
    Briefing, Common, Demeanour, EnemyBody, Intent, Log, MindView, Percept, Report, Stimulus,
    Workload,
};
use crate::terrain::Terrain;
use behaviour::{Readiness, Thought};
use crowd::Crowd;
use knowledge::Grapevine;
use mind::Mind;
use positioning::{Atlas, Desk, Planner};
use squad::{Allies, Peer};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Minds {
    /// In id order.
    each: Vec<Mind>,
    /// The first mind that the planning budget failed, which goes first on the next tick.
    owed: Option<EnemyId>,
    #[serde(skip)]
    shared: Cache<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    atlas: Atlas,
    crowd: Crowd,
    grapevine: Grapevine,
    desk: Desk,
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
        let Shared { atlas, crowd, grapevine, desk } = &mut *self.shared;
        atlas.refresh(common);
        crowd.muster(percepts, common);

        let mut density = PerPlayer::default();
        for (mind, percept) in self.each.iter_mut().zip(percepts) {
            mind.sense(common, percept, log);
            if let Some(target) = mind.aggro.target() {
                let class = common.content[percept.body.kind].class;
                *density.get_or(target, || 0.0) +=
                    common.content.rules.aggro.class_weights.of(class).0;
            }
        }
        grapevine.share(&mut self.each, percepts, crowd, common, log);

        let mut planner = Planner::new(atlas, desk, common, percepts.len());
        let (mut peers, mut ambushers) = (Vec::with_capacity(percepts.len()), Vec::new());
        for (mind, percept @ Percept { body, .. }) in self.each.iter_mut().zip(percepts) {
            mind.choose_target(common, percept, &density, planner.atlas, log);
            mind.account_for_target(common, body, &density, planner.atlas, log);
            peers.push(Peer::of(mind, body));
            ambushers.extend(Readiness::of(mind, body, common).map(|it| (body.squad, it)));
            mind.legs.claim().into_iter().for_each(|cell| planner.reserve(cell, mind.id));
        }

        let allies = Allies::new(crowd, peers, ambushers);
        let mut intents: Vec<_> = Vec::with_capacity(percepts.len());
        let first = self.owed.map_or(0, |owed| self.each.partition_point(|mind| mind.id < owed));
        for place in (first..percepts.len()).chain(0..first) {
            let (mind, percept) = (&mut self.each[place], &percepts[place]);
            let id = mind.id;
            let thought =
                Thought::new(common, (place, percept), mind, &allies, briefing, &mut planner, log);
            intents.push((id, thought.decide()));
        }
        intents.rotate_right(first);
        self.owed = planner.first_deferred();
        intents
    }

    /// How the planning budget has coped, since this stage began or was loaded.
    pub fn workload(&self) -> Workload {
        self.shared.desk.workload
    }

    /// Gives newcomers a mind and drops those of the departed, so that minds and percepts pair up.
    fn keep_up_with(&mut self, percepts: &[Percept], now: Tick, log: &mut Log) {
        let known = percepts
            .partition_point(|it| self.each.last().is_some_and(|last| it.body.id <= last.id));
        for Percept { body, stimuli, .. } in &percepts[known..] {
            if let Some(&Stimulus::Born { garrison, domain, parent }) = stimuli.first() {
                let mut mind = Mind::new(body, garrison, domain, now);
                if let Some(parent) = parent.and_then(|parent| self.get(parent)) {
                    mind.inherit(parent, now, log);
                }
                self.each.push(mind);
            }
        }
        if self.each.len() != percepts.len() {
            let mut living = percepts.iter().map(|percept| percept.body.id).peekable();
            self.each.retain(|mind| living.next_if_eq(&mind.id).is_some());
        }
    }

    fn get(&self, id: EnemyId) -> Option<&Mind> {
        place_by_id(&self.each, id.0, |mind| mind.id.0).map(|at| &self.each[at])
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

    pub fn forget_caches(&mut self) {
        self.shared = Cache::default();
    }

    /// Drops all that was worked out under other content. Knowledge and targets stay.
    pub fn forget_plans(&mut self) {
        self.forget_caches();
        self.each.iter_mut().for_each(Mind::forget_plans);
    }
}
