//! Getting somewhere, and getting out of the way.

use skyholm_content::Stat;
use skyholm_core::{Cell, Facing, Metres, Ticks};
use skyholm_protocol::body::PlayerBody;
use skyholm_protocol::command::Command;
use skyholm_protocol::view::{BeaconState, SeenEnemy};

use super::nearby;
use super::tactics::is_failing;
use super::turn::Turn;
use super::wayfinder::Wayfinder;

/// A follower is content this many steps from its leader.
const HEEL: i32 = 2;
/// How many steps a follower looks ahead for a way round the others.
const FOLLOW_RADIUS: i32 = 8;

/// An enemy this near is at close quarters.
const CROWDED: Metres = Metres(8.0);

/// What to do about an ally who stands on the only way on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manners {
    Queue,
    Swap,
}

impl Turn<'_> {
    /// The next move towards `goal`, never onto marked ground.
    pub fn head_for(self, goal: Cell, manners: Manners, ways: &mut Wayfinder) -> Option<Command> {
        let at = self.me.at;
        if !self.view.terrain.is_joined(at, goal) {
            let exit = ways.exit(self, goal)?;
            return if exit.from == at {
                self.allowed(exit.by)
            } else {
                self.head_for(exit.from, manners, ways)
            };
        }
        let displaces = |facing: &Facing| self.has_ally(at.step(*facing));
        let steps = ways.steps(self.view, at, goal).into_iter();
        steps
            .filter(|facing| self.safe_step(*facing).is_some())
            .filter(|facing| manners == Manners::Swap || !displaces(facing))
            .min_by_key(displaces)
            .map(Command::Step)
    }

    /// `None` when at heel already, or when there is no way on.
    pub fn follow(self, leader: &PlayerBody, ways: &mut Wayfinder) -> Option<Command> {
        let terrain = &self.view.terrain;
        let at_heel = |cell: Cell| {
            cell.steps(leader.at) <= HEEL
                && terrain.level(cell) == terrain.level(leader.at)
                && terrain.is_joined(cell, leader.at)
                && terrain.sees(cell, leader.at)
        };
        if at_heel(self.me.at) || terrain.joins(self.me.at, leader.at) {
            return None;
        }
        match nearby::step_towards(self, FOLLOW_RADIUS, at_heel) {
            Some(facing) => self.safe_step(facing),
            None => self.head_for(leader.at, Manners::Queue, ways),
        }
    }

    /// Walks off marked ground if there is time, else dashes, else braces.
    pub fn dodge(self) -> Option<Command> {
        let lands = self.view.soonest_harm(self.me.at)?;
        let steps_left = (lands.since(self.view.now).0 / Ticks::BEAT.0 + 1).min(4) as i32;
        let walk = nearby::step_towards(self, steps_left, |cell| !self.is_dangerous(cell));
        let lands_well = |facing: &Facing| {
            self.landing(*facing).is_some_and(|cell| {
                !self.is_dangerous(cell) && self.view.terrain.is_joined(cell, self.me.at)
            })
        };
        walk.and_then(|facing| self.allowed(Command::Step(facing)))
            .or_else(|| self.allowed(Command::Dash(Facing::ALL.into_iter().find(lands_well)?)))
            .or_else(|| self.allowed(Command::Brace))
    }

    /// A step towards a cell close by with a clear shot at `target`.
    pub fn find_lane(self, target: Cell) -> Option<Command> {
        let has_lane = |cell| self.view.terrain.shot_clear(cell, target);
        if has_lane(self.me.at) {
            return None;
        }
        self.safe_step(nearby::step_towards(self, 4, has_lane)?)
    }

    /// Badly hurt and under fire, it makes for ground that no shooter in sight has a line on.
    pub fn lie_low(self) -> Option<Command> {
        let (terrain, at) = (&self.view.terrain, self.me.at);
        let shooters =
            || self.view.enemies.iter().filter(|enemy| self.content[enemy.kind].shoots());
        let is_safe = |cell: Cell| shooters().all(|enemy| !terrain.shot_clear(enemy.at, cell));
        if !is_failing(self.me)
            || self.has_enemy_within(CROWDED)
            || self.view.beacon.state == BeaconState::Guarded
        {
            return None;
        }
        if is_safe(at) {
            let is_quiet = self.view.enemies.iter().all(|enemy| !terrain.shot_clear(at, enemy.at));
            return is_quiet.then(|| self.allowed(Command::Reload).unwrap_or(Command::Wait));
        }
        self.safe_step(nearby::step_towards(self, 2, is_safe)?)
    }

    /// A class whose blade far outdoes its gun goes to meet a tough enemy close by.
    pub fn close_in(self) -> Option<Command> {
        let (kit, terrain) = (self.kit(), &self.view.terrain);
        let burst = kit.bullet_damage().times(f32::from(kit.bullets()) * 1.5);
        let is_tough = |enemy: &&SeenEnemy| {
            enemy.health > kit.blade() && enemy.at.is_within(CROWDED, self.me.at)
        };
        let target =
            self.view.enemies.iter().filter(is_tough).min_by_key(|enemy| enemy.at.gap(self.me.at));
        let target = target.filter(|_| kit.blade() > burst && !is_failing(self.me))?.at;
        self.safe_step(nearby::step_towards(self, 2, |cell| terrain.melee_clear(cell, target))?)
    }

    /// A dash along the way to `goal`, where the way runs straight.
    pub fn dash_on(self, goal: Cell, ways: &mut Wayfinder) -> Option<Command> {
        let way = *ways.steps(self.view, self.me.at, goal).first()?;
        let landing = self.landing(way)?;
        let mut crossed = (0..self.me.at.steps(landing)).map(|steps| self.me.at.stride(way, steps));
        crossed
            .all(|cell| ways.steps(self.view, cell, goal).contains(&way))
            .then(|| self.allowed(Command::Dash(way)))?
    }

    /// A dash that its upgrades make into a reload, an attack or a way out.
    pub fn dash_for_gain(self) -> Option<Command> {
        let (kit, view) = (self.kit(), self.view);
        let is_useful = (kit.of(Stat::DashAmmo) > 0.0 && self.me.ammo == 0)
            || (kit.of(Stat::DashCloak) > 0.0 && is_failing(self.me));
        if view.enemies.is_empty() || !(is_useful || kit.of(Stat::DashShock) > 0.0) {
            return None;
        }
        let beside = |cell: Cell| {
            view.enemies.iter().filter(|enemy| view.terrain.melee_clear(cell, enemy.at)).count()
        };
        let landings = Facing::ALL.into_iter().filter_map(|way| Some((way, self.landing(way)?)));
        let safe = landings.filter(|(_, cell)| {
            !self.is_dangerous(*cell) && view.terrain.is_joined(*cell, self.me.at)
        });
        let (way, _) = if is_useful {
            safe.min_by_key(|(_, cell)| beside(*cell))?
        } else {
            safe.filter(|(_, cell)| beside(*cell) > 0).max_by_key(|(_, cell)| beside(*cell))?
        };
        self.allowed(Command::Dash(way))
    }

    /// Two beats in three, while an enemy is near.
    pub fn circle(self) -> Option<Command> {
        let beat = self.view.now.0 / Ticks::BEAT.0;
        let way = Facing::North.turned((beat / 2 % 8) as i32);
        let mut steps = [0, 1, -1, 2, -2]
            .into_iter()
            .filter_map(|turn| self.allowed(Command::Step(way.turned(turn))));
        steps.next().filter(|_| {
            !beat.is_multiple_of(3) && self.has_enemy_within(self.kit().class.gun.range)
        })
    }

    /// While there is a fight on, it makes for ground that cannot be walked to, and stays there.
    pub fn camp(self, ways: &mut Wayfinder) -> Option<Command> {
        let (view, at) = (self.view, self.me.at);
        if view.enemies.is_empty() && view.beacon.state != BeaconState::Guarded {
            return None;
        }
        if !view.terrain.is_joined(at, view.beacon.at) {
            return Some(
                self.best_ability().or_else(|| self.fire_at_will()).unwrap_or(Command::Wait),
            );
        }
        let exit = ways.nearest_exit(self)?;
        if exit.from == at {
            self.allowed(exit.by)
        } else {
            self.head_for(exit.from, Manners::Swap, ways)
        }
    }

    fn safe_step(self, facing: Facing) -> Option<Command> {
        self.allowed(Command::Step(facing)).filter(|_| !self.is_dangerous(self.me.at.step(facing)))
    }
}
