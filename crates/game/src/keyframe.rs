//! A game that is kept to come back to, in far less memory than one in play.

use std::sync::Arc;

use skyholm_ai::Minds;
use skyholm_content::{Content, Map};
use skyholm_core::{Cache, Tick};
use skyholm_director::Director;
use skyholm_sim::PackedSim;

use crate::stage::Stage;
use crate::{Game, RunState};

#[derive(Clone, Debug)]
pub struct Keyframe {
    content: Arc<Content>,
    run: RunState,
    stage: (u32, Arc<Map>),
    sim: PackedSim,
    minds: Minds,
    director: Director,
}

impl Keyframe {
    pub fn of(game: &Game) -> Self {
        // A copy has no caches.
        let Game { content, run, stage } = game.clone();
        let Stage { number, map, sim, minds, director, percepts: _ } = stage;
        Self { content, run, stage: (number, map), sim: PackedSim::of(sim), minds, director }
    }

    pub fn now(&self) -> Tick {
        self.run.now
    }

    pub fn restore(&self) -> Game {
        let Self { content, run, stage: (number, map), sim, minds, director } = self.clone();
        let (sim, percepts) = (sim.unpack(), Cache::default());
        Game { content, run, stage: Stage { number, map, sim, minds, director, percepts } }
    }
}
