//! Credits and the cap: when a wave is bought, and when each of its squads comes.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use skyholm_content::{AlarmLevel, DirectorRules, KindId, SquadRecipe};
use skyholm_core::{Cache, Cell, Purpose, Stream, Tick, Ticks};
use skyholm_protocol::encounter::{Briefing, Directive, Pace};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::view::BeaconState;

use super::Situation;
use crate::sites::{Approach, Surveyor};
use crate::waves::Waves;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Admission {
    pub credits: f32,
    pub population: usize,
    pub cap: usize,
    #[serde(default)]
    pub waves: Waves,
    /// It has sent its first wave.
    #[serde(default)]
    has_opened: bool,
    /// As it stood on the last tick.
    #[serde(default)]
    alarm: AlarmLevel,
    /// The recipe of the next squad.
    next: usize,
    not_before: Tick,
    /// When the party last saw an enemy, or a squad was last admitted.
    quiet_since: Tick,
    /// When the place of each retired enemy comes free.
    held_places: Vec<Tick>,
    /// What it is waiting for, though it could afford the next squad.
    deferred_for: Option<Deferral>,
    #[serde(skip)]
    surveyor: Cache<Surveyor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Deferral {
    RoomUnderCap,
    SafeGround,
}

impl Admission {
    pub fn new(rules: &DirectorRules) -> Self {
        Self {
            credits: rules.credits.opening.0,
            population: 0,
            cap: 0,
            waves: Waves::Saving,
            has_opened: false,
            alarm: AlarmLevel::CALM,
            next: 0,
            not_before: Tick(0),
            quiet_since: Tick(0),
            held_places: Vec::new(),
            deferred_for: None,
            surveyor: Cache::default(),
        }
    }

    pub fn is_pausing(&self) -> bool {
        matches!(self.waves, Waves::Pause { .. })
    }

    pub fn hold_place(&mut self, until: Tick) {
        self.held_places.push(until);
    }

    pub fn consider(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        pace: Pace,
        log: &mut Log,
    ) -> Option<Directive> {
        let (rules, truth) = (&situation.content.rules.director, situation.truth);
        let allies = truth.players.len().saturating_sub(1);
        self.held_places.retain(|until| situation.now < *until);
        self.population = situation.fighters.len() + self.held_places.len();
        self.cap = situation
            .settings
            .horde
            .unwrap_or(usize::from(rules.cap.solo) + usize::from(rules.cap.per_ally) * allies);
        truth.standing().next()?;
        match truth.beacon.state {
            BeaconState::Lit => self.admit_boss(situation, briefing, log),
            BeaconState::Dark | BeaconState::Guarded | BeaconState::Charging
                if situation.settings.admits =>
            {
                let recipe = rules.squads.get(self.next).or(rules.squads.first())?;
                self.waves.review(situation, recipe.cost.0, log);
                self.save_up(situation, recipe, pace, log);
                let recipe = rules.squads.get(self.next).unwrap_or(recipe);
                self.admit_squad(situation, briefing, recipe, pace, log)
            }
            _ => None,
        }
    }

    /// Credits are earned only between waves, and a full purse buys one.
    fn save_up(
        &mut self,
        situation: &Situation<'_>,
        first: &SquadRecipe,
        pace: Pace,
        log: &mut Log,
    ) {
        let rules = &situation.content.rules.director.credits;
        let haste = if self.is_lull(situation, pace) { rules.during_lull.0 } else { 1.0 };
        // What was put by for a search party buys no wave, so a short, quiet fight may bring none.
        if std::mem::replace(&mut self.alarm, situation.alarm) == AlarmLevel::CALM
            && situation.alarm > AlarmLevel::CALM
            && self.has_opened
        {
            self.credits = 0.0;
        }
        if matches!(self.waves, Waves::Saving) && pace == Pace::BuildUp {
            self.credits = (self.credits + income(situation) * haste).min(rules.ceiling.0);
            // A stage opens with its first squad, as soon as that one is paid for.
            let price = if self.has_opened { rules.ceiling } else { first.cost };
            if self.credits >= price.0 && (!self.has_opened || Waves::may_send(situation)) {
                self.credits = 0.0;
                self.waves.send(situation, wave_budget(situation), log);
                if std::mem::replace(&mut self.has_opened, true) {
                    self.next = draw_recipe(situation);
                }
            }
        }
    }

    /// Neither a relief nor a deferral is one, or a burst would follow.
    fn is_lull(&mut self, situation: &Situation<'_>, pace: Pace) -> bool {
        let (truth, now) = (situation.truth, situation.now);
        let is_in_sight = |at: Cell| {
            truth.players.iter().any(|player| {
                at.is_within(truth.sight, player.at) && truth.terrain.sees(player.at, at)
            })
        };
        if pace != Pace::BuildUp
            || self.deferred_for.is_some()
            || (now.is_beat() && situation.fighters.iter().any(|fighter| is_in_sight(fighter.at)))
        {
            self.quiet_since = now.max(self.quiet_since);
        }
        now.since(self.quiet_since) >= situation.content.rules.director.credits.lull
    }

    /// The boss costs nothing and has a place kept for it, but it too arrives only unseen.
    fn admit_boss(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        log: &mut Log,
    ) -> Option<Directive> {
        let has_just_looked = self.deferred_for == Some(Deferral::SafeGround)
            && !situation.now.is_every(Ticks::SECOND, 0);
        if has_just_looked || situation.boss_lives {
            return None;
        }
        let bosses = &situation.content.rules.director.bosses;
        let name =
            bosses.get(situation.settings.stage.saturating_sub(1) as usize).or(bosses.last())?;
        let kind = situation.content.kind_named(name).ok()?;
        self.place(situation, briefing, &[kind], Approach::Direct, log)
    }

    fn admit_squad(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        recipe: &SquadRecipe,
        pace: Pace,
        log: &mut Log,
    ) -> Option<Directive> {
        let (rules, now) = (&situation.content.rules.director, situation.now);
        if !matches!(self.waves, Waves::Sent(_)) {
            return None;
        }
        let is_due = self.waves.wants(recipe.cost.0, now);
        let kept_for_boss = usize::from(
            situation.truth.beacon.state == BeaconState::Dark && situation.settings.horde.is_none(),
        );
        let is_full = self.population + recipe.kinds.len() + kept_for_boss > self.cap;
        if is_full {
            self.waves.cut_short();
        }
        if is_full && is_due {
            self.defer(Deferral::RoomUnderCap, log);
        }
        if is_full || pace != Pace::BuildUp {
            // The room that a kill makes lasts a moment.
            self.not_before = now + rules.admission.gap;
        }
        if !is_due || is_full || pace != Pace::BuildUp || now < self.not_before {
            return None;
        }
        let kinds: Vec<_> = recipe
            .kinds
            .iter()
            .filter_map(|name| situation.content.kind_named(name).ok())
            .collect();
        let approach = if self.waves.is_search() { Approach::Search } else { Approach::Intercept };
        let Some(directive) = self.place(situation, briefing, &kinds, approach, log) else {
            self.not_before = now + Ticks::SECOND;
            return None;
        };
        self.waves.note_arrival(situation, recipe.cost.0, log);
        self.next = draw_recipe(situation);
        Some(directive)
    }

    fn place(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        kinds: &[KindId],
        approach: Approach,
        log: &mut Log,
    ) -> Option<Directive> {
        let Some(cells) = self.surveyor.safe_ground(situation, briefing, kinds.len(), approach)
        else {
            self.defer(Deferral::SafeGround, log);
            return None;
        };
        // It is given twice as long to show itself as a lull may otherwise last.
        (self.deferred_for, self.quiet_since) =
            (None, situation.now + situation.content.rules.director.credits.lull);
        let allies = situation.truth.players.len().saturating_sub(1).max(1);
        self.not_before =
            situation.now + situation.content.rules.alarm.waves.spacing.times(1.0 / allies as f32);
        self.population += kinds.len();
        let members = kinds.iter().copied().zip(cells).collect();
        Some(Directive::Admit { members, invulnerable: situation.settings.horde.is_some() })
    }

    fn defer(&mut self, reason: Deferral, log: &mut Log) {
        if self.deferred_for.replace(reason) != Some(reason) {
            log.push(EventKind::Deferred { for_cap: reason == Deferral::RoomUnderCap });
        }
    }
}

/// The credits earned in one tick.
fn income(situation: &Situation<'_>) -> f32 {
    let rules = &situation.content.rules;
    let per_second = rules.director.credits.per_second.at(situation.settings.difficulty).0;
    per_second * rules.alarm.at(situation.alarm).income.0 * Ticks::ONE.seconds() as f32
}

/// What a wave that is bought now may spend on squads.
fn wave_budget(situation: &Situation<'_>) -> f32 {
    let (rules, settings) = (&situation.content.rules, situation.settings);
    let credits = &rules.director.credits;
    let minutes = situation.now.since(settings.began).seconds() as f32 / 60.0;
    let growth = 1.0
        + credits.per_stage.0 * settings.stage.saturating_sub(1) as f32
        + credits.per_minute.0 * minutes;
    let share = if situation.boss_lives { credits.during_boss.0 } else { 1.0 };
    let is_search = situation.alarm == AlarmLevel::CALM;
    let party =
        if is_search { 1.0 } else { rules.director.party_factor(situation.truth.players.len()) };
    rules.alarm.at(situation.alarm).wave.0 * growth * share * party
}

fn draw_recipe(situation: &Situation<'_>) -> usize {
    let (settings, now) = (situation.settings, situation.now);
    let (content, rules) = (situation.content, &situation.content.rules);
    // A search party is small, and sees no further than the party does, so that it can be seen coming.
    let can_search = |recipe: &SquadRecipe| {
        let mut kinds = recipe.kinds.iter().filter_map(|name| content.kind_named(name).ok());
        recipe.cost.0 <= 2.0 * rules.alarm.at(AlarmLevel::CALM).wave.0
            && kinds.all(|kind| {
                content[kind].sight(rules) <= rules.perception.sight
                    && content[kind].cloak.is_none()
            })
    };
    let is_unlocked = |recipe: &SquadRecipe| {
        (settings.stage, now.since(settings.began)) >= (recipe.from_stage.into(), recipe.after)
            && (situation.alarm > AlarmLevel::CALM || can_search(recipe))
    };
    let recipes = rules.director.squads.iter().enumerate();
    let unlocked: Vec<usize> =
        recipes.filter(|(_, recipe)| is_unlocked(recipe)).map(|(index, _)| index).collect();
    pick(&mut settings.seed.stream(now, 0, Purpose::Recipe), &unlocked).copied().unwrap_or(0)
}

/// Draws as `u32`, which gives the same on every platform.
pub(super) fn pick<'a, T>(random: &mut Stream, options: &'a [T]) -> Option<&'a T> {
    (!options.is_empty()).then(|| &options[random.random_range(0..options.len() as u32) as usize])
}
