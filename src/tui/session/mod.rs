//! The game behind the play screen: played here, hosted here, or joined elsewhere.
//!
//! Nothing here draws or reads a key.

mod coop;
pub(super) mod ending;
mod local;
mod narration;
mod purpose;
mod trial;
mod tutorial;

use std::time::Instant;

pub use coop::{Disconnection, Guest, Host, Hosting, Invitation};
use local::requests;
pub use local::{LocalGame, open_experiment, open_game, reopen_trial};
#[cfg(test)]
pub use narration::BarkCooldown;
#[cfg(test)]
pub use narration::Narrator;
pub use purpose::Purpose;
use skyholm_content::Content;
use skyholm_core::PlayerId;
use skyholm_net::{SeatOwner, Waker};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::view::{PartyView, SeenEnemy};
use skyholm_seats::{Request, Role, Scene};
pub use trial::TrialRun;
pub use tutorial::Tutorial;

use crate::tui::shared::wording;

pub enum Session {
    /// Every person is at this keyboard.
    Local(Box<LocalGame>),
    Hosted(Box<Host>),
    Joined(Box<Guest>),
}

impl Session {
    pub fn scene(&self) -> &Scene {
        match self {
            Self::Local(run) => &run.scene,
            Self::Hosted(host) => &host.run.scene,
            Self::Joined(guest) => &guest.replica.scene,
        }
    }

    pub fn content(&self) -> &Content {
        match self {
            Self::Local(run) => run.content(),
            Self::Hosted(host) => host.run.content(),
            Self::Joined(guest) => &guest.replica.content,
        }
    }

    /// The whole truth, which a guest does not have.
    pub fn run(&self) -> Option<&LocalGame> {
        match self {
            Self::Local(run) => Some(run),
            Self::Hosted(host) => Some(&host.run),
            Self::Joined(_) => None,
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut LocalGame> {
        match self {
            Self::Local(run) => Some(run),
            Self::Hosted(host) => Some(&mut host.run),
            Self::Joined(_) => None,
        }
    }

    pub fn view(&self) -> &PartyView {
        &self.scene().view
    }

    pub fn tutorial(&self) -> Option<&Tutorial> {
        self.run()?.purpose.tutorial()
    }

    pub fn trial(&self) -> Option<&TrialRun> {
        self.run()?.purpose.trial()
    }

    /// What the header says in a lesson or a trial, in place of the stage's objective.
    pub fn practice_task(&self) -> Option<String> {
        let limits = |run: &TrialRun| {
            format!("par {}, limit {}", run.file.trial().par, run.file.scenario().seconds)
        };
        self.trial().map(limits).or_else(|| self.tutorial().map(|_| "Follow the lesson".to_owned()))
    }

    /// A map that marks none is given one, which a lesson or a trial has no use for.
    pub fn has_beacon(&self) -> bool {
        let is_practice = self.trial().is_some() || self.tutorial().is_some();
        !is_practice || self.view().terrain.find_glyph('&').is_some()
    }

    pub fn my_seats(&self) -> Vec<PlayerId> {
        self.scene().seats.iter().map(|(id, _)| *id).filter(|id| self.is_mine(*id)).collect()
    }

    /// The people at this keyboard who have yet to choose, in seat order.
    pub fn yet_to_choose(&self) -> impl Iterator<Item = PlayerId> {
        self.scene().awaited().filter(|id| self.is_mine(*id) && self.disconnection().is_none())
    }

    /// The last person at this keyboard to have chosen on this beat.
    pub fn last_to_choose(&self) -> Option<PlayerId> {
        self.scene().chosen.iter().map(|(id, _)| *id).rfind(|id| self.is_mine(*id))
    }

    /// The person whose turn it is.
    pub fn deciding(&self) -> Option<&PlayerBody> {
        self.view().player(self.yet_to_choose().next()?)
    }

    /// The player that the screen is about.
    pub fn focus(&self) -> Option<&PlayerBody> {
        let rank = |body: &&PlayerBody| {
            let is_bot = self.scene().role_of(body.id) == Some(Role::Bot);
            (!self.is_mine(body.id), !body.is_standing(), is_bot)
        };
        self.deciding().or_else(|| self.view().players.iter().min_by_key(rank))
    }

    pub fn name_of(&self, enemy: &SeenEnemy) -> String {
        wording::enemy(self.content(), &self.scene().journal, enemy)
    }

    /// Whether people elsewhere have a part in it.
    pub fn is_shared(&self) -> bool {
        !matches!(self, Self::Local(_))
    }

    /// Whether this keyboard chooses for the player.
    pub fn is_mine(&self, player: PlayerId) -> bool {
        match self {
            Self::Local(_) => true,
            Self::Hosted(host) => !host.is_guest(player),
            Self::Joined(guest) => guest.player() == player,
        }
    }

    /// A refusal is a sentence.
    pub fn ask(&mut self, request: &Request) -> Result<(), String> {
        match self {
            Self::Local(run) => requests::handle(run, request),
            Self::Hosted(host) => requests::handle(&mut host.run, request),
            Self::Joined(guest) => guest.ask(request),
        }
    }

    /// Deals with what has come over the network, and sends what has changed here. Returns why the
    /// host has declined something, if it has.
    pub fn exchange(&mut self, now: Instant) -> Option<String> {
        match self {
            Self::Local(_) => {}
            Self::Hosted(host) => host.receive(now),
            Self::Joined(guest) => {
                guest.receive(now);
                return guest.declined.take().map(|why| why.to_string());
            }
        }
        None
    }

    pub fn waker(&self) -> Option<&Waker> {
        match self {
            Self::Local(_) => None,
            Self::Hosted(host) => Some(host.waker()),
            Self::Joined(guest) => Some(guest.waker()),
        }
    }

    pub fn seat_owners(&self) -> &[SeatOwner] {
        match self {
            Self::Local(_) => &[],
            Self::Hosted(host) => &host.seat_owners,
            Self::Joined(guest) => &guest.replica.status.seat_owners,
        }
    }

    pub fn invitation(&self) -> Option<Invitation> {
        match self {
            Self::Local(_) => None,
            Self::Hosted(host) => Some(host.invitation()),
            Self::Joined(guest) => Some(guest.invitation()),
        }
    }

    /// When the turn timer ends.
    pub fn deadline(&self) -> Option<Instant> {
        match self {
            Self::Local(_) => None,
            Self::Hosted(host) => host.timer.deadline(),
            Self::Joined(guest) => guest.deadline,
        }
    }

    /// How a guest's connection ended, if it has.
    pub fn disconnection(&self) -> Option<&Disconnection> {
        match self {
            Self::Joined(guest) => guest.disconnection.as_ref(),
            Self::Local(_) | Self::Hosted(_) => None,
        }
    }
}
