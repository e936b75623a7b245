//! Waves: each is bought whole, announced, finite, and followed by a pause.

use serde::{Deserialize, Serialize};
use skyholm_content::AlarmLevel;
use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::alarm::{WaveNews, WaveView};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use crate::{Fighter, Situation};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) enum Waves {
    /// The director earns credits towards the next.
    #[default]
    Saving,
    Sent(Wave),
    Pause {
        until: Tick,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Wave {
    /// The alarm that bought it. At 0 it is a search party.
    level: AlarmLevel,
    due: Tick,
    /// What is left to spend on its squads.
    budget: f32,
    /// Once its first squad has come: its members are the enemies after this one.
    after: Option<EnemyId>,
    /// It is shaken off then, unless one of them has fresh evidence first.
    gives_up: Tick,
}

impl Waves {
    /// One search party is out at a time, and none while anyone else is looking.
    pub fn may_send(situation: &Situation<'_>) -> bool {
        situation.alarm > AlarmLevel::CALM || !situation.fighters.iter().any(Fighter::is_hunting)
    }

    pub fn send(&mut self, situation: &Situation<'_>, budget: f32, log: &mut Log) {
        let (level, mut due) = (situation.alarm, situation.now);
        if level > AlarmLevel::CALM {
            due = due + situation.content.rules.alarm.waves.warning;
            log.push(EventKind::Wave { news: WaveNews::Announced, level });
        }
        *self = Self::Sent(Wave { level, due, budget, after: None, gives_up: Tick::NEVER });
    }

    /// Whether a squad of this cost is due. The first always is, and a later one if half is left.
    pub fn wants(&self, cost: f32, now: Tick) -> bool {
        matches!(self, Self::Sent(wave) if now >= wave.due && (wave.after.is_none() || wave.budget >= cost / 2.0))
    }

    /// The cap is full. Whatever room is made, only one more squad may come of this wave.
    pub fn cut_short(&mut self) {
        if let Self::Sent(wave) = self {
            wave.budget = 0.0;
        }
    }

    pub fn note_arrival(&mut self, situation: &Situation<'_>, cost: f32, log: &mut Log) {
        let Self::Sent(wave) = self else { return };
        if wave.after.is_none() {
            // A wave that was kept waiting is one squad, so that no backlog bursts in.
            if situation.now.since(wave.due) >= situation.content.rules.alarm.waves.gathers {
                wave.budget = 0.0;
            }
            wave.after = Some(situation.truth.census.last().map_or(EnemyId(0), |head| head.id));
            wave.due = situation.now;
            log.push(EventKind::Wave { news: WaveNews::Arrived, level: wave.level });
        }
        wave.budget -= cost;
        wave.gives_up = situation.now + situation.content.rules.alarm.waves.searches;
    }

    /// Ends a pause that is over, and a wave that has been beaten or shaken off. `next_cost` is that
    /// of the squad which would come next.
    pub fn review(&mut self, situation: &Situation<'_>, next_cost: f32, log: &mut Log) {
        let (rules, now) = (&situation.content.rules.alarm.waves, situation.now);
        let is_gathering = self.wants(next_cost, now);
        match self {
            Self::Pause { until } if now >= *until => *self = Self::Saving,
            // A search party that has raised the alarm must not hold back the wave that it called.
            Self::Sent(Wave { level: AlarmLevel::CALM, after: Some(_), .. })
                if situation.alarm > AlarmLevel::CALM =>
            {
                *self = Self::Saving;
            }
            Self::Sent(wave @ Wave { after: Some(_), .. }) => {
                // What found no room in time never comes, so that no backlog builds up.
                if now.since(wave.due) >= rules.gathers {
                    wave.budget = 0.0;
                }
                if let Some(news) = wave.fate(situation).filter(|_| !is_gathering) {
                    log.push(EventKind::Wave { news, level: wave.level });
                    *self = if wave.level == AlarmLevel::CALM {
                        Self::Saving
                    } else {
                        Self::Pause { until: now + rules.pause }
                    };
                }
            }
            Self::Saving | Self::Sent(_) | Self::Pause { .. } => {}
        }
    }

    pub fn is_search(&self) -> bool {
        matches!(self, Self::Sent(Wave { level: AlarmLevel::CALM, .. }))
    }

    pub fn view(&self) -> WaveView {
        match *self {
            Self::Saving | Self::Sent(Wave { level: AlarmLevel::CALM, .. }) => WaveView::None,
            Self::Sent(Wave { after: None, due, .. }) => WaveView::Coming(due),
            Self::Sent(_) => WaveView::Out,
            Self::Pause { until } => WaveView::Pause(until),
        }
    }
}

impl Wave {
    fn fate(&mut self, situation: &Situation<'_>) -> Option<WaveNews> {
        let after = self.after;
        let members = || {
            situation.fighters.iter().filter(|fighter| Some(fighter.id) > after && !fighter.is_boss)
        };
        if let Some(sensed) = members().filter_map(|member| member.sensed).max() {
            self.gives_up = sensed + situation.content.rules.alarm.waves.shaken_after;
        }
        if members().next().is_none() {
            Some(WaveNews::Beaten)
        } else {
            (situation.now >= self.gives_up).then_some(WaveNews::ShakenOff)
        }
    }
}
