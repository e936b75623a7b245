//! A whole game: the one place where the world, the minds and the director meet.

mod keyframe;
mod setup;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use keyframe::Keyframe;
use serde::{Deserialize, Serialize};
pub use setup::{Admissions, Course, Setup};
use skyholm_content::{Content, Difficulty, Look};
use skyholm_core::{ActorId, Cell, EnemyId, Seed, Text, Tick, digest_of};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::decision_trace::DecisionTrace;
use skyholm_protocol::encounter::Workload;
use skyholm_protocol::event::{Event, EventKind, Outcome};
use skyholm_protocol::log::Log;
use skyholm_protocol::snapshot::{EnemyView, Snapshot};
use skyholm_protocol::view::{BeaconState, PartyView};
use skyholm_sim::Env;
use stage::Stage;

/// Plain data: the same content, seed and inputs give the same game, bit for bit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    #[serde(serialize_with = "Content::embed")]
    content: Arc<Content>,
    run: RunState,
    stage: Stage,
}

/// What outlasts a stage, apart from the party and the id counters that it hands to the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct RunState {
    seed: Seed,
    difficulty: Difficulty,
    admissions: Admissions,
    course: Course,
    now: Tick,
    outcome: Outcome,
}

impl RunState {
    fn env(self, content: &Content, stage: u32) -> Env<'_> {
        Env { content, now: self.now, seed: self.seed, difficulty: self.difficulty, stage }
    }
}

impl Game {
    /// The most players that a game seats at once.
    pub const MAX_PLAYERS: usize = 4;
    /// The most enemies that may be placed at the start.
    pub const MAX_ENEMIES: usize = 100_000;

    /// A game at tick 0, and the events that set it up.
    pub fn start(content: Arc<Content>, setup: &Setup) -> Result<(Self, Vec<Event>), String> {
        let Setup { seed, difficulty, admissions, course, .. } = *setup;
        let run = RunState {
            seed,
            difficulty,
            admissions,
            course,
            now: Tick(0),
            outcome: Outcome::Running,
        };
        let mut log = Log::new(run.now);
        let stage = Stage::first(&content, run, setup, &mut log)?;
        Ok((Self { content, run, stage }, log.into_events()))
    }

    /// For a game that was read from a file: whether its parts fit each other.
    pub fn validate(&self) -> Result<(), String> {
        self.stage.minds.validate(self.stage.sim.enemies().iter().map(|body| body.id))
    }

    /// Plays tick [`Self::now`]. Nothing else changes a game.
    pub fn step(&mut self, input: &Input) -> Vec<Event> {
        let mut log = Log::new(self.run.now);
        self.play(input, &mut log);
        log.into_events()
    }

    fn play(&mut self, input: &Input, log: &mut Log) {
        for intervention in &input.interventions {
            if let Intervention::Retune(tuning) = intervention {
                self.retune(&tuning.0);
            }
        }
        let env = self.run.env(&self.content, self.stage.number);
        let Stage { sim, minds, director, percepts, .. } = &mut self.stage;

        sim.intervene(env, &input.interventions, log);
        sim.run_commands(env, &input.commands, log);

        let directives = director.direct(
            env.content,
            env.now,
            &sim.party_truth(env.content),
            &minds.reports(),
            log,
        );
        sim.apply_directives(env, &directives, log);

        sim.perceive(env, percepts);
        let intents = sim.with_ai_context(env, |context| {
            minds.think(context, percepts, director.briefing(), log)
        });

        sim.grant_tokens(env, &intents, log);
        sim.execute_intents(env, &intents, log);
        sim.drive_vehicles(env, &intents, log);
        sim.fly_projectiles(env, log);
        sim.finish_tick(env, log);

        self.update_outcome(log);
        self.run.now = Tick(self.run.now.0 + 1);
    }

    fn env(&self) -> Env<'_> {
        self.run.env(&self.content, self.stage.number)
    }

    /// Changes the stage, or ends the run, if this tick called for it.
    fn update_outcome(&mut self, log: &mut Log) {
        let mut outcome = self.run.outcome;
        if self.stage.sim.is_cleared() {
            match self.stage.next(&self.content, self.run, log) {
                Some(next) => self.stage = next,
                None => outcome = Outcome::Won,
            }
        }
        if outcome != Outcome::Won {
            let anyone_standing = self.stage.sim.is_anyone_standing();
            outcome = if anyone_standing { Outcome::Running } else { Outcome::Lost };
        }
        if std::mem::replace(&mut self.run.outcome, outcome) != outcome {
            log.push(EventKind::Outcome { outcome });
        }
    }

    /// The tick that is about to be played.
    pub fn now(&self) -> Tick {
        self.run.now
    }

    pub fn seed(&self) -> Seed {
        self.run.seed
    }

    pub fn difficulty(&self) -> Difficulty {
        self.run.difficulty
    }

    pub fn outcome(&self) -> Outcome {
        self.run.outcome
    }

    /// The stage's number, from 1, and its map's name.
    pub fn stage_title(&self) -> (u32, Text) {
        (self.stage.number, self.stage.map.name.clone())
    }

    pub fn look(&self) -> Look {
        self.stage.map.look
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Plays on under other content, which must have been laid over this game's own.
    /// Attacks under way are dropped and behaviours start afresh.
    fn replace_content(&mut self, content: Arc<Content>) {
        self.content = content;
        self.stage.sim.adapt_to_content(&self.content);
        self.stage.minds.forget_plans();
    }

    /// In id order, without those who have left.
    pub fn players(&self) -> Vec<PlayerBody> {
        self.stage.sim.players()
    }

    /// What the party perceives.
    pub fn view(&self) -> PartyView {
        let (Stage { sim, minds, director, .. }, now) = (&self.stage, self.run.now);
        let view = sim.party_view(self.env(), &|id| minds.demeanour(id, now));
        let has_choice =
            self.run.course == Course::Generated && view.beacon.state == BeaconState::Open;
        let routes = has_choice.then(|| self.content.routes_to(self.run.seed, view.stage + 1));
        let routes = routes.into_iter().flatten().map(|route| route.name.clone()).collect();
        PartyView { alarm: director.alarm(&self.content, now), routes, ..view }
    }

    /// The same, with what a person would otherwise have to count for themselves.
    pub fn screen_view(&self) -> PartyView {
        let (Stage { sim, minds, .. }, view) = (&self.stage, self.view());
        let tells = sim.with_ai_context(self.env(), |world| {
            view.enemies.iter().filter_map(|enemy| minds.tell(world, enemy)).collect()
        });
        PartyView { tells, ..view }
    }

    /// Everything, for the debug pane and the audit.
    pub fn inspect(&self) -> Snapshot {
        let Stage { sim, minds, director, .. } = &self.stage;
        let (content, now) = (&*self.content, self.run.now);
        let with_mind = |body| EnemyView { mind: minds.view(content, now, &body), body };
        let mut claims = minds.claims();
        claims.retain(|(_, owner)| sim.cell_of((*owner).into()).is_some());
        Snapshot {
            now,
            difficulty: self.run.difficulty,
            terrain: sim.terrain().clone(),
            players: sim.players(),
            enemies: sim.enemies().into_iter().map(with_mind).collect(),
            vehicles: sim.vehicles(),
            telegraphs: sim.telegraphs(self.env()),
            projectiles: sim.projectiles(),
            claims,
            distributors: sim.distributors(self.env()),
            director: director.view(content, now),
            beacon: sim.beacon(),
        }
    }

    /// The cells that an enemy means to walk, from the next one on.
    pub fn route_of(&self, id: EnemyId) -> Vec<Cell> {
        let Stage { sim, minds, .. } = &self.stage;
        sim.cell_of(id.into()).map(|at| minds.route_of(id, at, sim.terrain())).unwrap_or_default()
    }

    pub fn workload(&self) -> Workload {
        self.stage.minds.workload()
    }

    /// A hex digest of the whole state, apart from the content.
    pub fn hash(&self) -> String {
        digest_of(&(&self.run, &self.stage))
    }
}

/// What the inspector needs of a game beyond playing it.
impl Game {
    /// Plays the same tick as [`Self::step`], and also notes how one enemy deliberated.
    pub fn step_watching(
        &mut self,
        input: &Input,
        enemy: EnemyId,
    ) -> (Vec<Event>, Option<DecisionTrace>) {
        let mut log = Log::watching(self.now(), enemy);
        self.play(input, &mut log);
        let trace = log.take_decision_trace();
        (log.into_events(), trace)
    }

    /// Plays on under other figures. Unless a kind's lists change, nothing under way is dropped.
    pub fn retune(&mut self, content: &Arc<Content>) {
        if !content.can_succeed(&self.content) {
            return;
        }
        self.stage.sim.retune(self.run.env(content, self.stage.number), &self.content);
        if content.has_the_shape_of(&self.content) {
            self.content = content.clone();
            self.stage.minds.forget_caches();
        } else {
            self.replace_content(content.clone());
        }
    }

    pub fn is_invulnerable(&self, id: ActorId) -> bool {
        self.stage.sim.is_invulnerable(id)
    }

    /// Whether the director admits new enemies.
    pub fn admits(&self) -> bool {
        self.run.admissions.are_open()
    }
}
