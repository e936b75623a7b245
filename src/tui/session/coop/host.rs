//! The host: a run of its own, with guests who ask things of it and are shown what comes of them.

use std::time::Instant;

use skyholm_core::PlayerId;
use skyholm_net::{
    Connection, ConnectionId, GuestStatus, NetError, SeatOwner, Server, ServerEvent, ToGuest,
    UpdateEncoder, Waker,
};
use skyholm_protocol::command::Command;
use skyholm_seats::{Choice, Progress, Request, Tone, Wish};

use super::invitation::Invitation;
use super::seating::{Hosting, assign_seats, seat_for};
use super::timer::Timer;
use crate::tui::launch::PlayError;
use crate::tui::session::ending;
use crate::tui::session::local::{LocalGame, requests};

/// A guest, as the host knows them.
struct RemotePlayer {
    connection: Connection,
    seat: usize,
    encoder: UpdateEncoder,
    /// How many requests they have made.
    acknowledged: u64,
    /// The run's revision and that count, as of the last update sent.
    shown: Option<(u64, u64)>,
}

pub struct Host {
    pub run: LocalGame,
    pub seat_owners: Vec<SeatOwner>,
    pub timer: Timer,
    guests: Vec<RemotePlayer>,
    server: Server,
}

impl Host {
    /// Opens the lobby.
    pub fn open(mut run: LocalGame, hosting: &Hosting) -> Result<Self, PlayError> {
        if run.scene.is_over() {
            return Err(PlayError::Setup("that run is over".to_owned()));
        }
        let seat_owners = assign_seats(&run.scene, hosting).map_err(PlayError::Setup)?;
        let server = Server::open(&hosting.address, hosting.timeout).map_err(|error| {
            let address = &hosting.address;
            PlayError::Setup(format!(
                "{address} cannot be listened on: {error}; try another --listen"
            ))
        })?;
        run.scene.progress = Progress::Lobby;
        Ok(Self { run, seat_owners, timer: Timer::new(hosting.timer), guests: Vec::new(), server })
    }

    pub fn invitation(&self) -> Invitation {
        Invitation { address: self.server.address.clone(), code: self.server.code, seat: None }
    }

    pub fn waker(&self) -> &Waker {
        self.server.waker()
    }

    pub fn is_guest(&self, player: PlayerId) -> bool {
        self.guests.iter().any(|guest| self.player_in(guest.seat) == player)
    }

    fn player_in(&self, seat: usize) -> PlayerId {
        self.run.scene.seats[seat].0
    }

    /// Deals with what guests have sent, and with the timer.
    pub fn receive(&mut self, now: Instant) {
        for event in self.server.events() {
            match event {
                ServerEvent::Join(connection, seat) => self.admit(connection, seat),
                ServerEvent::Request(id, request) => self.handle_request(id, &request),
                ServerEvent::Gone(id, error) => self.disconnect(id, &error),
            }
            // A beat may have been played, and guests are shown every one.
            self.publish(now);
        }
        self.timer.watch(&self.run.scene, now);
        if self.timer.has_run_out(now) {
            let decision = self.run.game.now();
            for player in self.run.scene.awaited().collect::<Vec<_>>() {
                self.run.log(Tone::Routine, &format!("{player} runs out of time, and waits."));
                let wish = Wish::Choose(Choice::Act(Command::Wait));
                requests::handle(&mut self.run, &Request { player, decision, wish }).ok();
            }
        }
        self.publish(now);
    }

    /// Tells the guests what became of the run, and hangs up.
    pub fn close(&mut self) {
        self.publish(Instant::now());
        let fate = match self.run.scene.progress {
            Progress::Lobby => "The host has closed the lobby.",
            Progress::Epilogue | Progress::Over(_) => "The host has left.",
            _ if self.run.is_saved() => "The host has left, and the run is saved with them.",
            _ => "The host has left, and could not save the run.",
        };
        let connections = self.guests.drain(..).map(|guest| guest.connection);
        Connection::close_with(connections, &ToGuest::Farewell(fate.into()));
    }

    fn handle_request(&mut self, id: ConnectionId, request: &Request) {
        let Some(guest) = self.guests.iter_mut().find(|guest| guest.connection.id == id) else {
            return;
        };
        guest.acknowledged += 1;
        let own = self.run.scene.seats[guest.seat].0;
        let answer = if request.player == own {
            requests::handle(&mut self.run, request)
        } else {
            Err(format!("{} is not your seat: you are {own}.", request.player))
        };
        if let Err(why) = answer
            && let Err(error) = guest.connection.send(&ToGuest::Declined(why.into()))
        {
            self.disconnect(id, &error);
        }
    }

    /// Brings every guest up to date.
    fn publish(&mut self, now: Instant) {
        self.timer.watch(&self.run.scene, now);
        let LocalGame { scene, game, story, revision, .. } = &self.run;
        let mut failed = Vec::new();
        for guest in &mut self.guests {
            let state = Some((*revision, guest.acknowledged));
            if std::mem::replace(&mut guest.shown, state) == state {
                continue;
            }
            let ending = if scene.is_over() { ending::page(game, story) } else { Vec::new() };
            let status = GuestStatus {
                seat_owners: self.seat_owners.clone(),
                seat: guest.seat,
                acknowledged: guest.acknowledged,
                time_left: self.timer.deadline().map(|end| end.saturating_duration_since(now)),
                ending: ending.into_iter().map(Into::into).collect(),
            };
            let update = guest.encoder.update(scene, game.content(), status);
            let sent = guest.connection.send(&ToGuest::Update(Box::new(update)));
            failed.extend(sent.err().map(|error| (guest.connection.id, error)));
        }
        for (id, error) in failed {
            self.disconnect(id, &error);
            self.publish(now);
        }
    }

    /// Ends the lobby. A bot keeps each empty seat warm.
    pub fn begin(&mut self) {
        for (seat, owner) in self.seat_owners.iter().enumerate() {
            let player = self.player_in(seat);
            if self.run.seats.is_bot(player) != matches!(owner, SeatOwner::Bot | SeatOwner::Open) {
                self.run.seats.hand_over(player);
            }
        }
        self.run.scene.progress = Progress::Playing;
        self.run.refresh();
    }

    fn admit(&mut self, connection: Connection, wanted: Option<usize>) {
        let seat = match seat_for(&self.run.scene, &self.seat_owners, wanted) {
            Ok(seat) => seat,
            Err(why) => return drop(connection.send(&ToGuest::Refused(why.into()))),
        };
        self.seat_owners[seat] = SeatOwner::Guest;
        self.guests.push(RemotePlayer {
            connection,
            seat,
            encoder: UpdateEncoder::default(),
            acknowledged: 0,
            shown: None,
        });
        let player = self.player_in(seat);
        if self.run.scene.progress != Progress::Lobby {
            self.run.seats.occupy(player);
            self.run.log(Tone::Good, &format!("A guest takes {player}'s seat."));
        }
        self.run.refresh();
    }

    /// The player's identity ends, unless they had left a bot in charge.
    fn disconnect(&mut self, id: ConnectionId, error: &NetError) {
        let Some(place) = self.guests.iter().position(|guest| guest.connection.id == id) else {
            return;
        };
        let RemotePlayer { connection, seat, .. } = self.guests.remove(place);
        connection.send(&ToGuest::Refused(error.to_string().into())).ok();
        self.seat_owners[seat] = SeatOwner::Open;
        let (player, invitation) = (self.player_in(seat), self.invitation());
        let run = &mut self.run;
        if matches!(run.scene.progress, Progress::Playing | Progress::Deserted) {
            if !run.seats.is_bot(player) {
                run.seats.vacate(player, &run.scene.view);
                run.scene.chosen.retain(|(id, _)| *id != player);
            }
            let how = match error {
                NetError::Closed => "has left".to_owned(),
                NetError::Malformed(_) => "is dropped: a malformed message came".to_owned(),
                _ => format!("is dropped: {error}"),
            };
            run.log(Tone::Danger, &format!("{player} {how}."));
            run.log(Tone::Trouble, &format!("To come back: {invitation}"));
        }
        run.refresh();
    }
}
