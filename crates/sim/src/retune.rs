//! Brings bodies into line with figures that change in the middle of a game.

use skyholm_content::{Content, Kind};
use skyholm_core::{ActorId, Hp, Tick};

use super::Sim;
use super::components::{Body, Enemy, Player};
use super::tokens::Distributor;

/// What was full stays full, and nothing is left above its new limit.
fn refit<T: Ord + Copy>(value: &mut T, old_most: T, new_most: T) {
    if old_most != new_most {
        *value = if *value == old_most { new_most } else { new_most.min(*value) };
    }
}

impl Sim {
    pub fn retune(&mut self, old: &Content, new: &Content, now: Tick) {
        let shield = |kind: &Kind| kind.shield.map_or(Hp::ZERO, |it| it.strength);
        let generator = |kind: &Kind| kind.front_shield.map_or(Hp::ZERO, |it| it.generator);
        for id in self.actors.enemy_ids() {
            let Some((_, enemy)) = self.actors.enemy(id) else { continue };
            let (was, is) = (&old[enemy.kind], &new[enemy.kind]);
            self.actors.edit(id, |body: &mut Body| refit(&mut body.health, was.health, is.health));
            self.actors.edit(id, |enemy: &mut Enemy| {
                refit(&mut enemy.shield, shield(was), shield(is));
                refit(&mut enemy.generator, generator(was), generator(is));
            });
        }
        for machine in &mut self.machines {
            let vehicle = &mut machine.vehicle;
            refit(
                &mut vehicle.health,
                old.model(vehicle.model).health,
                new.model(vehicle.model).health,
            );
        }
        for id in self.actors.player_ids() {
            let limits = self.actors.edit(id, |player: &mut Player| {
                let bursts = (player.kit(old).bursts(), player.kit(new).bursts());
                refit(&mut player.ammo, bursts.0, bursts.1);
                let health = player.kit(new).health();
                (std::mem::replace(&mut player.max_health, health), health)
            });
            if let Some((was, is)) = limits {
                self.actors.edit(id, |body: &mut Body| refit(&mut body.health, was, is));
            }
            // Before the first tick a distributor holds nothing but its starting figures.
            if now == Tick(0) {
                let tokens = &new.rules.tokens;
                let mut fresh = Distributor::new(tokens.limits.at(self.difficulty));
                fresh.protection_ends = now + tokens.protection;
                self.actors.edit(id, |distributor: &mut Distributor| *distributor = fresh);
            }
        }
    }

    pub fn is_invulnerable(&self, id: ActorId) -> bool {
        self.actors.body(id).is_some_and(|body| body.invulnerable)
    }
}
