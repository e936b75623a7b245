//! A seat outlasts its player: when a person drops out, it keeps their build for their return.

use serde::{Deserialize, Serialize};
use skyholm_content::Action;
use skyholm_core::PlayerId;
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Intervention;
use skyholm_protocol::view::PartyView;

use super::{Driver, Role, Seat, Seats};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Absence {
    /// As it was when its person went.
    body: Box<PlayerBody>,
    is_ending: bool,
}

impl Absence {
    pub fn role(&self) -> Role {
        if self.is_ending { Role::Returning } else { Role::Away }
    }
}

impl Seat {
    pub(super) fn recall(&mut self) {
        self.absence.iter_mut().for_each(|absence| absence.is_ending = true);
    }
}

impl Seats {
    /// The player leaves the world on the next beat.
    pub fn vacate(&mut self, player: PlayerId, view: &PartyView) {
        self.dodging.remove(&player);
        let Some(seat) = self.seat_mut(player) else { return };
        let body = seat.absence.take().map(|absence| absence.body);
        let body = body.or_else(|| view.player(player).cloned().map(Box::new));
        seat.absence = body.map(|body| Absence { body, is_ending: false });
        seat.driver = Driver::Person(None);
    }

    /// A person takes the seat. If its player is away, they come back on the next beat.
    pub fn occupy(&mut self, player: PlayerId) {
        let Some(seat) = self.seat_mut(player) else { return };
        if matches!(seat.driver, Driver::Bot(_)) {
            seat.driver = Driver::Person(None);
        }
        seat.recall();
    }

    /// Whether the next beat would lose the run, only because those still standing are away.
    pub fn are_deserted(&self, view: &PartyView) -> bool {
        let absences = || self.in_order.iter().filter_map(|seat| seat.absence.as_ref());
        let standing = || absences().filter(|absence| absence.body.is_standing());
        self.standing(view).next().is_none()
            && standing().next().is_some()
            && standing().all(|absence| !absence.is_ending)
    }

    /// What must happen to the world on this beat, for it to hold just the players who are here.
    pub fn comings_and_goings(&self, view: &PartyView) -> Vec<Intervention> {
        let absent = || self.in_order.iter().filter_map(|seat| seat.absence.as_ref());
        let goings = absent().filter_map(|absence| view.player(absence.body.id));
        let ally = view.players.iter().min_by_key(|body| !body.is_standing());
        let comings =
            absent().filter(|absence| absence.is_ending).map(|Absence { body, .. }| {
                let at = view.player(body.id).or(ally).map_or(body.at, |near| near.at);
                Intervention::Return(Box::new(PlayerBody { at, ..PlayerBody::clone(body) }))
            });
        goings.map(|body| Intervention::Player(body.id, Action::Leave)).chain(comings).collect()
    }

    /// Seats those who have just come back. Returns each one's old identity and their new one.
    pub fn welcome(&mut self, view: &PartyView) -> Vec<(PlayerId, PlayerId)> {
        let newest = self.in_order.iter().map(|seat| seat.player).max();
        let newcomers = view.players.iter().filter(|body| Some(body.id) > newest);
        let expectant = |seat: &&mut Seat| seat.absence.as_ref().is_some_and(|it| it.is_ending);
        let seat = |(seat, body): (&mut Seat, &PlayerBody)| {
            seat.absence = None;
            (std::mem::replace(&mut seat.player, body.id), body.id)
        };
        self.in_order.iter_mut().filter(expectant).zip(newcomers).map(seat).collect()
    }
}
