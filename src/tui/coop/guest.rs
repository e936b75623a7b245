//! A guest: a seat at somebody else's run.

use std::fmt;
use std::time::{Duration, Instant};

use skyholm_core::{PlayerId, Text};
use skyholm_net::{Address, Bell, Client, Fault, JoinCode, JoinError, Mirror, ToGuest};
use skyholm_seats::{Request, Wish};

/// No timer is longer, whatever a host says.
const LONGEST_TURN: Duration = Duration::from_secs(3600);

/// All that it takes to join. It is shown as the command that does so.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub address: Address,
    pub code: JoinCode,
    /// From 0.
    pub seat: Option<usize>,
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skyholm join {} --code {}", self.address, self.code)?;
        self.seat.map_or(Ok(()), |seat| write!(f, " --seat {}", seat + 1))
    }
}

/// How the connection ended, in a sentence.
#[derive(Clone, Debug)]
pub enum Parting {
    HostLeft(String),
    Dropped(String),
}

pub struct Guest {
    pub mirror: Mirror,
    pub deadline: Option<Instant>,
    pub parting: Option<Parting>,
    /// Why the host declined the last request, until that has been shown.
    pub declined: Option<Text>,
    invitation: Invitation,
    client: Client,
    sent: u64,
    /// The requests that the host has yet to answer. The screen shows them as if granted.
    unheard: Vec<Request>,
    has_read_ending: bool,
}

impl Guest {
    pub fn join(invitation: Invitation) -> Result<Self, JoinError> {
        let (client, mirror) = Client::join(&invitation.address, invitation.code, invitation.seat)?;
        let mut guest = Self {
            mirror,
            deadline: None,
            parting: None,
            declined: None,
            invitation,
            client,
            sent: 0,
            unheard: Vec::new(),
            has_read_ending: false,
        };
        guest.settle(Instant::now());
        Ok(guest)
    }

    /// Back to this very seat.
    pub fn invitation(&self) -> Invitation {
        Invitation { seat: Some(self.mirror.company.seat), ..self.invitation.clone() }
    }

    pub fn bell(&self) -> &Bell {
        &self.client.bell
    }

    pub fn player(&self) -> PlayerId {
        self.mirror.scene.seats[self.mirror.company.seat].0
    }

    pub fn ask(&mut self, request: &Request) -> Result<(), String> {
        if request.player != self.player() {
            let own = self.mirror.company.seat + 1;
            return Err(format!("That is not your seat: {{seat_{own}}} hands yours to a bot."));
        }
        let is_choice = matches!(request.wish, Wish::Choose(_) | Wish::TakeBack);
        if self.mirror.scene.enter(request) || !is_choice {
            self.sent += 1;
            self.unheard.push(request.clone());
            self.client.send(request.clone());
        }
        Ok(())
    }

    pub fn receive(&mut self, now: Instant) {
        for message in self.client.messages() {
            if self.parting.is_none() {
                self.parting = message.and_then(|message| self.hear(message, now)).unwrap_or_else(|fault| {
                    Some(Parting::Dropped(format!("The host is lost: {fault}.")))
                });
            }
        }
        if self.parting.is_some() {
            self.deadline = None;
            self.client.hang_up();
        }
    }

    /// The closing page, once only.
    pub fn take_ending(&mut self) -> Option<Vec<String>> {
        let page = &self.mirror.company.ending;
        let is_new = !page.is_empty() && !std::mem::replace(&mut self.has_read_ending, true);
        is_new.then(|| page.iter().map(ToString::to_string).collect())
    }

    fn hear(&mut self, message: ToGuest, now: Instant) -> Result<Option<Parting>, Fault> {
        match message {
            ToGuest::Update(update) => {
                self.mirror.apply(*update)?;
                self.settle(now);
            }
            ToGuest::Declined(why) => self.declined = Some(why),
            ToGuest::Refused(why) => {
                return Ok(Some(Parting::Dropped(format!("The host has dropped you: {why}."))));
            }
            ToGuest::Farewell(fate) => return Ok(Some(Parting::HostLeft(fate.to_string()))),
            ToGuest::Welcome { .. } | ToGuest::Ping => {}
        }
        Ok(None)
    }

    /// Takes in a new scene, which may have crossed this guest's requests on the way.
    fn settle(&mut self, now: Instant) {
        let Mirror { scene, company, .. } = &mut self.mirror;
        let on_their_way = self.sent.saturating_sub(company.heard) as usize;
        self.unheard.drain(..self.unheard.len().saturating_sub(on_their_way));
        for request in &self.unheard {
            scene.enter(request);
        }
        self.deadline = company.time_left.map(|left| now + left.min(LONGEST_TURN));
    }
}
