//! Behaviours and attacks that start, and come to nothing.

use skyholm_core::{Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::body::{Phase, Status};
use skyholm_protocol::event::{EventKind, Gait};

use super::{Detector, close};
use crate::finding::{Finding, FindingKind, counted};
use crate::scene::{Enemy, Player, Scene};

/// Anything may fail once, but not this often in a row.
const FEWEST_FAILURES: u32 = 3;
/// Nor for this long in all.
const LONGEST_WASTE: Ticks = Ticks(60);
/// Failures further apart than this are not in a row.
const LULL: Ticks = Ticks(150);
const COST_OF_A_FAILURE: Ticks = Ticks(10);

/// Failures in a row.
#[derive(Clone, Copy)]
struct Streak {
    from: Tick,
    to: Tick,
    failures: u32,
    wasted: Ticks,
}

impl Streak {
    fn after(old: Option<Self>, began: Tick, now: Tick) -> Self {
        let old = old.unwrap_or(Self { from: began, to: now, failures: 0, wasted: Ticks::ZERO });
        Self { to: now, failures: old.failures + 1, wasted: old.wasted + now.since(began), ..old }
    }

    fn is_over_by(self, tick: Tick) -> bool {
        tick.since(self.to) > LULL
    }

    fn finding(self, enemy: &Enemy, deed: std::fmt::Arguments<'_>) -> Option<Finding> {
        let severity = self.wasted + COST_OF_A_FAILURE * self.failures;
        (self.failures >= FEWEST_FAILURES || self.wasted >= LONGEST_WASTE)
            .then(|| enemy.blame(FindingKind::Futile, (self.from, self.to), severity, deed))
    }
}

/// What a behaviour is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Attack,
    Move,
    Seat,
}

impl Aim {
    /// `None` for a behaviour that may rightly end with nothing to show, such as a search.
    fn of(name: BehaviourName) -> Option<Self> {
        use BehaviourName as B;
        match name {
            B::DeployTurret
            | B::SuppressingFire
            | B::DestroyCover
            | B::LeapOnCover
            | B::VehicleRam => Some(Self::Attack),
            B::Flee | B::Reposition | B::Blink => Some(Self::Move),
            B::Vehicle => Some(Self::Seat),
            _ => None,
        }
    }

    fn is_met_by(self, event: &EventKind) -> bool {
        matches!(
            (self, event),
            (Self::Attack, EventKind::Attack { .. })
                | (Self::Move, EventKind::Move { .. })
                | (Self::Seat, EventKind::Seat { role: Some(_), .. })
        )
    }

    fn lack(self) -> &'static str {
        match self {
            Self::Attack => "attacking",
            Self::Move => "moving",
            Self::Seat => "getting a seat",
        }
    }
}

/// Behaviours that end without having done what they are for.
#[derive(Default)]
pub struct IdleBehaviours {
    /// It has yet to meet its aim.
    running: Option<(BehaviourName, Aim, Tick)>,
    streak: Option<(BehaviourName, Aim, Streak)>,
}

impl IdleBehaviours {
    fn fail(&mut self, enemy: &Enemy, now: Tick) -> Option<Finding> {
        let (name, aim, began) = self.running.take()?;
        let is_apart = self.streak.is_some_and(|old| old.0 != name || old.2.is_over_by(began));
        let ended = if is_apart { close(self, enemy) } else { None };
        self.streak = Some((name, aim, Streak::after(self.streak.map(|old| old.2), began, now)));
        ended
    }
}

impl Detector for IdleBehaviours {
    fn note(&mut self, enemy: &Enemy, scene: &Scene, event: &EventKind) -> Option<Finding> {
        if let EventKind::Behaviour { stack, .. } = event {
            // Being held is the players' doing.
            let is_held = scene.now < enemy.stunned_until.max(enemy.rooted_until);
            let is_excused = is_held || scene.waits_its_turn(enemy);
            let ended = if is_excused { None } else { self.fail(enemy, scene.now) };
            // With no target it is under orders, as when a guard plants its turret.
            let name = stack.last().filter(|_| !is_held && enemy.target.is_some());
            self.running = name.and_then(|&name| Some((name, Aim::of(name)?, scene.now)));
            return ended;
        }
        let (name, ..) = self.running.take_if(|(_, aim, _)| aim.is_met_by(event))?;
        if self.streak.is_some_and(|old| old.0 == name) { close(self, enemy) } else { None }
    }

    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        let (name, aim, streak) = self.streak?;
        let (tries, lack) = (counted(streak.failures, "try", "tries"), aim.lack());
        let wasted = streak.wasted;
        streak.finding(enemy, format_args!("spent {wasted} on {tries} at {name}, without {lack}"))
    }
}

/// Attacks that are begun and cancelled, though no player did anything to break them.
#[derive(Default)]
pub struct BrokenAttacks {
    began: Option<Tick>,
    streak: Option<Streak>,
    /// The streak as it was before the last failure.
    earlier: Option<Streak>,
}

/// The target dodged or hid, or provoked a recovery.
fn is_countered(enemy: &Enemy, scene: &Scene, began: Tick) -> bool {
    let has_stood = |(id, target): (_, &Player)| {
        enemy.in_sight.contains(&id) && target.moved.is_none_or(|moved| moved < began)
    };
    scene.now < enemy.stunned_until
        || enemy.is_in(&[BehaviourName::Recovery])
        || !scene.target_of(enemy).is_some_and(has_stood)
}

impl Detector for BrokenAttacks {
    fn note(&mut self, enemy: &Enemy, scene: &Scene, event: &EventKind) -> Option<Finding> {
        // A stun or a shove is told of after the cancel that it causes.
        if let EventKind::Status { status: Status::Stunned, .. }
        | EventKind::Move { how: Gait::Knockback, .. }
        | EventKind::Gone { .. } = event
            && self.streak.is_some_and(|streak| streak.to == scene.now)
        {
            self.streak = self.earlier;
        }
        let EventKind::Attack { phase, .. } = event else { return None };
        match phase {
            Phase::Prepare => self.began = Some(scene.now),
            Phase::Commit => {}
            Phase::Release => return close(self, enemy),
            Phase::Cancel => {
                let began =
                    self.began.take().filter(|began| !is_countered(enemy, scene, *began))?;
                let is_apart = self.streak.is_some_and(|old| old.is_over_by(began));
                let ended = if is_apart { close(self, enemy) } else { None };
                self.earlier = self.streak;
                self.streak = Some(Streak::after(self.streak, began, scene.now));
                return ended;
            }
        }
        None
    }

    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        let streak = self.streak?;
        let attacks = counted(streak.failures, "attack", "attacks in a row");
        streak.finding(enemy, format_args!("began {attacks}, and released none"))
    }
}
