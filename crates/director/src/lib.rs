//! The encounter layer: the only one that may read where players truly are.
//!
//! What it learns reaches enemies only as coarse guidance, an arrival or a retirement.

mod admission;
mod alarm;
mod guidance;
mod horde;
mod pacing;
mod retirement;
mod sites;
mod tasks;
mod waves;

use admission::Admission;
pub use horde::horde;
use pacing::Pacing;
use serde::{Deserialize, Serialize};
use skyholm_content::{AlarmLevel, Class, Content, Difficulty, Kind, KindId};
use skyholm_core::{Cache, Cell, EnemyId, PlayerId, Seed, SquadId, SquadIndex, Tick, place_by_id};
use skyholm_protocol::alarm::AlarmView;
use skyholm_protocol::encounter::{Briefing, Directive, Head, PartyTruth, Report};
use skyholm_protocol::log::Log;
use skyholm_protocol::snapshot::DirectorView;

use crate::alarm::{Alarm, Circumstances};
use crate::guidance::GuidanceLog;

/// What is fixed for the director of one stage.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DirectorSettings {
    pub seed: Seed,
    pub difficulty: Difficulty,
    pub stage: u32,
    pub began: Tick,
    pub admits: bool,
    /// The size of a horde, which replaces the cap.
    pub horde: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Director {
    settings: DirectorSettings,
    briefing: Briefing,
    pacing: Pacing,
    admission: Admission,
    #[serde(default)]
    alarm: Alarm,
    #[serde(default)]
    guidance_log: GuidanceLog,
    /// Squads after this one are new to the director.
    newest_squad: Option<SquadId>,
    #[serde(skip)]
    squad_index: Cache<SquadIndex>,
}

/// What the director knows on one tick.
struct Situation<'a> {
    content: &'a Content,
    now: Tick,
    settings: DirectorSettings,
    truth: &'a PartyTruth,
    alarm: AlarmLevel,
    /// Everyone but garrisons on guard and the harmless, by squad and then by id.
    fighters: Vec<Fighter>,
    stranded: Vec<&'a Head>,
    boss_lives: bool,
}

#[derive(Clone, Copy)]
struct Fighter {
    id: EnemyId,
    kind: KindId,
    squad: SquadId,
    at: Cell,
    target: Option<PlayerId>,
    weight: f32,
    is_boss: bool,
    is_stranded: bool,
    /// When its own senses last gave it evidence.
    sensed: Option<Tick>,
}

impl Fighter {
    fn is_hunting(&self) -> bool {
        !self.is_stranded
    }
}

impl Director {
    pub fn new(content: &Content, settings: DirectorSettings) -> Self {
        Self {
            settings,
            briefing: Briefing::default(),
            pacing: Pacing::default(),
            admission: Admission::new(&content.rules.director),
            alarm: Alarm::default(),
            guidance_log: GuidanceLog::default(),
            newest_squad: None,
            squad_index: Cache::default(),
        }
    }

    /// `reports` are in id order.
    pub fn direct(
        &mut self,
        content: &Content,
        now: Tick,
        truth: &PartyTruth,
        reports: &[Report],
        log: &mut Log,
    ) -> Vec<Directive> {
        self.squad_index.call(truth.census.iter().map(|head| head.squad));
        self.alarm.update(self.circumstances(content, now), truth.beacon.state, reports, log);
        let situation = Situation {
            alarm: self.alarm.level,
            ..Situation::new(content, now, self.settings, truth, (reports, &self.squad_index))
        };
        self.pacing.update(&situation, log);
        self.guidance_log.refresh(&situation, self.admission.is_pausing(), &mut self.briefing);
        tasks::assign(&situation, &mut self.briefing, log);

        let mut directives = tasks::ambushes(&situation, &self.briefing, self.newest_squad);
        self.newest_squad = truth.census.iter().map(|head| head.squad).max().max(self.newest_squad);
        directives.extend(self.admission.consider(
            &situation,
            &self.briefing,
            self.pacing.pace,
            log,
        ));
        for id in retirement::retirees(&situation) {
            self.admission.hold_place(now + content.rules.pursuit.retirement.place_held);
            directives.push(Directive::Retire(id));
        }
        directives.extend(retirement::blockade(&situation));
        directives
    }

    fn circumstances<'a>(&self, content: &'a Content, now: Tick) -> Circumstances<'a> {
        Circumstances { rules: &content.rules.alarm, now, began: self.settings.began }
    }

    pub fn alarm(&self, content: &Content, now: Tick) -> AlarmView {
        self.alarm.view(self.circumstances(content, now), self.admission.waves.view())
    }

    /// The party has left the stage.
    pub fn stand_down(&mut self, now: Tick, log: &mut Log) {
        self.alarm.end(now, log);
    }

    /// The run is over.
    pub fn stop_admitting(&mut self) {
        self.settings.admits = false;
        self.briefing.tasks.clear();
    }

    pub fn briefing(&self) -> &Briefing {
        &self.briefing
    }

    pub fn view(&self, content: &Content, now: Tick) -> DirectorView {
        DirectorView {
            alarm: self.alarm(content, now),
            credits: self.admission.credits,
            intensity: self.pacing.intensity,
            pace: self.pacing.pace,
            population: self.admission.population,
            cap: self.admission.cap,
            briefing: self.briefing.clone(),
        }
    }
}

impl<'a> Situation<'a> {
    fn new(
        content: &'a Content,
        now: Tick,
        settings: DirectorSettings,
        truth: &'a PartyTruth,
        (reports, squad_index): (&[Report], &SquadIndex),
    ) -> Self {
        let (mut fighters, mut stranded) = (Vec::with_capacity(truth.census.len()), Vec::new());
        let mut boss_lives = false;
        for place in squad_index.places() {
            let head @ &Head { id, kind, squad, at, garrison, .. } = &truth.census[*place as usize];
            // The two lists differ only on a tick when someone has come or gone.
            let report =
                reports.get(*place as usize).filter(|report| report.id == id).or_else(|| {
                    place_by_id(reports, id.0, |report| report.id.0).map(|at| &reports[at])
                });
            let class = content[kind].class;
            let is_boss = class == Class::Boss;
            boss_lives |= is_boss;
            stranded.extend(report.filter(|report| report.stranded).map(|_| head));
            if !report.map_or(garrison, |report| report.on_guard) && !content[kind].is_harmless() {
                let (target, weight) = (
                    report.and_then(|report| report.target),
                    content.rules.aggro.class_weights.of(class).0,
                );
                let is_stranded = report.is_some_and(|report| report.stranded);
                let sensed = report.and_then(|report| report.sensed);
                fighters.push(Fighter {
                    id,
                    kind,
                    squad,
                    at,
                    target,
                    weight,
                    is_boss,
                    is_stranded,
                    sensed,
                });
            }
        }
        stranded.sort_unstable_by_key(|head: &&Head| head.id);
        Self {
            content,
            now,
            settings,
            truth,
            alarm: AlarmLevel::CALM,
            fighters,
            stranded,
            boss_lives,
        }
    }

    fn kind(&self, head: &Head) -> &Kind {
        &self.content[head.kind]
    }

    fn weight(&self, head: &Head) -> f32 {
        self.content.rules.aggro.class_weights.of(self.kind(head).class).0
    }

    fn squads(&self) -> impl Iterator<Item = &[Fighter]> {
        self.fighters.chunk_by(|a, b| a.squad == b.squad)
    }

    /// The threat density on a player: from those who are after them, or else were sent to them.
    fn pressure_on(&self, player: PlayerId, briefing: &Briefing) -> f32 {
        let sent_to =
            |fighter: &Fighter| briefing.task(fighter.squad).map(|task| task.guidance.player);
        let pressing = self
            .fighters
            .iter()
            .filter(|fighter| fighter.target.or_else(|| sent_to(fighter)) == Some(player));
        pressing.map(|fighter| fighter.weight).sum()
    }
}
