//! Carrying out intents: turning, walking, and getting past allies.

use super::Turn;
use super::components::{Assault, Body, Enemy, Footing};
use crate::base::{ActorId, Cell, EnemyId, Facing, Metres, Tick};
use crate::protocol::{Gait, Intent, Motion, Status, Stimulus, What};

impl Turn<'_> {
    /// `intents` are in id order.
    pub fn execute(&mut self, intents: &[(EnemyId, Intent)]) {
        for (id, intent) in intents {
            self.set_links(*id, &intent.links);
            self.advance_attack(*id, intent);
            self.recloak(*id);
            let blinking = self.sim.actors.enemy(*id).and_then(|(_, enemy)| enemy.blinking);
            self.carry_itself(*id, intent);
            let Some((body, enemy)) = self.sim.actors.enemy(*id) else { continue };
            if self.is_free(*id, &body, &enemy) {
                self.move_enemy(*id, body, Enemy { blinking, ..enemy }, intent, intents);
                if let Some(act) = intent.act {
                    self.perform(*id, act);
                }
            } else {
                self.halt(*id);
            }
        }
    }

    pub(super) fn shift(&mut self, id: ActorId, to: Cell, how: Gait) {
        let (Some(from), now) = (self.sim.cell_of(id), self.now) else { return };
        self.sim.actors.relocate(id, to);
        self.sim.actors.edit(id, |footing: &mut Footing| footing.last_moved = now);
        self.log.push(What::Move { id, from, to, how });
    }

    /// An eighth of a circle at a time.
    pub(super) fn turn(&mut self, id: EnemyId, towards: Facing) {
        let Some((body, enemy)) = self.sim.actors.enemy(id) else { return };
        let (now, takes) = (self.now, self.content[enemy.kind].turn);
        let eighths = body.facing.turn_to(towards).signum();
        let may_turn = |footing: &mut Footing| {
            (eighths != 0 && now >= footing.turn_ready).then(|| footing.turn_ready = now + takes)
        };
        if self.sim.actors.edit(id, may_turn).flatten().is_some() {
            self.sim.actors.edit(id, |body: &mut Body| body.facing = body.facing.turned(eighths));
        }
    }

    /// The share of its speed that an actor has.
    pub(super) fn pace(&self, body: &Body) -> f32 {
        let slowed = body.statuses.has(Status::Slowed, self.now);
        if slowed { self.content.rules.combat.slowed_speed.0 } else { 1.0 }
    }

    pub(super) fn is_free(&self, id: EnemyId, body: &Body, enemy: &Enemy) -> bool {
        self.now >= enemy.recovers
            && !body.statuses.has(Status::Stunned, self.now)
            && self.sim.actors.get::<Assault>(id).is_none()
    }

    fn move_enemy(
        &mut self,
        id: EnemyId,
        body: Body,
        enemy: Enemy,
        intent: &Intent,
        intents: &[(EnemyId, Intent)],
    ) {
        let heading = match intent.motion {
            Motion::Step(to) | Motion::Squeeze(to) | Motion::Climb(to) => body.at.bearing(to),
            Motion::Stand | Motion::Dodge(_) | Motion::Blink => None,
        };
        if let Some(facing) = intent.face.or(heading) {
            self.turn(id, facing);
        }
        let (terrain, is_loose) = (&self.sim.terrain, !body.statuses.is_held(self.now));
        let may_go = |to| is_loose && terrain.joins(body.at, to);
        let stride = self.stride(&body, &enemy, intent);
        match intent.motion {
            Motion::Step(to)
                if self.content[enemy.kind].flies
                    && is_loose
                    && body.at.is_beside(to)
                    && terrain.is_airspace(to) =>
            {
                self.walk(id, (body.at, to), Gait::Fly, stride, intents);
            }
            Motion::Step(to) | Motion::Squeeze(to) if may_go(to) => {
                self.walk(id, (body.at, to), Gait::Walk, stride, intents);
            }
            Motion::Climb(to) if is_loose && terrain.can_climb(body.at, to) => {
                self.walk(id, (body.at, to), Gait::Climb, stride, intents);
            }
            Motion::Blink if is_loose => {
                let to = enemy.blinking.filter(|to| terrain.is_joined(body.at, *to));
                if let Some(&to) = to.map(|to| self.free_cells(to, 1)).unwrap_or_default().first() {
                    self.shift(id.into(), to, Gait::Blink);
                }
                self.halt(id);
            }
            Motion::Dodge(to) if may_go(to) && self.sim.actors.occupant(to).is_none() => {
                self.shift(id.into(), to, Gait::Dodge);
                self.halt(id);
            }
            _ => self.halt(id),
        }
    }

    fn halt(&mut self, id: EnemyId) {
        self.sim.actors.edit(id, |footing: &mut Footing| footing.progress = Metres(0.0));
    }

    /// The ground that an enemy covers in one tick.
    fn stride(&self, body: &Body, enemy: &Enemy, intent: &Intent) -> Metres {
        let kind = &self.content[enemy.kind];
        let speed = kind.alert_speed.filter(|_| intent.alert).unwrap_or(kind.speed);
        Metres(speed.per_tick().0 * self.pace(body))
    }

    fn walk(
        &mut self,
        id: EnemyId,
        (from, to): (Cell, Cell),
        how: Gait,
        stride: Metres,
        intents: &[(EnemyId, Intent)],
    ) {
        let (length, now) = (from.distance(to).0, self.now);
        let gather = |footing: &mut Footing| {
            // Never more than this step needs, so that being held up cannot be made up for later.
            footing.progress.0 = footing.progress.0.min(length) + stride.0;
            footing.progress.0 + ROUNDING >= length && (footing.last_moved < now || now == Tick(0))
        };
        if self.sim.actors.edit(id, gather) != Some(true) {
            return;
        }
        match self.sim.actors.occupant(to) {
            None => self.shift(id.into(), to, how),
            Some(ActorId::Enemy(ally))
                if how == Gait::Walk && self.may_swap(id, from, ally, intents) =>
            {
                self.swap(id, from, ally, to, intents);
            }
            Some(blocker) => {
                self.sim.actors.edit(id, |enemy: &mut Enemy| enemy.bumped = blocker.player());
                self.sim.actors.edit(id, |footing: &mut Footing| {
                    footing.progress.0 = (length - stride.0).max(0.0);
                });
                return;
            }
        }
        self.sim.actors.edit(id, |footing: &mut Footing| {
            footing.progress.0 = (footing.progress.0 - length).clamp(0.0, stride.0);
        });
    }

    fn may_swap(
        &self,
        id: EnemyId,
        from: Cell,
        ally: EnemyId,
        intents: &[(EnemyId, Intent)],
    ) -> bool {
        let actors = &self.sim.actors;
        let (Some((body, enemy)), Some(footing), Some(intent)) =
            (actors.enemy(ally), actors.get::<Footing>(ally), intent_of(intents, ally))
        else {
            return false;
        };
        // A swap must not carry the ally faster than it could have walked.
        let rested =
            self.now.since(footing.last_moved).0 as f32 * self.stride(&body, &enemy, intent).0;
        let insists =
            intent_of(intents, id).is_some_and(|own| matches!(own.motion, Motion::Squeeze(_)));
        // Even a holder that wants to keep its place must let a waiting ally have a turn.
        let cooldown = self.content.rules.positioning.swap_cooldown;
        let is_owed_a_turn = intent.motion == Motion::Stand
            && actors
                .get::<Footing>(id)
                .is_some_and(|own| self.now.since(own.last_moved) >= cooldown);
        (insists || is_owed_a_turn || intent.gives_way || intent.motion == Motion::Step(from))
            && !intent.keeps_off.contains(&from)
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

/// Keeps five strides of 0.4 m from falling a hair short of a cell.
const ROUNDING: f32 = 1e-4;

fn intent_of(intents: &[(EnemyId, Intent)], id: EnemyId) -> Option<&Intent> {
    intents.binary_search_by_key(&id, |(id, _)| *id).ok().map(|at| &intents[at].1)
}
