//! The beacon: lit to call the boss, and open once the boss has fallen.

use skyholm_content::Class;
use skyholm_core::PlayerId;
use skyholm_protocol::body::Chore;
use skyholm_protocol::event::{EventKind, Gait};
use skyholm_protocol::view::{Beacon, BeaconState, Blockade};

use super::Turn;
use super::components::Enemy;

impl Turn<'_> {
    pub(super) fn use_beacon(&mut self, id: PlayerId) {
        match self.sim.beacon {
            Beacon { blocked: Some(blockade @ Blockade { passage: true, .. }), .. } => {
                self.give_passage(blockade);
            }
            Beacon { state: BeaconState::Open, .. } => self.sim.cleared = true,
            _ => self.begin(id, Chore::LightBeacon, self.content.rules.party.beacon_lighting),
        }
    }

    pub(super) fn light_beacon(&mut self) {
        if self.sim.beacon.state == BeaconState::Dark {
            self.change_beacon(|beacon| beacon.state = BeaconState::Lit);
        }
    }

    pub(super) fn tend_beacon(&mut self) {
        let Beacon { state, blocked, .. } = self.sim.beacon;
        if blocked.is_some_and(|blockade| self.sim.actors.enemy(blockade.boss).is_none()) {
            self.change_beacon(|beacon| beacon.blocked = None);
        }
        match state {
            BeaconState::Lit if self.boss_lives() => {
                self.change_beacon(|beacon| beacon.state = BeaconState::Guarded);
            }
            BeaconState::Guarded if !self.boss_lives() => {
                self.change_beacon(|beacon| beacon.state = BeaconState::Open);
            }
            _ => {}
        }
    }

    pub(super) fn change_beacon(&mut self, change: impl FnOnce(&mut Beacon)) {
        let before = self.sim.beacon;
        change(&mut self.sim.beacon);
        if self.sim.beacon != before {
            self.log.push(EventKind::Beacon { beacon: self.sim.beacon });
        }
    }

    fn boss_lives(&self) -> bool {
        let is_boss = |enemy: &Enemy| self.content[enemy.kind].class == Class::Boss;
        !self.sim.actors.enemies_whose::<&Enemy>(|_, enemy| is_boss(enemy)).is_empty()
    }

    /// The beacon goes with the party, or they could never leave by it.
    fn give_passage(&mut self, blockade: Blockade) {
        let party = self.sim.actors.player_ids();
        let room = self.free_cells(blockade.fight_from, party.len());
        for (id, to) in party.into_iter().zip(room) {
            self.displace(id.into(), to, Gait::Passage);
            self.protect(id);
        }
        self.change_beacon(|beacon| (beacon.at, beacon.blocked) = (blockade.fight_from, None));
    }
}
