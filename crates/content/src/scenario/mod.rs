//! A scenario file: a staged situation, its script, and what is expected of it.

mod staging;
mod trial;

use serde::{Deserialize, Serialize};
use skyholm_core::{Cell, Facing, Text, Ticks};
pub use staging::Staged;
pub use trial::{Move, Trial};

use super::{
    Action, Difficulty, Edit, EnemySpec, InputError, Kind, PlayerSpec, Power, Source, Style,
    VehicleSpec,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: Text,
    #[serde(default)]
    pub about: Text,
    pub map: MapChoice,
    pub seconds: Ticks,
    #[serde(default = "first_seed")]
    pub seed: u64,
    /// Whether new enemies are admitted.
    #[serde(default)]
    pub director: bool,
    /// Whether the map's own garrisons and vehicles are placed, after those that are listed.
    #[serde(default)]
    pub garrisons: bool,
    #[serde(default)]
    pub difficulty: Difficulty,
    pub players: Vec<ScriptedPlayer>,
    #[serde(default)]
    pub enemies: Vec<EnemySpec>,
    #[serde(default)]
    pub vehicles: Vec<VehicleSpec>,
    #[serde(default)]
    pub script: Vec<(Ticks, Edit)>,
    /// Kinds that exist for this scenario alone.
    #[serde(default)]
    pub kinds: Vec<Kind>,
    /// Changes to the content, such as `rules.tokens.gap=0`.
    #[serde(default)]
    pub set: Vec<String>,
    #[serde(default)]
    pub expect: Vec<Expect>,
    /// Named changes, to the content or to the scenario, under which an expectation must fail.
    #[serde(default)]
    pub breaks: Vec<(Text, Vec<String>)>,
    #[serde(default)]
    pub trial: Option<Trial>,
}

fn first_seed() -> u64 {
    1
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum MapChoice {
    Rows(Vec<String>),
    /// Relative to the scenario's own file.
    File(String),
    Named(String),
}

/// A [`PlayerSpec`] and a script. The fields are repeated because RON cannot flatten.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptedPlayer {
    at: Cell,
    #[serde(default)]
    facing: Facing,
    #[serde(default)]
    invulnerable: bool,
    #[serde(default)]
    power: Power,
    #[serde(default)]
    class: Option<Text>,
    #[serde(default)]
    upgrades: Vec<Text>,
    /// A bot plays them, and follows the first player who is not one.
    #[serde(default)]
    pub bot: bool,
    /// How that bot plays.
    #[serde(default)]
    pub style: Option<Style>,
    #[serde(default)]
    pub script: Vec<(Ticks, Action)>,
}

impl From<&ScriptedPlayer> for PlayerSpec {
    fn from(player: &ScriptedPlayer) -> Self {
        let ScriptedPlayer { at, facing, invulnerable, power, .. } = *player;
        Self {
            at,
            facing,
            invulnerable,
            power,
            class: player.class.clone(),
            upgrades: player.upgrades.clone(),
        }
    }
}

/// A claim about a run. The texts are patterns and amounts: see `docs/writing-scenarios.md`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Expect {
    /// A sentence, and the expectations that together bear it out.
    That(Text, Vec<Expect>),
    AnyOf(Vec<Expect>),
    Sees(Text),
    Never(Text),
    /// A pattern, and the amount of lines that match it.
    Count(Text, Text),
    /// A pattern, and the amount of different values that its captures take.
    Distinct(Text, Text),
    /// A pattern, and the most lines that match it on any one tick.
    Peak(Text, Text),
    /// A pattern, and conditions that every match meets. There must be a match.
    Every(Text, Text),
    /// A pattern, and conditions that its first match meets.
    First(Text, Text),
    InOrder(Vec<Text>),
    NeverInOrder(Vec<Text>),
    /// Each match of one pattern is followed by a match of the other.
    Whenever(Text, Text),
    /// Matches with the same captures are at least this far apart. There must be two.
    Spaced(Text, Ticks),
    /// A pattern that opens, one that closes, and the most that are open at once.
    Overlap(Text, Text, Text),
}

impl Scenario {
    /// As it is written, without the checks of [`Staged`].
    pub fn read(source: &Source) -> Result<Self, InputError> {
        source.parse()
    }
}
