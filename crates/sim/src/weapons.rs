//! A player's gun and blade, and what upgrades add to any of their blows.

use std::collections::BTreeSet;

use skyholm_content::{Class, DamageKind, Effect, Kit, Stat};
use skyholm_core::{Cell, Degrees, EnemyId, Facing, Hp, Metres, PlayerId, Ticks};
use skyholm_protocol::body::Posture;
use skyholm_protocol::event::{Deed, EventKind};
use skyholm_protocol::percept::Stimulus;
use skyholm_referee::line_of_fire;

use super::Turn;
use super::components::Player;
use super::harm::Blow;

/// How far a ricochet jumps.
const RICOCHET: Metres = Metres(8.0);
/// Who counts as near, for the upgrades that help the players near their owner.
const FELLOWSHIP: Metres = Metres(12.0);
/// An enemy under this share of its health can be executed.
const FALTERING: f32 = 1.0 / 3.0;

/// The one who deals a blow.
#[derive(Clone, Copy)]
pub(super) struct Striker<'a> {
    pub id: PlayerId,
    pub at: Cell,
    pub kit: Kit<'a>,
}

impl Turn<'_> {
    pub(super) fn fire(&mut self, by: Striker<'_>, aim: Cell) {
        if let Some(seat) = self.sim.seat_of(by.id).filter(|seat| seat.works_gun(self.content)) {
            let (gun, now) = (&self.content.model(seat.model).players_gun, self.now);
            self.sim
                .machine(seat.vehicle)
                .into_iter()
                .for_each(|machine| machine.vehicle.gun_ready = now + gun.cooldown);
            return self.let_loose(by, gun.clone(), aim);
        }
        let (kit, gun) = (by.kit, &by.kit.class.gun);
        self.sim.actors.edit(by.id, |player: &mut Player| player.ammo -= 1);
        let chill = Ticks::SECOND.times(kit.of(Stat::Chill));
        let effects: Vec<_> =
            (chill > Ticks::ZERO).then_some(Effect::Slow(chill)).into_iter().collect();
        let blow = Blow {
            effects: &effects,
            ..Blow::new(by.id.into(), by.at, kit.bullet_damage(), gun.kind)
        };
        let struck = self.shoot(by, aim, gun.range, &blow, kit.bullets());
        if let Some(struck) = struck.filter(|_| kit.of(Stat::Ricochet) > 0.0) {
            let mut near = self.enemies_within(RICOCHET, struck);
            near.retain(|(_, cell)| self.sim.terrain.shot_clear(struck, *cell));
            if let Some(&(next, _)) = near.iter().min_by_key(|(_, cell)| cell.gap(struck)) {
                self.deal(by, next, &perk(by, struck, Stat::Ricochet));
            }
        }
    }

    /// Each bullet stops at the first enemy that is still there. Returns the first cell struck.
    pub(super) fn shoot(
        &mut self,
        by: Striker<'_>,
        aim: Cell,
        range: Metres,
        blow: &Blow<'_>,
        bullets: u8,
    ) -> Option<Cell> {
        let terrain = self.sim.terrain.clone();
        let (path, wall) = line_of_fire(&terrain, by.at, aim, range);
        let victims = |turn: &Self| -> Vec<(EnemyId, Cell)> {
            let in_line = path.iter().filter_map(|&cell| Some((turn.target_at(cell)?, cell)));
            let in_line = in_line.filter(|(_, cell)| terrain.is_in_line_of_fire(by.at, aim, *cell));
            in_line.take(1 + by.kit.of(Stat::Pierce) as usize).collect()
        };
        let first = victims(self);
        let to =
            first.last().map(|(_, cell)| *cell).or(wall).or(path.last().copied()).unwrap_or(aim);
        self.face(by.id, by.at, aim);
        self.uncloak(by.id);
        self.log.push(EventKind::Shot { id: by.id, from: by.at, to });
        self.whizz_past(by, path.iter().copied().take_while(|cell| *cell != to).chain([to]), to);
        for _ in 0..bullets {
            let victims = victims(self);
            if let Some(wall) = wall.filter(|_| victims.is_empty()) {
                self.dent_crate(wall, blow.raw);
            }
            for (enemy, _) in victims {
                self.deal(by, enemy, blow);
            }
        }
        self.make_noise(by.id, self.content.rules.perception.hearing.shot);
        first.first().map(|(_, cell)| *cell)
    }

    pub(super) fn swing(&mut self, by: Striker<'_>, facing: Facing) {
        let (at, to) = (by.at, by.at.step(facing));
        self.face(by.id, at, to);
        self.uncloak(by.id);
        self.log.push(EventKind::Deed { id: by.id, deed: Deed::Melee });
        let blow = Blow::new(by.id.into(), at, by.kit.blade(), DamageKind::Melee);
        let others = self
            .enemies_beside(at)
            .into_iter()
            .filter(|(_, cell)| *cell != to && by.kit.of(Stat::Cleave) > 0.0);
        match self.sim.actors.occupants().get(to) {
            Some(enemy) => self.deal(by, enemy, &blow),
            None => self.dent_crate(to, blow.raw),
        }
        for (enemy, _) in others {
            self.deal(by, enemy, &Blow { raw: blow.raw.times(by.kit.of(Stat::Cleave)), ..blow });
        }
        self.make_noise(by.id, self.content.rules.perception.hearing.step);
    }

    /// A player's blow on an enemy, with everything that their upgrades add to it and to a kill.
    pub(super) fn deal(&mut self, by: Striker<'_>, enemy: EnemyId, blow: &Blow<'_>) {
        let Some(at) = self.sim.cell_of(enemy.into()) else { return };
        self.strike(enemy.into(), &Blow { raw: blow.raw.times(self.edge(by, enemy)), ..*blow });
        if self.sim.actors.body(enemy).is_some() {
            return;
        }
        if by.kit.of(Stat::Leech) > 0.0 {
            for (player, _) in self.fellows(by.at) {
                self.heal(player, by.id, Hp::of(by.kit.of(Stat::Leech)));
            }
        }
        self.shock(by, at, Stat::Volatile);
    }

    /// Deals an upgrade's damage to the enemies beside a cell.
    pub(super) fn shock(&mut self, by: Striker<'_>, centre: Cell, stat: Stat) {
        if by.kit.of(stat) > 0.0 {
            for (enemy, _) in self.enemies_beside(centre) {
                self.deal(by, enemy, &perk(by, centre, stat));
            }
        }
    }

    /// Hurts the enemy that has just hit this player, if it is beside them.
    pub(super) fn prick(&mut self, id: PlayerId, attacker: EnemyId) {
        let actors = &self.sim.actors;
        let (Some(body), Some(player)) = (actors.body(id), actors.copy::<Player>(id)) else {
            return;
        };
        let by = Striker { id, at: body.at, kit: player.kit(self.content) };
        if by.kit.of(Stat::Thorns) > 0.0
            && self.enemies_beside(by.at).iter().any(|(enemy, _)| *enemy == attacker)
        {
            self.deal(by, attacker, &perk(by, by.at, Stat::Thorns));
        }
    }

    /// What a blow is multiplied by.
    fn edge(&self, by: Striker<'_>, id: EnemyId) -> f32 {
        let Some((body, enemy)) = self.sim.actors.enemy(id) else { return 1.0 };
        let kind = &self.content[enemy.kind];
        let moved = self.sim.actors.get::<Player>(by.id).and_then(|player| player.last_moved);
        let chances = [
            (Stat::Giantkiller, kind.class >= Class::Elite),
            (Stat::Backstab, !body.facing.cone_holds(Degrees(180.0), body.at, by.at)),
            (Stat::Execute, body.health.share_of(kind.health) < FALTERING),
            (Stat::Momentum, moved.is_some_and(|when| self.now.since(when) <= Ticks::SECOND)),
        ];
        let own: f32 =
            chances.into_iter().filter(|(_, holds)| *holds).map(|(stat, _)| by.kit.of(stat)).sum();
        let banner = |(fellow, _)| {
            Some(self.sim.actors.get::<Player>(fellow)?.kit(self.content).of(Stat::Banner))
        };
        1.0 + own + self.fellows(by.at).into_iter().filter_map(banner).fold(0.0, f32::max)
    }

    fn fellows(&self, of: Cell) -> Vec<(PlayerId, Cell)> {
        self.sim
            .actors
            .standing()
            .map(|(id, body)| (id, body.at))
            .filter(|(_, at)| at.is_within(FELLOWSHIP, of))
            .collect()
    }

    fn enemies_beside(&self, cell: Cell) -> Vec<(EnemyId, Cell)> {
        let beside = self
            .sim
            .terrain
            .steps(cell)
            .map(|(_, next)| next)
            .filter(|next| self.sim.terrain.melee_clear(cell, *next));
        beside.filter_map(|next| Some((self.sim.actors.occupants().get(next)?, next))).collect()
    }

    /// Shots pass over one that is under the ground.
    fn target_at(&self, cell: Cell) -> Option<EnemyId> {
        let id = self.sim.actors.occupants().get(cell)?;
        self.sim
            .actors
            .enemy(id)
            .filter(|(_, enemy)| enemy.posture != Posture::Burrowed)
            .map(|_| id)
    }

    /// Only those who hear the shot notice: to anyone else it would betray a player unsensed.
    fn whizz_past(&mut self, by: Striker<'_>, path: impl Iterator<Item = Cell>, end: Cell) {
        let occupants = self.sim.actors.occupants();
        let earshot = self.carry(by.id, self.content.rules.perception.hearing.shot);
        let beside = path.flat_map(|cell| cell.surroundings(1).cells());
        let missed = beside.filter(|cell| *cell != end && cell.is_within(earshot, by.at));
        for enemy in missed.filter_map(|cell| occupants.get(cell)).collect::<BTreeSet<_>>() {
            self.tell(enemy, Stimulus::NearMiss);
        }
    }
}

fn perk(by: Striker<'_>, from: Cell, stat: Stat) -> Blow<'static> {
    Blow {
        stood_at: by.at,
        ..Blow::new(by.id.into(), from, Hp::of(by.kit.of(stat)), DamageKind::Perk)
    }
}
