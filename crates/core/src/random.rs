//! Randomness with no state to save: each draw is derived from what it is for, so one actor's
//! luck never shifts another's.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::Tick;

pub type Stream = Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

/// The numbers are part of the simulation: add new ones, never renumber.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Recipe = 1,
    Site = 2,
    Position = 3,
    Horde = 4,
    Impulse = 5,
    Pastime = 6,
    Archipelago = 20,
    Offer = 21,
}

impl Seed {
    /// The stream for one `purpose` of one `subject`, such as an enemy's number, on one tick.
    pub fn stream(self, tick: Tick, subject: u32, purpose: Purpose) -> Stream {
        let what = u128::from(tick.0) << 64 | u128::from(subject) << 32 | purpose as u128;
        Stream::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(&what.to_le_bytes(), self.0))
    }
}
