//! A whole game: the one place where the world, the minds and the director meet.

mod inspection;
mod setup;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use setup::{Admissions, Course, Setup};
use skyholm_content::{Content, Difficulty, Look};
use skyholm_core::{Cell, EnemyId, Seed, Text, Tick, digest_of};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::encounter::Workload;
use skyholm_protocol::event::{Event, EventKind, Outcome};
use skyholm_protocol::log::Log;
use skyholm_protocol::snapshot::{EnemyView, Snapshot};
use skyholm_protocol::view::PartyView;
use stage::Stage;

/// Plain data: the same content, seed and inputs give the same game, bit for bit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    content: Arc<Content>,
    run: Run,
    stage: Stage,
}

/// What outlasts a stage, apart from the party and the id counters that it hands to the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Run {
    seed: Seed,
    difficulty: Difficulty,
    admissions: Admissions,
    course: Course,
    now: Tick,
    outcome: Outcome,
}

impl Game {
    /// The most players that a game seats at once.
    pub const MAX_PLAYERS: usize = 4;
    /// The most enemies that may be placed at the start.
    pub const MAX_ENEMIES: usize = 100_000;

    /// A game at tick 0, and the events that set it up.
    pub fn start(content: Arc<Content>, setup: &Setup) -> Result<(Self, Vec<Event>), String> {
        let Setup { seed, difficulty, admissions, course, .. } = *setup;
        let run =
            Run { seed, difficulty, admissions, course, now: Tick(0), outcome: Outcome::Running };
        let mut log = Log::new(run.now);
        let stage = Stage::first(&content, run, setup, &mut log)?;
        Ok((Self { content, run, stage }, log.into_events()))
    }

    /// Plays tick [`Self::now`]. Nothing else changes a game.
    pub fn step(&mut self, input: &Input) -> Vec<Event> {
        self.play(input, Log::new(self.run.now)).into_events()
    }

    fn play(&mut self, input: &Input, mut log: Log) -> Log {
        for intervention in &input.interventions {
            if let Intervention::Retune(tuning) = intervention {
                self.retune(&tuning.0);
            }
        }
        let (content, run) = (&*self.content, self.run);
        let Stage { sim, minds, director, percepts, .. } = &mut self.stage;
        let mut world = sim.at(content, run.now, &mut log);

        world.intervene(&input.interventions);
        world.obey(&input.commands);
        let directives =
            director.direct(content, run.now, &world.truth(), &minds.reports(), world.log());
        world.carry_out(&directives);
        world.perceive(percepts);
        let intents = world.consult(run.seed, |common, log| {
            minds.think(common, percepts, director.briefing(), log)
        });
        world.grant_tokens(&intents);
        world.execute(&intents);
        world.roll_vehicles(&intents);
        world.fly_projectiles();
        world.finish_tick();

        self.settle(&mut log);
        self.run.now = Tick(run.now.0 + 1);
        log
    }

    /// Changes the stage, or ends the run, if this tick called for it.
    fn settle(&mut self, log: &mut Log) {
        let mut outcome = self.run.outcome;
        if self.stage.sim.is_cleared() {
            match self.stage.next(&self.content, self.run, log) {
                Some(next) => self.stage = next,
                None => outcome = Outcome::Won,
            }
        }
        if outcome != Outcome::Won {
            let anyone_standing = self.players().iter().any(PlayerBody::is_standing);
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
    pub fn replace_content(&mut self, content: Arc<Content>) {
        self.content = content;
        self.stage.sim.adapt_to(&self.content);
        self.stage.minds.forget_plans();
    }

    /// In id order, without those who have left.
    pub fn players(&self) -> Vec<PlayerBody> {
        self.stage.sim.players()
    }

    /// What the party perceives.
    pub fn view(&self) -> PartyView {
        let Stage { sim, minds, number, .. } = &self.stage;
        sim.party_view(&self.content, self.run.now, *number, |id| minds.demeanour(id, self.run.now))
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
            vehicles: sim.vehicles().cloned().collect(),
            telegraphs: sim.telegraphs(content, now),
            projectiles: sim.projectiles(),
            claims,
            distributors: sim.distributors(content),
            director: director.view(),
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
