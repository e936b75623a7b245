//! Getting somewhere, and getting out of the way.

use super::nearby;
use super::turn::{Turn, warnings};
use super::wayfinder::Wayfinder;
use crate::base::{Cell, Facing, Ticks};
use crate::protocol::{Command, PlayerBody};

/// A follower is content this many steps from its leader.
const HEEL: i32 = 2;
/// How many steps a follower looks ahead for a way round the others.
const FOLLOW_RADIUS: i32 = 8;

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
        let lands = warnings(self.view, self.me.at).map(|mark| mark.lands).min()?;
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

    fn safe_step(self, facing: Facing) -> Option<Command> {
        self.allowed(Command::Step(facing)).filter(|_| !self.is_dangerous(self.me.at.step(facing)))
    }
}
