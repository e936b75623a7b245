//! How a game begins.

use serde::{Deserialize, Serialize};
use skyholm_content::{Content, Difficulty, EnemySpec, Map, PlayerSpec, VehicleSpec};
use skyholm_core::Seed;

use super::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Admissions {
    /// Only those placed, and a boss if the beacon is lit.
    Closed,
    Paced,
    /// This many at the start, as many under the cap, and everybody invulnerable.
    Horde(u32),
    /// The director is off: each stage has its garrisons, and a boss if the beacon is lit.
    Garrisons,
}

impl Admissions {
    pub(super) fn horde(self) -> Option<usize> {
        match self {
            Self::Horde(size) => Some(size as usize),
            Self::Closed | Self::Paced | Self::Garrisons => None,
        }
    }

    pub(super) fn are_open(self) -> bool {
        matches!(self, Self::Paced | Self::Horde(_))
    }

    pub(super) fn keep_garrisons(self) -> bool {
        matches!(self, Self::Paced | Self::Garrisons)
    }
}

/// Where the stages after the first come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Course {
    /// The content's other maps if the first is one of them, and else the first again.
    #[default]
    Authored,
    /// The generator, by the run's seed.
    Generated,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub seed: Seed,
    pub difficulty: Difficulty,
    pub admissions: Admissions,
    pub map: Map,
    pub course: Course,
    pub players: Vec<PlayerSpec>,
    pub enemies: Vec<EnemySpec>,
    pub vehicles: Vec<VehicleSpec>,
}

impl Setup {
    /// A run that starts on `map`, or with none a run of generated stages.
    pub fn choose(
        content: &Content,
        map: Option<Map>,
        seats: usize,
        seed: Seed,
        difficulty: Difficulty,
    ) -> Result<Self, String> {
        let (map, course) = match map {
            Some(map) => (map, Course::Authored),
            None => (content.generate(seed, 1)?, Course::Generated),
        };
        let mut setup = Self { course, ..Self::run(map, seats, seed, difficulty)? };
        setup.enlist(content, &[])?;
        Ok(setup)
    }

    /// Gives the first seats these classes, and the rest those that the party still lacks, in order.
    pub fn enlist(&mut self, content: &Content, chosen: &[String]) -> Result<(), String> {
        if chosen.len() > self.players.len() {
            return Err(format!(
                "{} classes are named for {} seats",
                chosen.len(),
                self.players.len()
            ));
        }
        let named =
            chosen.iter().map(|name| content.class_named(Some(name)).map(|class| &class.name));
        let named: Vec<_> = named.collect::<Result<_, _>>()?;
        let all = content.rules.party.classes.iter().map(|class| &class.name);
        let lacking = all.clone().filter(|name| !named.contains(name));
        for (player, name) in
            self.players.iter_mut().zip(named.iter().copied().chain(lacking).chain(all.cycle()))
        {
            player.class = Some(name.clone());
        }
        Ok(())
    }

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
        let enemies = map.guards().collect();
        let (admissions, course) = (Admissions::Paced, Course::Authored);
        Ok(Self {
            vehicles: map.vehicles.clone(),
            seed,
            difficulty,
            admissions,
            map,
            course,
            players,
            enemies,
        })
    }
}
