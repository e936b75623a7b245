//! Moving one enemy, a step at a time: flow fields, claimed routes, queues and detours.

use std::f32::consts::SQRT_2;

use skyholm_core::{Area, Cell, Metres, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{Failure, HoldPurpose};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::intent::Motion;
use skyholm_protocol::log::Log;
use skyholm_protocol::vehicle::Helm;
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::planner::Planner;
use super::query::{Query, Spot};
use super::state::{Detour, JOSTLE, NavigationState};
use crate::blackboard::Chases;
use crate::context::BehaviourContext;

/// How long a query that found nothing is left before it is tried again.
const RETRY: Ticks = Ticks(5);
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

/// How it means to move on this tick.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    pub motion: Motion,
    pub helm: Helm,
    /// Why it stands, and until when.
    pub hold: Option<(HoldPurpose, Tick)>,
    /// An ally that needs to get past may swap places with it.
    pub gives_way: bool,
    /// The cells beside it that no swap may carry it to.
    pub keeps_off: ThinVec<Cell>,
}

pub struct Navigator<'a> {
    pub context: &'a BehaviourContext<'a>,
    pub state: &'a mut NavigationState,
    pub planner: &'a mut Planner,
    pub log: &'a mut Log,
    pub steering: Steering,
    /// Whose pursuit allowance has paid for this tick.
    pub chased: Option<PlayerId>,
    /// It waits rather than step into a blast.
    pub shuns_blasts: bool,
    /// Where it believes the players to be whose chase is barred.
    barred: SmallVec<[Cell; 2]>,
}

impl<'a> Navigator<'a> {
    pub fn new(
        context: &'a BehaviourContext<'a>,
        state: &'a mut NavigationState,
        planner: &'a mut Planner,
        log: &'a mut Log,
    ) -> Self {
        let (steering, barred) = (Steering::default(), SmallVec::new());
        Self { context, state, planner, log, steering, chased: None, shuns_blasts: false, barred }
    }

    /// Takes the next step towards any cell of `goal`, down the flow field that all share.
    pub fn go(&mut self, goal: impl Into<Area>) -> Progress {
        self.go_to_area(goal.into())
    }

    fn go_to_area(&mut self, goal: Area) -> Progress {
        let (context, at) = (self.context, self.context.body.at);
        self.release_claim();
        self.state.head_for(goal);
        if goal.contains(at) {
            return Progress::Arrived;
        }
        if context.is_held() {
            return self.wait(HoldPurpose::Controlled);
        }
        if let Some(next) = self.next_on_detour(goal) {
            return self.step_to(next);
        }
        let Some((field, _)) = self.planner.flow_fields.field(context.world, at, goal) else {
            self.fail(Failure::NoRoute);
            return Progress::Failed;
        };
        let mut steps = SmallVec::<[_; 8]>::new();
        field.downhill(context.terrain, at).for_each(|step| steps.push(step));
        if self.is_barred() {
            steps.retain(|(_, next)| !self.breaks_bar(at, *next));
        }
        let best = steps.iter().copied().min_by_key(|&(length, next)| {
            (!context.is_open(next), self.would_dither(next), length, next.gap(goal.centre()))
        });
        let Some((_, next)) = best else { return self.wait(HoldPurpose::Barred) };
        if self.state.held_up >= context.rules.positioning.queue_patience {
            self.go_round_queue(next, goal);
        }
        self.step_to(next)
    }

    /// Claims the free cell nearby with the least `cost`, which is in metres of walking, or `None`
    /// to rule a cell out. [`Self::follow`] walks there. It may be the cell that it stands on.
    pub fn seek(&mut self, cost: impl Fn(Spot<'_>) -> Option<f32>) -> Result<Cell, Failure> {
        self.seek_above(&|_| f32::MIN, &cost)
    }

    /// The same, for a `cost` that is dear to work out and never below a cheap `floor`.
    pub fn seek_above(
        &mut self,
        floor: &dyn Fn(Spot<'_>) -> f32,
        cost: &dyn Fn(Spot<'_>) -> Option<f32>,
    ) -> Result<Cell, Failure> {
        let (context, body) = (self.context, self.context.body);
        if context.is_held() {
            return Err(Failure::Blocked);
        }
        if context.now < self.state.retry_at {
            return Err(self.state.failure.unwrap_or(Failure::Blocked));
        }
        self.planner.admit(body.id, context.now).inspect_err(|failure| self.fail(*failure))?;

        let mut reach = std::mem::take(&mut self.planner.scratch.reach);
        let (most, is_barred) = (context.rules.positioning.search_cells, self.is_barred());
        reach.spread(context.terrain, body.at, most, |from, to| {
            context.is_open(to) && !(is_barred && self.breaks_bar(from, to))
        });
        self.planner.charge(reach.cells.len());
        let query = Query { context, planner: self.planner, cells: &reach.cells, cost };
        if let Some(trace) = self.log.decision_trace_of(body.id) {
            trace.places = query.costs();
        }
        let found = query.best(floor);
        match found {
            Ok(cell) => self.claim(cell, reach.path_to(cell)),
            Err(failure) => self.fail(failure),
        }
        self.planner.scratch.reach = reach;
        found
    }

    /// Takes the next step to its claimed cell. Only that claim is lost if the way has closed.
    pub fn follow(&mut self) -> Progress {
        let (context, at) = (self.context, self.context.body.at);
        let (Some(claim), Some(&next)) = (self.state.claim(), self.state.path.last()) else {
            return Progress::Arrived;
        };
        let is_settled_on = !context.is_open(claim)
            && claim != next
            && context.allies.at(claim).is_none_or(|ally| ally.statuses.is_held(context.now));
        let is_stuck = self.state.held_up >= JOSTLE || context.player_at(next).is_some();
        if is_settled_on
            || is_stuck
            || !context.terrain.joins(at, next)
            || self.breaks_bar(at, next)
        {
            self.release_claim();
            self.fail(if context.is_open(claim) { Failure::Blocked } else { Failure::Claimed });
            self.state.held_up = Ticks::ZERO;
            return Progress::Failed;
        }
        if context.is_held() { self.wait(HoldPurpose::Controlled) } else { self.step_to(next) }
    }

    /// Declares why it stands. Holds that nothing but the world can end last longer.
    pub fn hold(&mut self, purpose: HoldPurpose) {
        use HoldPurpose::{Controlled, Guard, Stranded};
        let (rules, is_held) = (&self.context.rules.positioning, self.context.is_held());
        let purpose =
            if is_held && !matches!(purpose, Guard | Stranded) { Controlled } else { purpose };
        let is_open_ended = matches!(purpose, Controlled | Guard | Stranded);
        let lasts = if is_open_ended { rules.hold_limit } else { rules.reassess };
        let (statuses, mut until) = (self.context.body.statuses, self.context.now + lasts);
        if purpose == Controlled && is_held {
            until = until.min(statuses.ends(Status::Rooted).max(statuses.ends(Status::Stunned)));
        }
        self.steering.hold = Some((purpose, until));
    }

    /// Holds, but lets any ally past.
    pub fn stand_aside(&mut self, purpose: HoldPurpose) {
        self.steering.gives_way = true;
        self.hold(purpose);
    }

    /// Drops its route and its claim.
    pub fn stop(&mut self) {
        self.release_claim();
        self.state.stop();
    }

    pub fn release_claim(&mut self) {
        if let Some(cell) = self.state.claim() {
            self.planner.release(cell);
            self.state.path.clear();
            self.log.push(EventKind::Claim { id: self.context.body.id, at: None });
        }
    }

    /// A deferral is no failure of the route: it is asked again on the very next tick.
    pub fn fail(&mut self, failure: Failure) {
        if failure != Failure::Deferred {
            self.state.retry_at = self.context.now + RETRY;
        }
        if self.state.failure.replace(failure) != Some(failure) {
            self.log.push(EventKind::PlanFailed { id: self.context.body.id, failure });
        }
    }

    /// The walk between two places. `None` if there is none.
    pub fn walk_between(
        &mut self,
        from: Cell,
        to: impl Into<Area>,
    ) -> Option<skyholm_core::terrain::Length> {
        self.planner.flow_fields.distance(self.context.world, from, to.into())
    }

    /// From now on it takes no step that closes on a player whose chase is barred.
    pub fn keep_away_from_barred(&mut self, chases: &Chases) {
        let BehaviourContext { world, knowledge, .. } = self.context;
        let barred = chases.barred(world.now).filter(|player| world.is_standing(*player));
        self.barred =
            barred.filter_map(|player| Some(knowledge.record(player)?.latest.at)).collect();
    }

    pub(super) fn is_barred(&self) -> bool {
        !self.barred.is_empty()
    }

    /// Whether a step would close on such a player, as the crow flies or on foot.
    pub(super) fn breaks_bar(&mut self, from: Cell, to: Cell) -> bool {
        let (world, fields) = (self.context.world, &mut self.planner.flow_fields);
        self.barred.iter().any(|&player| {
            to.gap(player) < from.gap(player)
                || fields.distance(world, to, player.into())
                    < fields.distance(world, from, player.into())
        })
    }

    fn claim(&mut self, cell: Cell, path: Vec<Cell>) {
        let body = self.context.body;
        self.release_claim();
        (self.state.path, self.state.goal, self.state.failure) = (path.into(), None, None);
        if cell != body.at {
            self.planner.reserve(cell, body.id);
            self.log.push(EventKind::Claim { id: body.id, at: Some(cell) });
        }
    }

    /// Steps, or leans on the ally in the way in case it will swap.
    fn step_to(&mut self, next: Cell) -> Progress {
        let context = self.context;
        if self.would_dither(next) {
            self.steering.gives_way = true;
            return self.wait(HoldPurpose::Look);
        }
        if self.shuns_blasts && context.is_in_blast(next) && !context.is_in_blast(context.body.at) {
            return self.wait(HoldPurpose::Avoid);
        }
        let blocker = context.player_at(next);
        self.state.press(next, context.is_open(next), blocker);
        if blocker.is_none() {
            self.steering.motion = Motion::Step(next);
        }
        // In a crowd, each cell that comes free may go to someone else first.
        let is_overdue = self.state.stalled > longest_step(context) + Ticks::BEAT;
        let is_queuing = blocker.is_some() || self.state.held_up >= JOSTLE || is_overdue;
        if is_queuing { self.wait(HoldPurpose::Queue) } else { Progress::Moving }
    }

    fn would_dither(&self, next: Cell) -> bool {
        self.state.would_dither(next, self.context.rules.positioning.reassess * 2, self.context.now)
    }

    fn wait(&mut self, purpose: HoldPurpose) -> Progress {
        self.hold(purpose);
        Progress::Waiting
    }

    fn next_on_detour(&mut self, goal: Area) -> Option<Cell> {
        let BehaviourContext { rules, terrain, body, .. } = self.context;
        let detour = self.state.detour.as_ref()?;
        let is_still_wanted =
            detour.bound_for.is_within(rules.director.guidance.block, goal.centre())
                && self.state.held_up < rules.positioning.queue_patience;
        let next = detour.path.last().copied().filter(|next| {
            is_still_wanted && terrain.joins(body.at, *next) && !self.breaks_bar(body.at, *next)
        });
        if next.is_none() {
            self.state.detour = None;
        }
        next
    }

    /// Traces the queue ahead to its end, and looks for another way to there.
    fn go_round_queue(&mut self, next: Cell, goal: Area) {
        let context @ &BehaviourContext { world, terrain, body, allies, now, .. } = self.context;
        let is_fixed = |cell| allies.at(cell).is_some_and(|ally| ally.statuses.is_held(now));
        // In the thick of a crowd every other way is a queue too.
        let room = terrain.steps(body.at).filter(|(_, cell)| context.is_open(*cell)).count();
        if room < ELBOW_ROOM && allies.near(body, THRONG.0).count() >= THRONG.1 && !is_fixed(next) {
            self.state.held_up = JOSTLE;
            return;
        }
        let Some((field, _)) = self.planner.flow_fields.field(world, next, goal) else { return };
        let (mut queue, mut beyond) = (Vec::new(), next);
        while world.occupants.get(beyond).is_some()
            && let Some((_, further)) = field.downhill(terrain, beyond).min()
        {
            queue.push(std::mem::replace(&mut beyond, further));
        }
        if queue.is_empty() {
            return;
        }
        if let Err(failure) = self.planner.admit(body.id, now) {
            return self.fail(failure);
        }
        let mut pathfinder = std::mem::take(&mut self.planner.scratch.pathfinder);
        let most = context.rules.positioning.detour_cells.into();
        let path = pathfinder.route(terrain, (body.at, beyond), most, |from, to| {
            !is_fixed(to)
                && !queue.contains(&to)
                && (to == beyond || context.player_at(to).is_none())
                && !self.breaks_bar(from, to)
        });
        self.planner.charge(pathfinder.work);
        self.planner.scratch.pathfinder = pathfinder;
        self.state.held_up = Ticks::ZERO;
        match path {
            Some(path) => {
                self.state.detour = Some(Detour { bound_for: goal.centre(), path: path.into() });
            }
            None => self.fail(Failure::Blocked),
        }
    }
}

/// The time that a diagonal takes it, with nobody in the way.
fn longest_step(context: &BehaviourContext<'_>) -> Ticks {
    let is_slowed = context.body.statuses.has(Status::Slowed, context.now);
    let pace = if is_slowed { context.rules.combat.slowed_speed.0 } else { 1.0 };
    Ticks((Metres::CELL.0 * SQRT_2 / (context.kind.speed.per_tick().0 * pace)).ceil() as u32)
}
