//! What a timeline replays: a real game, or a sketch of one.

use skyholm_core::{Tick, Ticks};
use skyholm_game::Game;
use skyholm_protocol::snapshot::Snapshot;

use super::sketch::Sketch;
use crate::salvage;

/// The state between two ticks.
#[derive(Clone)]
pub enum World {
    Game(Box<Game>),
    Sketch(Box<Sketch>),
}

impl World {
    /// The tick that is about to be played.
    pub fn now(&self) -> Tick {
        match self {
            Self::Game(game) => game.now(),
            Self::Sketch(sketch) => sketch.snapshot.now,
        }
    }

    pub fn game(self) -> Option<Game> {
        match self {
            Self::Game(game) => Some(*game),
            Self::Sketch(_) => None,
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        match self {
            Self::Game(game) => game.inspect(),
            Self::Sketch(sketch) => sketch.snapshot.clone(),
        }
    }

    /// Plays a tick by its recorded lines alone, handing each that reads to `observer`.
    pub fn follow<'a>(
        &mut self,
        lines: impl IntoIterator<Item = &'a str>,
        mut observer: impl FnMut(&salvage::Salvaged),
    ) {
        if let Self::Game(game) = self {
            *self = Self::Sketch(Box::new(Sketch::after(game)));
        }
        let Self::Sketch(sketch) = self else { return };
        for salvaged in lines.into_iter().filter_map(salvage::read) {
            observer(&salvaged);
            sketch.apply(salvaged);
        }
        sketch.snapshot.now = sketch.snapshot.now + Ticks::ONE;
    }
}
