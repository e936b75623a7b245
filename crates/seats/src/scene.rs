//! What people are shown of a run, and what they may ask of it. At one keyboard or over the
//! network, the play screen has nothing else.

use serde::{Deserialize, Serialize};
use skyholm_content::Look;
use skyholm_core::{EnemyId, PlayerId, Seed, Text, Tick};
use skyholm_protocol::event::Outcome;
use skyholm_protocol::view::PartyView;

use super::{Choice, Order};
use crate::Journal;
use crate::instruction::Instruction;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    pub view: PartyView,
    pub stage_name: Text,
    pub look: Look,
    /// It tells where every garrison stands, so guests get it only at the end.
    pub seed: Option<Seed>,
    pub progress: Progress,
    /// In seat order.
    pub seats: Vec<(PlayerId, Role)>,
    /// This beat's choices so far, in the order made.
    pub chosen: Vec<(PlayerId, Choice)>,
    pub journal: Journal,
    /// What the bots have been told.
    #[serde(default)]
    pub instructions: Vec<(PlayerId, Instruction)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// The host has yet to start.
    Lobby,
    Playing,
    /// Everyone still standing is away, so the world waits for them.
    Deserted,
    /// The victors have the field, after the party has fallen.
    Epilogue,
    Over(Outcome),
}

/// How a seat stands on one beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Bot,
    /// A person who has a choice to make.
    Due,
    Ordered(Order),
    /// A person who is downed or stunned.
    Helpless,
    Away,
    /// Back on the next beat.
    Returning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub player: PlayerId,
    /// The beat that was on screen. A choice for any other is ignored.
    pub decision: Tick,
    pub wish: Wish,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Choose(Choice),
    TakeBack,
    CallOffOrder,
    /// To a bot, or back from one.
    HandOver,
    /// To all the bots. `None` lets them be.
    Instruct(Option<Instruction>),
    /// The target for their standing orders.
    Pick(EnemyId),
    /// In the lobby of a new run.
    Class(Text),
}

impl Scene {
    pub fn is_over(&self) -> bool {
        matches!(self.progress, Progress::Over(_))
    }

    pub fn role_of(&self, id: PlayerId) -> Option<Role> {
        self.seats.iter().find(|(player, _)| *player == id).map(|(_, role)| *role)
    }

    pub fn choice_of(&self, id: PlayerId) -> Option<Choice> {
        self.chosen.iter().find(|(player, _)| *player == id).map(|(_, choice)| *choice)
    }

    /// The people for whose choices this beat still waits, in seat order.
    pub fn awaited(&self) -> impl Iterator<Item = PlayerId> {
        let due = self.seats.iter().filter(|(_, role)| *role == Role::Due).map(|(id, _)| *id);
        due.filter(|id| self.progress == Progress::Playing && self.choice_of(*id).is_none())
    }

    /// Whether the next beat needs nobody's key.
    pub fn runs_by_itself(&self) -> bool {
        matches!(self.progress, Progress::Playing | Progress::Epilogue)
            && self.awaited().next().is_none()
    }

    /// Makes or takes back a choice, unless it is late or repeated. Says whether it counted.
    pub fn enter(&mut self, request: &Request) -> bool {
        let (player, before) = (request.player, self.chosen.len());
        match request.wish {
            _ if request.decision != self.view.now => {}
            Wish::Choose(choice) if self.awaited().any(|id| id == player) => {
                self.chosen.push((player, choice));
            }
            Wish::TakeBack => self.chosen.retain(|(id, _)| *id != player),
            _ => {}
        }
        self.chosen.len() != before
    }
}
