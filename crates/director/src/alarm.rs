//! The alarm. It goes by what the minds report, and never by where a player truly is.

use serde::{Deserialize, Serialize};
use skyholm_content::{AlarmLevel, AlarmRules};
use skyholm_core::{EnemyId, Tick, Ticks};
use skyholm_protocol::alarm::{AlarmCause, AlarmView, WaveView};
use skyholm_protocol::encounter::Report;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::view::BeaconState;

/// What the alarm goes by on one tick.
#[derive(Clone, Copy)]
pub(super) struct Circumstances<'a> {
    pub rules: &'a AlarmRules,
    pub now: Tick,
    /// When the stage began.
    pub began: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Alarm {
    pub level: AlarmLevel,
    raised_by: Option<AlarmCause>,
    /// When an enemy last had fresh evidence, or the level last changed.
    calm_since: Tick,
    /// When each cause last raised it.
    counted: Vec<(AlarmCause, Tick)>,
}

impl Alarm {
    pub fn update(
        &mut self,
        given: Circumstances<'_>,
        beacon: BeaconState,
        reports: &[Report],
        log: &mut Log,
    ) {
        let Circumstances { rules, now, .. } = given;
        self.counted.retain(|(_, when)| now.since(*when) < rules.rest);
        for report in reports {
            self.calm_since = self.calm_since.max(report.sensed.unwrap_or_default());
            // Minds think after the director, so what they learnt on the last tick is news now.
            if let Some((cause, _)) = report.tidings.filter(|(_, when)| *when + Ticks::ONE == now) {
                self.hear(given, cause, report.id, log);
            }
        }

        let (floor, holder) = match beacon {
            BeaconState::Lit | BeaconState::Guarded | BeaconState::Charging => {
                (AlarmLevel::TOP, AlarmCause::Beacon)
            }
            BeaconState::Dark | BeaconState::Open => (given.floor(), AlarmCause::Clock),
        };
        if self.level < floor {
            self.set(floor, holder, None, now, log);
        } else if self.level > floor && now.since(self.calm_since) >= rules.falls_after {
            self.set(self.level.lowered(), AlarmCause::Calm, None, now, log);
        }
    }

    /// A new stage begins with a new alarm.
    pub fn end(&mut self, now: Tick, log: &mut Log) {
        if self.level > AlarmLevel::CALM {
            self.set(AlarmLevel::CALM, AlarmCause::Stage, None, now, log);
        }
    }

    fn hear(&mut self, given: Circumstances<'_>, cause: AlarmCause, from: EnemyId, log: &mut Log) {
        let ceiling = match cause {
            AlarmCause::Gunfire => given.rules.up_to.gunfire,
            AlarmCause::Body => given.rules.up_to.body,
            _ => given.rules.up_to.scream,
        };
        if self.level < ceiling && self.counted.iter().all(|(counted, _)| *counted != cause) {
            self.counted.push((cause, given.now));
            self.set(self.level.raised(), cause, Some(from), given.now, log);
        }
    }

    fn set(
        &mut self,
        level: AlarmLevel,
        cause: AlarmCause,
        id: Option<EnemyId>,
        now: Tick,
        log: &mut Log,
    ) {
        if level > self.level {
            self.raised_by = Some(cause);
        }
        (self.level, self.calm_since) = (level, now);
        log.push(EventKind::Alarm { level, cause, id });
    }

    pub fn view(&self, given: Circumstances<'_>, wave: WaveView) -> AlarmView {
        let floor = given.floor();
        let next_step = given.began + given.rules.clock * (given.periods_gone() + 1);
        AlarmView {
            level: self.level,
            cause: self.raised_by.filter(|_| self.level > AlarmLevel::CALM),
            floor,
            floor_rises: (floor < AlarmLevel::TOP).then_some(next_step),
            wave,
        }
    }
}

impl Circumstances<'_> {
    fn floor(self) -> AlarmLevel {
        AlarmLevel::of(u32::from(self.rules.floor.number()) + self.periods_gone())
    }

    fn periods_gone(self) -> u32 {
        self.now.since(self.began).0 / self.rules.clock.0.max(1)
    }
}
