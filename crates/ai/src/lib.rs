//! The enemies' minds. They see the world only through `protocol`'s percepts.
//!
//! Each tick a mind senses, shares with its allies, chooses a target, and runs one behaviour.
//! Every mind finishes a phase before any starts the next, so their order decides nothing but
//! who is first to claim a cell.

mod account;
mod agenda;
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
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use agenda::{Agenda, Call};
use behaviour::{Readiness, Surroundings};
use crowd::Crowd;
use knowledge::Grapevine;
use mind::Mind;
use positioning::{Atlas, Desk, Planner};
use serde::{Deserialize, Serialize};
use skyholm_content::Content;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cache, Cell, EnemyId, PlayerId, Tick, place_by_id};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::encounter::{Briefing, Report, Workload};
use skyholm_protocol::intent::Intent;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};
use skyholm_protocol::snapshot::MindView;
use slot::Slot;
use squad::Allies;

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
        context: AiContext<'_>,
        percepts: &[Percept],
        briefing: &Briefing,
        log: &mut Log,
    ) -> Vec<(EnemyId, Intent)> {
        self.keep_up_with(percepts, context.now, log);
        let mut agenda = self.sense(context, percepts, log);
        let Shared { atlas, crowd, grapevine, desk, reports } = &mut *self.shared;
        let stir = |place| agenda.calls[place] = Call::ChooseTarget;
        grapevine.share(&mut self.each, percepts, crowd, context, log, stir);

        atlas.refresh(context);
        let mut planner = Planner::new(atlas, desk, context, percepts.len());
        let (mut ambushers, mut undecided) = (Vec::new(), Vec::new());
        for (place, (slot, percept @ Percept { body, .. })) in
            self.each.iter_mut().zip(percepts).enumerate()
        {
            match agenda.calls[place] {
                Call::Nothing => continue,
                Call::Answer => {}
                Call::ChooseTarget => {
                    slot.choose_target(context, percept, &agenda.density, planner.atlas, log);
                    slot.legs().claim().into_iter().for_each(|cell| planner.reserve(cell, slot.id));
                    agenda.amend(place, slot);
                }
            }
            slot.account_for_target(context, body, &agenda.density, planner.atlas, log);
            if slot.outward().is_ambushing {
                ambushers
                    .extend(Readiness::of(&slot.mind(), body, context).map(|it| (body.squad, it)));
            }
            undecided.extend(
                (slot.resolve.is_none() || log.watched() == Some(slot.id)).then_some(place),
            );
        }

        let surroundings = Surroundings {
            context,
            allies: &Allies::new(crowd, agenda.peers, ambushers),
            briefing,
        };
        let first = undecided.partition_point(|place| Some(self.each[*place].id) < self.owed);
        undecided.rotate_left(first);
        for place in undecided {
            let (slot, percept) = (&mut self.each[place], (place, &percepts[place]));
            if slot.resolve.is_some() {
                slot.account_for_conduct(surroundings, percept, planner.atlas, log);
            } else {
                agenda.intents[place].1 = slot.decide(surroundings, percept, &mut planner, log);
                agenda.reports[place] = slot.report();
            }
        }
        (self.owed, *reports) = (planner.first_deferred(), agenda.reports);
        agenda.intents
    }

    /// A horde does not fit in a processor's cache, so this one pass over it does all that it can.
    fn sense<'a>(
        &mut self,
        context: AiContext<'_>,
        percepts: &'a [Percept],
        log: &mut Log,
    ) -> Agenda<'a> {
        let party = context.party.iter().map(|it| (it.id, it.standing, it.cloaked));
        let has_party_changed = !self.party.iter().copied().eq(party.clone());
        if has_party_changed {
            self.party = party.collect();
            self.each.iter_mut().for_each(Slot::drop_gist);
        }
        let Shared { crowd, grapevine, .. } = &mut *self.shared;
        crowd.disperse(context.terrain);
        grapevine.hush();
        let mut agenda = Agenda::new(percepts.len());
        for (slot, percept) in self.each.iter_mut().zip(percepts) {
            if has_party_changed || !slot.resolve.is_some_and(|it| it.holds(percept, context)) {
                slot.sense(context, percept, log);
            }
            crowd.admit(&percept.body);
            grapevine.admit(slot, &percept.body, context.party, context);
            agenda.enter(slot, percept, log.watched() == Some(slot.id), context);
        }
        crowd.enrol();
        agenda
    }

    /// How the planning budget has coped, since this stage began or was loaded.
    pub fn workload(&self) -> Workload {
        self.shared.desk.workload
    }

    /// Gives newcomers a mind and drops those of the departed, so that minds and percepts pair up.
    fn keep_up_with(&mut self, percepts: &[Percept], now: Tick, log: &mut Log) {
        let known = percepts
            .partition_point(|it| self.each.last().is_some_and(|last| it.body.id <= last.id));
        self.each.reserve(percepts.len() - known);
        for Percept { body, stimuli, .. } in &percepts[known..] {
            if let Some(&Stimulus::Born { garrison, domain, parent }) = stimuli.first() {
                let mut mind = Mind::new(body, garrison, domain, now);
                if let Some(parent) = parent.and_then(|parent| self.get(parent)) {
                    mind.inherit(&parent.mind(), now, log);
                }
                self.each.push(Slot::new(mind));
            }
        }
        if self.each.len() != percepts.len() {
            let mut living = percepts.iter().map(|percept| percept.body.id).peekable();
            self.each.retain(|slot| living.next_if_eq(&slot.id).is_some());
        }
    }

    fn get(&self, id: EnemyId) -> Option<&Slot> {
        place_by_id(&self.each, id.0, |slot| slot.id.0).map(|at| &self.each[at])
    }

    pub fn reports(&self) -> Cow<'_, [Report]> {
        match &self.shared.reports[..] {
            [] => self.each.iter().map(Slot::report).collect(),
            kept => kept.into(),
        }
    }

    /// Claims are read off the routes being walked, so none can outlive its route.
    pub fn claims(&self) -> Vec<(Cell, EnemyId)> {
        self.each.iter().filter_map(|slot| Some((slot.legs().claim()?, slot.id))).collect()
    }

    pub fn view(&self, content: &Content, now: Tick, body: &EnemyBody) -> MindView {
        self.get(body.id).map(|slot| slot.mind().view(content, now, body)).unwrap_or_default()
    }

    pub fn demeanour(&self, id: EnemyId, now: Tick) -> Demeanour {
        self.get(id).map(|slot| slot.demeanour(now)).unwrap_or_default()
    }

    pub fn route_of(&self, id: EnemyId, at: Cell, terrain: &Terrain) -> Vec<Cell> {
        self.get(id).map(|slot| slot.legs().route(at, terrain)).unwrap_or_default()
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
