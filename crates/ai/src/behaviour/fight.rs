//! A shooter's fight: find a lane near its preferred range, and fire from it.

use skyholm_core::{Cell, Metres};
use skyholm_protocol::behaviour::{BehaviourName, Failure, HoldPurpose, ImpulseName};

use super::thought::Quarry;
use super::{Behaviour, Flow, Step, Thought};
use crate::positioning::Progress;

/// A lane is looked for once the target is no more than this beyond the preferred range.
const SEARCH_MARGIN: Metres = Metres(14.0);
/// A metre of walking is worth this many off the preferred range, so it settles for near enough.
const WALK_COST: f32 = 0.45;

pub(super) struct Fight {
    pub range: Metres,
    pub too_close: Metres,
}

impl Behaviour for Fight {
    fn stack(&self) -> &'static [BehaviourName] {
        &[BehaviourName::Engage, BehaviourName::Fight]
    }

    /// It outlasts a short loss of sight, so that peeking restarts nothing.
    fn is_relevant(&self, it: &Thought<'_, '_>) -> bool {
        let watched = it.reachable_quarry().and_then(|quarry| quarry.record.last_watched);
        watched.is_some_and(|when| it.now().since(when) <= it.rules().positioning.keep_lane)
    }

    fn run(&self, it: &mut Thought<'_, '_>) -> Flow {
        let Some(quarry) = it.quarry else { return Flow::Running };
        it.face(quarry.at());
        if quarry.is_in_sight() && it.body.at.distance(quarry.at()) < self.too_close {
            self.escape(it, &quarry);
        }
        it.attack();
        it.take_lane(&quarry, quarry.at(), self.range);
        Flow::Running
    }
}

impl Fight {
    /// One short move, and then no other for a while: it never backpedals without end.
    fn escape(&self, it: &mut Thought<'_, '_>, quarry: &Quarry) {
        let (rules, at, from) = (&it.rules().positioning, it.body.at, quarry.at());
        if it.now() < it.mind.conduct.escape_ready {
            return;
        }
        let away = it.seek(|it, cell, walk| {
            let gained = cell.distance(from).min(self.range).0 - at.distance(from).0;
            let blind = if it.threatens(cell, from) { 0.0 } else { rules.escape.0 };
            (walk <= rules.escape && gained > 0.0)
                .then(|| blind + it.crowding(cell) + walk.0 * WALK_COST - gained)
        });
        if away.is_ok() {
            it.mind.conduct.escape_ready = it.now() + rules.escape_cooldown;
            it.impulse(ImpulseName::Escape);
            it.set_step(Step::Escaping);
        }
    }
}

impl Thought<'_, '_> {
    /// Keeps, walks to or finds a cell from which it threatens `aim`; failing that, closes in.
    pub(super) fn take_lane(&mut self, quarry: &Quarry, aim: Cell, range: Metres) {
        let (at, now) = (self.body.at, self.now());
        let is_escaping = self.step() == Step::Escaping;
        if self.mind.legs.claim().is_some_and(|claim| is_escaping || self.threatens(claim, aim)) {
            let progress = self.follow();
            if self.pay_for(quarry, progress) != Progress::Failed {
                return;
            }
        }
        self.release_claim();
        let has_lane = self.threatens(at, aim);
        // Waiting for a token is time to find a better angle.
        let is_restless = self.has_held_out(HoldPurpose::Token);
        let is_settled =
            has_lane && !is_restless && matches!(self.step(), Step::Waiting(until) if now < until);
        if is_settled || self.is_held() {
            return self.stand_aside(self.poise());
        }
        let is_near = at.distance(aim).0 <= range.0 + SEARCH_MARGIN.0;
        let avoid = [Some(at), self.mind.legs.came_from()];
        let found = if is_near {
            self.seek_above(
                |cell, walk| toil(cell.distance(aim), range, walk),
                |it, cell, walk| {
                    let is_stale = is_restless && avoid.contains(&Some(cell));
                    it.lane_cost(quarry, aim, range, cell, walk).filter(|_| !is_stale)
                },
            )
        } else {
            Err(Failure::NoLane)
        };
        self.set_step(Step::Moving);
        match found {
            Ok(cell) if cell != at => {
                let progress = self.follow();
                self.pay_for(quarry, progress);
            }
            Err(Failure::Deferred) if has_lane => self.stand_aside(HoldPurpose::Planning),
            _ if (has_lane && is_near) || self.close_in(quarry) == Progress::Arrived => {
                self.set_step(Step::Waiting(now + self.rules().positioning.reassess));
                self.stand_aside(self.poise());
            }
            _ => {}
        }
    }

    /// What it costs to shoot at `aim` from `cell`, or `None` if it cannot. The preferred range is
    /// only a cost; the weapon's own limits are not.
    pub(super) fn lane_cost(
        &self,
        quarry: &Quarry,
        aim: Cell,
        range: Metres,
        cell: Cell,
        walk: Metres,
    ) -> Option<f32> {
        let distance = cell.distance(aim);
        if distance.0 > range.0 + SEARCH_MARGIN.0 || !self.threatens(cell, aim) {
            return None;
        }

        let tried = if self.is_in_failed_sector(quarry, cell) { range.0 } else { 0.0 };
        Some(toil(distance, range, walk) + self.crowding(cell) + tried)
    }
}

/// What it costs to walk this far, to end this `distance` from the target.
fn toil(distance: Metres, range: Metres, walk: Metres) -> f32 {
    let beyond = distance.0 - range.0;
    // Too near is cheap, or it would give ground to every step that a player takes.
    let off_range = if beyond > 0.0 { beyond } else { -beyond * WALK_COST * 0.5 };
    off_range + walk.0 * WALK_COST
}
