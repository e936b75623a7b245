//! Damage, what lessens it, and falling.

use skyholm_content::{DamageKind, Effect, Response, Stat};
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, Hp, PlayerId, Share};
use skyholm_protocol::body::{Status, Statuses};
use skyholm_protocol::event::{Departure, EventKind};
use skyholm_protocol::percept::Stimulus;

use super::Turn;
use super::components::{Body, Enemy, Player};
use super::perception::Exploit;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow<'a> {
    pub source: ActorId,
    pub from: Cell,
    /// Where the attacker was, which for a grenade is not where the blow comes from.
    pub stood_at: Cell,
    pub raw: Hp,
    pub kind: DamageKind,
    pub effects: &'a [Effect],
    pub attack: Option<AttackId>,
    /// It really travelled from `from`, unlike a script's hit.
    pub traced: bool,
}

impl Blow<'_> {
    pub fn new(source: ActorId, from: Cell, raw: Hp, kind: DamageKind) -> Self {
        Self { source, from, stood_at: from, raw, kind, effects: &[], attack: None, traced: true }
    }
}

impl Turn<'_> {
    pub(super) fn strike(&mut self, victim: ActorId, blow: &Blow<'_>) {
        let Some(body) = self.sim.actors.body(victim).filter(Body::is_standing) else { return };
        let is_on_party = blow.source.enemy().is_some() && victim.player().is_some();
        let factor = if is_on_party { self.fierceness() } else { 1.0 };
        let blow = &Blow { raw: blow.raw.times(factor), ..*blow };
        let (dealt, seat) = (self.mitigate(victim, &body, blow), self.sim.seat_of(victim));
        let health =
            if body.invulnerable { body.health } else { body.health - self.soak(victim, dealt) };
        self.sim.actors.edit(victim, |body: &mut Body| body.health = health);
        let Blow { source, raw, kind, attack, .. } = *blow;
        let from = blow.traced.then_some(blow.from);
        self.log.push(EventKind::Damage {
            id: victim,
            source,
            raw,
            dealt,
            kind,
            health,
            from,
            attack,
        });
        match victim {
            ActorId::Player(id) => self.player_hurt(id, source, dealt, health),
            ActorId::Enemy(id) => self.enemy_hurt(id, blow, dealt, body.health),
        }
        if let Some(seat) = seat {
            self.dent_hull(seat.vehicle, blow);
        }
        for &effect in blow.effects {
            self.afflict(victim, effect, blow.from);
        }
    }

    /// What enemies' blows on the party are multiplied by.
    fn fierceness(&self) -> f32 {
        let rules = &self.content.rules.party;
        let allies = self.sim.actors.player_ids().len().saturating_sub(1) as f32;
        let growth = rules.harm_per_stage.0 + rules.harm_per_ally.0 * allies;
        rules.harm.at(self.sim.difficulty).0 * (1.0 + growth * self.sim.tally.stages_cleared as f32)
    }

    /// What gets past a regenerating shield.
    fn soak(&mut self, victim: ActorId, dealt: Hp) -> Hp {
        let now = self.now;
        let drain = |enemy: &mut Enemy| {
            let past = dealt - enemy.shield;
            (enemy.shield, enemy.last_hurt) = (enemy.shield - dealt, now);
            past
        };
        self.sim.actors.edit(victim, drain).unwrap_or(dealt)
    }

    fn mitigate(&self, victim: ActorId, body: &Body, blow: &Blow<'_>) -> Hp {
        let has = |status| body.statuses.has(status, self.now);
        let brace = has(Status::Braced).then_some(self.content.rules.combat.brace_lets_through);
        let enemy = self.sim.actors.copy::<Enemy>(victim);
        let kind = enemy.map(|enemy| &self.content[enemy.kind]);
        let guard = |response| match response {
            Response::BlockCounter { lets_through, .. } => {
                has(Status::Blocking).then_some(lets_through)
            }
            Response::StanceSwap { lets_through } => has(Status::Bolstered).then_some(lets_through),
            _ => None,
        };
        let block = kind.and_then(|kind| kind.recovery.as_ref()?.responses().find_map(guard));
        let front = enemy
            .filter(|enemy| self.shield_faces(body, enemy, blow.from))
            .and_then(|_| Some(kind?.front_shield?.lets_through));
        let link = enemy.and_then(|enemy| {
            let (_, keeper) = self.sim.actors.enemy(enemy.shielded_by?)?;
            Some(self.content[keeper.kind].links?.lets_through)
        });
        let armour = self
            .sim
            .actors
            .get::<Player>(victim)
            .map(|it| Share(1.0 / it.kit(self.content).factor(Stat::Armour)));
        [brace, armour, block, front, link, self.hull_lets_through(victim, blow.from)]
            .into_iter()
            .flatten()
            .fold(blow.raw, |left, share| left * share)
    }

    fn shield_faces(&self, body: &Body, enemy: &Enemy, from: Cell) -> bool {
        let shield = self.content[enemy.kind].front_shield.filter(|_| enemy.generator > Hp::ZERO);
        shield.is_some_and(|shield| body.facing.cone_holds(shield.arc, body.at, from))
    }

    fn player_hurt(&mut self, id: PlayerId, source: ActorId, dealt: Hp, left: Hp) {
        if let Some(attacker) = source.enemy() {
            self.tell(attacker, Stimulus::Landed { player: id });
        }
        let now = self.now;
        let wound = |player: &mut Player| {
            player.last_hurt = now;
            dealt.share_of(player.max_health)
        };
        self.sim.harm += self.sim.actors.edit(id, wound).unwrap_or(0.0);
        if left == Hp::ZERO {
            self.fell(id);
        } else if let Some(attacker) = source.enemy() {
            self.prick(id, attacker);
        }
    }

    fn enemy_hurt(&mut self, id: EnemyId, blow: &Blow<'_>, dealt: Hp, before: Hp) {
        let Some((body, enemy)) = self.sim.actors.enemy(id) else { return };
        self.expose(id);
        if enemy.generator > Hp::ZERO && !self.shield_faces(&body, &enemy, blow.from) {
            self.sim
                .actors
                .edit(id, |enemy: &mut Enemy| enemy.generator = enemy.generator - blow.raw);
            if blow.raw >= enemy.generator {
                self.log.push(EventKind::ShieldBroken { id });
            }
        }
        // Friendly fire makes no threat.
        let attacker = blow.source.player();
        if let Some(player) = attacker {
            self.tell(
                id,
                Stimulus::Hurt {
                    player,
                    from: blow.stood_at,
                    struck_at: body.at,
                    raw: blow.raw,
                    dealt,
                    kind: blow.kind,
                },
            );
            self.sim.exploits.push(Exploit {
                player,
                victim: Some(id),
                damage: blow.raw,

                support: Hp::ZERO,
            });
        }
        let kind = &self.content[enemy.kind];
        if body.health == Hp::ZERO {
            self.kill(id, Departure::Killed, attacker);
        } else if kind.phase(body.health) != kind.phase(before) {
            self.cue_phase(id, kind.phase(body.health));
        }
    }

    pub(super) fn fell(&mut self, id: PlayerId) {
        self.sim.actors.edit(id, |body: &mut Body| {
            (body.health, body.statuses) = (Hp::ZERO, Statuses::default());
        });
        self.sim
            .actors
            .edit(id, |player: &mut Player| (player.chore, player.walk) = (None, Vec::new()));
        self.log.push(EventKind::Down { id });
        self.unseat(id.into());
        self.cancel_attacks_on(id);
    }
}
