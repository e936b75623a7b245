//! Where the run on screen is being played.

use std::time::Instant;

use skyholm_content::Content;
use skyholm_core::PlayerId;
use skyholm_net::{Bell, Chair};
use skyholm_seats::{Request, Scene};

use super::coop::{Guest, Host, Invitation, Parting};
use super::run::Run;

pub enum Table {
    /// Every person is at this keyboard.
    Local(Box<Run>),
    Hosted(Box<Host>),
    Joined(Box<Guest>),
}

impl Table {
    pub fn scene(&self) -> &Scene {
        match self {
            Self::Local(run) => &run.scene,
            Self::Hosted(host) => &host.run.scene,
            Self::Joined(guest) => &guest.mirror.scene,
        }
    }

    pub fn content(&self) -> &Content {
        match self {
            Self::Local(run) => run.content(),
            Self::Hosted(host) => host.run.content(),
            Self::Joined(guest) => &guest.mirror.content,
        }
    }

    /// The whole truth, which a guest does not have.
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Local(run) => Some(run),
            Self::Hosted(host) => Some(&host.run),
            Self::Joined(_) => None,
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Local(run) => Some(run),
            Self::Hosted(host) => Some(&mut host.run),
            Self::Joined(_) => None,
        }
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
            Self::Local(run) => run.grant(request),
            Self::Hosted(host) => host.run.grant(request),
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

    pub fn bell(&self) -> Option<&Bell> {
        match self {
            Self::Local(_) => None,
            Self::Hosted(host) => Some(host.bell()),
            Self::Joined(guest) => Some(guest.bell()),
        }
    }

    pub fn chairs(&self) -> &[Chair] {
        match self {
            Self::Local(_) => &[],
            Self::Hosted(host) => &host.chairs,
            Self::Joined(guest) => &guest.mirror.company.chairs,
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
    pub fn parting(&self) -> Option<&Parting> {
        match self {
            Self::Joined(guest) => guest.parting.as_ref(),
            Self::Local(_) | Self::Hosted(_) => None,
        }
    }
}
