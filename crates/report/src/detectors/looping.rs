//! An enemy that comes back to the same behaviour or step, in the same place, with nothing done.

use std::collections::VecDeque;

use skyholm_core::{Cell, Tick, Ticks};
use skyholm_protocol::behaviour::BehaviourName;
use skyholm_protocol::event::{EventKind, Gait};

use super::{Detector, close};
use crate::finding::{Finding, FindingKind};
use crate::scene::{Enemy, Scene};

const LONGEST_ROUND: Ticks = Ticks(300);
/// Cells this many steps apart are the same place, for a behaviour and for the target.
const SAME_PLACE: i32 = 2;
/// A few slow rounds are a loop, and so are many quick ones.
const LOOPS: [(u32, Ticks); 2] = [(2, Ticks(200)), (4, Ticks(50))];
const MOST_LANDMARKS: usize = 64;
const MOST_BEHAVIOURS_NAMED: usize = 6;
/// These go round by design.
const ROUNDS: [BehaviourName; 4] =
    [BehaviourName::Idle, BehaviourName::Obey, BehaviourName::Support, BehaviourName::Postcombat];

#[derive(Default)]
pub struct Looping {
    /// Least recently passed first.
    landmarks: VecDeque<Landmark>,
    /// The latest that it began, oldest first.
    behaviours: VecDeque<(Tick, BehaviourName)>,
    episode: Option<Episode>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Act {
    Begin(BehaviourName),
    StepTo(Cell),
}

/// Something that it did, by which a round can be told.
struct Landmark {
    act: Act,
    at: Cell,
    target_at: Option<Cell>,
    first: Tick,
    last: Tick,
    rounds: u32,
}

struct Episode {
    from: Tick,
    to: Tick,
    rounds: u32,
    at: Cell,
    /// Of one round; fewer than two in a loop of steps.
    behaviours: Vec<BehaviourName>,
}

impl Landmark {
    /// Following a target that moves about is no loop.
    fn is_repeated_by(&self, other: &Self) -> bool {
        let slack = if matches!(self.act, Act::Begin(_)) { SAME_PLACE } else { 0 };
        self.act == other.act
            && self.at.steps(other.at) <= slack
            && self.target_at.zip(other.target_at).is_none_or(|(a, b)| a.steps(b) <= SAME_PLACE)
            && other.last.since(self.last) <= LONGEST_ROUND
    }
}

impl Looping {
    fn pass(&mut self, act: Act, enemy: &Enemy, scene: &Scene) -> Option<Finding> {
        let (now, target_at) = (scene.now, scene.target_of(enemy).map(|(_, target)| target.at));
        let mut landmark =
            Landmark { act, at: enemy.at, target_at, first: now, last: now, rounds: 0 };
        let place = self.landmarks.iter().position(|old| old.is_repeated_by(&landmark));
        let mut ended = None;
        if let Some(old) = place.and_then(|place| self.landmarks.remove(place)) {
            let round_began = old.last;
            landmark = Landmark { last: now, rounds: old.rounds + 1, ..old };
            let span = now.since(landmark.first);
            if LOOPS.iter().any(|&(rounds, least)| landmark.rounds >= rounds && span >= least) {
                ended = self.extend(&landmark, round_began, enemy);
            }
        }
        if self.landmarks.len() == MOST_LANDMARKS {
            self.landmarks.pop_front();
        }
        self.landmarks.push_back(landmark);
        ended
    }

    fn extend(&mut self, landmark: &Landmark, round_began: Tick, enemy: &Enemy) -> Option<Finding> {
        let Landmark { at, first: from, last: to, rounds, .. } = *landmark;
        let is_apart = self.episode.as_ref().is_some_and(|old| old.to < from);
        let ended = if is_apart { self.finding(enemy) } else { None };
        match self.episode.as_mut().filter(|_| !is_apart) {
            Some(episode) if episode.rounds >= rounds => episode.to = to,
            old => {
                let from = old.map_or(from, |old| old.from.min(from));
                let round = self.behaviours.iter().filter(|(began, _)| *began >= round_began);
                let behaviours = round.map(|(_, name)| *name).collect();
                self.episode = Some(Episode { from, to, rounds, at, behaviours });
            }
        }
        ended
    }
}

impl Detector for Looping {
    fn note(&mut self, enemy: &Enemy, scene: &Scene, event: &EventKind) -> Option<Finding> {
        match *event {
            EventKind::Attack { .. } | EventKind::Link { .. } => close(self, enemy),
            EventKind::Behaviour { ref stack, .. } => {
                if stack.iter().any(|name| ROUNDS.contains(name)) {
                    return close(self, enemy);
                }
                // To take up again what a stun broke off is no new round.
                let was_stunned = enemy.is_in(&[BehaviourName::Stunned]);
                let name = *stack
                    .last()
                    .filter(|name| **name != BehaviourName::Stunned && !was_stunned)?;
                let ended = self.pass(Act::Begin(name), enemy, scene);
                if self.behaviours.len() == MOST_BEHAVIOURS_NAMED {
                    self.behaviours.pop_front();
                }
                self.behaviours.push_back((scene.now, name));
                ended
            }
            EventKind::Move { to, how: Gait::Walk | Gait::Swap | Gait::Climb, .. }
                if !enemy.is_in(&ROUNDS) && !scene.waits_its_turn(enemy) =>
            {
                self.pass(Act::StepTo(to), enemy, scene)
            }
            _ => None,
        }
    }

    fn finding(&self, enemy: &Enemy) -> Option<Finding> {
        let &Episode { from, to, rounds, at, ref behaviours } = self.episode.as_ref()?;
        let names: Vec<_> = behaviours.iter().map(|name| name.word()).collect();
        let round = match names.len() {
            0 | 1 => "retraced the same steps".to_owned(),
            _ => format!("went round {}", names.join(", ")),
        };
        let span = to.since(from);
        Some(enemy.blame(
            FindingKind::Looping,
            (from, to),
            span,
            format_args!("{round} {rounds} times in {span}, near {at}, without attacking"),
        ))
    }
}
