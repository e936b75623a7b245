//! The enemies' minds. They see the world only through percepts, and act on it only by intents.
//!
//! Start at [`Minds::think`]. Every mind finishes a phase before any starts the next, so their
//! order decides nothing but who is first to claim a cell.
//!
//! | Module | Job |
//! | --- | --- |
//! | `knowledge` | Perception memory, and how allies share it |
//! | `targeting` | The threat table and target selection, by `skyholm-aggro` |
//! | `decision` | One enemy's turn: impulses, and then the first behaviour whose check passes |
//! | `behaviours`, `impulses` | What it can do, and what sets it off |
//! | `tactics` | Moves that several behaviours share |
//! | `context`, `blackboard`, `navigation` | What a behaviour reads, remembers, and moves by |
//! | `horde` | Level of detail and packed data, which make thousands of enemies cheap |

mod allies;
mod assessment;
mod behaviour;
mod behaviours;
mod blackboard;
mod context;
mod crowd;
mod decision;
mod demeanour;
mod horde;
mod impulses;
mod knowledge;
mod mind;
mod navigation;
mod reassignment;
mod tactics;
mod targeting;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use skyholm_content::Content;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cache, Cell, EnemyId, PerPlayer, PlayerId, Tick, place_by_id};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{EnemyBody, Phase};
use skyholm_protocol::encounter::{Briefing, Report, Workload};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Intent;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{AiContext, Percept, Stimulus};
use skyholm_protocol::snapshot::MindView;
use skyholm_protocol::tell::Tell;
use skyholm_protocol::view::SeenEnemy;

use crate::allies::{Allies, Peer};
use crate::context::Surroundings;
use crate::crowd::Crowd;
use crate::horde::{Agent, KnowledgeSharing};
use crate::mind::Mind;
use crate::navigation::Planner;
use crate::tactics::ambush::springing_squads;
use crate::tactics::combos::Pin;
use crate::targeting::{PowerHistory, Targeting, TargetingContext, selection_rules};

/// The minds of all the enemies on a stage.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Minds {
    /// In id order, so that each has the place of its percept.
    agents: Vec<Agent>,
    /// Who was standing and who cloaked on the last tick. A change wakes every mind.
    party: Vec<(PlayerId, bool, bool)>,
    #[serde(default)]
    powers: PowerHistory,
    /// The first mind that the planning budget failed, which goes first on the next tick.
    owed: Option<EnemyId>,
    #[serde(skip)]
    crowd: Cache<Crowd>,
    #[serde(skip)]
    sharing: Cache<KnowledgeSharing>,
    #[serde(skip)]
    planner: Cache<Planner>,
}

impl Minds {
    /// One tick of thought. `percepts` are in id order, and so are the intents.
    pub fn think(
        &mut self,
        context: AiContext<'_>,
        percepts: &[Percept],
        briefing: &Briefing,
        log: &mut Log,
    ) -> Vec<(EnemyId, Intent)> {
        self.sense(context, percepts, log);
        self.share_knowledge(context, percepts, log);
        self.select_targets(context, percepts, log);
        self.run_behaviours(context, percepts, briefing, log)
    }

    fn sense(&mut self, context: AiContext<'_>, percepts: &[Percept], log: &mut Log) {
        self.match_minds_to(percepts, context.now, log);
        let party = context.party.iter().map(|player| (player.id, player.standing, player.cloaked));
        if !self.party.iter().copied().eq(party.clone()) {
            self.party = party.collect();
            self.agents.iter_mut().for_each(|agent| agent.notice_party_change(context.now));
        }
        self.powers.update(context);
        self.crowd.clear(context.terrain);
        for (agent, percept) in self.agents.iter_mut().zip(percepts) {
            agent.sense(context, percept, log);
            self.crowd.add(&percept.body);
        }
        self.crowd.index();
        self.choose_screamers(context, percepts, log);
    }

    /// Of squad-mates who stand together, only the first to spot a player screams. So there is one
    /// enemy for the party to silence.
    fn choose_screamers(&mut self, world: AiContext<'_>, percepts: &[Percept], log: &mut Log) {
        let rules = &world.content.rules.perception.scream;
        let just_begun = Some(world.now + rules.delay);
        for place in 0..self.agents.len() {
            if self.agents[place].scream_starts() != just_begun {
                continue;
            }
            let EnemyBody { id, at, .. } = percepts[place].body;
            let has_begun = |mate: usize| {
                let starts = self.agents[mate].scream_starts();
                starts.is_some()
                    && (starts, mate) < (just_begun, place)
                    && percepts[mate].body.at.is_within(rules.one_voice, at)
            };
            if self.crowd.squad_of(place).iter().any(|mate| has_begun(*mate as usize)) {
                self.agents[place].leave_scream_to_mate(rules.cooldown);
            } else {
                log.push(EventKind::Scream { id, phase: Phase::Prepare });
            }
        }
    }

    fn share_knowledge(&mut self, context: AiContext<'_>, percepts: &[Percept], log: &mut Log) {
        self.sharing.share(context, &self.crowd, &mut self.agents, percepts, log);
    }

    fn select_targets(&mut self, world: AiContext<'_>, percepts: &[Percept], log: &mut Log) {
        let (density, rules) = (self.threat_density(world, percepts), &world.content.rules);
        let context = TargetingContext {
            world,
            rules: &selection_rules(rules),
            density: &density,
            powers: &self.powers,
        };
        let flow_fields = &mut self.planner.flow_fields;
        flow_fields.refresh(world);
        for (agent, percept) in self.agents.iter_mut().zip(percepts) {
            agent.select_target(context, percept, flow_fields, log);
        }
    }

    fn run_behaviours(
        &mut self,
        world: AiContext<'_>,
        percepts: &[Percept],
        briefing: &Briefing,
        log: &mut Log,
    ) -> Vec<(EnemyId, Intent)> {
        self.planner.begin_tick(world, percepts.len());
        let (mut peers, mut ambushers) = (Vec::with_capacity(percepts.len()), Vec::new());
        for (agent, Percept { body, .. }) in self.agents.iter().zip(percepts) {
            peers.push(Peer::new(body, *agent.outward()));
            ambushers.extend(agent.readiness(world, body).map(|ready| (body.squad, ready)));
            if let Some(cell) = agent.outward().claim {
                self.planner.reserve(cell, agent.id());
            }
        }
        let density = self.threat_density(world, percepts);
        let pins = percepts.iter().filter_map(|percept| Pin::of(world, &percept.body)).collect();
        let allies = &Allies::new(&self.crowd, peers, springing_squads(ambushers), density, pins);
        let surroundings = Surroundings { world, allies, briefing };

        let first = self.agents.partition_point(|agent| Some(agent.id()) < self.owed);
        let mut intents = Vec::with_capacity(percepts.len());
        for place in (first..percepts.len()).chain(0..first) {
            let (agent, percept) = (&mut self.agents[place], &percepts[place]);
            let intent = agent.decide(surroundings, place, percept, &mut self.planner, log);
            intents.push((agent.id(), intent));
        }
        intents.rotate_right(first);
        self.owed = self.planner.first_deferred();
        intents
    }

    /// Gives newcomers a mind and drops those of the departed, so that minds and percepts pair up.
    fn match_minds_to(&mut self, percepts: &[Percept], now: Tick, log: &mut Log) {
        let newest = self.agents.last().map(Agent::id);
        let newcomers = &percepts[percepts.partition_point(|old| Some(old.body.id) <= newest)..];
        self.agents.reserve(newcomers.len());
        for Percept { body, stimuli, .. } in newcomers {
            let (garrison, domain, parent) = match stimuli.first() {
                Some(&Stimulus::Born { garrison, domain, parent }) => (garrison, domain, parent),
                _ => (false, None, None),
            };
            let mut mind = Mind::new(body, garrison, domain, now);
            if let Some(parent) = parent.and_then(|parent| self.agent(parent)) {
                mind.inherit(&parent.mind(), now, log);
            }
            self.agents.push(Agent::new(mind));
        }
        if self.agents.len() != percepts.len() {
            let mut living = percepts.iter().map(|percept| percept.body.id).peekable();
            self.agents.retain(|agent| living.next_if_eq(&agent.id()).is_some());
        }
    }

    /// The weight of the enemies that are after each player.
    fn threat_density(&self, world: AiContext<'_>, percepts: &[Percept]) -> PerPlayer<f32> {
        let (weights, mut density) =
            (&world.content.rules.aggro.class_weights, PerPlayer::default());
        for (agent, percept) in self.agents.iter().zip(percepts) {
            if let Some(target) = agent.outward().presses {
                *density.get_or(target, || 0.0) +=
                    weights.of(world.content[percept.body.kind].class).0;
            }
        }
        density
    }

    fn agent(&self, id: EnemyId) -> Option<&Agent> {
        place_by_id(&self.agents, id.0, |agent| agent.id().0).map(|place| &self.agents[place])
    }

    /// For minds that were read from a file. Only the newest of `enemies` may lack one yet.
    pub fn validate(&self, enemies: impl IntoIterator<Item = EnemyId>) -> Result<(), String> {
        if !self.agents.is_sorted_by(|a, b| a.id() < b.id()) {
            return Err("the minds are not in the order of their ids".to_owned());
        }
        let newest = self.agents.last().map(Agent::id);
        let is_mindless = |id: &EnemyId| Some(*id) <= newest && self.agent(*id).is_none();
        enemies.into_iter().find(is_mindless).map_or(Ok(()), |id| Err(format!("{id} has no mind")))
    }

    /// What each mind tells the director.
    pub fn reports(&self) -> Vec<Report> {
        self.agents.iter().map(Agent::report).collect()
    }

    /// Claims are read off the routes being walked, so none can outlive its route.
    pub fn claims(&self) -> Vec<(Cell, EnemyId)> {
        self.agents.iter().filter_map(|agent| Some((agent.outward().claim?, agent.id()))).collect()
    }

    pub fn view(&self, content: &Content, now: Tick, body: &EnemyBody) -> MindView {
        // A newcomer has no mind until it first thinks.
        let blank =
            || Targeting::default().view((&content[body.kind], body.health), &content.rules, now);
        self.agent(body.id).map_or_else(blank, |agent| agent.mind().view(content, now, body))
    }

    pub fn demeanour(&self, id: EnemyId, now: Tick) -> Demeanour {
        self.agent(id).map(|agent| agent.demeanour(now)).unwrap_or_default()
    }

    pub fn tell(&self, world: AiContext<'_>, enemy: &SeenEnemy) -> Option<Tell> {
        Some(self.agent(enemy.id)?.mind().tell(world, enemy))
    }

    pub fn route_of(&self, id: EnemyId, at: Cell, terrain: &Terrain) -> Vec<Cell> {
        self.agent(id).map(|agent| agent.mind().navigation.route(at, terrain)).unwrap_or_default()
    }

    /// How the planning budget has coped, since this stage began or was loaded.
    pub fn workload(&self) -> Workload {
        self.planner.workload()
    }

    pub fn forget_caches(&mut self) {
        (self.crowd, self.sharing, self.planner) = Default::default();
    }

    /// Drops all that was worked out under other content. Knowledge and targets stay.
    pub fn forget_plans(&mut self) {
        self.forget_caches();
        self.agents.iter_mut().for_each(Agent::forget_plans);
    }
}
