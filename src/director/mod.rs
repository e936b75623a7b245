//! The encounter layer: the only one that may read where players truly are.
//!
//! What it learns reaches enemies only as coarse guidance, an arrival or a retirement.

mod admission;
mod horde;
mod pacing;
mod retirement;
mod tasks;

use serde::{Deserialize, Serialize};

pub use horde::horde;

use crate::base::{EnemyId, PlayerId, Seed, SquadId, Tick};
use crate::content::{Class, Content, Difficulty, Kind};
use crate::protocol::{Briefing, Directive, DirectorView, Head, Log, PartyTruth, Report};
use admission::Admission;
use pacing::Pacing;

/// The terms on which one stage is directed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mandate {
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
    mandate: Mandate,
    briefing: Briefing,
    pacing: Pacing,
    admission: Admission,
    /// Squads after this one are new to the director.
    newest_squad: Option<SquadId>,
}

/// What the director knows on one tick.
struct Situation<'a> {
    content: &'a Content,
    now: Tick,
    mandate: Mandate,
    truth: &'a PartyTruth,
    reports: &'a [Report],
}

impl Director {
    pub fn new(content: &Content, mandate: Mandate) -> Self {
        Self {
            mandate,
            briefing: Briefing::default(),
            pacing: Pacing::default(),
            admission: Admission::new(&content.rules.director),
            newest_squad: None,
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
        let situation = Situation { content, now, mandate: self.mandate, truth, reports };
        self.pacing.update(&situation, log);
        tasks::refresh_guidance(&situation, &mut self.briefing);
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

    /// The run is over.
    pub fn stand_down(&mut self) {
        self.mandate.admits = false;
        self.briefing.tasks.clear();
    }

    pub fn briefing(&self) -> &Briefing {
        &self.briefing
    }

    pub fn view(&self) -> DirectorView {
        DirectorView {
            credits: self.admission.credits,
            intensity: self.pacing.intensity,
            pace: self.pacing.pace,
            population: self.admission.population,
            cap: self.admission.cap,
            briefing: self.briefing.clone(),
        }
    }
}

impl Situation<'_> {
    fn kind(&self, head: &Head) -> &Kind {
        &self.content[head.kind]
    }

    fn report(&self, id: EnemyId) -> Option<&Report> {
        self.reports.binary_search_by_key(&id, |report| report.id).ok().map(|at| &self.reports[at])
    }

    fn boss_lives(&self) -> bool {
        self.truth.census.iter().any(|head| self.kind(head).class == Class::Boss)
    }

    fn weight(&self, head: &Head) -> f32 {
        self.content.rules.aggro.class_weights.of(self.kind(head).class).0
    }

    /// Everyone but garrisons on guard and the harmless.
    fn in_the_fight(&self) -> impl Iterator<Item = &Head> {
        self.truth.census.iter().filter(|head| {
            let on_guard = self.report(head.id).map_or(head.garrison, |report| report.on_guard);
            !on_guard && !self.kind(head).is_harmless()
        })
    }

    /// The player that an enemy is after, or else the one that its squad was sent to.
    fn presses(&self, head: &Head, briefing: &Briefing) -> Option<PlayerId> {
        let sent_to = || briefing.tasks.get(&head.squad).map(|task| task.guidance.player);
        self.report(head.id).and_then(|report| report.target).or_else(sent_to)
    }

    /// The threat density on a player.
    fn pressure_on(&self, player: PlayerId, briefing: &Briefing) -> f32 {
        let pressing =
            self.in_the_fight().filter(|head| self.presses(head, briefing) == Some(player));
        pressing.map(|head| self.weight(head)).sum()
    }
}
