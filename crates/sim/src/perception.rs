//! The senses. This is the only way that a player's true position reaches a mind.
//!
//! Sight is symmetric, so it is cast from each player, once per move, and an enemy only tests a
//! bit, its range and its cone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_content::{Class, Stat};
use skyholm_core::{Area, BitGrid, Cell, EnemyId, Hp, Metres, PlayerId};
use skyholm_protocol::body::{EnemyBody, Posture, Status, Zone};
use skyholm_protocol::percept::{Percept, PlayerStatus, Sighting, Stimulus};
use skyholm_protocol::vehicle::Vehicle;

use super::Turn;
use super::components::{Assault, Body, Enemy, Inbox, Player, Wards};
use super::tokens::Distributor;
use super::views::enemy_body;

/// Damage or support that an onlooker would credit to a player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Exploit {
    pub player: PlayerId,
    pub victim: Option<EnemyId>,
    pub damage: Hp,
    pub support: Hp,
}

/// A standing player, and the cells from which they can be seen within `range`.
struct Sightline {
    player: PlayerId,
    body: Body,
    cells: Arc<BitGrid>,
    range: Metres,
}

/// All that there is to be sensed on one tick.
struct Happenings {
    party: Vec<Sightline>,
    exploits: Vec<Exploit>,
    /// Each with the area outside which nobody could notice it.
    zones: Vec<(Area, Arc<Zone>)>,
}

/// Among this many enemies, one long cast from each player is cheaper than a line from each that sees far.
const HORDE: usize = 500;

type Parts<'a> = (&'a Body, &'a mut Enemy, &'a mut Inbox, &'a Wards, Option<&'a Assault>);

impl Turn<'_> {
    /// Makes `percepts` those of every enemy, in id order. The last tick's serve as storage.
    pub fn perceive(&mut self, percepts: &mut Vec<Percept>) {
        self.look_around();
        self.sim.harm = 0.0;
        let party = self.sightlines();
        let exploits = std::mem::take(&mut self.sim.exploits);
        let margin = self.content.rules.conduct.zone_sight.cells();
        let with_surroundings = |zone: Zone| {
            let reach = zone.cells.iter().map(|cell| cell.steps(zone.centre)).max().unwrap_or(0);
            (zone.centre.surroundings(reach + margin), Arc::new(zone))
        };
        let zones: Vec<_> = self.sim.zones().into_iter().map(with_surroundings).collect();
        let happenings = Happenings { party, exploits, zones };
        let count = self.sim.actors.enemy_count();
        percepts.truncate(count);
        percepts.reserve(count - percepts.len());
        let mut place = 0;
        self.sim.actors.each_enemy::<Parts<'_>>(|id, (body, enemy, inbox, wards, assault)| {
            let own = (body, &*enemy, wards, assault);
            match percepts.get_mut(place) {
                Some(percept) => percept.body = enemy_body(id, own),
                None => percepts.push(Percept::blank(enemy_body(id, own))),
            }
            let percept = &mut percepts[place];
            percept.clear();
            if !inbox.0.is_empty() {
                percept.stimuli = std::mem::take(&mut inbox.0);
            }
            self.sense(percept, enemy.bumped.take(), &happenings);
            place += 1;
        });
        self.sim.fill_in(percepts, |percept| &mut percept.body);
        if !self.sim.machines.is_empty() {
            self.notice_vehicles(percepts);
        }
    }

    fn sightlines(&mut self) -> Vec<Sightline> {
        let (rules, sim) = (&self.content.rules, &mut *self.sim);
        let furthest = || {
            self.content
                .kinds()
                .iter()
                .map(|kind| kind.sight(rules))
                .fold(rules.party.sight, Metres::max)
        };
        let range = if sim.actors.enemy_count() >= HORDE { furthest() } else { rules.party.sight };
        let party: Vec<_> = sim.actors.standing().collect();
        party
            .into_iter()
            .map(|(player, body)| Sightline {
                player,
                body,
                cells: sim.keep_outlook(body.at, range),
                range,
            })
            .collect()
    }

    #[inline]
    fn sense(&self, percept: &mut Percept, bumped: Option<PlayerId>, happenings: &Happenings) {
        let Percept { body, seen, stimuli, zones, .. } = percept;
        let (rules, terrain, kind) =
            (&self.content.rules, &self.sim.terrain, &self.content[body.kind]);
        let (sight, is_on_ground) = (kind.sight(rules), terrain.is_walkable(body.at));
        for &Sightline { player, body: ref theirs, ref cells, range } in &happenings.party {
            let is_ruled_out = is_on_ground
                && !cells.contains(body.at)
                && (sight <= range || body.at.is_within(range, theirs.at));
            if (!is_ruled_out && self.sees(body, theirs))
                || (bumped == Some(player) && body.at.is_beside(theirs.at))
            {
                let is_riding = self.sim.seat_of(player).is_some();
                seen.push(Sighting { player, at: theirs.at, facing: theirs.facing, is_riding });
            }
        }
        if kind.class == Class::Boss {
            stimuli.extend(
                happenings
                    .party
                    .iter()
                    .map(|it| Stimulus::Sensed { player: it.player, at: it.body.at }),
            );
        }
        for &Exploit { player, victim, damage, support } in &happenings.exploits {
            if victim != Some(body.id) && seen.iter().any(|sighting| sighting.player == player) {
                stimuli.push(Stimulus::Witnessed { player, damage, support });
            }
        }
        for (around, zone) in &happenings.zones {
            let is_near = |cell: &Cell| cell.is_within(rules.conduct.zone_sight, body.at);
            if around.contains(body.at)
                && zone.cells.iter().any(is_near)
                && terrain.sees(body.at, zone.centre)
            {
                zones.push(zone.clone());
            }
        }
    }

    /// An empty vehicle has to be seen, or a hidden player who took it would be given away.
    fn notice_vehicles(&self, percepts: &mut [Percept]) {
        let (rules, terrain) = (&self.content.rules, &self.sim.terrain);
        let rushes: Vec<_> = self
            .sim
            .rushes(self.content, self.now)
            .into_iter()
            .map(|(driver, zone)| (driver, Arc::new(zone)))
            .collect();
        for Percept { body, seen, zones, vehicles, .. } in percepts {
            let coming =
                rushes.iter().filter(|(driver, _)| seen.iter().any(|it| it.player == *driver));
            zones.extend(coming.map(|(_, zone)| zone.clone()));
            let kind = &self.content[body.kind];
            let is_noticed = |vehicle: &&Vehicle| {
                let is_seen = || {
                    vehicle.crew.is_empty()
                        && body.posture != Posture::Asleep
                        && vehicle.at.is_within(kind.sight(rules), body.at)
                        && rules.perception.is_in_view(body.at, body.facing, vehicle.at)
                        && terrain.sees(body.at, vehicle.at)
                };
                (vehicle.has_enemies() && vehicle.at.is_within(rules.vehicles.crews.hail, body.at))
                    || is_seen()
            };
            if body.seat.is_some() || kind.crews() {
                vehicles.extend(self.sim.vehicles().filter(is_noticed).cloned());
            }
        }
    }

    pub(super) fn sees(&self, enemy: &EnemyBody, player: &Body) -> bool {
        let (rules, terrain) = (&self.content.rules, &self.sim.terrain);
        let distance = enemy.at.distance(player.at);
        let in_line = || match self.sim.outlook(player.at, rules.party.sight) {
            Some(cells) if distance <= rules.party.sight => cells.contains(enemy.at),
            _ => terrain.sees(enemy.at, player.at),
        };
        let has = |status| player.statuses.has(status, self.now);
        distance <= self.content[enemy.kind].sight(rules)
            && rules.perception.is_in_view(enemy.at, enemy.facing, player.at)
            && in_line()
            && (!(has(Status::Cloaked) || enemy.posture == Posture::Asleep)
                || enemy.at.is_beside(player.at))
            && !(enemy.posture == Posture::Crouched && terrain.cover_hides(enemy.at, player.at))
            && !(has(Status::Braced) && terrain.cover_hides(player.at, enemy.at))
    }

    pub(super) fn party(&self) -> Vec<PlayerStatus> {
        let actors = &self.sim.actors;
        let status = |id| {
            let body = actors.body(id)?;
            Some(PlayerStatus {
                id,
                standing: body.is_standing(),
                cloaked: body.statuses.has(Status::Cloaked, self.now),
                protected_until: actors.get::<Distributor>(id)?.protection_ends,
                power: actors.get::<Player>(id)?.power,
            })
        };
        actors.player_ids().into_iter().filter_map(status).collect()
    }

    pub(super) fn tell(&mut self, id: EnemyId, stimulus: Stimulus) {
        self.sim.actors.edit(id, |inbox: &mut Inbox| inbox.0.push(stimulus));
    }

    /// Sound passes through anything, and gives away only its block.
    pub(super) fn make_noise(&mut self, player: PlayerId, carries: Metres) {
        let Some(at) = self.sim.cell_of(player.into()) else { return };
        let around = at.block(self.content.rules.perception.hearing.block).centre();
        for (id, _) in self.enemies_within(self.carry(player, carries), at) {
            self.tell(id, Stimulus::Heard { player, around });
        }
    }

    /// How far this player's making of a sound carries.
    pub(super) fn carry(&self, id: PlayerId, usual: Metres) -> Metres {
        let quiet = self
            .sim
            .actors
            .get::<Player>(id)
            .map_or(1.0, |it| it.kit(self.content).factor(Stat::Quiet));
        Metres(usual.0 / quiet)
    }

    pub(super) fn enemies_within(&self, range: Metres, of: Cell) -> Vec<(EnemyId, Cell)> {
        let occupants = self.sim.actors.occupants();
        let cells = of.surroundings(range.cells()).overlap(occupants.area()).cells();
        let found = cells.filter_map(|cell| Some((occupants.get(cell)?, cell)));
        let riders = self.sim.vehicles().flat_map(|it| {
            it.crew.iter().skip(1).filter_map(|(_, sitter)| Some((sitter.enemy()?, it.at)))
        });
        found.chain(riders).filter(|(_, cell)| cell.is_within(range, of)).collect()
    }
}
