//! The world as the party perceives it.

use skyholm_content::Content;
use skyholm_core::{ActorId, BitGrid, Cell, EnemyId, Hp, Metres, Tick};
use skyholm_protocol::behaviour::Demeanour;
use skyholm_protocol::body::{EnemyBody, PlayerBody, Posture, Status};
use skyholm_protocol::vehicle::Vehicle;
use skyholm_protocol::view::{PartyView, SeenEnemy, Telegraph};

use super::Sim;
use super::components::{Body, Enemy};
use super::views::{BodyParts, enemy_body};

/// The cells and the enemies that the party sees.
struct Sight {
    cells: BitGrid,
    /// In id order.
    enemies: Vec<EnemyBody>,
}

impl Sim {
    pub fn party_view(
        &self,
        content: &Content,
        now: Tick,
        stage: u32,
        demeanour: impl Fn(EnemyId) -> Demeanour,
    ) -> PartyView {
        let players = self.players();
        let sight = self.party_sight(&players, content.rules.party.sight, now);
        let shown = sight.enemies.iter().map(|body| sight.show(body, demeanour(body.id)));
        let (wildlife, enemies) = shown.partition(|enemy| content[enemy.kind].flies);
        let in_flight = self.actors.projectiles().filter(|it| !it.is_residue()).map(|it| it.at);
        PartyView {
            now,
            stage,
            terrain: self.terrain.clone(),
            enemies,
            wildlife,
            corpses: self.corpses.iter().copied().filter(|corpse| sight.has(corpse.at)).collect(),
            vehicles: self.vehicles().filter(|it| sight.has_vehicle(it)).cloned().collect(),
            grenades: self.grenade_zones().filter(|zone| sight.has(zone.centre)).collect(),
            projectiles: in_flight.filter(|at| sight.has(*at)).collect(),
            explored: self.explored.clone(),
            beacon: self.beacon,
            score: self.tally.score,
            next_upgrade: self.next_upgrade(content),
            caches: self.caches.iter().copied().filter(|at| self.explored.contains(*at)).collect(),
            telegraphs: self
                .telegraphs(content, now)
                .into_iter()
                .filter_map(|it| sight.trim(it))
                .collect(),
            players,
            visible: sight.cells,
        }
    }

    fn party_sight(&self, players: &[PlayerBody], range: Metres, now: Tick) -> Sight {
        let (mut cells, mut enemies) = (self.terrain.no_cells(), Vec::new());
        for player in players {
            cells.absorb(&self.sight_from(player.at, range));
        }
        self.actors.each_enemy::<BodyParts<'_>>(|id, parts @ (body, enemy, ..)| {
            if self.party_sees((body, enemy), players, &cells, range, now) {
                enemies.push(enemy_body(id, parts));
            }
        });
        Sight { cells, enemies }
    }

    fn party_sees(
        &self,
        (body, enemy): (&Body, &Enemy),
        players: &[PlayerBody],
        visible: &BitGrid,
        sight: Metres,
        now: Tick,
    ) -> bool {
        if body.statuses.has(Status::Cloaked, now) {
            return players.iter().any(|player| player.at.steps(body.at) <= 1);
        }
        let is_crouched = enemy.posture == Posture::Crouched;
        let in_line = |player: &PlayerBody| {
            self.terrain.sees(player.at, body.at)
                && !(is_crouched && self.terrain.cover_hides(body.at, player.at))
        };
        if visible.contains(body.at) && !is_crouched {
            return true;
        }
        let is_revealed = now < enemy.revealed_until;
        // The cast of sight answers for everyone else.
        let needs_a_line = is_revealed || is_crouched || !self.terrain.is_walkable(body.at);
        needs_a_line
            && players.iter().any(|player| {
                (is_revealed || player.at.is_within(sight, body.at)) && in_line(player)
            })
    }
}

impl Sight {
    fn has(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    fn has_enemy(&self, id: EnemyId) -> bool {
        self.enemies.binary_search_by_key(&id, |body| body.id).is_ok()
    }

    fn has_vehicle(&self, vehicle: &Vehicle) -> bool {
        let is_seen = |sitter: ActorId| sitter.enemy().is_some_and(|id| self.has_enemy(id));
        self.has(vehicle.at) || vehicle.crew.iter().any(|(_, sitter)| is_seen(*sitter))
    }

    fn show(&self, body: &EnemyBody, demeanour: Demeanour) -> SeenEnemy {
        SeenEnemy {
            id: body.id,
            kind: body.kind,
            at: body.at,
            facing: body.facing,
            health: body.health,
            statuses: body.statuses,
            shield: body.shield,
            demeanour,
            posture: body.posture,
            blinking: body.blinking.filter(|cell| self.has(*cell)),
            front_shield: body.generator > Hp::ZERO,
            shielded: body.shielded_by.is_some(),
            links: body.links.iter().copied().filter(|ward| self.has_enemy(*ward)).collect(),
            aiming: body.windup.map(|windup| (windup.target, windup.phase)),
        }
    }

    /// `None` if none of its cells is seen.
    fn trim(&self, mut telegraph: Telegraph) -> Option<Telegraph> {
        telegraph.attacker = telegraph.attacker.filter(|id| self.has_enemy(*id));
        telegraph.cells.retain(|cell| self.has(*cell));
        (!telegraph.cells.is_empty()).then_some(telegraph)
    }
}
