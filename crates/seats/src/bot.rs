//! A bot: the first thing on its list that applies is what it does. Its style changes a few entries.

use serde::{Deserialize, Serialize};
use skyholm_content::{Build, Style};
use skyholm_core::{Cell, EnemyId, Tick, Ticks};
use skyholm_protocol::body::{PlayerBody, Stance};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::{BeaconState, SeenEnemy};

use super::context::SeatContext;
use super::movement::WhenBlocked;
use super::route_cache::RouteCache;
use super::tactical::{Remark, Tactician, gaps};
use super::{movement, tactics, targeting};
use crate::driving::BotDriver;
use crate::instruction::Instruction;
use crate::objectives::Objectives;
use crate::quiet::Infiltrator;
use crate::{itinerary, stealth};

/// What a bot is told before it starts.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Temperament {
    pub style: Style,
    /// Replaces its class's own leaning.
    pub build: Option<Build>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bot {
    pub temperament: Temperament,
    /// When it last had nobody to fight.
    last_calm: Tick,
    idle_beats: u8,
    #[serde(flatten)]
    objectives: Objectives,
    /// The enemies in sight that it has tried to draw off its leader.
    #[serde(default)]
    drawn: Vec<EnemyId>,
    /// Empty in every style but the tactical.
    #[serde(default)]
    tactician: Tactician,
    /// Empty in every style but the quiet.
    #[serde(default)]
    infiltrator: Infiltrator,
    #[serde(default)]
    pub driver: BotDriver,
    /// What a person has told it, and on which stage.
    #[serde(default)]
    pub instruction: Option<(Instruction, u32)>,
}

impl Bot {
    pub fn of_style(style: Style) -> Self {
        Self { temperament: Temperament { style, build: None }, ..Self::default() }
    }

    /// What it has to tell the party on this beat.
    pub fn remark(&mut self, context: SeatContext<'_>, routes: &mut RouteCache) -> Option<Remark> {
        self.is_tactical().then(|| self.tactician.rescuer.remark(context, routes))?
    }

    fn is_tactical(&self) -> bool {
        matches!(self.temperament.style, Style::Tactical | Style::Quiet)
    }

    /// With no `leader`, it plays for the beacon.
    pub fn command(
        &mut self,
        context: SeatContext<'_>,
        leader: Option<&PlayerBody>,
        routes: &mut RouteCache,
    ) -> Command {
        self.objectives.track_boss(context);
        let style = self.temperament.style;
        let is_careful = !matches!(style, Style::Reckless | Style::Circling);
        self.instruction
            .take_if(|(told, stage)| *stage != context.view.stage || told.is_done(context));
        if style == Style::Quiet {
            self.infiltrator.look(context);
        }
        if self.is_tactical() {
            self.tactician.notes.look(context);
        }
        let command = self
            .break_out(context, leader, routes)
            .or_else(|| is_careful.then(|| movement::dodge(context)).flatten())
            .or_else(|| context.me.chore.map(|_| Command::Wait))
            .or_else(|| self.obey(context, leader?, routes))
            .or_else(|| self.keep_hidden(context, leader, routes))
            .or_else(|| stealth::take_stance(context, Stance::Upright))
            .or_else(|| tactics::help_ally(context))
            .or_else(|| self.is_tactical().then(|| self.tactician.protect(context))?)
            .or_else(|| is_careful.then(|| movement::shake_off_bolt(context))?)
            .or_else(|| self.is_tactical().then(|| self.tactician.work_on_boss(context))?)
            .or_else(|| self.pick_upgrade(context).filter(|_| !context.is_pressed()))
            .or_else(|| targeting::change_gun(context))
            .or_else(|| match style {
                Style::Steady => movement::take_cover(context),
                Style::Reckless => None,
                Style::Circling => movement::circle(context),
                Style::Camping => movement::camp(context, routes),
                Style::Tactical | Style::Quiet => self.tactician.take_position(context),
            })
            .or_else(|| self.choose(context, leader, routes));
        self.idle_beats = if command.is_none() { self.idle_beats.saturating_add(1) } else { 0 };
        let command = command.unwrap_or(Command::Wait);
        if self.is_tactical() {
            self.tactician.notes.record(context, command);
        }
        command
    }

    /// A fallen ally comes before any instruction.
    fn obey(
        &self,
        context: SeatContext<'_>,
        leader: &PlayerBody,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let (instruction, _) =
            self.instruction.filter(|_| context.allies().all(PlayerBody::is_standing))?;
        instruction.command(context, leader, routes)
    }

    /// While the party is unnoticed, it is for a person to say whether a fight starts. With none to
    /// lead it, only a quiet bot takes the same care.
    fn keep_hidden(
        &mut self,
        context: SeatContext<'_>,
        leader: Option<&PlayerBody>,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let view = context.view;
        // One who sneaks may yet silence whoever has seen them.
        let is_attacking = |enemy: &SeenEnemy| enemy.aiming.is_some() && enemy.fooled_by.is_none();
        let is_being_handled = leader.is_some_and(|leader| leader.stance == Stance::Sneaking)
            && !view.enemies.iter().any(is_attacking);
        if !(view.is_unnoticed() || is_being_handled)
            || matches!(view.beacon.state, BeaconState::Guarded | BeaconState::Charging)
        {
            return None;
        }
        let fallen = context.allies().find(|ally| !ally.is_standing());
        match leader {
            Some(leader) if leader.stance == Stance::Sneaking || !view.enemies.is_empty() => {
                let rescue = fallen.and_then(|_| self.rescue(context, routes));
                let command = match rescue {
                    Some(Command::Step(_)) => stealth::step_unseen(context, rescue, leader.stance),
                    _ => rescue
                        .or_else(|| self.pick_upgrade(context))
                        .or_else(|| stealth::shadow(context, leader, routes)),
                };
                Some(command.unwrap_or(Command::Wait))
            }
            None if self.temperament.style == Style::Quiet && fallen.is_none() => {
                let goal = self
                    .cache(context)
                    .or(Some(view.goal()).filter(|goal| goal.steps(context.me.at) > 1))?;
                self.objectives.renew_patience(context);
                self.pick_upgrade(context)
                    .or_else(|| self.infiltrator.head_for(context, goal, routes))
            }
            _ => None,
        }
    }

    fn pick_upgrade(&self, context: SeatContext<'_>) -> Option<Command> {
        if self.is_tactical() {
            Tactician::pick_upgrade(context, self.temperament.build)
        } else {
            tactics::pick_upgrade(context, self.temperament.build)
        }
    }

    /// Shells on a bridge, or a stream of fodder, could keep a careful bot in one place for ever.
    fn break_out(
        &mut self,
        context: SeatContext<'_>,
        leader: Option<&PlayerBody>,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let (view, at, pinned) = (context.view, context.me.at, &context.rules().pinned);
        let fallen = context
            .allies()
            .filter(|ally| !ally.is_standing() && view.terrain.is_joined(at, ally.at))
            .min_by_key(|ally| ally.at.gap(at));
        let goal = fallen.map_or(view.goal(), |ally| ally.at);
        let patience = pinned.time * if fallen.is_some() { pinned.for_rescue.into() } else { 1 };
        if leader.is_some()
            || (view.beacon.state == BeaconState::Guarded && fallen.is_none())
            || !view.terrain.is_joined(at, goal)
        {
            self.objectives.renew_patience(context);
        }
        if self.objectives.time_pinned(context) < patience {
            return None;
        }
        self.objectives.give_up_cache(context);
        if context.me.chore.is_some() {
            return Some(Command::Wait);
        }
        let onward = routes
            .steps(view, at, goal)
            .into_iter()
            .find_map(|way| context.allowed(Command::Step(way)));
        tactics::help_ally(context)
            .or_else(|| {
                context.allowed(fallen.map_or(Command::UseBeacon, |ally| Command::Revive(ally.id)))
            })
            .or_else(|| movement::dash_towards(context, goal, routes))
            .or(onward.filter(|_| at.steps(goal) > 1))
    }

    fn choose(
        &mut self,
        context: SeatContext<'_>,
        leader: Option<&PlayerBody>,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let now = context.view.now;
        let is_escorting = leader.is_some() && !context.is_pressed();
        let serious = || targeting::serious_enemies(context);
        // Bullets turn heads and blasts do not, so an escort tries its gun first.
        let is_opening = is_escorting
            && serious().next().is_some()
            && serious().all(|enemy| !self.drawn.contains(&enemy.id));
        let attack = if self.is_tactical() {
            self.tactician.attack(context)
        } else {
            leader
                .and_then(|leader| self.pull_aggro(context, leader))
                .or_else(|| tactics::best_ability(context).filter(|_| !is_opening))
                .or_else(|| movement::dash_for_gain(context))
                .or_else(|| targeting::melee(context))
                .or_else(|| movement::close_in(context))
                .or_else(|| targeting::shoot(context, context.rules().engage))
        };
        let attack = attack.or_else(|| {
            let nearest = serious().min_by_key(|enemy| enemy.at.gap(context.me.at))?;
            is_escorting.then(|| movement::find_lane(context, nearest.at))?
        });
        if attack.is_none() {
            self.last_calm = now;
        }
        let pressed = attack.is_some() && context.is_pressed();
        if !pressed && let Some(command) = self.rescue(context, routes) {
            return Some(command);
        }
        let must_move = match leader {
            Some(leader) => !pressed && !leader.at.is_within(context.rules().leash, context.me.at),
            None if context.view.beacon.state == BeaconState::Guarded => false,
            None => {
                now.since(self.last_calm) > context.rules().patience
                    && now.is_every(Ticks::BEAT * 2, 0)
            }
        };
        if !must_move && let Some(command) = attack.or_else(|| targeting::reload_if_low(context)) {
            return Some(command);
        }
        let onward = match leader {
            Some(leader) => self.follow(context, leader, routes),
            None => self.play_for_beacon(context, routes),
        };
        onward.or_else(|| {
            if self.is_tactical() {
                self.tactician.fire_at_will(context)
            } else {
                targeting::fire_at_will(context)
            }
        })
    }

    fn follow(
        &self,
        context: SeatContext<'_>,
        leader: &PlayerBody,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        if self.is_tactical() && !context.view.terrain.is_joined(context.me.at, leader.at) {
            return self.head_for(context, leader.at, routes);
        }
        movement::follow(context, leader, routes)
    }

    fn pull_aggro(&mut self, context: SeatContext<'_>, leader: &PlayerBody) -> Option<Command> {
        let threat = targeting::threat_to(context, leader, context.rules().engage, &self.drawn)?;
        let shot = context.allowed(Command::Fire(threat.at))?;
        self.drawn.retain(|id| {
            *id != threat.id && targeting::serious_enemies(context).any(|enemy| enemy.id == *id)
        });
        self.drawn.push(threat.id);
        Some(shot)
    }

    fn rescue(&self, context: SeatContext<'_>, routes: &mut RouteCache) -> Option<Command> {
        if self.is_tactical() {
            return self.tactician.rescue(context, self.when_blocked(context), routes);
        }
        let fallen = context.allies().filter(|ally| !ally.is_standing());
        let ally = fallen.min_by_key(|ally| ally.at.gap(context.me.at))?;
        context
            .allowed(Command::Revive(ally.id))
            .or_else(|| self.head_for(context, ally.at, routes))
    }

    fn play_for_beacon(
        &mut self,
        context: SeatContext<'_>,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let (beacon, at) = (context.view.beacon, context.me.at);
        if let Some(blockade) = beacon.blocked {
            if context.view.terrain.is_joined(at, blockade.fight_from) || !blockade.passage {
                return self.head_for(context, blockade.fight_from, routes);
            }
        } else if let Some(boss) = self.objectives.boss_seen_at {
            // With a clear shot it is merely far away, and a boss comes by itself.
            if context.view.enemy_at(boss).is_some() && context.view.terrain.shot_clear(at, boss) {
                return None;
            }
            return movement::find_lane(context, boss)
                .or_else(|| self.head_for(context, boss, routes));
        }
        if let Some(cache) = self.cache(context) {
            return self.head_for(context, cache, routes);
        }
        let goal = context.view.goal();
        if beacon.awaits.is_some() || at.steps(goal) > 1 {
            return self.head_for(context, goal, routes);
        }
        itinerary::pick_route(context, self.temperament.style)
            .or_else(|| context.allowed(Command::UseBeacon))
    }

    fn cache(&mut self, context: SeatContext<'_>) -> Option<Cell> {
        let is_quiet = self.temperament.style == Style::Quiet;
        self.objectives.cache(context, is_quiet.then_some(&self.infiltrator))
    }

    fn head_for(
        &self,
        context: SeatContext<'_>,
        goal: Cell,
        routes: &mut RouteCache,
    ) -> Option<Command> {
        let head_for = if self.is_tactical() { gaps::head_for } else { movement::head_for };
        head_for(context, goal, self.when_blocked(context), routes)
    }

    fn when_blocked(&self, context: SeatContext<'_>) -> WhenBlocked {
        if self.idle_beats < context.rules().queue_beats {
            WhenBlocked::Queue
        } else {
            WhenBlocked::Swap
        }
    }
}
