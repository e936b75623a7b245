//! A plain, steady ally: the first thing on its list that applies is what it does.

use serde::{Deserialize, Serialize};
use skyholm_content::{Build, Class};
use skyholm_core::{Cell, EnemyId, Metres, Tick, Ticks, words};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::BeaconState;

use super::footwork::Manners;
use super::turn::Turn;
use super::wayfinder::Wayfinder;

/// It leaves enemies beyond this alone while it has somewhere to go.
const ENGAGE: Metres = Metres(30.0);
/// An enemy this near comes before anything else that can wait.
const PRESSING: Metres = Metres(8.0);
/// It breaks off a fight to catch up with a leader who is further than this.
const LEASH: Metres = Metres(20.0);
/// After a fight this long, it spends every other beat on getting on.
const PATIENCE: Ticks = Ticks(100);
/// The beats that it queues behind an ally before it swaps places.
const QUEUE_BEATS: u8 = 3;
/// Kept within this many steps of one cell for this long, it is pinned down, and runs for it.
const PINNED_WITHIN: i32 = 8;
const PINNED_FOR: Ticks = Ticks(140);
/// It bears being pinned this many times as long before it revives an ally under fire.
const RESCUE_PATIENCE: u32 = 4;
/// It goes this far out of its way for a cache.
const DETOUR: Metres = Metres(44.0);

words! {
    /// How a bot plays. All but the first play badly on purpose, to show that the game punishes it.
    #[derive(Default)]
    pub enum Style {
        #[default]
        Steady,
        /// Ignores telegraphs and cover.
        Reckless,
        /// Runs in circles between shots, whatever is marked.
        Circling,
        /// Sits out every fight on an islet if one is near, and shoots from there.
        Camping,
    }
}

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
    at_ease: Tick,
    idle_beats: u8,
    /// A cell that it has stayed near, and since when.
    haunt: (Cell, Tick),
    boss_seen_at: Option<Cell>,
    /// The one that it has set out for, however far round the way turns out to be.
    cache: Option<Cell>,
    /// The enemies in sight that it has tried to draw off its leader.
    #[serde(default)]
    drawn: Vec<EnemyId>,
}

impl Bot {
    /// With no `leader`, it plays for the beacon.
    pub fn command(
        &mut self,
        turn: Turn<'_>,
        leader: Option<&PlayerBody>,
        ways: &mut Wayfinder,
    ) -> Command {
        self.track_boss(turn);
        let Temperament { style, build } = self.temperament;
        let is_careful = matches!(style, Style::Steady | Style::Camping);
        let command = self
            .break_out(turn, leader, ways)
            .or_else(|| is_careful.then(|| turn.dodge()).flatten())
            .or_else(|| turn.me.chore.map(|_| Command::Wait))
            .or_else(|| turn.succour())
            .or_else(|| turn.pick_upgrade(build).filter(|_| !turn.has_enemy_within(PRESSING)))
            .or_else(|| match style {
                Style::Steady => turn.lie_low(),
                Style::Reckless => None,
                Style::Circling => turn.circle(),
                Style::Camping => turn.camp(ways),
            })
            .or_else(|| self.choose(turn, leader, ways));
        self.idle_beats = if command.is_none() { self.idle_beats.saturating_add(1) } else { 0 };
        command.unwrap_or(Command::Wait)
    }

    /// Shells on a bridge, or a stream of fodder, could keep a careful bot in one place for ever.
    fn break_out(
        &mut self,
        turn: Turn<'_>,
        leader: Option<&PlayerBody>,
        ways: &mut Wayfinder,
    ) -> Option<Command> {
        let (view, at) = (turn.view, turn.me.at);
        let fallen =
            turn.allies().find(|ally| !ally.is_standing() && view.terrain.is_joined(at, ally.at));
        let goal = fallen.map_or(view.beacon.at, |ally| ally.at);
        if leader.is_some()
            || (view.beacon.state == BeaconState::Guarded && fallen.is_none())
            || at.steps(self.haunt.0) > PINNED_WITHIN
            || !view.terrain.is_joined(at, goal)
        {
            self.haunt = (at, view.now);
        }
        if view.now.since(self.haunt.1)
            < PINNED_FOR * if fallen.is_some() { RESCUE_PATIENCE } else { 1 }
        {
            return None;
        }
        self.cache = None;
        if turn.me.chore.is_some() {
            return Some(Command::Wait);
        }
        let onward =
            ways.steps(view, at, goal).into_iter().find_map(|way| turn.allowed(Command::Step(way)));
        turn.succour()
            .or_else(|| {
                turn.allowed(fallen.map_or(Command::UseBeacon, |ally| Command::Revive(ally.id)))
            })
            .or_else(|| turn.dash_on(goal, ways))
            .or(onward.filter(|_| at.steps(goal) > 1))
    }

    fn choose(
        &mut self,
        turn: Turn<'_>,
        leader: Option<&PlayerBody>,
        ways: &mut Wayfinder,
    ) -> Option<Command> {
        let now = turn.view.now;
        let is_escorting = leader.is_some() && !turn.has_enemy_within(PRESSING);
        let proper = || turn.proper_enemies();
        // Bullets turn heads and blasts do not, so an escort tries its gun first.
        let is_opening = is_escorting
            && proper().next().is_some()
            && proper().all(|it| !self.drawn.contains(&it.id));
        // It is for a person to say whether a fight starts, and with whom.
        if is_opening && proper().all(|enemy| turn.is_fresh(enemy)) {
            return self.rescue(turn, ways).or_else(|| turn.follow(leader?, ways));
        }
        let attack = leader
            .and_then(|leader| self.draw_off(turn, leader))
            .or_else(|| turn.best_ability().filter(|_| !is_opening))
            .or_else(|| turn.dash_for_gain())
            .or_else(|| turn.strike())
            .or_else(|| turn.close_in())
            .or_else(|| turn.shoot(ENGAGE))
            .or_else(|| {
                let nearest = proper().min_by_key(|enemy| enemy.at.gap(turn.me.at))?;
                is_escorting.then(|| turn.find_lane(nearest.at))?
            });
        if attack.is_none() {
            self.at_ease = now;
        }
        let pressed = attack.is_some() && turn.has_enemy_within(PRESSING);
        if !pressed && let Some(command) = self.rescue(turn, ways) {
            return Some(command);
        }
        let must_move = match leader {
            Some(leader) => !pressed && !leader.at.is_within(LEASH, turn.me.at),
            None if turn.view.beacon.state == BeaconState::Guarded => false,
            None => now.since(self.at_ease) > PATIENCE && now.is_every(Ticks::BEAT * 2, 0),
        };
        if !must_move && let Some(command) = attack.or_else(|| turn.top_up()) {
            return Some(command);
        }
        let onward = match leader {
            Some(leader) => turn.follow(leader, ways),
            None => self.play_for_beacon(turn, ways),
        };
        onward.or_else(|| turn.fire_at_will())
    }

    fn draw_off(&mut self, turn: Turn<'_>, leader: &PlayerBody) -> Option<Command> {
        let menace = turn.menace_to(leader, ENGAGE, &self.drawn)?;
        let shot = turn.allowed(Command::Fire(menace.at))?;
        self.drawn.retain(|id| *id != menace.id && turn.proper_enemies().any(|it| it.id == *id));
        self.drawn.push(menace.id);
        Some(shot)
    }

    fn rescue(&self, turn: Turn<'_>, ways: &mut Wayfinder) -> Option<Command> {
        let fallen = turn.allies().filter(|ally| !ally.is_standing());
        let ally = fallen.min_by_key(|ally| ally.id)?;
        turn.allowed(Command::Revive(ally.id)).or_else(|| self.head_for(turn, ally.at, ways))
    }

    fn play_for_beacon(&mut self, turn: Turn<'_>, ways: &mut Wayfinder) -> Option<Command> {
        let (beacon, at) = (turn.view.beacon, turn.me.at);
        if let Some(blockade) = beacon.blocked {
            if turn.view.terrain.is_joined(at, blockade.fight_from) || !blockade.passage {
                return self.head_for(turn, blockade.fight_from, ways);
            }
        } else if let Some(boss) = self.boss_seen_at {
            // With a clear shot it is merely far away, and a boss comes by itself.
            if turn.view.enemy_at(boss).is_some() && turn.view.terrain.shot_clear(at, boss) {
                return None;
            }
            return turn.find_lane(boss).or_else(|| self.head_for(turn, boss, ways));
        }
        let caches = turn.view.caches.iter().copied().filter(|cache| {
            beacon.state != BeaconState::Guarded && turn.view.terrain.is_joined(at, *cache)
        });
        let kept = self.cache.filter(|cache| turn.view.caches.contains(cache));
        self.cache = kept.or_else(|| {
            caches.filter(|cache| cache.is_within(DETOUR, at)).min_by_key(|cache| cache.gap(at))
        });
        if let Some(cache) = self.cache.filter(|_| beacon.state != BeaconState::Guarded) {
            return self.head_for(turn, cache, ways);
        }
        if at.steps(beacon.at) > 1 {
            return self.head_for(turn, beacon.at, ways);
        }
        turn.allowed(Command::UseBeacon)
    }

    fn head_for(&self, turn: Turn<'_>, goal: Cell, ways: &mut Wayfinder) -> Option<Command> {
        let manners = if self.idle_beats < QUEUE_BEATS { Manners::Queue } else { Manners::Swap };
        turn.head_for(goal, manners, ways)
    }

    /// Forgets the place once it sees that the boss has left it.
    fn track_boss(&mut self, turn: Turn<'_>) {
        let view = turn.view;
        let boss = view.enemies.iter().find(|enemy| turn.content[enemy.kind].class == Class::Boss);
        let remembered = self.boss_seen_at.filter(|cell| !view.visible.contains(*cell));
        let guarded = view.beacon.state == BeaconState::Guarded;
        self.boss_seen_at = boss.map(|boss| boss.at).or(remembered).filter(|_| guarded);
    }
}
