//! The lobby's keys, which choose classes.

use skyholm_core::{Facing, PlayerId};
use skyholm_seats::Wish;

use crate::tui::session::Session;
use crate::tui::shared::action::Action;
use crate::tui::shared::list::{cycle, neighbour};

#[derive(Default)]
pub struct Lobby {
    picked_seat: Option<PlayerId>,
}

impl Lobby {
    /// The seat whose class the keys change.
    pub fn selected_seat(&self, session: &Session) -> Option<PlayerId> {
        let mine = session.my_seats();
        self.picked_seat.filter(|id| mine.contains(id)).or(mine.first().copied())
    }

    pub fn press(&mut self, session: &Session, action: Action) -> Option<(PlayerId, Wish)> {
        let (Action::Direction(way), Some(player)) = (action, self.selected_seat(session)) else {
            return None;
        };
        let (across, down) = way.offset();
        if matches!(way, Facing::North | Facing::South) {
            self.picked_seat = neighbour(&session.my_seats(), Some(player), down as isize);
            return None;
        }
        let classes = &session.content().rules.party.classes;
        let current = session.view().player(player).map(|body| &body.class);
        let place = classes.iter().position(|class| Some(&class.name) == current).unwrap_or(0);
        let class = classes[cycle(place, across as isize, classes.len())].name.clone();
        Some((player, Wish::Class(class)))
    }
}
