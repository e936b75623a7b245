//! Perception memory: the last known position of each player, and how old that knowledge is.
//!
//! An enemy that acts only on its [`Memory`] cannot cheat. Evidence is dated by when it was
//! *observed*, so passing it round a squad never makes it fresher.
//!
//! ```
//! use skyholm_aggro::memory::{Learned, Memory, Observation};
//! use skyholm_aggro::{Tick, Ticks};
//!
//! let (mut scout, mut guard) = (Memory::<_, _>::default(), Memory::<_, _>::default());
//! scout.learn("Ada", Observation::exact((4.0, 2.0), Tick(10)));
//! guard.learn("Ada", Observation::rough((9.0, 0.0), Tick(30)));
//!
//! // The scout's report is exact, but it is older than the sound that the guard heard.
//! let report = scout.record("Ada").unwrap().latest.relayed();
//! assert_eq!(guard.learn("Ada", report), Learned::Nothing);
//!
//! guard.forget(Tick(330), Ticks(300));
//! assert!(guard.record("Ada").is_none());
//! ```

use crate::id_map::IdMap;
use crate::{Tick, Ticks};

/// One report of where a player was. [`Observation`] is ready to use; implement this for a type of
/// your own to keep more, such as the sensor and the observer.
pub trait Evidence: Copy {
    /// When it was first perceived, by whomever.
    fn observed(&self) -> Tick;

    /// Whether it gives the very place, as sight does and a sound does not.
    fn is_exact(&self) -> bool;

    /// Whether this enemy perceived it itself.
    fn is_first_hand(&self) -> bool;

    /// Ranks sensors that are otherwise alike. Higher is better.
    fn sensor_rank(&self) -> u8 {
        0
    }
}

/// The order in which evidence replaces other evidence: newer, then exact, then first-hand, then by
/// its sensor.
pub fn quality<E: Evidence>(evidence: &E) -> impl Ord + use<E> {
    (evidence.observed(), evidence.is_exact(), evidence.is_first_hand(), evidence.sensor_rank())
}

/// Plain [`Evidence`] of a position of any type.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Observation<Position> {
    /// Where the player was, or seemed to be.
    pub at: Position,
    /// See [`Evidence::observed`].
    pub observed: Tick,
    /// See [`Evidence::is_exact`].
    pub is_exact: bool,
    /// See [`Evidence::is_first_hand`].
    pub is_first_hand: bool,
}

impl<Position> Observation<Position> {
    /// Such as a sighting.
    pub fn exact(at: Position, observed: Tick) -> Self {
        Self { at, observed, is_exact: true, is_first_hand: true }
    }

    /// Such as a sound.
    pub fn rough(at: Position, observed: Tick) -> Self {
        Self { is_exact: false, ..Self::exact(at, observed) }
    }

    /// The same, as an ally hears of it.
    pub fn relayed(self) -> Self {
        Self { is_first_hand: false, ..self }
    }
}

impl<Position: Copy> Evidence for Observation<Position> {
    fn observed(&self) -> Tick {
        self.observed
    }

    fn is_exact(&self) -> bool {
        self.is_exact
    }

    fn is_first_hand(&self) -> bool {
        self.is_first_hand
    }
}

/// What an enemy knows of one player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Record<E, Notes = ()> {
    /// The best evidence so far.
    pub latest: E,
    /// Whatever else your game keeps about them. It is forgotten with the rest.
    pub notes: Notes,
}

impl<E: Evidence, Notes> Record<E, Notes> {
    /// The time since they were last perceived.
    pub fn age(&self, now: Tick) -> Ticks {
        now.since(self.latest.observed())
    }

    /// Whether it is too old for a memory that lasts for `span`.
    pub fn is_forgotten(&self, now: Tick, span: Ticks) -> bool {
        self.age(now) >= span
    }
}

/// What a piece of evidence changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Learned<E> {
    /// It knew nothing of this player before.
    Detected,
    /// It replaced this worse evidence.
    Replaced(E),
    /// What it had was at least as good.
    Nothing,
}

/// One enemy's beliefs: a [`Record`] for each player that it knows of, in id order.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Memory<Id, E, Notes = ()>(IdMap<Id, Record<E, Notes>>);

impl<Id, E, Notes> Default for Memory<Id, E, Notes> {
    fn default() -> Self {
        Self(IdMap::default())
    }
}

impl<Id: Copy + Ord, E: Evidence, Notes: Default> Memory<Id, E, Notes> {
    /// Keeps `evidence` if its [`quality`] is above that of what is known.
    pub fn learn(&mut self, player: Id, evidence: E) -> Learned<E> {
        match self.0.get_mut(player) {
            Some(record) if quality(&evidence) > quality(&record.latest) => {
                Learned::Replaced(std::mem::replace(&mut record.latest, evidence))
            }
            Some(_) => Learned::Nothing,
            None => {
                self.0.get_or(player, || Record { latest: evidence, notes: Notes::default() });
                Learned::Detected
            }
        }
    }

    /// Drops the records that have reached the age of `span`.
    pub fn forget(&mut self, now: Tick, span: Ticks) {
        self.0.retain(|_, record| !record.is_forgotten(now, span));
    }

    /// Drops the records of the other players, such as those who have left the game.
    pub fn retain(&mut self, mut keep: impl FnMut(Id) -> bool) {
        self.0.retain(|player, _| keep(player));
    }

    /// `None` for a player that it does not know of.
    pub fn record(&self, player: Id) -> Option<&Record<E, Notes>> {
        self.0.get(player)
    }

    /// For changing its notes.
    pub fn record_mut(&mut self, player: Id) -> Option<&mut Record<E, Notes>> {
        self.0.get_mut(player)
    }

    /// Every player that it knows of.
    pub fn records(&self) -> impl Iterator<Item = (Id, &Record<E, Notes>)> + Clone {
        self.0.iter()
    }

    /// For changing their notes.
    pub fn records_mut(&mut self) -> impl Iterator<Item = (Id, &mut Record<E, Notes>)> {
        self.0.iter_mut()
    }

    /// Whether it knows of nobody.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
