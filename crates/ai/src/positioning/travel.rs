//! Walking, a step at a time: following fields and claimed routes, queuing, and holding.

use std::f32::consts::SQRT_2;

use skyholm_core::{Area, Cell, Metres, PlayerId, Ticks};
use skyholm_protocol::behaviour::{Failure, HoldPurpose};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Motion;
use smallvec::SmallVec;

use super::{JOSTLE, MOST_WAVERS};
use crate::behaviour::Thought;

/// With fewer open cells beside it, and this many allies this near, an enemy is in a crowd.
const ELBOW_ROOM: usize = 3;
const THRONG: (Metres, usize) = (Metres(6.0), 14);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Arrived,
    Moving,
    /// Queuing, controlled or barred, with its hold declared.
    Waiting,
    Failed,
}

impl Thought<'_, '_> {
    /// Takes the next step towards any cell of `goal`, down the field that all share.
    pub fn go(&mut self, goal: Area) -> Progress {
        let (context, at) = (self.context, self.body.at);
        self.release_claim();
        self.mind.legs.goal = Some(goal);
        if goal.contains(at) {
            return Progress::Arrived;
        }
        if self.is_held() {
            return self.wait(HoldPurpose::Controlled);
        }
        if let Some(next) = self.next_on_detour(goal) {
            return self.press_on(next);
        }
        let Some((field, _)) = self.planner.atlas.field(context, at, goal) else {
            self.fail(Failure::NoRoute);
            return Progress::Failed;
        };
        let mut steps = SmallVec::<[_; 8]>::new();
        field.downhill(context.terrain, at).for_each(|step| steps.push(step));
        if self.is_barred() {
            steps.retain(|(_, next)| !self.breaks_bar(at, *next));
        }
        let best = steps.iter().copied().min_by_key(|&(length, next)| {
            (!self.is_open(next), self.would_dither(next), length, next.gap(goal.centre()))
        });
        let Some((_, next)) = best else { return self.wait(HoldPurpose::Barred) };
        if self.mind.legs.held_up >= self.rules().positioning.queue_patience {
            self.go_round(next, goal);
        }
        self.press_on(next)
    }

    /// Takes the next step to its claimed cell. Only that claim is lost if the way has closed.
    pub fn follow(&mut self) -> Progress {
        let (legs, at) = (&self.mind.legs, self.body.at);
        let (Some(claim), Some(&next)) = (legs.claim(), legs.path.last()) else {
            return Progress::Arrived;
        };
        let is_settled_on = !self.is_open(claim)
            && claim != next
            && self.allies.at(claim).is_none_or(|ally| ally.statuses.is_held(self.now()));
        let is_stuck = legs.held_up >= JOSTLE || self.player_at(next).is_some();
        if is_settled_on
            || is_stuck
            || !self.context.terrain.joins(at, next)
            || self.breaks_bar(at, next)
        {
            self.release_claim();
            self.fail(if self.is_open(claim) { Failure::Blocked } else { Failure::Claimed });
            self.mind.legs.held_up = Ticks::ZERO;
            return Progress::Failed;
        }
        if self.is_held() { self.wait(HoldPurpose::Controlled) } else { self.press_on(next) }
    }

    pub fn is_held_up(&self) -> bool {
        self.mind.legs.held_up > Ticks::ZERO
    }

    /// Steps, or leans on the ally in the way in case it will swap.
    fn press_on(&mut self, next: Cell) -> Progress {
        if self.would_dither(next) {
            self.intent.gives_way = true;
            return self.wait(HoldPurpose::Look);
        }
        if self.shies_from(next) {
            return self.wait(HoldPurpose::Avoid);
        }
        let (blocker, is_open) = (self.player_at(next), self.is_open(next));
        let overdue = self.longest_step() + Ticks::BEAT;
        let legs = &mut self.mind.legs;
        legs.held_up = if is_open { Ticks::ZERO } else { legs.held_up + Ticks::ONE };
        let lasted = |player| {
            legs.blocker
                .filter(|(same, _)| *same == player)
                .map_or(Ticks::ZERO, |(_, lasted)| lasted)
        };
        legs.blocker = blocker.map(|player| (player, lasted(player) + Ticks::ONE));
        legs.stalled += Ticks::ONE;
        // In a crowd, each cell that comes free may go to someone else first.
        let is_queuing = blocker.is_some() || legs.held_up >= JOSTLE || legs.stalled > overdue;
        if blocker.is_none() {
            self.intent.motion = Motion::Step(next);
        }
        if is_queuing { self.wait(HoldPurpose::Queue) } else { Progress::Moving }
    }

    /// Whether this step would go on with a to-and-fro, whichever behaviours have asked for it.
    fn would_dither(&self, next: Cell) -> bool {
        let (legs, lately) = (&self.mind.legs, self.rules().positioning.reassess * 2);
        legs.came_from == Some(next)
            && legs.wavering.len() == MOST_WAVERS
            && legs.wavering.iter().all(|stepped| self.now().since(*stepped) <= lately)
    }

    /// The time that a diagonal takes it, with nobody in the way.
    fn longest_step(&self) -> Ticks {
        let is_slowed = self.body.statuses.has(Status::Slowed, self.now());
        let pace = if is_slowed { self.rules().combat.slowed_speed.0 } else { 1.0 };
        Ticks((Metres::CELL.0 * SQRT_2 / (self.kind.speed.per_tick().0 * pace)).ceil() as u32)
    }

    fn wait(&mut self, purpose: HoldPurpose) -> Progress {
        self.hold(purpose);
        Progress::Waiting
    }

    fn next_on_detour(&mut self, goal: Area) -> Option<Cell> {
        let (rules, at) = (self.rules(), self.body.at);
        let detour = self.mind.legs.detour.as_ref()?;
        let is_still_wanted =
            detour.bound_for.is_within(rules.director.guidance.block, goal.centre())
                && self.mind.legs.held_up < rules.positioning.queue_patience;
        let next = detour
            .path
            .last()
            .copied()
            .filter(|next| is_still_wanted && self.context.terrain.joins(at, *next));
        let next = next.filter(|next| !self.breaks_bar(at, *next));
        if next.is_none() {
            self.mind.legs.detour = None;
        }
        next
    }

    /// Traces the queue ahead to its end, and looks for another way to there.
    fn go_round(&mut self, next: Cell, goal: Area) {
        let (context, now) = (self.context, self.now());
        // In the thick of a crowd every other way is a queue too.
        let is_hemmed_in =
            context.terrain.steps(self.body.at).filter(|(_, cell)| self.is_open(*cell)).count()
                < ELBOW_ROOM
                && self.allies.near(self.body, THRONG.0).count() >= THRONG.1;
        if is_hemmed_in && !self.allies.at(next).is_some_and(|ally| ally.statuses.is_held(now)) {
            self.mind.legs.held_up = JOSTLE;
            return;
        }
        let Some((field, _)) = self.planner.atlas.field(context, next, goal) else { return };
        let (mut blockage, mut beyond) = (Vec::new(), next);
        while context.occupants.get(beyond).is_some()
            && let Some((_, further)) = field.downhill(context.terrain, beyond).min()
        {
            blockage.push(std::mem::replace(&mut beyond, further));
        }
        if !blockage.is_empty() {
            self.seek_detour(&blockage, beyond, goal.centre());
        }
    }

    /// Declares why it stands. Holds that nothing but the world can end last longer.
    pub fn hold(&mut self, purpose: HoldPurpose) {
        use HoldPurpose::{Controlled, Guard, Stranded};
        let (rules, now) = (&self.rules().positioning, self.now());
        let purpose = if self.is_held() && !matches!(purpose, Guard | Stranded) {
            Controlled
        } else {
            purpose
        };
        let is_open_ended = matches!(purpose, Controlled | Guard | Stranded);
        self.holding =
            Some((purpose, now + if is_open_ended { rules.hold_limit } else { rules.reassess }));
    }

    /// Announces the hold that this tick's decision came to, unless it merely goes on.
    pub fn settle_hold(&mut self) {
        let (id, now) = (self.body.id, self.now());
        let legs = &mut self.mind.legs;
        if self.holding.is_some_and(|(purpose, _)| purpose != HoldPurpose::Queue) {
            legs.stalled = Ticks::ZERO;
        }
        let goes_on = |(purpose, _): &(HoldPurpose, _)| {
            legs.hold.is_some_and(|(same, until)| same == *purpose && now < until)
        };
        if self.holding.as_ref().is_some_and(goes_on) {
            return;
        }
        legs.hold = self.holding;
        if let Some((purpose, until)) = self.holding {
            self.log.push(EventKind::Hold { id, purpose, until });
        }
    }

    /// Whether the hold that it is in, for this purpose, has just run out.
    pub fn has_held_out(&self, purpose: HoldPurpose) -> bool {
        self.mind.legs.hold.is_some_and(|(same, until)| same == purpose && self.now() >= until)
    }

    /// Shifts its ground when it has stood for too long, by trading places if there is no room.
    pub fn keep_moving(&mut self) {
        use HoldPurpose::{Controlled, Guard, Stranded};
        let (terrain, at, now) = (self.context.terrain, self.body.at, self.now());
        if self.is_barred() {
            let beside = terrain.steps(at).map(|(_, next)| next);
            self.intent.keeps_off = beside.filter(|next| self.breaks_bar(at, *next)).collect();
        }
        if matches!(self.holding, Some((Controlled | Guard | Stranded, _))) {
            self.mind.legs.active_at = now;
        }
        if self.holding.is_none()
            || self.body.seat.is_some()
            || now.since(self.mind.legs.active_at) < self.rules().positioning.restless_after
        {
            return;
        }
        // With no target it may still be hiding from someone.
        let known = self.mind.knowledge.records().map(|(_, record)| record.latest);
        let latest = known.max_by_key(|evidence| evidence.observed).map(|evidence| evidence.at);
        let believed = self.quarry.map(|quarry| quarry.at()).or(latest);
        let view = |cell| believed.map(|believed| terrain.sees(cell, believed));
        let mut steps: SmallVec<[Cell; 8]> = terrain.steps(at).map(|(_, next)| next).collect();
        steps.retain(|next| {
            let is_fixed = self.allies.at(*next).is_some_and(|ally| {
                ally.statuses.is_held(now) || ally.is_busy(now) || ally.seat.is_some()
            });
            !is_fixed && self.player_at(*next).is_none() && !self.breaks_bar(at, *next)
        });
        let came_from = self.mind.legs.came_from;
        if steps.iter().any(|next| self.is_open(*next)) {
            steps.retain(|next| self.is_open(*next));
        }
        steps.sort_by_key(|next| (came_from == Some(*next), next.gap(at)));
        let own_view = view(at);
        if let Some(&next) = steps.iter().find(|next| view(**next) == own_view).or(steps.first()) {
            self.release_claim();
            self.intent.motion = Motion::Squeeze(next);
        }
    }

    /// Free of allies, and of the players that it can see.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.context.occupants.get(cell).is_none() && self.player_at(cell).is_none()
    }

    pub(super) fn player_at(&self, cell: Cell) -> Option<PlayerId> {
        self.seen.iter().find(|sighting| sighting.at == cell).map(|sighting| sighting.player)
    }

    pub(super) fn is_barred(&self) -> bool {
        self.mind.pursuit.barred(self.now()).next().is_some()
    }

    /// Whether a step would close on a player whose chase is barred, as the crow flies or on foot.
    pub fn breaks_bar(&mut self, from: Cell, to: Cell) -> bool {
        let (context, mind, atlas) = (self.context, &*self.mind, &mut *self.planner.atlas);
        let believed =
            |player| mind.knowledge.record(player).filter(|_| context.is_standing(player));
        mind.pursuit.barred(context.now).filter_map(believed).any(|record| {
            let at = record.latest.at;
            to.gap(at) < from.gap(at)
                || atlas.distance(context, to, at.into()) < atlas.distance(context, from, at.into())
        })
    }
}
