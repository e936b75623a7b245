//! The figures that every kind shares. Each field is one file in `rules/`, where it is explained.

mod additions;
mod alarm;
mod bots;
mod encounter;
mod fight;
mod mind;
mod stages;
mod stealth;

pub use additions::Additions;
pub use alarm::*;
pub use bots::*;
pub use encounter::*;
pub use fight::*;
pub use mind::*;
use serde::{Deserialize, Serialize};
use skyholm_core::words;
pub use stages::*;
pub use stealth::*;

use super::{InputError, Source, VehicleRules};

macro_rules! rule_files {
    ($($(#[$note:meta])* $file:ident: $type:ty),+ $(,)?) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Rules { $($(#[$note])* pub $file: $type),+ }

        impl Rules {
            const FILES: &[&str] = &[$(stringify!($file)),+];

            pub(super) fn read(
                source: &dyn Fn(&str) -> Result<Source, InputError>,
            ) -> Result<Self, InputError> {
                Ok(Self { $($file: source(stringify!($file))?.parse()?),+ })
            }

            /// Replaces the rules that `source` is named after.
            pub(super) fn replace(&mut self, source: &Source) -> Result<(), InputError> {
                match source.stem().to_lowercase().as_str() {
                    $(stringify!($file) => self.$file = source.parse()?,)+
                    _ => return Err(Additions::refusal(source, Self::FILES)),
                }
                Ok(())
            }
        }
    };
}

rule_files! {
    perception: PerceptionRules,
    aggro: AggroRules,
    threat: ThreatRules,
    pursuit: PursuitRules,
    positioning: PositioningRules,
    conduct: ConductRules,
    combat: CombatRules,
    tokens: TokenRules,
    party: PartyRules,
    upgrades: UpgradeRules,
    director: DirectorRules,
    stages: StageRules,
    vehicles: VehicleRules,
    #[serde(default)]
    bots: BotRules,
#[serde(default)]
    alarm: AlarmRules,
    #[serde(default)]
    stealth: StealthRules,
}

/// Declares plain structs of public, required figures.
macro_rules! parameters {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty),+ $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$note])* pub $field: $type),+ }
    )+};
}

pub(super) use parameters;

/// Declares plain structs of public figures, each with a default for the files that lack it.
macro_rules! defaulted {
    ($(pub struct $name:ident { $($field:ident: $type:ty = $value:expr),+ $(,)? })+) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name { $(pub $field: $type),+ }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $value),+ }
            }
        }
    )+};
}

use defaulted;

words! {
    #[derive(Default)]
    pub enum Difficulty {
        Easy,
        #[default]
        Normal,
        Hard,
        Merciless,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerDifficulty<T> {
    easy: T,
    normal: T,
    hard: T,
    merciless: T,
}

impl<T> PerDifficulty<T> {
    #[inline]
    pub fn at(&self, difficulty: Difficulty) -> &T {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
            Difficulty::Merciless => &self.merciless,
        }
    }
}
