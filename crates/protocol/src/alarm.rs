//! The alarm, which is known to all. None of it tells where an enemy is.

use serde::{Deserialize, Serialize};
use skyholm_content::AlarmLevel;
use skyholm_core::{Tick, words};

words! {
    /// What last moved the alarm.
    pub enum AlarmCause {
        /// One that ran its course.
        Scream,
        Gunfire,
        Body,
        Beacon,
        Clock,
        /// It fell, since no enemy has had fresh evidence.
        Calm,
        /// It fell, since the party has left the stage.
        Stage,
    }
}

words! {
    /// What a `wave` line reports.
    pub enum WaveNews {
        Announced,
        Arrived,
        Beaten,
        ShakenOff,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AlarmView {
    pub level: AlarmLevel,
    /// What last raised it, while it is above 0.
    pub cause: Option<AlarmCause>,
    /// It does not fall below this.
    pub floor: AlarmLevel,
    /// When the floor next rises.
    pub floor_rises: Option<Tick>,
    pub wave: WaveView,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaveView {
    /// There may be a search party about, since those come unannounced.
    #[default]
    None,
    /// Its first squad is due then.
    Coming(Tick),
    Out,
    /// Nobody comes before then.
    Pause(Tick),
}
