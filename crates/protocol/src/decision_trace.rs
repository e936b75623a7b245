//! One enemy's deliberation on one tick, noted while it is made. It is kept only for an enemy that
//! is being inspected, and nothing in a game ever reads it.

use skyholm_content::{AttackSlot, Module};
use skyholm_core::{Cell, EnemyId, Hp, Metres, PlayerId, Tick, Ticks};

use crate::behaviour::BehaviourName;
use crate::decision::{Ineligible, Reason};

#[derive(Clone, Debug, PartialEq)]
pub struct DecisionTrace {
    pub enemy: EnemyId,
    /// The script or taunt that names its target, and when the last of them ends.
    pub compulsion: Option<(Reason, Tick)>,
    /// Whose override waits for the next selection.
    pub pending: Option<PlayerId>,
    pub next_selection: Tick,
    /// Every player but its target.
    pub rivals: Vec<Rival>,
    /// The behaviours that it considered, highest first. The last one took the tick. There are none
    /// if an attack or an impulse took it.
    pub choices: Vec<Considered>,
    /// Each ordinary attack, and what stood in its way.
    pub attacks: Vec<(AttackSlot, Option<Hindrance>)>,
    /// The cells that its search for a place accepted, and what each cost, in metres of walking.
    pub places: Vec<(Cell, f32)>,
}

impl DecisionTrace {
    pub fn new(enemy: EnemyId) -> Self {
        Self {
            enemy,
            compulsion: None,
            pending: None,
            next_selection: Tick::NEVER,
            rivals: Vec::new(),
            choices: Vec::new(),
            attacks: Vec::new(),
            places: Vec::new(),
        }
    }
}

/// How far one player is from becoming the target.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    pub player: PlayerId,
    /// `Forgotten` also stands for a player that it never knew of.
    pub cause: Option<Ineligible>,
    /// With no hold on the target.
    pub score: f32,
    pub score_needed: f32,
    /// The selection that it would win if only time went by.
    pub wins_at: Option<Tick>,
    pub pulls: Vec<Pull>,
}

/// The damage that would make one threat module override the target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pull {
    pub module: Module,
    /// The first tick on which no lockout, taunt or script would drop it.
    pub from: Tick,
    pub amount: Hp,
    /// The time that must lie between its first hit and its last.
    pub spread: Ticks,
    /// The amount is that of out-damaging the target, which is more than the threshold asks.
    pub out_damages: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Considered {
    pub name: BehaviourName,
    /// It has just ended or failed, and is not tried again before this.
    pub rests_until: Option<Tick>,
    pub is_relevant: bool,
    /// The first of its conditions that does not hold.
    pub unmet: Option<&'static str>,
}

impl Considered {
    /// Why it did not take the tick.
    pub fn passed_over(&self, now: Tick) -> String {
        match (self.rests_until, self.is_relevant) {
            (Some(until), _) => {
                format!("it has just ended, and rests for {} more", until.since(now))
            }
            (None, true) => "it ran, and was done or failed at once".to_owned(),
            (None, false) => self.unmet.unwrap_or_default().to_owned(),
        }
    }
}

/// Why an attack cannot be bid for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    NoTarget,
    Cooldown(Tick),
    LaterPhase(u8),
    Overheated,
    /// By an order, a frenzy, or the weapon that it holds.
    Withheld,
    Unseen,
    Reacting(Tick),
    TooFar(Metres),
    TooNear(Metres),
    NoLine,
    NoRunUp,
}
