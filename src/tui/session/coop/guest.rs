//! A guest: a seat at somebody else's run.

use std::time::{Duration, Instant};

use skyholm_core::{PlayerId, Text};
use skyholm_net::{Client, JoinError, NetError, Replica, ToGuest, Waker};
use skyholm_seats::{Request, Wish};

use super::invitation::Invitation;

/// No timer is longer, whatever a host says.
const LONGEST_TURN: Duration = Duration::from_secs(3600);

/// How the connection ended, in a sentence.
#[derive(Clone, Debug)]
pub enum Disconnection {
    HostLeft(String),
    Dropped(String),
}

pub struct Guest {
    pub replica: Replica,
    pub deadline: Option<Instant>,
    pub disconnection: Option<Disconnection>,
    /// Why the host declined the last request, until that has been shown.
    pub declined: Option<Text>,
    invitation: Invitation,
    client: Client,
    sent: u64,
    /// The requests that the host has yet to answer. The screen shows them as if granted.
    unacknowledged: Vec<Request>,
    has_read_ending: bool,
}

impl Guest {
    pub fn join(invitation: Invitation) -> Result<Self, JoinError> {
        let (client, replica) =
            Client::join(&invitation.address, invitation.code, invitation.seat)?;
        let mut guest = Self {
            replica,
            deadline: None,
            disconnection: None,
            declined: None,
            invitation,
            client,
            sent: 0,
            unacknowledged: Vec::new(),
            has_read_ending: false,
        };
        guest.reconcile(Instant::now());
        Ok(guest)
    }

    /// Back to this very seat.
    pub fn invitation(&self) -> Invitation {
        Invitation { seat: Some(self.replica.status.seat), ..self.invitation.clone() }
    }

    pub fn waker(&self) -> &Waker {
        &self.client.waker
    }

    pub fn player(&self) -> PlayerId {
        self.replica.scene.seats[self.replica.status.seat].0
    }

    pub fn ask(&mut self, request: &Request) -> Result<(), String> {
        if request.player != self.player() {
            let own = self.replica.status.seat + 1;
            return Err(format!("That is not your seat: {{seat_{own}}} hands yours to a bot."));
        }
        let is_choice = matches!(request.wish, Wish::Choose(_) | Wish::TakeBack);
        if self.replica.scene.enter(request) || !is_choice {
            self.sent += 1;
            self.unacknowledged.push(request.clone());
            self.client.send(request.clone());
        }
        Ok(())
    }

    pub fn receive(&mut self, now: Instant) {
        for message in self.client.messages() {
            if self.disconnection.is_none() {
                self.disconnection =
                    message.and_then(|message| self.handle_message(message, now)).unwrap_or_else(
                        |error| Some(Disconnection::Dropped(format!("The host is lost: {error}."))),
                    );
            }
        }
        if self.disconnection.is_some() {
            self.deadline = None;
            self.client.close();
        }
    }

    /// The closing page, once only.
    pub fn take_ending(&mut self) -> Option<Vec<String>> {
        let page = &self.replica.status.ending;
        let is_new = !page.is_empty() && !std::mem::replace(&mut self.has_read_ending, true);
        is_new.then(|| page.iter().map(ToString::to_string).collect())
    }

    fn handle_message(
        &mut self,
        message: ToGuest,
        now: Instant,
    ) -> Result<Option<Disconnection>, NetError> {
        match message {
            ToGuest::Update(update) => {
                self.replica.apply(*update)?;
                self.reconcile(now);
            }
            ToGuest::Declined(why) => self.declined = Some(why),
            ToGuest::Refused(why) => {
                return Ok(Some(Disconnection::Dropped(format!(
                    "The host has dropped you: {why}."
                ))));
            }
            ToGuest::Farewell(fate) => return Ok(Some(Disconnection::HostLeft(fate.to_string()))),
            ToGuest::Welcome { .. } | ToGuest::Ping => {}
        }
        Ok(None)
    }

    /// Takes in a new scene, which may have crossed this guest's requests on the way.
    fn reconcile(&mut self, now: Instant) {
        let Replica { scene, status, .. } = &mut self.replica;
        let on_their_way = self.sent.saturating_sub(status.acknowledged) as usize;
        self.unacknowledged.drain(..self.unacknowledged.len().saturating_sub(on_their_way));
        for request in &self.unacknowledged {
            scene.enter(request);
        }
        self.deadline = status.time_left.map(|left| now + left.min(LONGEST_TURN));
    }
}
