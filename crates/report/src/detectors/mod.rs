//! One detector for each kind of finding. Each gathers an episode, and judges it when it is over.

mod friendly_fire;
mod futile;
mod looping;
mod never_attacked;
mod pile_on;
mod thrashing;

pub use pile_on::PileOns;
use skyholm_core::Ticks;
use skyholm_protocol::event::EventKind;

use crate::finding::Finding;
use crate::scene::{Enemy, Scene};

/// Watches one enemy. `note` and `sample` give the finding of an episode that they end.
pub trait Detector {
    /// One of the enemy's own events, before the scene has taken it in.
    fn note(&mut self, enemy: &Enemy, scene: &Scene, event: &EventKind) -> Option<Finding>;

    /// The scene has stood so for `span`.
    fn sample(&mut self, _enemy: &Enemy, _scene: &Scene, _span: Ticks) -> Option<Finding> {
        None
    }

    /// Of the episode under way, if it is bad enough already.
    fn finding(&self, enemy: &Enemy) -> Option<Finding>;
}

/// Ends a detector's episode.
fn close<D: Detector + Default>(detector: &mut D, enemy: &Enemy) -> Option<Finding> {
    std::mem::take(detector).finding(enemy)
}

pub struct EnemyDetectors(Vec<Box<dyn Detector + Send>>);

impl Default for EnemyDetectors {
    fn default() -> Self {
        Self(vec![
            Box::<thrashing::Thrashing>::default(),
            Box::<never_attacked::NeverAttacked>::default(),
            Box::<looping::Looping>::default(),
            Box::<friendly_fire::FriendlyFire>::default(),
            Box::<futile::BrokenAttacks>::default(),
            Box::<futile::IdleBehaviours>::default(),
        ])
    }
}

impl EnemyDetectors {
    pub fn all_mut(&mut self) -> &mut [Box<dyn Detector + Send>] {
        &mut self.0
    }

    pub fn findings(&self, enemy: &Enemy) -> impl Iterator<Item = Finding> {
        self.0.iter().filter_map(move |detector| detector.finding(enemy))
    }
}
