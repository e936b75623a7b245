//! The players' grenades, and the blasts that enemies can see coming.

use serde::{Deserialize, Serialize};
use skyholm_content::{Ability, AbilityForm};
use skyholm_core::{ActorId, Cell, EnemyId, Metres, PlayerId, Tick};
use skyholm_protocol::body::Zone;
use skyholm_protocol::event::EventKind;
use skyholm_protocol::percept::Stimulus;

use super::components::Player;
use super::harm::Blow;
use super::weapons::Striker;
use super::{Sim, Turn};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Grenade {
    thrower: PlayerId,
    thrown_from: Cell,
    at: Cell,
    stuck_to: Option<EnemyId>,
    bursts: Tick,
    radius: Metres,
    ability: Ability,
}

impl Sim {
    pub(super) fn grenade_zones(&self) -> impl Iterator<Item = Zone> {
        self.grenades.iter().map(|grenade| Zone {
            centre: grenade.at,
            cells: self.terrain.blast(grenade.at, grenade.radius),
            lands: grenade.bursts,
        })
    }

    /// Grenades, and shells in the air.
    pub(super) fn zones(&self) -> Vec<Zone> {
        let shells = self.actors.projectiles().filter_map(|projectile| projectile.zone());
        self.grenade_zones().chain(shells).collect()
    }
}

impl Turn<'_> {
    pub(super) fn throw(&mut self, by: Striker<'_>, at: Cell, ability: Ability) {
        let AbilityForm::Grenade { radius, fuse, sticky, .. } = ability.form else { return };
        let stuck_to = self.sim.actors.occupants().get(at).filter(|_| sticky);
        self.log.push(EventKind::Grenade { id: by.id, from: by.at, at, stuck_to });
        if let Some(enemy) = stuck_to {
            self.tell(enemy, Stimulus::Stuck);
        }
        let bursts = self.now + fuse;
        self.sim.grenades.push(Grenade {
            thrower: by.id,
            thrown_from: by.at,
            at,
            stuck_to,
            bursts,
            radius,
            ability,
        });
    }

    pub(super) fn burn_fuses(&mut self) {
        for mut grenade in std::mem::take(&mut self.sim.grenades) {
            let carrier = grenade.stuck_to.and_then(|enemy| self.sim.cell_of(enemy.into()));
            grenade.at = carrier.unwrap_or(grenade.at);
            let is_live = self.sim.actors.body(grenade.thrower).is_some()
                && self.sim.actors.standing().next().is_some();
            if is_live && self.now >= grenade.bursts {
                self.detonate(&grenade);
            } else if is_live {
                self.sim.grenades.push(grenade);
            }
        }
    }

    fn detonate(&mut self, grenade: &Grenade) {
        let Grenade { thrower: id, thrown_from, at, radius, .. } = *grenade;
        let Some(player) = self.sim.actors.copy::<Player>(id) else { return };
        let by = Striker { id, at: thrown_from, kit: player.kit(self.content) };
        let cells = self.sim.terrain.blast(at, radius);
        let blow =
            Blow { stood_at: thrown_from, ..crate::abilities::blow_of(&grenade.ability, id, at) };
        let victims: Vec<_> =
            cells.iter().filter_map(|cell| self.sim.actors.occupant(*cell)).collect();
        self.log.push(EventKind::Blast { id, at, cells: cells.clone() });
        self.rock_vehicles(&cells, &blow, |turn| {
            for victim in victims {
                match victim {
                    ActorId::Enemy(enemy) => turn.deal(by, enemy, &blow),
                    ActorId::Player(_) => turn.strike(victim, &blow),
                }
            }
        });
        for cell in at.surroundings(1).cells() {
            self.dent_crate(cell, blow.raw);
        }
    }
}
