//! The world as it is: for the director, the inspector and the audit.

use skyholm_content::Content;
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, Tick};
use skyholm_protocol::body::{EnemyBody, Linked, Phase, PlayerBody};
use skyholm_protocol::encounter::{Head, PartyTruth};
use skyholm_protocol::view::Telegraph;

use super::components::{Assault, Body, Enemy, Player, Wards};
use super::tokens::Distributor;
use super::{Sim, Turn};

pub(super) type BodyParts<'a> = (&'a Body, &'a Enemy, &'a Wards, Option<&'a Assault>);

#[inline]
pub(super) fn enemy_body(id: EnemyId, (body, enemy, wards, assault): BodyParts<'_>) -> EnemyBody {
    EnemyBody {
        id,
        kind: enemy.kind,
        squad: enemy.squad,
        at: body.at,
        facing: body.facing,
        health: body.health,
        generator: enemy.generator,
        shield: enemy.shield,
        posture: enemy.posture,
        blinking: enemy.blinking,
        statuses: body.statuses,
        windup: assault.map(|assault| assault.windup),
        recovers: enemy.recovers,
        ready: enemy.ready,
        refused: None,
        links: Linked::from_slice(&wards.0),
        shielded_by: enemy.shielded_by,
        seat: None,
    }
}

impl Sim {
    pub fn cell_of(&self, id: ActorId) -> Option<Cell> {
        self.actors.body(id).map(|body| body.at)
    }

    pub fn players(&self) -> Vec<PlayerBody> {
        let player = |id| {
            let (body, player) = (self.actors.body(id)?, self.actors.get::<Player>(id)?);
            Some(PlayerBody {
                id,
                class: player.class.clone(),
                power: player.power,
                at: body.at,
                facing: body.facing,
                health: body.health,
                max_health: player.max_health,
                statuses: body.statuses,
                ammo: player.ammo,
                dash_ready: player.dash_ready,
                ready: player.ready,
                upgrades: player.upgrades.clone(),
                boosts: player.boosts.clone(),
                offer: player.offer.clone(),
                step_ready: player.step_ready,
                chore: player.chore,
                protected_until: self.actors.get::<Distributor>(id)?.protection_ends,
                seat: self.seat_of(id),
            })
        };
        self.actors.player_ids().into_iter().filter_map(player).collect()
    }

    pub fn enemies(&self) -> Vec<EnemyBody> {
        let mut bodies = Vec::with_capacity(self.actors.enemy_count());
        self.actors.each_enemy::<BodyParts<'_>>(|id, parts| bodies.push(enemy_body(id, parts)));
        self.fill_in(&mut bodies, |body| body);
        bodies
    }

    /// Adds what is kept apart from the bodies: refusals and seats. `all` is in id order.
    pub(super) fn fill_in<T>(&self, all: &mut [T], body_of: fn(&mut T) -> &mut EnemyBody) {
        for vehicle in self.vehicles() {
            for (_, sitter) in &vehicle.crew {
                if let Some(place) = sitter.enemy().and_then(|id| self.actors.place_of(id)) {
                    body_of(&mut all[place]).seat = vehicle.seat_of(*sitter);
                }
            }
        }
        let players = self.actors.player_ids().into_iter();
        for distributor in players.filter_map(|id| self.actors.get::<Distributor>(id)) {
            for (id, rule) in distributor.refusals() {
                if let Some(place) = self.actors.place_of(id) {
                    body_of(&mut all[place]).refused = Some(rule);
                }
            }
        }
    }

    pub(super) fn enemy_body(&self, id: EnemyId) -> Option<EnemyBody> {
        let ((body, enemy), wards) = (self.actors.enemy(id)?, self.actors.get::<Wards>(id)?);
        Some(enemy_body(id, (&body, &enemy, &wards, self.actors.get::<Assault>(id).as_deref())))
    }

    /// Of committed attacks, then of projectiles.
    pub fn telegraphs(&self, content: &Content, now: Tick) -> Vec<Telegraph> {
        let committed = |id| {
            let Assault { windup, marked, .. } = self.actors.copy(id)?;
            let (body, enemy) = self.actors.enemy(id)?;
            let attack = content.attack(enemy.kind, windup.slot);
            (windup.phase == Phase::Commit).then(|| Telegraph {
                attack: windup.serial,
                attacker: Some(id),
                from: windup.aim.bearing(body.at),
                target: windup.target,
                token: windup.token,
                cells: marked,
                lands: windup.phase_ends + (attack.warning() - attack.commit),
            })
        };
        let in_flight =
            self.actors.projectiles().filter_map(|projectile| projectile.telegraph(now));
        self.actors
            .enemies_with::<Assault>()
            .into_iter()
            .filter_map(committed)
            .chain(in_flight)
            .collect()
    }

    pub fn projectiles(&self) -> Vec<(AttackId, Cell)> {
        self.actors.projectiles().map(|projectile| (projectile.serial, projectile.at)).collect()
    }
}

impl Turn<'_> {
    /// For the director alone.
    pub fn truth(&self) -> PartyTruth {
        let sim = &*self.sim;
        let players = sim.players();
        let mut viewpoints: Vec<Cell> = players.iter().map(|player| player.at).collect();
        for (cell, _) in &sim.viewpoints {
            if !viewpoints.contains(cell) {
                viewpoints.push(*cell);
            }
        }
        let mut census = Vec::with_capacity(sim.actors.enemy_count());
        sim.actors.each_enemy::<(&Body, &Enemy)>(
            |id, (body, &Enemy { kind, squad, garrison, .. })| {
                census.push(Head { id, kind, squad, at: body.at, garrison });
            },
        );
        PartyTruth {
            terrain: sim.terrain.clone(),
            players,
            viewpoints,
            sight: self.content.rules.party.sight,
            harm: sim.harm,
            beacon: sim.beacon,
            census,
        }
    }
}
