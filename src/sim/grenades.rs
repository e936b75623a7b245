//! The players' grenades, and the blasts that enemies can see coming.

use serde::{Deserialize, Serialize};

use super::components::Player;
use super::harm::Blow;
use super::{Sim, Turn};
use crate::base::{Cell, EnemyId, PlayerId, Tick};
use crate::content::{self, DamageKind, Effect, PlayerClass};
use crate::protocol::{Deed, Stimulus, What, Zone};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Grenade {
    thrower: PlayerId,
    thrown_from: Cell,
    at: Cell,
    stuck_to: Option<EnemyId>,
    bursts: Tick,
    figures: content::Grenade,
}

impl Sim {
    pub(super) fn grenade_zones(&self) -> impl Iterator<Item = Zone> {
        self.grenades.iter().map(|grenade| Zone {
            centre: grenade.at,
            cells: self.terrain.blast(grenade.at, grenade.figures.radius),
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
    pub(super) fn throw(&mut self, id: PlayerId, from: Cell, at: Cell, class: &PlayerClass) {
        let (figures, stuck_to) = (class.grenade.clone(), self.sim.actors.occupants().get(at));
        let (ready, bursts) = (self.now + figures.cooldown, self.now + figures.fuse);
        self.sim.actors.edit(id, |player: &mut Player| player.grenade_ready = ready);
        self.face(id, from, at);
        self.uncloak(id);
        self.log.push(What::Deed { id, deed: Deed::Throw });
        self.log.push(What::Grenade { id, from, at, stuck_to });
        if let Some(enemy) = stuck_to {
            self.tell(enemy, Stimulus::Stuck);
        }
        self.sim.grenades.push(Grenade {
            thrower: id,
            thrown_from: from,
            at,
            stuck_to,
            bursts,
            figures,
        });
        self.make_noise(id, self.content.rules.perception.hearing.ability);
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
        let Grenade { thrower, at, ref figures, .. } = *grenade;
        let cells = self.sim.terrain.blast(at, figures.radius);
        self.log.push(What::Blast { id: thrower, at, cells: cells.clone() });
        let blow = Blow {
            stood_at: grenade.thrown_from,
            effects: &[Effect::Stun(figures.stun)],
            ..Blow::new(thrower.into(), at, figures.damage, DamageKind::Explosive)
        };
        self.blast(&cells, &blow, None);
        for cell in at.surroundings(1).cells() {
            self.dent_crate(cell, figures.damage);
        }
    }
}
