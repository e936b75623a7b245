//! What an enemy has to raise the alarm with. The director reads it off the mind's report.

use serde::{Deserialize, Serialize};
use skyholm_core::Tick;
use skyholm_protocol::alarm::AlarmCause;
use skyholm_protocol::decision::Sensor;
use skyholm_protocol::percept::{Percept, Sound, Stimulus};

use super::sensors::observation;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tidings {
    /// When its own senses last gave it evidence. A decoy teaches it nothing.
    pub sensed: Option<Tick>,
    pub latest: Option<(AlarmCause, Tick)>,
}

impl Tidings {
    /// A body is news only to an enemy that did not know of the party already.
    pub fn sense(&mut self, percept: &Percept, knew_of_party: bool, now: Tick) {
        let mut felt = percept.stimuli.iter().filter_map(observation);
        if percept.seen.iter().any(|seen| !seen.is_decoy)
            || felt.any(|(sensor, ..)| sensor != Sensor::Decoy)
        {
            self.sensed = Some(now);
        }
        let cause = |stimulus: &Stimulus| match stimulus {
            Stimulus::Heard { sound: Sound::Gunfire, .. } => Some(AlarmCause::Gunfire),
            Stimulus::FoundBody if !knew_of_party => Some(AlarmCause::Body),
            _ => None,
        };
        if let Some(cause) = percept.stimuli.iter().filter_map(cause).min() {
            self.latest = Some((cause, now));
        }
    }
}
