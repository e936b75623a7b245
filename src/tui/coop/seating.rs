//! Which seats are for guests, and what happens as guests come and go.

use skyholm_net::{Chair, Fault, Feed, Link, LinkId, ToGuest};
use skyholm_seats::{Progress, Role, Scene, Tone};

use super::{Host, Hosting};

/// A guest, as the host knows them.
pub struct Visitor {
    pub link: Link,
    pub seat: usize,
    pub feed: Feed,
    /// How many requests they have made.
    pub heard: u64,
    /// The run's revision and that count, as of the last update sent.
    pub shown: Option<(u64, u64)>,
}

/// People's seats go to the host first and then to guests. Bots give up theirs if those run short.
pub fn arrange_chairs(scene: &Scene, hosting: &Hosting) -> Result<Vec<Chair>, String> {
    let is_bot = |seat: &usize| scene.seats[*seat].1 == Role::Bot;
    let (bots, people): (Vec<_>, Vec<_>) = (0..scene.seats.len()).partition(is_bot);
    let (own, seats) = (hosting.people, scene.seats.len());
    let guests = hosting.guests.unwrap_or(people.len().saturating_sub(own).max(1));
    if own + guests > seats {
        return Err(format!(
            "the party has {seats} seats, too few for {own} here and {guests} more"
        ));
    }
    let mut chairs = vec![Chair::Bot; seats];
    for (place, seat) in people.into_iter().chain(bots).enumerate().take(own + guests) {
        chairs[seat] = if place < own { Chair::Host } else { Chair::Open };
    }
    Ok(chairs)
}

impl Host {
    /// Ends the lobby. A bot keeps each empty seat warm.
    pub fn begin(&mut self) {
        for (seat, chair) in self.chairs.iter().enumerate() {
            let player = self.player_in(seat);
            if self.run.seats.is_bot(player) != matches!(chair, Chair::Bot | Chair::Open) {
                self.run.seats.hand_over(player);
            }
        }
        self.run.scene.progress = Progress::Playing;
        self.run.refresh();
    }

    pub(super) fn admit(&mut self, link: Link, wanted: Option<usize>) {
        let seat = match self.seat_for(wanted) {
            Ok(seat) => seat,
            Err(why) => return drop(link.send(&ToGuest::Refused(why.into()))),
        };
        self.chairs[seat] = Chair::Guest;
        self.visitors.push(Visitor { link, seat, feed: Feed::default(), heard: 0, shown: None });
        let player = self.player_in(seat);
        if self.run.scene.progress != Progress::Lobby {
            self.run.seats.occupy(player);
            self.run.note(Tone::Good, &format!("A guest takes {player}'s seat."));
        }
        self.run.refresh();
    }

    /// Whoever comes without naming a seat is most likely the one who dropped out.
    fn seat_for(&self, wanted: Option<usize>) -> Result<usize, String> {
        let scene = &self.run.scene;
        if matches!(scene.progress, Progress::Epilogue | Progress::Over(_)) {
            return Err("the run is over".to_owned());
        }
        let open = (0..self.chairs.len()).filter(|seat| self.chairs[*seat] == Chair::Open);
        let fitting = open.filter(|seat| wanted.is_none_or(|wanted| wanted == *seat));
        fitting.min_by_key(|seat| scene.seats[*seat].1 != Role::Away).ok_or_else(|| match wanted {
            Some(seat) => format!("seat {} is not free", seat.saturating_add(1)),
            None => "every seat is taken".to_owned(),
        })
    }

    /// The player's identity ends, unless they had left a bot in charge.
    pub(super) fn see_out(&mut self, id: LinkId, fault: &Fault) {
        let Some(place) = self.visitors.iter().position(|visitor| visitor.link.id == id) else { return };
        let Visitor { link, seat, .. } = self.visitors.remove(place);
        link.send(&ToGuest::Refused(fault.to_string().into())).ok();
        self.chairs[seat] = Chair::Open;
        let (player, invitation) = (self.player_in(seat), self.invitation());
        let run = &mut self.run;
        if matches!(run.scene.progress, Progress::Playing | Progress::Deserted) {
            if !run.seats.is_bot(player) {
                run.seats.vacate(player, &run.scene.view);
                run.scene.chosen.retain(|(id, _)| *id != player);
            }
            let how = match fault {
                Fault::Closed => "has left".to_owned(),
                Fault::Malformed(_) => "is dropped: a malformed message came".to_owned(),
                _ => format!("is dropped: {fault}"),
            };
            run.note(Tone::Danger, &format!("{player} {how}."));
            run.note(Tone::Trouble, &format!("To come back: {invitation}"));
        }
        run.refresh();
    }
}
