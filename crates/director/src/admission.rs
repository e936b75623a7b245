//! Credits, the cap, and safe ground to arrive on.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use skyholm_content::{DirectorRules, KindId, SquadRecipe};
use skyholm_core::terrain::{Field, Terrain};
use skyholm_core::{Cell, Purpose, Stream, Tick, Ticks};
use skyholm_protocol::encounter::{Briefing, Directive, Pace};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::view::BeaconState;

use super::Situation;

/// A site is drawn from this many of the nearest safe cells.
const SITES: usize = 48;
/// A squad stands within this many cells of its site.
pub(super) const SQUAD_SPREAD: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Admission {
    pub credits: f32,
    pub population: usize,
    pub cap: usize,
    /// The recipe that it is saving up for.
    next: usize,
    not_before: Tick,
    /// When the party last saw an enemy, or a squad was last admitted.
    quiet_since: Tick,
    /// When the place of each retired enemy comes free.
    held_places: Vec<Tick>,
    /// What it is waiting for, though it could afford the next squad.
    deferred_for: Option<Deferral>,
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
            next: 0,
            not_before: Tick(0),
            quiet_since: Tick(0),
            held_places: Vec::new(),
            deferred_for: None,
        }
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
            BeaconState::Dark | BeaconState::Guarded if situation.settings.admits => {
                let is_lull = self.is_lull(situation, pace);
                let income =
                    income(situation) * if is_lull { rules.credits.during_lull.0 } else { 1.0 };
                self.credits = (self.credits + income).min(rules.credits.ceiling.0);
                // A run opens with the party at a stand, but it comes to later stages in its stride.
                let intercepts = is_lull
                    || (situation.now == situation.settings.began && situation.settings.stage > 1);
                self.admit_squad(situation, briefing, pace, intercepts, log)
            }
            _ => None,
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
        self.place(situation, briefing, &[kind], false, log)
    }

    fn admit_squad(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        pace: Pace,
        intercepts: bool,
        log: &mut Log,
    ) -> Option<Directive> {
        let (rules, now) = (&situation.content.rules.director, situation.now);
        let recipe = rules.squads.get(self.next).or(rules.squads.first())?;
        let kept_for_boss = usize::from(
            situation.truth.beacon.state == BeaconState::Dark && situation.settings.horde.is_none(),
        );
        let is_full = self.population + recipe.kinds.len() + kept_for_boss > self.cap;
        if is_full || pace != Pace::BuildUp {
            if is_full && self.credits >= recipe.cost.0 {
                self.defer(Deferral::RoomUnderCap, log);
            }
            // Nothing is saved up meanwhile, and the room that a kill makes lasts a moment.
            self.credits = self.credits.min(recipe.cost.0);
            self.not_before = now + rules.admission.gap;
            return None;
        }
        if self.credits < recipe.cost.0 || now < self.not_before {
            return None;
        }
        let kinds: Vec<_> = recipe
            .kinds
            .iter()
            .filter_map(|name| situation.content.kind_named(name).ok())
            .collect();
        let Some(directive) = self.place(situation, briefing, &kinds, intercepts, log) else {
            (self.credits, self.not_before) = (recipe.cost.0, now + Ticks::SECOND);
            return None;
        };
        self.credits -= recipe.cost.0;
        self.next = draw_recipe(situation);
        Some(directive)
    }

    fn place(
        &mut self,
        situation: &Situation<'_>,
        briefing: &Briefing,
        kinds: &[KindId],
        intercepts: bool,
        log: &mut Log,
    ) -> Option<Directive> {
        let Some(cells) = safe_ground(situation, briefing, kinds.len(), intercepts) else {
            self.defer(Deferral::SafeGround, log);
            return None;
        };
        // It is given twice as long to show itself as a lull may otherwise last.
        (self.deferred_for, self.quiet_since) =
            (None, situation.now + situation.content.rules.director.credits.lull);
        let allies = situation.truth.players.len().saturating_sub(1).max(1);
        self.not_before = situation.now
            + situation.content.rules.director.admission.gap.times(1.0 / allies as f32);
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
    let (rules, settings) = (&situation.content.rules.director.credits, situation.settings);
    let minutes = situation.now.since(settings.began).seconds() as f32 / 60.0;
    let party = situation.content.rules.director.party_factor(situation.truth.players.len());
    let growth = 1.0
        + rules.per_stage.0 * settings.stage.saturating_sub(1) as f32
        + rules.per_minute.0 * minutes;
    let share = if situation.truth.beacon.state == BeaconState::Guarded {
        rules.during_boss.0
    } else {
        1.0
    };
    let per_second = rules.per_second.at(settings.difficulty).0 * growth * party;
    per_second * share * Ticks::ONE.seconds() as f32
}

fn draw_recipe(situation: &Situation<'_>) -> usize {
    let (settings, now) = (situation.settings, situation.now);
    let is_unlocked = |recipe: &SquadRecipe| {
        (settings.stage, now.since(settings.began)) >= (recipe.from_stage.into(), recipe.after)
    };
    let recipes = situation.content.rules.director.squads.iter().enumerate();
    let unlocked: Vec<usize> =
        recipes.filter(|(_, recipe)| is_unlocked(recipe)).map(|(index, _)| index).collect();
    pick(&mut settings.seed.stream(now, 0, Purpose::Recipe), &unlocked).copied().unwrap_or(0)
}

/// Draws as `u32`, which gives the same on every platform.
pub(super) fn pick<'a, T>(random: &mut Stream, options: &'a [T]) -> Option<&'a T> {
    (!options.is_empty()).then(|| &options[random.random_range(0..options.len() as u32) as usize])
}

/// Free, unseen ground for a squad: near the least pressed player who can be walked to. A party that
/// has nobody to fight outwalks whatever comes behind it, so then the squad `intercepts` it.
fn safe_ground(
    situation: &Situation<'_>,
    briefing: &Briefing,
    count: usize,
    intercepts: bool,
) -> Option<Vec<Cell>> {
    let (rules, truth) = (&situation.content.rules.director.admission, situation.truth);
    let mut taken = truth.terrain.no_cells();
    for head in &truth.census {
        taken.insert(head.at);
    }
    let is_safe = |cell: &Cell| {
        let distances = || truth.players.iter().map(|player| player.at.distance(*cell));
        !taken.contains(*cell)
            && distances().all(|distance| distance >= rules.nearest && distance.0 > 0.0)
            && distances().any(|distance| distance <= rules.furthest)
            && !truth.was_seen(*cell)
    };
    let mut players: Vec<_> =
        truth.standing().map(|p| (situation.pressure_on(p.id, briefing), p.at)).collect();
    players.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A party that camps on an islet is still met by squads on the mainland nearest to it.
    let mainland = truth
        .terrain
        .region(truth.beacon.at)
        .and_then(|land| truth.terrain.nearest_in(land, players.first()?.1));
    let searched = (rules.furthest.cells() as usize * 2 + 1).pow(2);
    let mut random = situation.settings.seed.stream(situation.now, 0, Purpose::Site);
    players.iter().map(|(_, at)| *at).chain(mainland).find_map(|start| {
        let safe = truth.terrain.spread(start).take(searched).filter(is_safe);
        let sites = if intercepts && truth.terrain.is_joined(start, truth.beacon.at) {
            on_the_way(&truth.terrain, (start, truth.beacon.at), safe.take(SITES * 6))
        } else {
            safe.take(SITES).collect()
        };
        let drawn = pick(&mut random, &sites).copied();
        drawn.into_iter().chain(sites).find_map(|site| {
            let cells: Vec<Cell> = truth
                .terrain
                .spread(site)
                .take(SQUAD_SPREAD.max(count))
                .filter(is_safe)
                .take(count)
                .collect();
            (cells.len() == count).then_some(cells)
        })
    })
}

/// The few of `cells` that are nearest to `from` and least out of the way to `to`.
fn on_the_way(
    terrain: &Terrain,
    (from, to): (Cell, Cell),
    cells: impl Iterator<Item = Cell>,
) -> Vec<Cell> {
    let (mut behind, mut ahead) =
        (Field::new(terrain, from.into()), Field::new(terrain, to.into()));
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_by_cached_key(|cell| {
        let (walked, left) = (behind.distance(terrain, *cell)?, ahead.distance(terrain, *cell)?);
        Some(walked + walked + left)
    });
    cells.truncate(SITES / 4);
    cells
}
