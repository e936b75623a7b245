//! An enemy's attack: prepare, commit, then release or cancel.

use skyholm_content::{Attack, Form, Usage};
use skyholm_core::{ActorId, AttackId, Cell, EnemyId, PlayerId, Ticks};
use skyholm_protocol::body::{Basis, Phase, Posture, Windup};
use skyholm_protocol::event::{Departure, EventKind, Gait};
use skyholm_protocol::intent::{AttackOrder, Intent};
use skyholm_protocol::percept::Stimulus;

use super::Turn;
use super::components::{Assault, Body, Enemy};
use super::harm::Blow;

impl<'a> Turn<'a> {
    pub(super) fn begin_attack(&mut self, id: EnemyId, order: AttackOrder) {
        let Some((body, enemy)) = self.sim.actors.enemy(id) else { return };
        let attack = self.content.attack(enemy.kind, order.slot);
        self.sim.tally.attacks += 1;
        let windup = Windup {
            serial: AttackId(self.sim.tally.attacks),
            slot: order.slot,
            target: order.target,
            phase: Phase::Prepare,
            phase_ends: self.now + attack.prepare,
            aim: order.aim,
            basis: order.basis,
            token: attack.token,
            via: order.via,
        };
        self.sim.actors.attach(id, (Assault { windup, marked: Vec::new(), from: body.at },));
        self.announce(id, attack, windup, Vec::new());
    }

    pub(super) fn advance_attack(&mut self, id: EnemyId, intent: &Intent) {
        let Some((body, attack, windup)) = self.attack_of(id) else { return };
        let revealed_until = self.now + self.content.rules.party.reveal;
        self.sim.actors.edit(id, |enemy: &mut Enemy| enemy.revealed_until = revealed_until);
        self.expose(id);
        if windup.phase == Phase::Prepare {
            let same =
                |order: &AttackOrder| (order.slot, order.target) == (windup.slot, windup.target);
            match intent.attack.filter(same) {
                Some(AttackOrder { aim, basis, .. }) => {
                    self.track(id, body.at, attack, Windup { aim, basis, ..windup });
                }
                None => self.cancel_attack(id),
            }
        } else if self.now >= windup.phase_ends {
            if self.may_release(id, attack, windup) {
                self.release(id, attack);
            } else {
                self.cancel_attack(id);
            }
        } else if self.now + self.content.rules.perception.reaction >= windup.phase_ends
            && !self.may_release(id, attack, windup)
        {
            // Sight regained from here on would come too late to permit the shot.
            self.cancel_attack(id);
        }
    }

    /// Clears the token and the cue, and pays the cooldown.
    pub(super) fn cancel_attack(&mut self, id: EnemyId) {
        self.end_attack(id, Phase::Cancel);
    }

    pub(super) fn cancel_attacks_on(&mut self, player: PlayerId) {
        for id in self.sim.actors.enemies_with::<Assault>() {
            if self.attack_of(id).is_some_and(|(_, _, windup)| windup.target == player) {
                self.cancel_attack(id);
            }
        }
    }

    pub(super) fn attack_of(&self, id: EnemyId) -> Option<(Body, &'a Attack, Windup)> {
        let windup = self.sim.actors.get::<Assault>(id)?.windup;
        let (body, enemy) = self.sim.actors.enemy(id)?;
        Some((body, self.content.attack(enemy.kind, windup.slot), windup))
    }

    fn track(&mut self, id: EnemyId, from: Cell, attack: &Attack, mut windup: Windup) {
        if let Some((facing, mut frame)) = from.bearing(windup.aim).zip(self.sim.actors.frame(id)) {
            frame.turn(facing, self.content[frame.enemy.kind].turn, self.now);
        }
        let mut marked = Vec::new();
        if self.now >= windup.phase_ends {
            (windup.phase, windup.phase_ends) = (Phase::Commit, self.now + attack.commit);
            marked = self.cells_hit(attack, from, windup.aim);
            self.announce(id, attack, windup, marked.clone());
        }
        self.sim
            .actors
            .edit(id, |assault: &mut Assault| *assault = Assault { windup, marked, from });
    }

    fn cells_hit(&self, attack: &Attack, from: Cell, aim: Cell) -> Vec<Cell> {
        let terrain = &self.sim.terrain;
        match attack.form {
            Form::Strike | Form::Lunge | Form::Charge => {
                terrain.run_up(from, aim, attack.max_range)
            }
            Form::Shot { .. } => {
                let overshoot = self.content.rules.combat.overshoot.cells();
                let mut cells = terrain.flight(from, from, aim, overshoot).cells;
                cells.retain(|cell| cell.is_within(attack.max_range, from));
                cells
            }
            Form::Bolt { .. } => vec![aim],
            Form::Lob { radius, flanking, .. } => {
                let shells = terrain.barrage(from, aim, radius, flanking);
                shells.into_iter().flat_map(|shell| terrain.blast(shell, radius)).collect()
            }
            Form::Cone { arc } => terrain.cone(from, aim, arc, attack.max_range),
            Form::Slam { radius } | Form::Burst { radius } => terrain.blast(from, radius),
        }
    }

    /// An aimed shot is withheld when its target has gone out of sight or behind cover.
    fn may_release(&self, id: EnemyId, attack: &Attack, windup: Windup) -> bool {
        let (Some(shooter), Some(target)) =
            (self.sim.enemy_body(id), self.sim.actors.body(windup.target))
        else {
            return false;
        };
        let is_aimed = windup.basis == Basis::Seen
            && matches!(attack.form, Form::Shot { .. } | Form::Bolt { .. });
        !is_aimed
            || (self.sees(&shooter, &target) && self.sim.terrain.shot_clear(shooter.at, target.at))
    }

    fn release(&mut self, id: EnemyId, attack: &Attack) {
        let Some(Assault { windup, marked, from }) = self.end_attack(id, Phase::Release) else {
            return;
        };
        self.tell(id, Stimulus::Attacked { player: windup.target });
        self.heat_weapon(id, attack);
        let blow = Blow {
            attack: Some(windup.serial),
            effects: &attack.effects,
            ..Blow::new(id.into(), from, attack.damage, attack.kind)
        };
        match attack.form {
            Form::Shot { .. } | Form::Bolt { .. } | Form::Lob { .. } => {
                self.launch(id, from, attack, windup, marked);
            }
            Form::Strike => {
                let first =
                    marked.iter().find_map(|cell| self.sim.actors.occupant(*cell)?.player());
                if let Some(victim) = first {
                    self.land_blow(id, victim.into(), attack, &blow);
                }
            }
            Form::Lunge | Form::Charge => self.lunge(id, &marked, attack, blow),
            Form::Slam { .. } | Form::Cone { .. } => self.blast(&marked, &blow, Some(id)),
            Form::Burst { .. } => {
                self.blast(&marked, &blow, Some(id));
                self.spill(id, from, attack, windup, marked);
                self.dismiss(id, Departure::Burst, 0);
            }
        }
    }

    /// Stops at the first actor, and hits it if it is a player.
    fn lunge(&mut self, id: EnemyId, line: &[Cell], attack: &Attack, mut blow: Blow<'_>) {
        let how = if attack.form == Form::Charge { Gait::Charge } else { Gait::Lunge };
        let seat = self.sim.seat_of(id);
        // A vehicle that has slid since is no longer on its line.
        if self.sim.cell_of(id.into()) != Some(blow.from) {
            return;
        }
        for &cell in line {
            match self.sim.actors.occupant(cell) {
                _ if seat.is_some() && !self.sim.terrain.roads().joins(blow.from, cell) => return,
                None => match seat {
                    Some(seat) => self.move_vehicle(seat.vehicle, cell, how),
                    None => self.shift(id.into(), cell, how),
                },
                Some(ActorId::Enemy(_)) => return,
                Some(victim) => return self.land_blow(id, victim, attack, &blow),
            }
            blow.from = cell;
        }
    }

    /// A blow that is meant for a vehicle takes hold of the one that its victim was in.
    fn land_blow(&mut self, id: EnemyId, victim: ActorId, attack: &Attack, blow: &Blow<'_>) {
        let seat = self.sim.seat_of(victim);
        self.strike(victim, blow);
        let is_beside = |vehicle| {
            self.sim
                .vehicle(vehicle)
                .zip(self.sim.cell_of(id.into()))
                .is_some_and(|(vehicle, at)| vehicle.at.is_beside(at))
        };
        match (attack.usage, seat.map(|seat| seat.vehicle)) {
            (Usage::Board, Some(vehicle)) if is_beside(vehicle) => self.hijack(id.into(), vehicle),
            (Usage::Grapple, Some(vehicle)) => self.overturn(vehicle),
            _ => {}
        }
    }

    /// Hurts everybody on `cells` but the one `spared`.
    pub(super) fn blast(&mut self, cells: &[Cell], blow: &Blow<'_>, spared: Option<EnemyId>) {
        let mut victims: Vec<_> =
            cells.iter().filter_map(|cell| self.sim.actors.occupant(*cell)).collect();
        victims.retain(|victim| Some(*victim) != spared.map(ActorId::from));
        victims.sort();
        self.rock_vehicles(cells, blow, |turn| {
            for victim in victims {
                turn.strike(victim, blow);
            }
        });
    }

    fn end_attack(&mut self, id: EnemyId, phase: Phase) -> Option<Assault> {
        let (_, attack, windup) = self.attack_of(id)?;
        let (now, berserk) = (self.now, self.content.rules.combat.berserk_cooldown);
        let was_let_go = phase == Phase::Release || windup.phase == Phase::Commit;
        self.sim.actors.edit(id, |enemy: &mut Enemy| {
            let share = if enemy.posture == Posture::Berserk { berserk.0 } else { 1.0 };
            enemy.ready[windup.slot.index()] =
                now + Ticks((attack.cooldown.0 as f32 * share) as u32);
            enemy.recovers = now + if was_let_go { attack.recover } else { Ticks::ZERO };
        });
        self.announce(id, attack, Windup { phase, ..windup }, Vec::new());
        self.sim.actors.detach(id)
    }

    fn announce(&mut self, id: EnemyId, attack: &Attack, windup: Windup, cells: Vec<Cell>) {
        let Windup { serial, target, phase, aim, basis, token, via, .. } = windup;
        let name = attack.name.clone();
        self.log.push(EventKind::Attack {
            id,
            attack: serial,
            name,
            target,
            phase,
            aim,
            basis,
            token,
            via,
            cells,
        });
    }
}
