//! Figures for the alarm, and the waves that it buys.

use std::fmt;

use serde::{Deserialize, Serialize};
use skyholm_core::{Metres, Ticks, Weight};

use super::defaulted;

/// From 0, at which the party is only being looked for, to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct AlarmLevel(u8);

impl AlarmLevel {
    pub const CALM: Self = Self(0);
    pub const TOP: Self = Self(3);

    /// No higher than the top.
    pub fn of(steps: u32) -> Self {
        Self(steps.min(Self::TOP.0.into()) as u8)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn raised(self) -> Self {
        Self::of(u32::from(self.0) + 1)
    }

    pub fn lowered(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

impl TryFrom<u8> for AlarmLevel {
    type Error = String;

    fn try_from(level: u8) -> Result<Self, String> {
        let too_high = || format!("an alarm level is 0 to {}, not {level}", Self::TOP);
        Some(Self(level)).filter(|level| *level <= Self::TOP).ok_or_else(too_high)
    }
}

impl fmt::Display for AlarmLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

defaulted! {
    pub struct AlarmRules {
        up_to: AlarmCeilings = AlarmCeilings::default(),
        rest: Ticks = Ticks(200),
        falls_after: Ticks = Ticks(120),
        floor: AlarmLevel = AlarmLevel::CALM, clock: Ticks = Ticks(2400),
        body_sight: Metres = Metres(20.0),
        levels: [LevelRules; 4] = [
            LevelRules { coarser: 2, older: 4, income: Weight(0.7), wave: Weight(3.0) },
            LevelRules { coarser: 2, older: 3, income: Weight(0.8), wave: Weight(7.0) },
            LevelRules { coarser: 1, older: 2, income: Weight(1.6), wave: Weight(10.0) },
            LevelRules { coarser: 1, older: 1, income: Weight(2.2), wave: Weight(13.0) },
        ],
        waves: WaveRules = WaveRules::default(),
    }
    pub struct AlarmCeilings {
        gunfire: AlarmLevel = AlarmLevel(1),
        body: AlarmLevel = AlarmLevel(2),
        scream: AlarmLevel = AlarmLevel(3),
    }
    pub struct LevelRules {
        coarser: u8 = 1,
        older: u8 = 1,
        income: Weight = Weight(1.0),
        wave: Weight = Weight(7.0),
    }
    pub struct WaveRules {
        warning: Ticks = Ticks(50),
        from: Metres = Metres(44.0),
        search_from: Metres = Metres(76.0),
        spacing: Ticks = Ticks(10), gathers: Ticks = Ticks(80),
        searches: Ticks = Ticks(250),
        shaken_after: Ticks = Ticks(120),
        pause: Ticks = Ticks(200),
    }
}

impl AlarmRules {
    pub fn at(&self, level: AlarmLevel) -> &LevelRules {
        &self.levels[usize::from(level.0)]
    }
}
