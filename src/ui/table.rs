//! Where the run on screen is being played.

use super::run::Run;
use crate::base::PlayerId;
use crate::content::Content;
use crate::seats::{Request, Scene};

pub enum Table {
    /// Every person is at this keyboard.
    Local(Box<Run>),
}

impl Table {
    pub fn scene(&self) -> &Scene {
        match self {
            Self::Local(run) => &run.scene,
        }
    }

    pub fn content(&self) -> &Content {
        match self {
            Self::Local(run) => run.content(),
        }
    }

    /// The whole truth, which a guest does not have.
    #[expect(clippy::unnecessary_wraps)]
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Local(run) => Some(run),
        }
    }

    #[expect(clippy::unnecessary_wraps)]
    pub fn run_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Local(run) => Some(run),
        }
    }

    /// Whether this keyboard chooses for the player.
    pub fn is_mine(&self, _player: PlayerId) -> bool {
        match self {
            Self::Local(_) => true,
        }
    }

    /// A refusal is a sentence.
    pub fn ask(&mut self, request: &Request) -> Result<(), String> {
        match self {
            Self::Local(run) => run.grant(request),
        }
    }
}
