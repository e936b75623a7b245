//! Giving the standing orders that move a player, or the whole party.

use skyholm_core::{Cell, PlayerId};
use skyholm_protocol::body::PlayerBody;
use skyholm_seats::{Choice, Order, Role, way_to_explore};

use super::{Answer, Play};

impl Play {
    pub(super) fn follow(&mut self, me: &PlayerBody) -> Answer {
        let follows = |id| {
            self.scene().role_of(id) == Some(Role::Ordered(Order::Follow))
                || self.scene().choice_of(id) == Some(Choice::Order(Order::Follow))
        };
        let leads = |body: &PlayerBody| body.id != me.id && body.is_standing() && !follows(body.id);
        if !self.view().players.iter().any(leads) {
            return Err("There is nobody to follow.".to_owned());
        }
        self.commit(me.id, Choice::Order(Order::Follow))
    }

    /// It is still the leader's turn afterwards.
    pub(super) fn lead(&mut self, me: &PlayerBody) -> Answer {
        let others = self.companions(me);
        if others.is_empty() {
            return Err("No other person is waiting to choose.".to_owned());
        }
        self.fall_in(others)
    }

    pub(super) fn travel(&mut self, me: &PlayerBody, goal: Cell) -> Answer {
        let view = self.view();
        let is_beacon = goal == view.beacon.at;
        if !is_beacon && !view.explored.contains(goal) {
            return Err("The party has not seen that place.".to_owned());
        }
        if me.at.steps(goal) <= i32::from(is_beacon) {
            return Err("You are there already.".to_owned());
        }
        if !view.terrain.is_joined(me.at, goal) {
            return Err("There is no way there on foot.".to_owned());
        }
        self.set_out(me, Order::Travel(goal))
    }

    pub(super) fn explore(&mut self, me: &PlayerBody) -> Answer {
        if !self.scene().journal.quarry.is_empty() {
            return Err("An enemy in sight is after the party. Exploring must wait.".to_owned());
        }
        way_to_explore(self.view(), me.at).ok_or("Nothing is left to explore on foot.")?;
        self.set_out(me, Order::Explore)
    }

    /// Between fights the others come along, apart from any who have an upgrade to choose.
    fn set_out(&mut self, me: &PlayerBody, order: Order) -> Answer {
        let view = self.view();
        if view.enemies.is_empty() {
            let mut others = self.companions(me);
            others.retain(|id| view.player(*id).is_some_and(|body| body.offer.is_empty()));
            self.fall_in(others)?;
        }
        self.commit(me.id, Choice::Order(order))
    }

    fn companions(&self, me: &PlayerBody) -> Vec<PlayerId> {
        self.yet_to_choose().filter(|id| *id != me.id).collect()
    }

    fn fall_in(&mut self, followers: Vec<PlayerId>) -> Answer {
        followers.into_iter().try_for_each(|id| self.commit(id, Choice::Order(Order::Follow)))
    }
}
