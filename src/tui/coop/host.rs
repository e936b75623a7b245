//! The host: a run of its own, with guests who ask things of it and are shown what comes of them.

use std::time::{Duration, Instant};

use skyholm_core::PlayerId;
use skyholm_net::{Address, Bell, Call, Chair, Company, Link, LinkId, Server, ToGuest};
use skyholm_protocol::command::Command;
use skyholm_seats::{Choice, Progress, Request, Tone, Wish};

use super::Invitation;
use super::seating::{Visitor, arrange_chairs};
use super::timer::Timer;
use crate::tui::run::Run;
use crate::tui::{PlayError, ending};

pub struct Hosting {
    pub address: Address,
    /// The seats at the host's own keyboard.
    pub people: usize,
    /// With none, the rest of the people's seats, and at least one.
    pub guests: Option<usize>,
    pub timer: Option<Duration>,
    /// How long a connection may be silent.
    pub patience: Duration,
}

pub struct Host {
    pub run: Run,
    pub chairs: Vec<Chair>,
    pub timer: Timer,
    pub(super) visitors: Vec<Visitor>,
    server: Server,
}

impl Host {
    /// Opens the lobby.
    pub fn open(mut run: Run, hosting: &Hosting) -> Result<Self, PlayError> {
        if run.scene.is_over() {
            return Err(PlayError::Setup("that run is over".to_owned()));
        }
        let chairs = arrange_chairs(&run.scene, hosting).map_err(PlayError::Setup)?;
        let server = Server::open(&hosting.address, hosting.patience).map_err(|error| {
            let address = &hosting.address;
            PlayError::Setup(format!(
                "{address} cannot be listened on: {error}; try another --listen"
            ))
        })?;
        run.scene.progress = Progress::Lobby;
        Ok(Self { run, chairs, timer: Timer::new(hosting.timer), visitors: Vec::new(), server })
    }

    pub fn invitation(&self) -> Invitation {
        Invitation { address: self.server.address.clone(), code: self.server.code, seat: None }
    }

    pub fn bell(&self) -> &Bell {
        self.server.bell()
    }

    pub fn is_guest(&self, player: PlayerId) -> bool {
        self.visitors.iter().any(|visitor| self.player_in(visitor.seat) == player)
    }

    pub(super) fn player_in(&self, seat: usize) -> PlayerId {
        self.run.scene.seats[seat].0
    }

    /// Deals with what guests have sent, and with the timer.
    pub fn receive(&mut self, now: Instant) {
        for call in self.server.calls() {
            match call {
                Call::Knock(link, seat) => self.admit(link, seat),
                Call::Request(id, request) => self.hear(id, &request),
                Call::Gone(id, fault) => self.see_out(id, &fault),
            }
            // A beat may have been played, and guests are shown every one.
            self.publish(now);
        }
        self.timer.watch(&self.run.scene, now);
        if self.timer.has_run_out(now) {
            let decision = self.run.game.now();
            for player in self.run.scene.awaited().collect::<Vec<_>>() {
                self.run.note(Tone::Routine, &format!("{player} runs out of time, and waits."));
                let wish = Wish::Choose(Choice::Act(Command::Wait));
                self.run.grant(&Request { player, decision, wish }).ok();
            }
        }
        self.publish(now);
    }

    /// Tells the guests what became of the run, and hangs up.
    pub fn part(&mut self) {
        self.publish(Instant::now());
        let fate = match self.run.scene.progress {
            Progress::Lobby => "The host has closed the lobby.",
            Progress::Epilogue | Progress::Over(_) => "The host has left.",
            _ if self.run.is_saved() => "The host has left, and the run is saved with them.",
            _ => "The host has left, and could not save the run.",
        };
        let links = self.visitors.drain(..).map(|visitor| visitor.link);
        Link::part(links, &ToGuest::Farewell(fate.into()));
    }

    fn hear(&mut self, id: LinkId, request: &Request) {
        let Some(visitor) = self.visitors.iter_mut().find(|visitor| visitor.link.id == id) else { return };
        visitor.heard += 1;
        let own = self.run.scene.seats[visitor.seat].0;
        let answer = if request.player == own {
            self.run.grant(request)
        } else {
            Err(format!("{} is not your seat: you are {own}.", request.player))
        };
        if let Err(why) = answer
            && let Err(fault) = visitor.link.send(&ToGuest::Declined(why.into()))
        {
            self.see_out(id, &fault);
        }
    }

    /// Brings every guest up to date.
    fn publish(&mut self, now: Instant) {
        self.timer.watch(&self.run.scene, now);
        let Run { scene, game, story, revision, .. } = &self.run;
        let mut failed = Vec::new();
        for visitor in &mut self.visitors {
            let state = Some((*revision, visitor.heard));
            if std::mem::replace(&mut visitor.shown, state) == state {
                continue;
            }
            let ending = if scene.is_over() { ending::page(game, story) } else { Vec::new() };
            let company = Company {
                chairs: self.chairs.clone(),
                seat: visitor.seat,
                heard: visitor.heard,
                time_left: self.timer.deadline().map(|end| end.saturating_duration_since(now)),
                ending: ending.into_iter().map(Into::into).collect(),
            };
            let update = visitor.feed.update(scene, game.content(), company);
            let sent = visitor.link.send(&ToGuest::Update(Box::new(update)));
            failed.extend(sent.err().map(|fault| (visitor.link.id, fault)));
        }
        for (id, fault) in failed {
            self.see_out(id, &fault);
            self.publish(now);
        }
    }
}
