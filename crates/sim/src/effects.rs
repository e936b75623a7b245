//! What comes with a blow besides damage: statuses and shoves. Cloaks come and go here too.

use skyholm_content::{Class, Effect};
use skyholm_core::{ActorId, Cell, EnemyId, Facing, Metres, Tick};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{EventKind, Gait};

use super::Turn;
use super::components::{Body, Enemy};

impl Turn<'_> {
    pub(super) fn afflict(&mut self, victim: ActorId, effect: Effect, from: Cell) {
        let Some(body) = self.sim.actors.body(victim).filter(Body::is_standing) else { return };
        match effect {
            Effect::Knockback(_) | Effect::Pull(_) if self.is_immovable(victim) => {}
            Effect::Root(lasts) => self.impose(victim, Status::Rooted, self.now + lasts),
            Effect::Slow(lasts) => self.impose(victim, Status::Slowed, self.now + lasts),
            Effect::Stun(lasts) => self.impose(victim, Status::Stunned, self.now + lasts),
            _ if body.statuses.has(Status::Braced, self.now) => {}
            Effect::Knockback(far) => {
                self.shove(victim, body.at, far, Gait::Knockback, |_| from.bearing(body.at));
            }
            Effect::Pull(far) => {
                self.shove(victim, body.at, far, Gait::Pull, |at| at.bearing(from));
            }
        }
    }

    pub(super) fn is_immovable(&self, id: ActorId) -> bool {
        self.sim.seat_of(id).is_some()
            || self
                .sim
                .actors
                .get::<Enemy>(id)
                .is_some_and(|enemy| self.content[enemy.kind].class == Class::Boss)
    }

    pub(super) fn impose(&mut self, id: ActorId, status: Status, until: Tick) {
        if status == Status::Cloaked && self.sim.seat_of(id).is_some() {
            return;
        }
        self.sim.actors.edit(id, |body: &mut Body| body.statuses.extend(status, until));
        self.log.push(EventKind::Status { id, status, until });
        match (id, status) {
            (ActorId::Player(id), Status::Stunned) => self.break_off(id),
            (ActorId::Enemy(id), Status::Stunned) => self.cancel_attack(id),
            // A root stops only the attacks that need its feet.
            (ActorId::Enemy(id), Status::Rooted)
                if self
                    .attack_of(id)
                    .is_some_and(|(_, attack, _)| attack.form.moves_attacker()) =>
            {
                self.cancel_attack(id);
            }
            _ => {}
        }
    }

    /// Nobody falls: a shove stops at edges, ledges, walls and other actors.
    fn shove(
        &mut self,
        id: ActorId,
        start: Cell,
        far: Metres,
        how: Gait,
        heading: impl Fn(Cell) -> Option<Facing>,
    ) {
        let mut at = start;
        for _ in 0..far.cells() {
            let open = |next: &Cell| {
                self.sim.terrain.melee_clear(at, *next) && self.sim.actors.occupant(*next).is_none()
            };
            let Some(next) = heading(at).map(|facing| at.step(facing)).filter(open) else { break };
            self.displace(id, next, how);
            at = next;
        }
    }

    pub(super) fn uncloak(&mut self, id: impl Into<ActorId>) {
        self.lift(id.into(), Status::Cloaked);
    }

    /// Cuts a status short.
    pub(super) fn lift(&mut self, id: ActorId, status: Status) {
        if self.sim.actors.body(id).is_some_and(|body| body.statuses.has(status, self.now)) {
            self.sim.actors.edit(id, |body: &mut Body| body.statuses.end(status));
            self.log.push(EventKind::Status { id, status, until: self.now });
        }
    }

    pub(super) fn expose(&mut self, id: EnemyId) {
        let Some(lasts) =
            self.sim.actors.enemy(id).and_then(|(_, enemy)| self.content[enemy.kind].cloak)
        else {
            return;
        };
        let until = self.now + lasts;
        self.sim.actors.edit(id, |enemy: &mut Enemy| enemy.exposed_until = until);
        self.uncloak(id);
    }

    pub(super) fn recloak(&mut self, id: EnemyId) {
        if let Some((body, enemy)) = self.sim.actors.enemy(id)
            && self.content[enemy.kind].cloak.is_some()
            && self.now > enemy.exposed_until
            && !body.statuses.has(Status::Cloaked, self.now)
        {
            self.impose(id.into(), Status::Cloaked, Tick::NEVER);
        }
    }
}
