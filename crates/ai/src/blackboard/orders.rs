//! What the encounter has told an enemy to do.

use serde::{Deserialize, Serialize};
use skyholm_content::Order;
use skyholm_core::{Cell, Facing, Metres, PlayerId, Tick, Ticks};
use thin_vec::ThinVec;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Orders {
    pub pastime: Pastime,
    /// Where to plant its turret.
    pub deploy: Option<Cell>,
    suppressed_until: Tick,
    /// What is left of its command script.
    pub script: ThinVec<ScriptStep>,
    /// Those that wait until it first has a target.
    #[serde(default)]
    when_alerted: Option<ThinVec<Order>>,
}

/// What a garrison does while it has no evidence.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Pastime {
    #[default]
    Guard,
    Wander(Metres),
    /// The next stop first.
    Patrol(ThinVec<Cell>),
    Doze(Ticks),
    Alert,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ScriptStep {
    Go(Cell),
    Face(Facing),
    Wait(Ticks),
}

/// An order to pounce on a player, in step with its squad.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ambush {
    pub player: PlayerId,
    pub ordered: Tick,
    /// When it first could have pounced.
    pub in_place_since: Option<Tick>,
}

impl Orders {
    pub fn take(&mut self, order: Order, now: Tick) {
        if let Some(waiting) = &mut self.when_alerted {
            return waiting.push(order);
        }
        match (order, &mut self.pastime) {
            (Order::WhenAlerted, _) => self.when_alerted = Some(ThinVec::new()),
            (Order::Patrol(stop), Pastime::Patrol(stops)) => stops.push(stop),
            (Order::Patrol(stop), pastime) => *pastime = Pastime::Patrol([stop].into()),
            (Order::Wander(range), pastime) => *pastime = Pastime::Wander(range),
            (Order::Doze(after), pastime) => *pastime = Pastime::Doze(after),
            (Order::Alert, pastime) => *pastime = Pastime::Alert,
            (Order::SuppressCombat(lasts), _) => self.suppressed_until = now + lasts,
            (Order::Deploy(site), _) => self.deploy = Some(site),
            (Order::Go(cell), _) => self.script.push(ScriptStep::Go(cell)),
            (Order::Face(facing), _) => self.script.push(ScriptStep::Face(facing)),
            (Order::Wait(time), _) => self.script.push(ScriptStep::Wait(time)),
        }
    }

    /// It has a target.
    pub fn alert(&mut self, now: Tick) {
        for order in self.when_alerted.take().into_iter().flatten() {
            self.take(order, now);
        }
    }

    /// A guard that has seen a body keeps looking all round, and sleeps no more.
    pub fn grow_wary(&mut self) {
        if matches!(self.pastime, Pastime::Guard | Pastime::Doze(_)) {
            self.pastime = Pastime::Alert;
        }
    }

    /// Nobody is ordered to stand and be shot.
    pub fn countermand(&mut self) {
        self.suppressed_until = Tick(0);
        self.script.clear();
        self.when_alerted = None;
    }

    pub fn suppress_combat(&self, now: Tick) -> bool {
        now < self.suppressed_until
    }
}
