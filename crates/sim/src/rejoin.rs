//! A player's return to a run that they had left.

use skyholm_content::PlayerSpec;
use skyholm_protocol::body::PlayerBody;

use super::Turn;
use super::components::{Body, Player};

impl Turn<'_> {
    /// Leaving heals nothing and reloads nothing, and it costs none of the party's upgrades.
    pub(super) fn rejoin(&mut self, was: &PlayerBody) {
        let Some(&at) = self.free_cells(was.at, 1).first() else { return };
        let earned = self.upgrades_earned();
        let joined = self.join(&PlayerSpec { at, facing: was.facing, ..PlayerSpec::default() });
        let Some(&id) = self.sim.actors.player_ids().last().filter(|_| joined.is_ok()) else {
            return;
        };
        let had = was.upgrades.len() as u32 + u32::from(!was.offer.is_empty());
        self.sim.actors.edit(id, |player: &mut Player| {
            *player = Player {
                class: was.class.clone(),
                power: was.power,
                max_health: was.max_health,
                ammo: was.ammo,
                dash_ready: was.dash_ready,
                ready: was.ready,
                upgrades: was.upgrades.clone(),
                boosts: was.boosts.clone(),
                offer: was.offer.clone(),
                owed: earned.saturating_sub(had),
                ..Player::default()
            };
        });
        if was.is_standing() {
            self.sim.actors.edit(id, |body: &mut Body| body.health = was.health);
        } else {
            self.fell(id);
        }
    }

    /// By each of the party, whether taken yet or not.
    fn upgrades_earned(&self) -> u32 {
        let earned = |id| {
            let player = self.sim.actors.get::<Player>(id)?;
            Some(player.upgrades.len() as u32 + u32::from(!player.offer.is_empty()) + player.owed)
        };
        self.sim.actors.player_ids().into_iter().filter_map(earned).max().unwrap_or(0)
    }
}
