//! One player's seat, and whoever drives it.

use serde::{Deserialize, Serialize};
use skyholm_core::{EnemyId, PlayerId};
use skyholm_protocol::body::{PlayerBody, Status};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::PartyView;

use crate::absence::Absence;
use crate::bot::Bot;
use crate::context::SeatContext;
use crate::order::StandingOrder;
use crate::riding::{as_a_person, ride_with};
use crate::route_cache::RouteCache;
use crate::{Choice, Order, Remark, Role, Style, movement};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Driver {
    Person(Option<StandingOrder>),
    Bot(Bot),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub player: PlayerId,
    pub driver: Driver,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absence: Option<Absence>,
    /// The target that its person has picked, which their standing orders shoot first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picked: Option<EnemyId>,
}

/// Whom the party follows on this beat.
#[derive(Clone, Copy)]
pub struct Leader<'a> {
    pub body: &'a PlayerBody,
    pub is_bot: bool,
}

impl Seat {
    /// If its player is away, they come back on the next beat.
    pub fn recall(&mut self) {
        self.absence.iter_mut().for_each(|absence| absence.is_ending = true);
    }

    pub fn role(&self, view: &PartyView, may_crawl: bool) -> Role {
        let can_act = |body: &PlayerBody| {
            (body.is_standing() || may_crawl) && !body.statuses.has(Status::Stunned, view.now)
        };
        match (&self.absence, &self.driver) {
            (Some(absence), _) => absence.role(),
            (None, Driver::Bot(_)) => Role::Bot,
            (None, Driver::Person(Some(standing))) => Role::Ordered(standing.order()),
            _ if view.player(self.player).is_some_and(can_act) => Role::Due,
            _ => Role::Helpless,
        }
    }

    /// Sets the standing order that follows from its person's choice, if any does.
    pub fn take_up(&mut self, choice: Choice, view: &PartyView, is_dodging: bool) {
        let Some(me) = view.player(self.player) else { return };
        let resumed = StandingOrder::after_dodge(choice, view, me).filter(|_| is_dodging);
        self.driver = Driver::Person(resumed.or_else(|| StandingOrder::after(choice, view, me)));
    }

    /// What its bot or its standing order does on this beat.
    pub fn automatic_command(
        &mut self,
        context: SeatContext<'_>,
        leader: Option<Leader<'_>>,
        routes: &mut RouteCache,
        remarks: &mut Vec<Remark>,
    ) -> Option<Command> {
        let first = leader.map(|leader| leader.body);
        match (&mut self.driver, context.me.is_standing()) {
            (Driver::Person(None), _) | (Driver::Person(_), false) => None,
            (Driver::Bot(_), false) => movement::crawl_to_help(context),
            (Driver::Person(Some(standing)), true) => {
                let ride = match standing.order() {
                    Order::Follow => ride_with(context, first, routes).map(as_a_person),
                    Order::Travel(_) | Order::Explore => ride_with(context, None, routes),
                    _ => None,
                };
                Some(ride.unwrap_or_else(|| standing.command(context, first, routes)))
            }
            (Driver::Bot(bot), true) => {
                let person = leader.filter(|leader| !leader.is_bot).map(|leader| leader.body);
                let may_drive = first.is_some_and(|first| first.id == self.player)
                    && bot.temperament.style != Style::Quiet;
                remarks.extend(bot.remark(context, routes));
                let ride = may_drive
                    .then(|| bot.driver.command(context, routes))
                    .flatten()
                    .or_else(|| ride_with(context, first, routes));
                Some(ride.unwrap_or_else(|| bot.command(context, person, routes)))
            }
        }
    }
}
