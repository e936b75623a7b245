//! Who plays each player: a person, a person's standing order, or a bot.
//!
//! Everything here decides from a [`PartyView`], so a bot knows only what a person could.

mod absence;
mod bot;
mod context;
mod driving;
mod explore;
mod instruction;
mod itinerary;
mod journal;
mod known_route;
mod movement;
mod nearby;
mod objectives;
mod order;
mod quiet;
mod riding;
mod route_cache;
mod scene;
mod seat;
mod stealth;
mod tactical;
mod tactics;
mod targeting;
#[cfg(test)]
mod tests;
mod vigil;

use std::collections::BTreeSet;

use absence::Absence;
use bot::{Bot, Temperament};
use context::SeatContext;
pub use context::warnings;
pub use explore::way_to_explore;
pub use instruction::Instruction;
pub use journal::{Flash, Journal, Message, Tone};
pub use known_route::way_by_what_is_known;
use order::{AlarmTracker, StandingOrder};
pub use order::{Order, Stop};
use route_cache::RouteCache;
pub use scene::{Progress, Request, Role, Scene, Wish};
use seat::{Driver, Leader, Seat};
use serde::{Deserialize, Serialize};
pub use skyholm_content::Style;
use skyholm_content::{Action, Build, Content};
use skyholm_core::{Cache, EnemyId, PlayerId};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::{Command, Intervention};
use skyholm_protocol::view::PartyView;
pub use tactical::Remark;
pub use vigil::Vigil;

/// What a person decides on a beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Act(Command),
    Order(Order),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seats {
    in_order: Vec<Seat>,
    alarms: AlarmTracker,
    /// Those whose holding and firing a mark has stopped on this beat. A dodge takes it up again.
    #[serde(default)]
    dodging: BTreeSet<PlayerId>,
    #[serde(skip)]
    route_cache: Cache<RouteCache>,
    /// What bots have said, until someone takes it for the log.
    #[serde(skip)]
    remarks: Vec<Remark>,
}

impl Seats {
    /// The first `people` players are people's, and the rest are bots.
    pub fn new(players: &[PlayerBody], people: usize) -> Self {
        let seat = |(index, body): (usize, &PlayerBody)| Seat {
            player: body.id,
            driver: if index < people { Driver::Person(None) } else { Driver::Bot(Bot::default()) },
            absence: None,
            picked: None,
        };
        let in_order = players.iter().enumerate().map(seat).collect();
        Self {
            in_order,
            alarms: AlarmTracker::default(),
            dodging: BTreeSet::new(),
            route_cache: Cache::default(),
            remarks: Vec::new(),
        }
    }

    pub fn hand_all_to_bots(&mut self) {
        for seat in &mut self.in_order {
            if matches!(seat.driver, Driver::Person(_)) {
                seat.driver = Driver::Bot(Bot::default());
            }
        }
    }

    /// Refuses a list that is not empty, one style for all the bots, or one for each.
    pub fn check_styles(styles: &[Style], bots: usize) -> Result<(), String> {
        match (styles.len(), bots) {
            (0, _) | (1, 1..) => Ok(()),
            (_, 0) => Err("--style is for bots, and this party has none".to_owned()),
            (named, _) if named == bots => Ok(()),
            (named, 1) => Err(format!("{named} styles are named for 1 bot")),
            (named, _) => {
                Err(format!("{named} styles are named for {bots} bots; name one, or one for each"))
            }
        }
    }

    /// `styles` are in seat order. With none, the bots are steady.
    pub fn instruct_bots(&mut self, styles: &[Style], build: Option<Build>) -> Result<(), String> {
        let bots = self.in_order.iter_mut().filter_map(|seat| match &mut seat.driver {
            Driver::Bot(bot) => Some(bot),
            Driver::Person(_) => None,
        });
        let bots: Vec<_> = bots.collect();
        Self::check_styles(styles, bots.len())?;
        let mut styles = styles.iter().copied().cycle();
        for bot in bots {
            bot.temperament = Temperament { style: styles.next().unwrap_or_default(), build };
        }
        Ok(())
    }

    pub fn hand_to_bot(&mut self, player: PlayerId, style: Style) {
        if let Some(seat) = self.seat_mut(player) {
            seat.driver = Driver::Bot(Bot::of_style(style));
            seat.recall();
        }
    }

    /// What the bots have said since this was last called.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.remarks)
    }

    /// Hands a person's seat to a bot, or a bot's to a person. A player who is away comes back.
    pub fn hand_over(&mut self, player: PlayerId) {
        if let Some(seat) = self.seat_mut(player) {
            seat.driver = match seat.driver {
                Driver::Person(_) => Driver::Bot(Bot::default()),
                Driver::Bot(_) => Driver::Person(None),
            };
            seat.recall();
        }
    }

    /// Tells every bot. With `None` they go by their own judgement again.
    pub fn instruct(&mut self, instruction: Option<Instruction>, view: &PartyView) {
        for seat in &mut self.in_order {
            if let Driver::Bot(bot) = &mut seat.driver {
                bot.instruction = instruction.map(|told| (told, view.stage));
            }
        }
    }

    /// What each bot has been told, and has yet to finish.
    pub fn instructions(&self) -> Vec<(PlayerId, Instruction)> {
        let told = |seat: &Seat| match &seat.driver {
            Driver::Bot(bot) => Some((seat.player, bot.instruction?.0)),
            Driver::Person(_) => None,
        };
        self.in_order.iter().filter_map(told).collect()
    }

    pub fn pick_target(&mut self, player: PlayerId, enemy: EnemyId) {
        self.seat_mut(player).into_iter().for_each(|seat| seat.picked = Some(enemy));
    }

    pub fn is_bot(&self, player: PlayerId) -> bool {
        matches!(self.driver(player), Some(Driver::Bot(_)))
    }

    pub fn order_of(&self, player: PlayerId) -> Option<Order> {
        match self.driver(player)? {
            Driver::Person(standing) => standing.as_ref().map(StandingOrder::order),
            Driver::Bot(_) => None,
        }
    }

    pub fn call_off_order(&mut self, player: PlayerId) {
        self.dodging.remove(&player);
        if let Some(Seat { driver: Driver::Person(standing), .. }) = self.seat_mut(player) {
            *standing = None;
        }
    }

    /// Each seat's player, and how it stands on this beat, in seat order.
    pub fn roles(&self, content: &Content, view: &PartyView) -> Vec<(PlayerId, Role)> {
        let may_crawl = content.rules.party.crawl.is_some() && self.standing(view).next().is_some();
        self.in_order.iter().map(|seat| (seat.player, seat.role(view, may_crawl))).collect()
    }

    /// Ends the standing orders that what the party now sees should end, and says why.
    /// Doing so twice on one beat changes nothing.
    pub fn review(&mut self, content: &Content, view: &PartyView) -> Vec<(PlayerId, Stop)> {
        let news = self.alarms.look(content, view);
        let has_leader = self.leader(view).is_some();
        let mut stops = Vec::new();
        for Seat { player, driver, .. } in &mut self.in_order {
            let Driver::Person(slot) = driver else { continue };
            let Some(standing) = slot else { continue };
            let stop = view.player(*player).map_or(Some(Stop::Done), |me| {
                standing.stop(
                    SeatContext { content, view, party: &view.players, me, picked: None },
                    news,
                    has_leader,
                )
            });
            if let Some(stop) = stop {
                if (stop, standing.order()) == (Stop::Marked, Order::HoldAndFire) {
                    self.dodging.insert(*player);
                }
                *slot = None;
                stops.push((*player, stop));
            }
        }
        stops
    }

    /// This beat's commands from bots and standing orders, in seat order.
    pub fn automatic_commands(
        &mut self,
        content: &Content,
        view: &PartyView,
    ) -> Vec<(PlayerId, Command)> {
        self.commands(content, view, &[])
    }

    /// The same, together with what people have `chosen`.
    pub fn commands(
        &mut self,
        content: &Content,
        view: &PartyView,
        chosen: &[(PlayerId, Choice)],
    ) -> Vec<(PlayerId, Command)> {
        self.review(content, view);
        let choice_of =
            |id| chosen.iter().find(|(player, _)| *player == id).map(|(_, choice)| *choice);
        let dodging = std::mem::take(&mut self.dodging);
        for seat in &mut self.in_order {
            if let Some(choice) = choice_of(seat.player) {
                seat.take_up(choice, view, dodging.contains(&seat.player));
            }
        }
        let leader = self.leader(view).map(|id| (id, self.is_bot(id)));
        // Commands take effect in seat order, so each seat plans round the steps before its own.
        let mut party = view.players.clone();
        let mut commands = Vec::new();
        for seat in &mut self.in_order {
            let body = |id| party.iter().find(|body| body.id == id);
            let Some(me) = body(seat.player) else {
                continue;
            };
            let seen = SeatContext { content, view, party: &party, me, picked: seat.picked };
            let leader = leader.and_then(|(id, is_bot)| Some(Leader { body: body(id)?, is_bot }));
            let command = match choice_of(me.id) {
                Some(Choice::Act(command)) => Some(command),
                _ => seat.automatic_command(seen, leader, &mut self.route_cache, &mut self.remarks),
            };
            let Some(command) = command else { continue };
            commands.push((me.id, command));
            if me.is_standing() {
                party = seen.party_after(command);
            }
        }
        commands
    }

    /// The first person who follows nobody, or else the first bot.
    fn leader(&self, view: &PartyView) -> Option<PlayerId> {
        self.standing(view)
            .filter(|(_, body)| self.order_of(body.id) != Some(Order::Follow))
            .min_by_key(|(driver, _)| matches!(driver, Driver::Bot(_)))
            .map(|(_, body)| body.id)
    }

    fn seat_mut(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.in_order.iter_mut().find(|seat| seat.player == player)
    }

    fn driver(&self, player: PlayerId) -> Option<&Driver> {
        self.in_order.iter().find(|seat| seat.player == player).map(|seat| &seat.driver)
    }

    fn standing<'a>(
        &'a self,
        view: &'a PartyView,
    ) -> impl Iterator<Item = (&'a Driver, &'a PlayerBody)> {
        self.in_order
            .iter()
            .filter(|seat| seat.absence.is_none())
            .filter_map(|seat| Some((&seat.driver, view.player(seat.player)?)))
            .filter(|(_, body)| body.is_standing())
    }
}

/// People who drop out, and come back.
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
        let is_returning =
            |seat: &&mut Seat| seat.absence.as_ref().is_some_and(|absence| absence.is_ending);
        let seat = |(seat, body): (&mut Seat, &PlayerBody)| {
            seat.absence = None;
            (std::mem::replace(&mut seat.player, body.id), body.id)
        };
        self.in_order.iter_mut().filter(is_returning).zip(newcomers).map(seat).collect()
    }
}
