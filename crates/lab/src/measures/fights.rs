//! Splits a stage into fights and calm. A fight lasts while some enemy has lately seen a player.

use skyholm_core::{ActorId, EnemyId, PlayerId, Tick, Ticks};

/// How long a fight goes on after the last sight of a player.
const LINGER: Ticks = Ticks(4 * Ticks::SECOND.0);
/// A fight of more than this is a long one.
const LONG: Ticks = Ticks(60 * Ticks::SECOND.0);

#[derive(Default)]
pub struct FightClock {
    sights: Vec<(EnemyId, PlayerId)>,
    last_seen: Option<Tick>,
    /// Of the fight under way.
    length: Ticks,
    spent: TimeSpent,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeSpent {
    pub calm: Ticks,
    pub fighting: Ticks,
    pub in_long_fights: Ticks,
}

impl FightClock {
    pub fn set_sight(&mut self, enemy: EnemyId, of: PlayerId, is_seen: bool) {
        self.sights.retain(|sight| *sight != (enemy, of));
        self.sights.extend(is_seen.then_some((enemy, of)));
    }

    pub fn remove(&mut self, actor: ActorId) {
        self.sights.retain(|&(enemy, of)| actor != enemy.into() && actor != of.into());
    }

    /// Counts a tick whose events it has been given.
    pub fn tick(&mut self, now: Tick) {
        if !self.sights.is_empty() {
            self.last_seen = Some(now);
        }
        if self.last_seen.is_some_and(|when| now.since(when) <= LINGER) {
            self.length += Ticks::ONE;
        } else {
            self.end_fight();
            self.spent.calm += Ticks::ONE;
        }
    }

    pub fn stop(mut self) -> TimeSpent {
        self.end_fight();
        self.spent
    }

    fn end_fight(&mut self) {
        let (length, spent) = (std::mem::take(&mut self.length), &mut self.spent);
        spent.fighting += length;
        if length > LONG {
            spent.in_long_fights += length;
        }
    }
}
