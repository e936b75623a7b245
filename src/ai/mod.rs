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
mod resolve;
mod slot;
mod squad;
mod stranding;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::base::{Cache, Cell, EnemyId, PerPlayer, PlayerId, Tick, place_by_id};
use crate::content::Content;
use crate::protocol::{
    Briefing, Common, Demeanour, EnemyBody, Intent, Log, MindView, Percept, Report, Stimulus,
    Workload,
};
use crate::terrain::Terrain;
use behaviour::{Readiness, Surroundings};
use crowd::Crowd;
use knowledge::Grapevine;
use mind::Mind;
use positioning::{Atlas, Desk, Planner};
use slot::Slot;
use squad::{Allies, Peer};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Minds {
    /// In id order.
    each: Vec<Slot>,
    /// Who was standing and who cloaked on the last tick. A change gives every mind pause.
    party: Vec<(PlayerId, bool, bool)>,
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
    /// As the last tick left them.
    reports: Vec<Report>,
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
        let density = self.sense(common, percepts, log);
        let Shared { atlas, crowd, grapevine, desk, reports } = &mut *self.shared;
        grapevine.share(&mut self.each, percepts, crowd, common, log);

        atlas.refresh(common);
        let mut planner = Planner::new(atlas, desk, common, percepts.len());
        let (mut peers, mut ambushers) = (Vec::with_capacity(percepts.len()), Vec::new());
        let (mut intents, mut undecided) = (Vec::with_capacity(percepts.len()), Vec::new());
        reports.clear();
        for (place, (slot, percept @ Percept { body, .. })) in
            self.each.iter_mut().zip(percepts).enumerate()
        {
            let is_routine = common.now.is_every(common.content.rules.aggro.period, slot.id.0);
            if std::mem::take(&mut slot.is_stirred) || is_routine || slot.resolve.is_none() {
                slot.choose_target(common, percept, &density, planner.atlas, log);
                slot.mind.legs.claim().into_iter().for_each(|cell| planner.reserve(cell, slot.id));
            }
            slot.ranks = slot.resolve.and_then(|_| grapevine.ranks_of(place, common));
            slot.account_for_target(common, body, &density, planner.atlas, log);
            if slot.outward().is_ambushing {
                ambushers
                    .extend(Readiness::of(&slot.mind, body, common).map(|it| (body.squad, it)));
            }
            peers.push(Peer::new(body, slot.outward()));
            reports.push(slot.report());
            intents.push((slot.id, slot.resolve.map(|it| it.intent(percept)).unwrap_or_default()));
            undecided.extend(
                (slot.resolve.is_none() || log.watched() == Some(slot.id)).then_some(place),
            );
        }

        let surroundings =
            Surroundings { common, allies: &Allies::new(crowd, peers, ambushers), briefing };
        let first = undecided.partition_point(|place| Some(self.each[*place].id) < self.owed);
        undecided.rotate_left(first);
        for place in undecided {
            let (slot, percept) = (&mut self.each[place], (place, &percepts[place]));
            if slot.resolve.is_some() {
                slot.account_for_conduct(surroundings, percept, planner.atlas, log);
            } else {
                intents[place].1 = slot.decide(surroundings, percept, &mut planner, log);
                reports[place] = slot.report();
            }
        }
        self.owed = planner.first_deferred();
        intents
    }

    /// Returns the threat on each player from the enemies that have them as target.
    ///
    /// A horde does not fit in a processor's cache, so each pass over it does all that it can.
    fn sense(&mut self, common: Common<'_>, percepts: &[Percept], log: &mut Log) -> PerPlayer<f32> {
        let party = common.notices.iter().map(|it| (it.id, it.standing, it.cloaked));
        let has_party_changed = !self.party.iter().copied().eq(party.clone());
        if has_party_changed {
            self.party = party.collect();
        }
        let Shared { crowd, grapevine, .. } = &mut *self.shared;
        crowd.disperse(common.terrain);
        grapevine.hush();
        let mut density = PerPlayer::default();
        for (slot, percept @ Percept { body, .. }) in self.each.iter_mut().zip(percepts) {
            if has_party_changed || !slot.resolve.is_some_and(|it| it.holds(percept, common)) {
                slot.wake(common.now);
                slot.mind.sense(common, percept, log);
            }
            crowd.admit(body);
            grapevine.admit(slot, body, 0, common);
            if let Some(target) = slot.outward().target {
                let class = common.content[body.kind].class;
                *density.get_or(target, || 0.0) +=
                    common.content.rules.aggro.class_weights.of(class).0;
            }
        }
        crowd.enrol();
        density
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
                self.each.push(Slot::new(mind));
            }
        }
        if self.each.len() != percepts.len() {
            let mut living = percepts.iter().map(|percept| percept.body.id).peekable();
            self.each.retain(|slot| living.next_if_eq(&slot.id).is_some());
        }
    }

    fn get(&self, id: EnemyId) -> Option<&Mind> {
        place_by_id(&self.each, id.0, |slot| slot.id.0).map(|at| &*self.each[at].mind)
    }

    pub fn reports(&self) -> Cow<'_, [Report]> {
        match &self.shared.reports[..] {
            [] => self.each.iter().map(Slot::report).collect(),
            kept => kept.into(),
        }
    }

    /// Claims are read off the routes being walked, so none can outlive its route.
    pub fn claims(&self) -> Vec<(Cell, EnemyId)> {
        self.each.iter().filter_map(|slot| Some((slot.mind.legs.claim()?, slot.id))).collect()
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
        self.each.iter_mut().for_each(Slot::forget_plans);
    }
}
