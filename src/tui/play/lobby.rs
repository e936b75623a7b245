//! The lobby's keys, which choose classes.

use skyholm_core::{Facing, PlayerId};
use skyholm_seats::Wish;

use super::{Answer, Play};
use crate::tui::keys::Action;
use crate::tui::list::{cycle, neighbour};

impl Play {
    /// The seat whose class the keys change.
    pub fn seat_in_hand(&self) -> Option<PlayerId> {
        let mine = self.my_seats();
        self.picked_seat.filter(|id| mine.contains(id)).or(mine.first().copied())
    }

    pub(super) fn wait_in_lobby(&mut self, action: Action) -> Answer {
        let (Action::Direction(way), Some(player)) = (action, self.seat_in_hand()) else {
            return Ok(());
        };
        let (across, down) = way.offset();
        if matches!(way, Facing::North | Facing::South) {
            self.picked_seat = neighbour(&self.my_seats(), Some(player), down as isize);
            return Ok(());
        }
        let classes = &self.content().rules.party.classes;
        let current = self.view().player(player).map(|body| &body.class);
        let place = classes.iter().position(|class| Some(&class.name) == current).unwrap_or(0);
        let class = classes[cycle(place, across as isize, classes.len())].name.clone();
        self.ask(player, Wish::Class(class))
    }
}
