//! Carrying out intents: turning, walking, and getting past allies.

use super::Turn;
use super::actors::Frame;
use super::components::{Assault, Body, Enemy, Footing};
use crate::base::{ActorId, Cell, EnemyId, Facing, Metres, Tick, Ticks, place_by_id};
use crate::content::{Content, Kind};
use crate::protocol::{Gait, Intent, Motion, Stimulus, What};
use crate::terrain::Terrain;

impl Turn<'_> {
    /// `intents` are in id order.
    pub fn execute(&mut self, intents: &[(EnemyId, Intent)]) {
        for (id, intent) in intents {
            self.execute_one(*id, intent, intents);
        }
    }

    fn execute_one(&mut self, id: EnemyId, intent: &Intent, intents: &[(EnemyId, Intent)]) {
        let (content, now) = (self.content, self.now);
        let is_seated = self.sim.seat_of(id).is_some();
        let Some(mut frame) = self.sim.actors.frame(id) else { return };
        let kind = &content[frame.enemy.kind];
        if frame.assault.is_some() || kind.links.is_some() || kind.cloak.is_some() {
            self.set_links(id, &intent.links);
            self.advance_attack(id, intent);
            self.recloak(id);
            let Some(afterwards) = self.sim.actors.frame(id) else { return };
            frame = afterwards;
        }
        let blinking = frame.enemy.blinking;
        frame.carry_itself(id, kind, intent, now, self.log);
        if frame.assault.is_some() || !frame.enemy.is_free(frame.body, now) {
            return frame.footing.halt();
        }
        let from = frame.body.at;
        let heading = match intent.motion {
            Motion::Step(to) | Motion::Squeeze(to) | Motion::Climb(to) => from.bearing(to),
            Motion::Stand | Motion::Dodge(_) | Motion::Blink => None,
        };
        if let Some(facing) = intent.face.or(heading) {
            frame.turn(facing, kind.turn, now);
        }
        let motion = if is_seated || frame.body.statuses.is_held(now) {
            Motion::Stand
        } else {
            intent.motion
        };
        if let Some((to, how)) = gait(&self.sim.terrain, kind, from, motion) {
            let stride = stride(content, frame.body, frame.enemy, intent, now);
            let length = from.distance(to);
            if frame.footing.gather(stride, length, now) {
                // Unless the step is taken, it is tried again on the next tick.
                let gathered = std::mem::replace(
                    &mut frame.footing.progress,
                    Metres((length.0 - stride.0).max(0.0)),
                );
                let spare = Metres((gathered.0 - length.0).clamp(0.0, stride.0));
                self.walk((id, intent), (from, to), how, spare, intents);
            }
        } else {
            frame.footing.halt();
            self.leap(id, from, motion, blinking);
        }
        if let Some(act) = intent.act {
            self.perform(id, act);
        }
    }

    /// By themselves, and so out of any vehicle.
    pub(super) fn shift(&mut self, id: ActorId, to: Cell, how: Gait) {
        self.unseat(id);
        self.carry_to(id, to, how);
    }

    pub(super) fn carry_to(&mut self, id: ActorId, to: Cell, how: Gait) {
        let (Some(from), now) = (self.sim.cell_of(id), self.now) else { return };
        self.sim.actors.relocate(id, to);
        self.sim.actors.edit(id, |footing: &mut Footing| footing.last_moved = now);
        self.log.push(What::Move { id, from, to, how });
    }

    pub(super) fn is_free(&self, id: EnemyId, body: &Body, enemy: &Enemy) -> bool {
        enemy.is_free(body, self.now) && self.sim.actors.get::<Assault>(id).is_none()
    }

    /// The moves that take no time.
    fn leap(&mut self, id: EnemyId, from: Cell, motion: Motion, blinking: Option<Cell>) {
        let terrain = &self.sim.terrain;
        match motion {
            Motion::Blink => {
                let to = blinking.filter(|to| terrain.is_joined(from, *to));
                if let Some(&to) = to.map(|to| self.free_cells(to, 1)).unwrap_or_default().first() {
                    self.shift(id.into(), to, Gait::Blink);
                }
            }
            Motion::Dodge(to)
                if terrain.joins(from, to) && self.sim.actors.occupant(to).is_none() =>
            {
                self.shift(id.into(), to, Gait::Dodge);
            }
            _ => {}
        }
    }

    fn walk(
        &mut self,
        (id, intent): (EnemyId, &Intent),
        (from, to): (Cell, Cell),
        how: Gait,
        spare: Metres,
        intents: &[(EnemyId, Intent)],
    ) {
        let insists = matches!(intent.motion, Motion::Squeeze(_));
        match self.sim.actors.occupant(to) {
            None => {
                self.shift(id.into(), to, how);
                self.sim.actors.edit(id, |footing: &mut Footing| footing.progress = spare);
            }
            Some(ActorId::Enemy(ally)) => {
                if how == Gait::Walk && self.may_swap(id, from, ally, insists, intents) {
                    self.swap(id, from, ally, to, intents);
                }
            }
            Some(ActorId::Player(player)) => {
                self.sim.actors.edit(id, |enemy: &mut Enemy| enemy.bumped = Some(player));
            }
        }
    }

    fn may_swap(
        &self,
        id: EnemyId,
        from: Cell,
        ally: EnemyId,
        insists: bool,
        intents: &[(EnemyId, Intent)],
    ) -> bool {
        let actors = &self.sim.actors;
        let Some(intent) = intent_of(intents, ally) else { return false };
        // Even a holder that wants to keep its place must let a waiting ally have a turn.
        let is_owed_a_turn = || {
            let cooldown = self.content.rules.positioning.swap_cooldown;
            intent.motion == Motion::Stand
                && actors
                    .get::<Footing>(id)
                    .is_some_and(|own| self.now.since(own.last_moved) >= cooldown)
        };
        if !(insists || intent.gives_way || intent.motion == Motion::Step(from) || is_owed_a_turn())
        {
            return false;
        }
        let Some(((body, enemy), footing)) = actors.enemy(ally).zip(actors.get::<Footing>(ally))
        else {
            return false;
        };
        // A swap must not carry the ally faster than it could have walked.
        let rested = self.now.since(footing.last_moved).0 as f32
            * stride(self.content, &body, &enemy, intent, self.now).0;
        !intent.keeps_off.contains(&from)
            && self.sim.seat_of(ally).is_none()
            && self.is_free(ally, &body, &enemy)
            && !body.statuses.is_held(self.now)
            && rested + ROUNDING >= body.at.distance(from).0
            && footing.swapped.iter().all(|&(other, until)| other != id || self.now >= until)
    }

    fn swap(
        &mut self,
        id: EnemyId,
        from: Cell,
        ally: EnemyId,
        to: Cell,
        intents: &[(EnemyId, Intent)],
    ) {
        self.shift(id.into(), to, Gait::Swap);
        self.shift(ally.into(), from, Gait::Swap);
        if intent_of(intents, ally).is_some_and(|intent| intent.motion != Motion::Step(from)) {
            self.tell(ally, Stimulus::Displaced);
        }
        let (now, cooldown) = (self.now, self.content.rules.positioning.swap_cooldown);
        for (one, other) in [(id, ally), (ally, id)] {
            self.sim.actors.edit(one, |footing: &mut Footing| {
                footing.progress = Metres(0.0);
                footing.swapped.retain(|(_, until)| now < *until);
                footing.swapped.push((other, now + cooldown));
            });
        }
    }
}

impl Frame<'_> {
    /// An eighth of a circle at a time, each of which `takes` a while.
    pub(super) fn turn(&mut self, towards: Facing, takes: Ticks, now: Tick) {
        let eighths = self.body.facing.turn_to(towards).signum();
        if eighths != 0 && now >= self.footing.turn_ready {
            self.footing.turn_ready = now + takes;
            self.body.facing = self.body.facing.turned(eighths);
        }
    }
}

impl Footing {
    fn halt(&mut self) {
        self.progress = Metres(0.0);
    }

    /// Adds a tick's stride, and says whether a step of this length is due.
    fn gather(&mut self, stride: Metres, length: Metres, now: Tick) -> bool {
        // Never more than this step needs, so that being held up cannot be made up for later.
        self.progress.0 = self.progress.0.min(length.0) + stride.0;
        self.progress.0 + ROUNDING >= length.0 && (self.last_moved < now || now == Tick(0))
    }
}

/// Where a motion that takes time leads, and how, if the ground allows it.
fn gait(terrain: &Terrain, kind: &Kind, from: Cell, motion: Motion) -> Option<(Cell, Gait)> {
    match motion {
        Motion::Step(to) if kind.flies && from.is_beside(to) && terrain.is_airspace(to) => {
            Some((to, Gait::Fly))
        }
        Motion::Step(to) | Motion::Squeeze(to) if terrain.joins(from, to) => Some((to, Gait::Walk)),
        Motion::Climb(to) if terrain.can_climb(from, to) => Some((to, Gait::Climb)),
        _ => None,
    }
}

/// The ground that an enemy covers in one tick.
fn stride(content: &Content, body: &Body, enemy: &Enemy, intent: &Intent, now: Tick) -> Metres {
    let kind = &content[enemy.kind];
    let speed = kind.alert_speed.filter(|_| intent.alert).unwrap_or(kind.speed);
    Metres(speed.per_tick().0 * body.pace(&content.rules, now))
}

/// Keeps five strides of 0.4 m from falling a hair short of a cell.
const ROUNDING: f32 = 1e-4;

pub(super) fn intent_of(intents: &[(EnemyId, Intent)], id: EnemyId) -> Option<&Intent> {
    place_by_id(intents, id.0, |(id, _)| id.0).map(|at| &intents[at].1)
}
