//! What an enemy does: on each tick its impulses, and then the first relevant behaviour in its list.
//!
//! To add a behaviour, give it a [`BehaviourName`] and a [`BehaviourSpec`], implement [`Behaviour`],
//! and add its line to [`list`].

mod account;
mod advance;
mod aim;
mod ambush;
mod approach;
mod avoid;
mod bombard;
mod chase;
mod climb;
mod conduct;
mod fall_back;
mod fight;
mod flight;
mod formation;
mod idle;
mod impulse;
mod list;
mod melee;
mod needs;
mod nerve;
mod orders;
mod postcombat;
mod presearch;
mod prospect;
mod recover;
mod retreat;
mod search;
mod search_party;
mod shelter;
mod stand;
mod support;
mod swarm;
mod thought;
mod trigger;
mod turret;
mod vehicle;

pub(super) use ambush::Readiness;
pub(super) use conduct::Conduct;
use list::with_behaviour;
pub(super) use nerve::Mood;
use serde::{Deserialize, Serialize};
use skyholm_content::BehaviourSpec;
use skyholm_core::{Cell, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use skyholm_protocol::body::{Posture, Status};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::{Intent, Motion};
use skyholm_protocol::vehicle::Helm;
pub(super) use thought::{Surroundings, Thought};

trait Behaviour {
    /// Its place in the stack, below the root.
    fn stack(&self) -> &'static [BehaviourName];

    fn is_relevant(&self, thought: &Thought<'_, '_>) -> bool;

    /// One tick's worth.
    fn run(&self, thought: &mut Thought<'_, '_>) -> Flow;

    /// Runs however it ends, an interruption included. Its route and claim are dropped for it.
    fn clean_up(&self, _: &mut Thought<'_, '_>) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flow {
    Running,
    /// Done or failed, and not to be considered again for this long.
    Over(Ticks),
}

/// How far the running behaviour has got. It is `Start` on its first tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Step {
    #[default]
    Start,
    Moving,
    Escaping,
    Waiting(Tick),
    Looking(Tick),
    Striking(Tick),
    Pestering,
    /// On its way round to this cell.
    Rounding(Cell),
}

impl Thought<'_, '_> {
    /// Also says whose allowance paid for the tick.
    pub fn decide(mut self) -> (Intent, Option<PlayerId>) {
        self.deliberate();
        (self.intent, self.chased)
    }

    fn deliberate(&mut self) {
        self.take_stock();
        self.note_attacks();
        let is_stunned = self.body.statuses.has(Status::Stunned, self.now());
        if !is_stunned
            && self.body.is_busy(self.now())
            && !self.may_break_off()
            && !self.drives_while_firing()
        {
            self.keep_aiming();
            if matches!(self.body.posture, Posture::Emplaced | Posture::Berserk) {
                self.intent.posture = self.body.posture;
            }
            return;
        }
        if self.body.seat.is_some() {
            self.follow_crew_impulses();
        } else if !is_stunned && !self.wants_to_recover() && self.follow_impulses() {
            return;
        }
        for index in list::places(self.kind, self.body.seat.is_some()) {
            if with_behaviour(self.kind, index, |behaviour| self.try_behaviour(index, behaviour)) {
                break;
            }
        }
        if self.drives_while_firing() {
            self.keep_aiming();
        }
        self.give_in_to_urges();
        if self.intent.motion == Motion::Stand
            && self.intent.helm == Helm::Brake
            && self.holding.is_none()
        {
            self.hold(HoldPurpose::Look);
        }
        self.keep_moving();
        self.settle_hold();
    }

    /// Says whether this behaviour has taken the tick.
    fn try_behaviour(&mut self, index: usize, behaviour: &dyn Behaviour) -> bool {
        self.note_choice(index, behaviour);
        let now = self.now();
        let is_resting = || {
            self.mind.conduct.resting.iter().any(|&(which, until)| which == index && now < until)
        };
        behaviour.is_relevant(self) && !is_resting() && self.run_behaviour(index, behaviour)
    }

    /// The same.
    #[inline(never)]
    fn run_behaviour(&mut self, index: usize, behaviour: &dyn Behaviour) -> bool {
        let now = self.now();
        if self.mind.conduct.running.is_none_or(|(running, _)| running != index) {
            self.end_behaviour();
            self.mind.conduct.running = Some((index, now));
        }
        let blank = self.intent.clone();
        let (flow, branch) = (behaviour.run(self), self.branch.take());
        if let Flow::Over(rest) = flow {
            self.rest_afterwards(rest);
            self.end_behaviour();
            (self.intent, self.holding) = (blank, None);
            return false;
        }
        let branch = branch.unwrap_or(behaviour.stack());
        if self.mind.conduct.stack.get(1..) != Some(branch) {
            let is_swarm = self.kind.behaviours.contains(&BehaviourSpec::SwarmAttack);
            let root = if is_swarm { BehaviourName::SwarmRoot } else { BehaviourName::Root };
            self.mind.conduct.stack = [root].iter().chain(branch).copied().collect();
            self.log
                .push(EventKind::Behaviour { id: self.body.id, stack: self.mind.conduct.stack() });
        }
        true
    }

    /// Keeps the running behaviour from being considered again for this long.
    fn rest_afterwards(&mut self, rest: Ticks) {
        let (now, conduct) = (self.now(), &mut self.mind.conduct);
        conduct.resting.retain(|(_, until)| now < *until);
        conduct.resting.extend(conduct.running.map(|(index, _)| (index, now + rest)));
    }

    fn end_behaviour(&mut self) {
        if let Some((index, _)) = self.mind.conduct.running {
            with_behaviour(self.kind, index, |behaviour| behaviour.clean_up(self));
        }
        self.release_claim();
        self.mind.legs.stop();
        (self.mind.conduct.running, self.mind.conduct.step) = (None, Step::Start);
    }
}
