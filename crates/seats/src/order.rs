//! Standing orders, which spare a person's keys, and the few things that stop them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skyholm_content::{Class, Content, KindId};
use skyholm_core::{AttackId, Cell, EnemyId, Hp, Share, Tick, Ticks};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{Chore, PlayerBody, Stance};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::PartyView;

use super::context::{SeatContext, warnings};
use super::explore::way_to_explore;
use super::route_cache::RouteCache;
use super::{Choice, movement, targeting};
use crate::known_route::way_by_what_is_known;
use crate::{riding, stealth};

/// Combat lasts this long after the last enemy was seen.
const COMBAT_LINGERS: Ticks = Ticks(50);
/// The longest that an order stands about with nothing to do.
const LONGEST_WAIT: Ticks = Ticks(100);
/// Losing this share of full health stops an order.
pub const WOUND: Share = Share(0.2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Keeps up with the leader, and fires when it has.
    Follow,
    HoldAndFire,
    Wait,
    Travel(Cell),
    /// Makes for seen caches and unseen ground.
    Explore,
    /// Sees a reload, a revive, the lighting of the beacon or a slow step through.
    FinishChore,
}

/// Why an order ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Done,
    FirstEnemy(KindId),
    NewElite(KindId),
    /// No sidestep answers it, or one would break something off.
    Marked,
    Wounded,
    NoLeader,
    /// The fight is over, and an upgrade has come since the order was given.
    Offer,
    Explored,
    /// What the party has now seen leaves no way to the goal.
    NoWay,
    /// An enemy is about to see a player who is getting by unseen.
    NearlySeen,
    /// An enemy has seen the party, which was getting by unseen.
    Noticed,
    /// It has had nothing to do for a long while.
    Idle,
}

/// Tells what is new to the party from what it has seen already.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AlarmTracker {
    combat_until: Tick,
    elites: BTreeSet<EnemyId>,
}

#[derive(Clone, Copy)]
pub struct Alarms {
    pub alarm: Option<Stop>,
    in_combat: bool,
}

impl AlarmTracker {
    pub fn look(&mut self, content: &Content, view: &PartyView) -> Alarms {
        let mut alarm = None;
        // A stranded enemy is no fight, for however long it stays in sight.
        for enemy in view.enemies.iter().filter(|enemy| enemy.demeanour != Demeanour::Stranded) {
            if view.now >= self.combat_until {
                alarm = Some(Stop::FirstEnemy(enemy.kind));
            }
            self.combat_until = view.now + COMBAT_LINGERS;
            if content[enemy.kind].class >= Class::Elite && self.elites.insert(enemy.id) {
                alarm = Some(Stop::NewElite(enemy.kind));
            }
        }
        Alarms { alarm, in_combat: view.now < self.combat_until }
    }
}

/// An order, and how things stood when it was given.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct StandingOrder {
    order: Order,
    health: Hp,
    /// Marks that the person saw, and chose to stand on.
    accepted: Vec<AttackId>,
    /// Likewise for the party's own grenades, by when each goes off.
    #[serde(default)]
    accepted_fuses: Vec<Tick>,
    /// Likewise for a bolt that was on its way.
    #[serde(default)]
    accepts_pins_until: Tick,
    #[serde(default)]
    had_offer: bool,
    /// A journey begun with nobody in sight is out of combat, however recent the last fight.
    #[serde(default)]
    set_out_in_peace: bool,
    /// One begun in sight of enemies that have not noticed the party.
    #[serde(default)]
    set_out_unnoticed: bool,
    /// It has had a beat well clear of every cone. One that is given at the edge of a cone goes on.
    #[serde(default)]
    has_been_clear: bool,
    /// It leads to a site of the errand, and is done when that site is.
    #[serde(default)]
    is_for_errand: bool,
    last_busy: Tick,
    has_fought: bool,
}

impl StandingOrder {
    /// The order that a choice leaves standing, if any.
    pub fn after(choice: Choice, view: &PartyView, me: &PlayerBody) -> Option<Self> {
        let order = match choice {
            Choice::Order(order) => order,
            Choice::Act(
                Command::Reload | Command::Revive(_) | Command::UseBeacon | Command::Use(..),
            ) => Order::FinishChore,
            Choice::Act(Command::Wait) if me.chore.is_some() => Order::FinishChore,
            Choice::Act(Command::Step(_)) if me.stance == Stance::Sneaking || !me.is_standing() => {
                Order::FinishChore
            }
            Choice::Act(_) => return None,
        };
        let accepted = warnings(view, me.at).map(|mark| mark.attack).collect();
        Some(Self {
            order,
            health: me.health,
            accepted,
            accepted_fuses: fuses(view, me.at).collect(),
            accepts_pins_until: movement::imminent_pin(view, me)
                .map_or(view.now, |bolt| bolt.lands + Ticks::BEAT * 2),
            had_offer: !me.offer.is_empty(),
            set_out_in_peace: view.enemies.is_empty()
                && matches!(order, Order::Travel(_) | Order::Explore),
            set_out_unnoticed: !view.enemies.is_empty()
                && view.is_unnoticed()
                && matches!(order, Order::Travel(_) | Order::Explore | Order::Wait),
            has_been_clear: false,
            is_for_errand: !view.sites.is_empty() && order == Order::Travel(view.goal()),
            last_busy: view.now,
            has_fought: false,
        })
    }

    /// Holding and firing again, if the choice is a dodge. Any mark still underfoot stops it anew.
    pub fn after_dodge(choice: Choice, view: &PartyView, me: &PlayerBody) -> Option<Self> {
        let dodges = matches!(
            choice,
            Choice::Act(Command::Step(_) | Command::Dash(_) | Command::Brace | Command::Decoy(_))
        );
        let held = Self::after(Choice::Order(Order::HoldAndFire), view, me).filter(|_| dodges)?;
        Some(Self { accepted: Vec::new(), accepted_fuses: Vec::new(), has_fought: true, ..held })
    }

    pub fn order(&self) -> Order {
        self.order
    }

    pub fn stop(&self, context: SeatContext<'_>, news: Alarms, has_leader: bool) -> Option<Stop> {
        let SeatContext { view, me, .. } = context;
        let was_given_while_down = self.health == Hp::ZERO;
        if was_given_while_down || !me.is_standing() {
            // Apart from a crawl, whatever the downed are told comes to lying still until they are revived.
            let has_crawled = self.order == Order::FinishChore && view.now >= me.step_ready;
            let is_over = has_crawled || was_given_while_down == me.is_standing() || !has_leader;
            return is_over.then_some(Stop::Done);
        }
        let done = match self.order {
            Order::FinishChore => {
                me.chore.is_none() && (me.stance == Stance::Upright || view.now >= me.step_ready)
            }
            Order::Travel(goal) => {
                me.at == goal
                    || (me.at.is_beside(goal) && goal == view.beacon.at)
                    || self.is_for_errand && goal != view.goal()
            }
            Order::HoldAndFire => {
                self.has_fought
                    && !news.in_combat
                    && me.chore.is_none()
                    && (view.enemies.is_empty()
                        || targeting::shoot(context, riding::gun_range(context)).is_none())
            }
            Order::Follow | Order::Wait | Order::Explore => false,
        };
        let marked = warnings(view, me.at).any(|mark| !self.accepted.contains(&mark.attack))
            || fuses(view, me.at).any(|lands| !self.accepted_fuses.contains(&lands));
        let has_new_offer = !self.had_offer && !me.offer.is_empty();
        let is_explored = self.order == Order::Explore && way_to_explore(view, me.at).is_none();
        let is_cut_off = matches!(self.order, Order::Travel(goal) if way_by_what_is_known(view, me.at, goal).is_none());
        let causes = [
            (done, Stop::Done),
            (marked && self.sidestep(context).is_none(), Stop::Marked),
            (self.can_answer_pin(context), Stop::Marked),
            (self.set_out_unnoticed && !view.is_unnoticed(), Stop::Noticed),
            (
                self.set_out_unnoticed && self.has_been_clear && stealth::is_nearly_seen(context),
                Stop::NearlySeen,
            ),
            (self.health - me.health >= me.max_health * WOUND, Stop::Wounded),
            (self.order == Order::Follow && !has_leader, Stop::NoLeader),
            (has_new_offer && !news.in_combat && me.chore.is_none(), Stop::Offer),
            (is_explored, Stop::Explored),
            (is_cut_off, Stop::NoWay),
            (self.is_idle(view.now, news), Stop::Idle),
        ];
        let met = view.enemies.first().filter(|_| self.set_out_in_peace);
        let alarm = news.alarm.or(met.map(|enemy| Stop::FirstEnemy(enemy.kind)));
        causes.into_iter().find(|(holds, _)| *holds).map(|(_, stop)| stop).or(alarm)
    }

    pub fn command(
        &mut self,
        context: SeatContext<'_>,
        leader: Option<&PlayerBody>,
        routes: &mut RouteCache,
    ) -> Command {
        self.has_fought |= !context.view.enemies.is_empty();
        self.has_been_clear |= self.set_out_unnoticed && !stealth::is_nearly_seen(context);
        if let Some(step) = self.sidestep(context) {
            return step;
        }
        let is_stealthy = context.view.is_unnoticed();
        let command = match self.order {
            Order::Travel(goal) => way_by_what_is_known(context.view, context.me.at, goal)
                .and_then(|way| movement::safe_step(context, way))
                .or_else(|| targeting::melee(context)),
            Order::Explore => way_to_explore(context.view, context.me.at)
                .filter(|way| !context.is_dangerous(context.me.at.step(*way)))
                .and_then(|way| context.allowed(Command::Step(way)))
                .or_else(|| targeting::melee(context)),
            _ if context.me.chore.is_some() => Some(Command::Wait),
            Order::Follow if is_stealthy => {
                leader.and_then(|leader| stealth::shadow(context, leader, routes))
            }
            Order::Follow => targeting::melee(context)
                .or_else(|| movement::follow(context, leader?, routes))
                .or_else(|| targeting::fire_at_will(context)),
            Order::HoldAndFire => targeting::fire_at_will(context),
            Order::Wait | Order::FinishChore => None,
        };
        if command.is_some() {
            self.last_busy = context.view.now;
        }
        command.unwrap_or(Command::Wait)
    }

    /// A bolt is about to hold them, and they could spend a dash or a decoy on it.
    fn can_answer_pin(&self, SeatContext { content, view, me, .. }: SeatContext<'_>) -> bool {
        let has_dash = me.kit(content).dash().is_some() && view.now >= me.dash_ready;
        let is_new = view.now >= self.accepts_pins_until;
        is_new
            && movement::imminent_pin(view, me).is_some()
            && (has_dash || view.now >= me.decoy_ready(content))
    }

    /// The answer to a mark that is not worth asking about. It breaks off nothing but a reload that
    /// the order itself began.
    fn sidestep(&self, context: SeatContext<'_>) -> Option<Command> {
        let is_free = match context.me.chore {
            None => self.order != Order::FinishChore,
            Some((chore, _)) => chore == Chore::Reload && self.order != Order::FinishChore,
        };
        (is_free && context.me.seat.is_none()).then(|| movement::sidestep(context))?
    }

    /// A follower waits for as long as its leader does, and so does a sentry in a fight.
    fn is_idle(&self, now: Tick, news: Alarms) -> bool {
        let may_lapse = match self.order {
            Order::Follow => false,
            Order::HoldAndFire => !news.in_combat,
            Order::Wait | Order::Travel(_) | Order::Explore | Order::FinishChore => true,
        };
        may_lapse && now.since(self.last_busy) >= LONGEST_WAIT
    }
}

/// When each of the party's grenades that marks this cell goes off.
fn fuses(view: &PartyView, cell: Cell) -> impl Iterator<Item = Tick> {
    view.grenades.iter().filter(move |zone| zone.cells.contains(&cell)).map(|zone| zone.lands)
}
