//! What the encounter has told an enemy to do, and the obeying of a command script.

use serde::{Deserialize, Serialize};
use skyholm_content::Order;
use skyholm_core::{Cell, Facing, Metres, Tick, Ticks};
use skyholm_protocol::behaviour::{BehaviourName, HoldPurpose};
use thin_vec::ThinVec;

use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Orders {
    pub pastime: Pastime,
    pub deploy: Option<Cell>,
    suppressed_until: Tick,
    /// What is left of its command script.
    script: ThinVec<Command>,
}

/// What a garrison does while it has no evidence.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) enum Pastime {
    #[default]
    Guard,
    Wander(Metres),
    /// The next stop first.
    Patrol(ThinVec<Cell>),
    Doze(Ticks),
    Alert,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Command {
    Go(Cell),
    Face(Facing),
    Wait(Ticks),
}

impl Orders {
    pub fn take(&mut self, order: Order, now: Tick) {
        match (order, &mut self.pastime) {
            (Order::Patrol(stop), Pastime::Patrol(stops)) => stops.push(stop),
            (Order::Patrol(stop), pastime) => *pastime = Pastime::Patrol([stop].into()),
            (Order::Wander(range), pastime) => *pastime = Pastime::Wander(range),
            (Order::Doze(after), pastime) => *pastime = Pastime::Doze(after),
            (Order::Alert, pastime) => *pastime = Pastime::Alert,
            (Order::SuppressCombat(lasts), _) => self.suppressed_until = now + lasts,
            (Order::Deploy(site), _) => self.deploy = Some(site),
            (Order::Go(cell), _) => self.script.push(Command::Go(cell)),
            (Order::Face(facing), _) => self.script.push(Command::Face(facing)),
            (Order::Wait(time), _) => self.script.push(Command::Wait(time)),
        }
    }

    /// Nobody is ordered to stand and be shot.
    pub fn countermand(&mut self) {
        self.suppressed_until = Tick(0);
        self.script.clear();
    }

    pub fn suppress_combat(&self, now: Tick) -> bool {
        now < self.suppressed_until
    }
}

pub(super) struct Script;

impl Behaviour for Script {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Obey]
    }

    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        !it.mind.conduct.orders.script.is_empty()
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(&command) = it.mind.conduct.orders.script.first() else {
            return Flow::Over(Ticks::ZERO);
        };
        let is_done = match (command, it.step()) {
            (Command::Go(cell), _) => {
                let is_taken = it.body.at.is_beside(cell) && !it.is_open(cell);
                is_taken || matches!(it.go(cell.into()), Progress::Arrived | Progress::Failed)
            }
            (Command::Face(facing), _) => {
                it.intent.face = Some(facing);
                it.hold(HoldPurpose::Obey);
                it.body.facing == facing
            }
            (Command::Wait(_), Step::Waiting(until)) => {
                it.enter(&[BehaviourName::Obey, BehaviourName::Null]);
                it.stand_aside(HoldPurpose::Obey);
                it.now() >= until
            }
            (Command::Wait(time), _) => {
                it.set_step(Step::Waiting(it.now() + time));
                return self.run(it);
            }
        };
        if is_done {
            it.mind.conduct.orders.script.remove(0);
            it.set_step(Step::Start);
            // A garrison's post is wherever its script leaves it.
            it.mind.post = it.mind.post.map(|_| (it.body.at, it.body.facing));
        }
        Flow::Running
    }
}
