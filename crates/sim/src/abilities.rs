//! The players' dashes and abilities, and their getting better.

use skyholm_content::{Ability, AbilityForm, AbilitySlot, DamageKind, Stat};
use skyholm_core::{Cell, Facing, Hp, PlayerId, Ticks};
use skyholm_protocol::body::Status;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::percept::Stimulus;
use skyholm_referee::reach_of;

use super::Turn;
use super::components::{Body, Player};
use super::harm::Blow;
use super::perception::Exploit;
use super::weapons::Striker;

pub(super) fn blow_of(ability: &Ability, by: PlayerId, from: Cell) -> Blow<'_> {
    let (raw, kind) = ability.damage.unwrap_or((Hp::ZERO, DamageKind::Perk));
    Blow { effects: &ability.effects, ..Blow::new(by.into(), from, raw, kind) }
}

impl Turn<'_> {
    pub(super) fn dash(&mut self, by: Striker<'_>, facing: Facing) {
        let (id, kit) = (by.id, by.kit);
        let Some((distance, cooldown)) = kit.dash() else { return };
        let Some(to) = self.referee(|referee| referee.landing(by.at, facing, distance)) else {
            return;
        };
        let ready = self.now + cooldown;
        self.sim.actors.edit(id, |player: &mut Player| {
            player.dash_ready = ready;
            player.ammo =
                player.ammo.saturating_add(kit.of(Stat::DashAmmo) as u8).min(kit.bursts());
        });
        self.shift(id.into(), to, Gait::Dash);
        self.note_move(id, by.at, to);
        self.shock(Striker { at: to, ..by }, to, Stat::DashShock);
        if kit.of(Stat::DashCloak) > 0.0 {
            self.impose(
                id.into(),
                Status::Cloaked,
                self.now + Ticks::SECOND.times(kit.of(Stat::DashCloak)),
            );
        }
        self.make_noise(id, self.content.rules.perception.hearing.ability);
    }

    pub(super) fn unleash(&mut self, by: Striker<'_>, slot: AbilitySlot, aim: Cell) {
        let Some(ability) = by.kit.ability(slot) else { return };
        let ready = self.now + ability.cooldown;
        self.sim.actors.edit(by.id, |player: &mut Player| player.ready[slot.index()] = ready);
        self.let_loose(by, ability, aim);
    }

    pub(super) fn let_loose(&mut self, by: Striker<'_>, ability: Ability, aim: Cell) {
        let (id, now, form) = (by.id, self.now, ability.form);
        let aim = if form.range().is_some() { aim } else { by.at };
        let cells = reach_of(&self.sim.terrain, form, by.at, aim);
        let is_area = matches!(
            form,
            AbilityForm::Spot { .. } | AbilityForm::Cone { .. } | AbilityForm::Whirl { .. }
        );

        self.face(id, by.at, aim);
        let shown = if is_area { cells.clone() } else { Vec::new() };
        self.log.push(EventKind::Ability { id, name: ability.name.clone(), at: aim, cells: shown });

        let enemies: Vec<_> =
            cells.iter().filter_map(|cell| self.sim.actors.occupants().get(*cell)).collect();
        let players: Vec<_> =
            self.sim.actors.standing().filter(|(_, body)| cells.contains(&body.at)).collect();
        if !matches!(form, AbilityForm::Heal { .. } | AbilityForm::Cloak { .. }) {
            self.uncloak(id);
        }
        match form {
            AbilityForm::Shot { range } => {
                self.shoot(by, aim, range, &blow_of(&ability, id, by.at), 1);
            }
            AbilityForm::Grenade { .. } => self.throw(by, aim, ability),
            AbilityForm::Spot { .. } | AbilityForm::Cone { .. } | AbilityForm::Whirl { .. } => {
                let from = if matches!(form, AbilityForm::Spot { .. }) { aim } else { by.at };
                for enemy in enemies {
                    self.deal(by, enemy, &Blow { stood_at: by.at, ..blow_of(&ability, id, from) });
                }
            }
            AbilityForm::Taunt { lasts, .. } => {
                for enemy in enemies {
                    self.tell(
                        enemy,
                        Stimulus::Taunted { player: id, at: by.at, until: now + lasts },
                    );
                }
            }
            AbilityForm::Heal { amount, .. } => {
                for (player, _) in players {
                    self.heal(player, id, amount);
                }
            }
            AbilityForm::Cloak { lasts, .. } => {
                // It makes no noise, or it would hide nobody.
                for (player, _) in players {
                    self.impose(player.into(), Status::Cloaked, now + lasts);
                }
                return;
            }
        }
        self.make_noise(id, self.content.rules.perception.hearing.ability);
    }

    /// Enemies that see it credit the healer with it.
    pub(super) fn heal(&mut self, id: PlayerId, by: PlayerId, amount: Hp) {
        let amount = self.restore(id, amount);
        if amount > Hp::ZERO {
            self.log.push(EventKind::Heal { id, by, amount });
            self.sim.exploits.push(Exploit {
                player: by,
                victim: None,
                damage: Hp::ZERO,
                support: amount,
            });
        }
    }

    pub(super) fn mend_players(&mut self) {
        let rules = &self.content.rules.party.mending;
        if !self.now.is_every(Ticks::SECOND, 0) {
            return;
        }
        for id in self.sim.actors.standing().map(|(id, _)| id).collect::<Vec<_>>() {
            let rate = self.sim.actors.get::<Player>(id).map_or(Hp::ZERO, |player| {
                let at_rest = if self.now.since(player.last_hurt) >= rules.after {
                    rules.per_second
                } else {
                    Hp::ZERO
                };
                at_rest + Hp::of(player.kit(self.content).of(Stat::Mending))
            });
            self.restore(id, rate);
        }
    }

    /// Returns how much of it was needed.
    fn restore(&mut self, id: PlayerId, amount: Hp) -> Hp {
        let most = self.sim.actors.get::<Player>(id).map_or(Hp::ZERO, |player| player.max_health);
        let top_up = |body: &mut Body| {
            let needed = amount.min(most - body.health);
            body.health += needed;
            needed
        };
        self.sim.actors.edit(id, top_up).unwrap_or_default()
    }
}
