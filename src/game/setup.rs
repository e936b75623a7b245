//! How a game begins.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::base::Seed;
use crate::content::{Difficulty, EnemySpec, Map, PlayerSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admissions {
    /// Only those placed, and a boss if the beacon is lit.
    Closed,
    Paced,
    /// This many at the start, as many under the cap, and everybody invulnerable.
    Horde(u32),
}

impl Admissions {
    pub(super) fn horde(self) -> Option<usize> {
        match self {
            Self::Horde(size) => Some(size as usize),
            Self::Closed | Self::Paced => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub seed: Seed,
    pub difficulty: Difficulty,
    pub admissions: Admissions,
    /// Later stages go on through the content's maps if this is one of them, and else repeat it.
    pub map: Map,
    pub players: Vec<PlayerSpec>,
    pub enemies: Vec<EnemySpec>,
}

impl Setup {
    /// An ordinary run: the party around the map's start, and the map's own garrisons.
    pub fn run(map: Map, seats: usize, seed: Seed, difficulty: Difficulty) -> Result<Self, String> {
        if !(1..=Game::MAX_PLAYERS).contains(&seats) {
            return Err(format!("a party has 1 to {} seats, not {seats}", Game::MAX_PLAYERS));
        }
        let terrain = map.terrain().map_err(|error| error.to_string())?;
        let cells = super::stage::landing(&terrain, &map, seats);
        if cells.len() < seats {
            return Err(format!("there is room for only {} of {seats} players", cells.len()));
        }
        let players =
            cells.into_iter().map(|at| PlayerSpec { at, ..PlayerSpec::default() }).collect();
        let enemies = super::stage::garrisons(&map);
        Ok(Self { seed, difficulty, admissions: Admissions::Paced, map, players, enemies })
    }
}
