//! Carrying out intents, and getting past allies.

use skyholm_core::{ActorId, Cell, EnemyId, Metres, Tick, place_by_id};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::intent::{Intent, Motion};
use skyholm_protocol::percept::Stimulus;

use super::Turn;
use super::components::{Assault, Body, Enemy, Footing, Wards};
use super::footing::{Effort, ROUNDING, stride};

impl Turn<'_> {
    /// Attacks and links first, then every body's own turning and striding, and last the moves and
    /// acts that bodies could get in each other's way with. `intents` are in id order.
    pub fn execute(&mut self, intents: &[(EnemyId, Intent)]) {
        self.attack_and_link(intents);
        for due in self.exert_all(intents) {
            self.complete(&due, intents);
        }
    }

    fn attack_and_link(&mut self, intents: &[(EnemyId, Intent)]) {
        let (content, now) = (self.content, self.now);
        let mut busy = self.sim.actors.enemies_whose::<(&Body, &Enemy, &Wards, Option<&Assault>)>(
            |id, (body, enemy, Wards(wards), assault)| {
                let kind = &content[enemy.kind];
                assault.is_some()
                    || (kind.links.is_some()
                        && intent_of(intents, id).is_some_and(|it| it.links != *wards))
                    || (kind.cloak.is_some()
                        && now > enemy.exposed_until
                        && !body.statuses.has(Status::Cloaked, now))
            },
        );
        busy.extend(self.keepers_with_a_broken_link());
        busy.sort();
        busy.dedup();
        for (id, intent) in busy.into_iter().filter_map(|id| Some((id, intent_of(intents, id)?))) {
            self.set_links(id, &intent.links);
            self.advance_attack(id, intent);
            self.recloak(id);
        }
    }

    fn exert_all<'i>(&mut self, intents: &'i [(EnemyId, Intent)]) -> Vec<Due<'i>> {
        let (content, now) = (self.content, self.now);
        let (sim, log, mut due) = (&*self.sim, &mut *self.log, Vec::new());
        let mut waiting = intents.iter().peekable();
        sim.actors.each_frame(|id, mut frame| {
            while waiting.next_if(|(gone, _)| *gone < id).is_some() {}
            if let Some((_, intent)) = waiting.next_if(|(next, _)| *next == id) {
                let (kind, blinking) = (&content[frame.enemy.kind], frame.enemy.blinking);
                frame.carry_itself(id, kind, intent, now, log);
                let is_seated = sim.seat_of(id).is_some();
                if let Some(effort) = frame.exert(intent, is_seated, (content, &sim.terrain), now) {
                    due.push(Due { id, intent, from: frame.body.at, blinking, effort });
                }
            }
        });
        due
    }

    fn complete(&mut self, due: &Due<'_>, intents: &[(EnemyId, Intent)]) {
        let Due { id, intent, from, blinking, effort } = *due;
        match effort {
            // An ally may have swapped with it meanwhile.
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

    /// By themselves, and so out of any vehicle.
    pub(super) fn shift(&mut self, id: ActorId, to: Cell, how: Gait) {
        self.unseat(id);
        self.carry_to(id, to, how);
    }

    pub(super) fn carry_to(&mut self, id: ActorId, to: Cell, how: Gait) {
        let (Some(from), now) = (self.sim.cell_of(id), self.now) else { return };
        self.sim.actors.relocate(id, to);
        self.sim.actors.edit(id, |footing: &mut Footing| footing.last_moved = now);
        self.log.push(EventKind::Move { id, from, to, how });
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
        let (moved, slow_ended) = (
            footing.last_moved,
            body.statuses.ends(Status::Slowed).min(self.now).max(footing.last_moved),
        );
        let walked = |from: Tick, to: Tick| {
            to.since(from).0 as f32 * stride(self.content, &body, &enemy, intent, from).0
        };
        let rested = walked(moved, slow_ended) + walked(slow_ended, self.now);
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

/// An enemy that has something left to do on this tick.
struct Due<'a> {
    id: EnemyId,
    intent: &'a Intent,
    from: Cell,
    blinking: Option<Cell>,
    effort: Effort,
}

pub(super) fn intent_of(intents: &[(EnemyId, Intent)], id: EnemyId) -> Option<&Intent> {
    place_by_id(intents, id.0, |(id, _)| id.0).map(|at| &intents[at].1)
}

#[cfg(test)]
mod tests {
    use skyholm_content::{Difficulty, EnemySpec};
    use skyholm_core::Seed;
    use skyholm_core::terrain::Terrain;
    use skyholm_protocol::log::Log;

    use super::*;
    use crate::Sim;

    #[test]
    fn a_swap_waits_for_the_ground_that_an_ally_lost_while_it_was_slowed() {
        let content = skyholm_content::shipped().content().unwrap();
        let swaps_on = |slowed_until| {
            let terrain = Terrain::from_rows(&["..".into()]).unwrap();
            let (mut sim, log) = (
                Sim::new(terrain, Vec::new(), Seed(1), Difficulty::Normal),
                &mut Log::new(Tick(0)),
            );
            let fusilier = |x| EnemySpec {
                kind: "fusilier".into(),
                at: Cell::new(x, 0),
                ..EnemySpec::default()
            };
            let mut world = sim.at(&content, Tick(0), log);
            world.place(&[0, 1].map(fusilier)).unwrap();
            world.impose(EnemyId(2).into(), Status::Slowed, Tick(slowed_until));
            let squeeze = Intent { motion: Motion::Squeeze(Cell::new(1, 0)), ..Intent::default() };
            let intents = [(EnemyId(1), squeeze), (EnemyId(2), Intent::default())];
            (0..20).find(|tick| {
                sim.at(&content, Tick(*tick), log).execute(&intents);
                sim.cell_of(EnemyId(2).into()) == Some(Cell::new(0, 0))
            })
        };
        // It covers 0.45 m a tick, or half of that.
        assert_eq!([0, 4, 20].map(swaps_on), [Some(5), Some(7), Some(9)]);
    }
}
