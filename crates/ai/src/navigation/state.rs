//! What an enemy keeps of its getting about, from tick to tick.

use serde::{Deserialize, Serialize};
use skyholm_content::PositioningRules;
use skyholm_core::terrain::{Field, Terrain};
use skyholm_core::{Area, Cell, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{Failure, HoldPurpose};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;
use skyholm_protocol::percept::{Percept, Stimulus};
use smallvec::SmallVec;
use thin_vec::ThinVec;

/// There, back and there again is a change of mind. Any more would be dithering.
const MOST_WAVERS: usize = 3;
/// Following an ally who is walking too means waiting this long now and then. Longer is a queue.
pub(super) const JOSTLE: Ticks = Ticks(8);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NavigationState {
    at: Cell,
    came_from: Option<Cell>,
    /// When it last moved or attacked.
    pub(super) active_at: Tick,
    /// Where it is following a shared field to.
    pub(super) goal: Option<Area>,
    /// Its own route to a claimed cell, last cell first.
    pub(super) path: ThinVec<Cell>,
    /// A way round a blockage. It outlasts a change of behaviour, as the blockage does.
    pub(super) detour: Option<Detour>,
    /// The cell that it last tried to step to.
    #[serde(default)]
    next: Option<Cell>,
    /// How long its next step has been taken by someone else.
    pub(super) held_up: Ticks,
    /// How long it has been trying to take a step, whichever, and has not.
    pub(super) stalled: Ticks,
    /// When it took its latest steps, for as long as each undid the one before.
    wavering: SmallVec<[Tick; MOST_WAVERS]>,
    /// The player in its way, and for how long.
    blocker: Option<(PlayerId, Ticks)>,
    pub hold: Option<(HoldPurpose, Tick)>,
    pub failure: Option<Failure>,
    /// A failed search is not repeated before this.
    pub(super) retry_at: Tick,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Detour {
    pub bound_for: Cell,
    pub path: ThinVec<Cell>,
}

impl NavigationState {
    pub fn new(at: Cell, now: Tick) -> Self {
        Self {
            at,
            came_from: None,
            active_at: now,
            goal: None,
            path: ThinVec::new(),
            detour: None,
            next: None,
            held_up: Ticks::ZERO,
            stalled: Ticks::ZERO,
            wavering: SmallVec::new(),
            blocker: None,
            hold: None,
            failure: None,
            retry_at: now,
        }
    }

    /// Catches up with what its body has done.
    pub fn sense(&mut self, percept: &Percept, now: Tick, log: &mut Log) {
        let body = &percept.body;
        if body.at != self.at {
            if self.came_from != Some(body.at) {
                self.wavering.clear();
            } else if self.wavering.len() == MOST_WAVERS {
                self.wavering.remove(0);
            }
            self.wavering.push(now);
            self.stalled = Ticks::ZERO;
            self.came_from = Some(std::mem::replace(&mut self.at, body.at));
            (self.active_at, self.held_up, self.blocker) = (now, Ticks::ZERO, None);
            self.hold.take_if(|(purpose, _)| *purpose != HoldPurpose::Ride);
        }
        if body.windup.is_some() {
            (self.active_at, self.stalled, self.hold) = (now, Ticks::ZERO, None);
        }
        let had_claim = self.claim().is_some();
        let detour = self.detour.as_mut().map(|detour| &mut detour.path);
        for path in
            detour.into_iter().chain([&mut self.path]).filter(|path| path.last() == Some(&body.at))
        {
            path.pop();
        }
        if percept.stimuli.contains(&Stimulus::Displaced) {
            self.path.clear();
        }
        if had_claim && self.claim().is_none() {
            log.push(EventKind::Claim { id: body.id, at: None });
        }
    }

    pub fn claim(&self) -> Option<Cell> {
        self.path.first().copied()
    }

    /// Since it last moved or attacked.
    pub fn still_for(&self, now: Tick) -> Ticks {
        now.since(self.active_at)
    }

    pub fn came_from(&self) -> Option<Cell> {
        self.came_from
    }

    /// Whether it is walking the long way round a blockage.
    pub fn is_on_detour(&self) -> bool {
        self.goal.is_some() && self.detour.is_some()
    }

    pub fn has_detour(&self) -> bool {
        self.detour.as_ref().is_some_and(|detour| !detour.path.is_empty())
    }

    pub fn drop_detour(&mut self) {
        self.detour = None;
    }

    pub fn destination(&self) -> Option<Area> {
        self.claim().map(Area::from).or(self.goal)
    }

    pub fn blocker(&self, at_least: Ticks) -> Option<PlayerId> {
        self.blocker.filter(|(_, lasted)| *lasted >= at_least).map(|(player, _)| player)
    }

    /// When its holds next need looking at. `None` unless it is following a field with no player in its way.
    pub fn next_change(&self, rules: &PositioningRules, now: Tick) -> Option<Tick> {
        let hold = match self.hold {
            Some((HoldPurpose::Queue, until)) => until,
            Some(_) => return None,
            None if self.held_up > Ticks::ZERO => {
                now + (JOSTLE - self.held_up.max(self.stalled)).max(Ticks::BEAT)
            }
            None => Tick::NEVER,
        };
        let is_plain = self.goal.is_some()
            && self.blocker.is_none()
            && self.failure != Some(Failure::Deferred);
        is_plain.then_some(hold.min(self.active_at + rules.restless_after))
    }

    pub fn is_held_up(&self) -> bool {
        self.held_up > Ticks::ZERO
    }

    /// Whether a hold for a token, or for an ally to get out of its blast, has just run out.
    pub fn has_waited_its_turn(&self, now: Tick) -> bool {
        matches!(self.hold, Some((HoldPurpose::Token | HoldPurpose::AllyInBlast, until)) if now >= until)
    }

    /// The cell that it is trying to step to, while somebody is on it.
    pub fn waits_for(&self) -> Option<Cell> {
        self.next.filter(|_| self.is_held_up() && self.goal.is_some())
    }

    /// Whether this step would go on with a to-and-fro of late, whichever behaviours asked for it.
    pub(super) fn would_dither(&self, next: Cell, lately: Ticks, now: Tick) -> bool {
        self.came_from == Some(next)
            && self.wavering.len() == MOST_WAVERS
            && self.wavering.iter().all(|stepped| now.since(*stepped) <= lately)
    }

    /// One tick of trying to take a step.
    pub(super) fn press(&mut self, next: Cell, is_open: bool, blocker: Option<PlayerId>) {
        self.next = Some(next);
        self.stalled += Ticks::ONE;
        self.held_up = if is_open { Ticks::ZERO } else { self.held_up + Ticks::ONE };
        let same = self.blocker.filter(|(player, _)| Some(*player) == blocker);
        let lasted = same.map_or(Ticks::ZERO, |(_, lasted)| lasted);
        self.blocker = blocker.map(|player| (player, lasted + Ticks::ONE));
    }

    /// More ticks of trying the same step.
    pub fn keep_pressing(&mut self, ticks: Ticks, is_open: bool) {
        self.stalled += ticks;
        if !is_open {
            self.held_up += ticks;
        }
    }

    pub fn head_for(&mut self, goal: Area) {
        self.goal = Some(goal);
    }

    pub fn stop(&mut self) {
        self.path.clear();
        (self.goal, self.blocker, self.failure, self.retry_at) = (None, None, None, Tick(0));
    }

    /// The way that it would go from here if nobody stood in it.
    pub fn route(&self, at: Cell, terrain: &Terrain) -> Vec<Cell> {
        let ahead = |path: &[Cell]| path.iter().rev().copied().filter(|cell| *cell != at).collect();
        match (self.goal, &self.detour) {
            _ if !self.path.is_empty() => ahead(&self.path),
            (Some(_), Some(detour)) => ahead(&detour.path),
            (Some(goal), None) => Field::new(terrain, goal).route(terrain, at, goal.centre()),
            (None, _) => Vec::new(),
        }
    }
}
