//! Carrying out intents: turning, walking, and getting past allies.

use super::Turn;
use super::actors::Frame;
use super::components::{Assault, Body, Enemy, Footing};
use crate::base::{ActorId, Cell, EnemyId, Facing, Metres, Tick, Ticks, place_by_id};
use crate::content::{Content, Kind};
use crate::protocol::{Gait, Intent, Motion, Stimulus, What};
use crate::terrain::Terrain;

impl Turn<'_> {
    /// Attacks and links first, then every body's own turning and striding, and last the moves and
    /// acts that bodies could get in each other's way with. `intents` are in id order.
    pub fn execute(&mut self, intents: &[(EnemyId, Intent)]) {
        let (content, now) = (self.content, self.now);
        let mut busy = self.sim.actors.enemies_with::<Assault>();
        busy.extend(self.sim.actors.enemies_whose(|it: &Enemy| {
            content[it.kind].links.is_some()
                || (content[it.kind].cloak.is_some() && now > it.exposed_until)
        }));
        busy.sort();
        busy.dedup();
        for (id, intent) in busy.into_iter().filter_map(|id| Some((id, intent_of(intents, id)?))) {
            self.set_links(id, &intent.links);
            self.advance_attack(id, intent);
            self.recloak(id);
        }

        let (sim, log, mut due) = (&*self.sim, &mut *self.log, Vec::new());
        let mut waiting = intents.iter().peekable();
        sim.actors.each_frame(|id, mut frame| {
            while waiting.next_if(|(gone, _)| *gone < id).is_some() {}
            if let Some((_, intent)) = waiting.next_if(|(next, _)| *next == id) {
                let (kind, blinking) = (&content[frame.enemy.kind], frame.enemy.blinking);
                frame.carry_itself(id, kind, intent, now, log);
                let is_seated = sim.seat_of(id).is_some();
                due.extend(
                    frame
                        .exert(intent, is_seated, (content, &sim.terrain), now)
                        .map(|step| (id, intent, frame.body.at, blinking, step)),
                );
            }
        });

        for (id, intent, from, blinking, effort) in due {
            // An ally may have swapped with it meanwhile.
            match effort {
                _ if self.sim.actors.occupants().get(from) != Some(id)
                    && self.sim.seat_of(id).is_none() => {}
                Effort::Step { to, how, spare } => {
                    self.walk((id, intent), (from, to), how, spare, intents);
                }
                Effort::Leap => self.leap(id, from, intent.motion, blinking),
                Effort::ActOnly => {}
            }
            if let Some(act) = intent.act {
                self.perform(id, act);
            }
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

/// What a body is ready to do on this tick, apart from its act.
#[derive(Clone, Copy)]
enum Effort {
    /// With the ground that it will have covered of the step after.
    Step {
        to: Cell,
        how: Gait,
        spare: Metres,
    },
    Leap,
    ActOnly,
}

impl Frame<'_> {
    /// Turns and strides. `None` if that is all.
    fn exert(
        &mut self,
        intent: &Intent,
        is_seated: bool,
        (content, terrain): (&Content, &Terrain),
        now: Tick,
    ) -> Option<Effort> {
        if self.assault.is_some() || !self.enemy.is_free(self.body, now) {
            self.footing.halt();
            return None;
        }
        let (kind, from) = (&content[self.enemy.kind], self.body.at);
        let heading = || match intent.motion {
            Motion::Step(to) | Motion::Squeeze(to) | Motion::Climb(to) => from.bearing(to),
            Motion::Stand | Motion::Dodge(_) | Motion::Blink => None,
        };
        if let Some(facing) = intent.face.or_else(heading) {
            self.turn(facing, kind.turn, now);
        }
        let motion = if is_seated || self.body.statuses.is_held(now) {
            Motion::Stand
        } else {
            intent.motion
        };
        let effort = if let Some((to, how)) = gait(terrain, kind, from, motion) {
            let stride = stride(content, self.body, self.enemy, intent, now);
            self.footing.gather(stride, from.distance(to), now).map(|spare| Effort::Step {
                to,
                how,
                spare,
            })
        } else {
            self.footing.halt();
            matches!(motion, Motion::Blink | Motion::Dodge(_)).then_some(Effort::Leap)
        };
        effort.or(intent.act.map(|_| Effort::ActOnly))
    }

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

    /// Adds a tick's stride. If a step of this length is due, returns what is over. Unless the step
    /// is then taken, it comes due again on the next tick.
    fn gather(&mut self, stride: Metres, length: Metres, now: Tick) -> Option<Metres> {
        // Never more than this step needs, so that being held up cannot be made up for later.
        self.progress.0 = self.progress.0.min(length.0) + stride.0;
        let is_due =
            self.progress.0 + ROUNDING >= length.0 && (self.last_moved < now || now == Tick(0));
        is_due.then(|| {
            let gathered =
                std::mem::replace(&mut self.progress, Metres((length.0 - stride.0).max(0.0)));
            Metres((gathered.0 - length.0).clamp(0.0, stride.0))
        })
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
