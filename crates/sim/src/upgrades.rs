//! Earning upgrades, from kills and caches, and choosing among them.

use rand::RngExt;
use skyholm_content::{Content, Power, Upgrade};
use skyholm_core::{PlayerId, Purpose, Text, Tick};
use skyholm_protocol::event::EventKind;

use super::components::{Body, Player};
use super::{Sim, Turn};

impl Player {
    pub(super) fn take(&mut self, upgrade: &Upgrade) {
        self.upgrades.push(upgrade.name.clone());
        self.boosts.add(upgrade);
        self.power = Power((self.power.0 + upgrade.power.0).min(Power::FULL.0));
    }
}

impl Sim {
    /// A larger party meets more enemies, and so needs more points.
    pub(super) fn next_upgrade(&self, content: &Content) -> u32 {
        let (rules, number) = (&content.rules, u64::from(self.tally.earned) + 1);
        let alone = u64::from(rules.upgrades.first) * number
            + u64::from(rules.upgrades.growth).saturating_mul(number * (number - 1) / 2);
        (alone as f64 * f64::from(rules.director.party_factor(self.actors.player_ids().len())))
            .max(1.0) as u32
    }
}

impl Turn<'_> {
    pub(super) fn hand_out_upgrades(&mut self) {
        let mut earned = 0;
        if self.sim.tally.score >= self.sim.next_upgrade(self.content) {
            self.sim.tally.earned += 1;
            earned += 1;
        }
        let standing: Vec<_> = self.sim.actors.standing().collect();
        for (id, Body { at, .. }) in standing {
            if self.sim.caches.extract_if(.., |cache| *cache == at).count() > 0 {
                self.log.push(EventKind::Cache { id, at });
                earned += 1;
            }
        }
        for id in self.sim.actors.player_ids() {
            let is_due = |player: &mut Player| {
                player.owed += earned;
                player.owed > 0 && player.offer.is_empty()
            };
            if self.sim.actors.edit(id, is_due) == Some(true) {
                self.make_offer(id);
            }
        }
    }

    /// Drawn by the number of upgrades taken, not by the tick, so a shared seed gives the same
    /// offers. No two are of one build.
    fn make_offer(&mut self, id: PlayerId) {
        let Some(player) = self.sim.actors.copy::<Player>(id) else { return };
        let (rules, class) = (&self.content.rules.upgrades, self.content.class_of(&player.class));
        let has_room = |upgrade: &&Upgrade| {
            player.upgrades.iter().filter(|name| **name == upgrade.name).count()
                < upgrade.stacks.into()
        };
        let mut pool: Vec<&Upgrade> =
            rules.list.iter().filter(has_room).filter(|upgrade| upgrade.suits(class)).collect();
        let mut random =
            self.sim.seed.stream(Tick(player.upgrades.len() as u32), id.0, Purpose::Offer);
        let mut offer: Vec<Text> = Vec::new();
        while offer.len() < rules.choices.into() && !pool.is_empty() {
            let drawn = pool.remove(random.random_range(0..pool.len() as u32) as usize);
            offer.push(drawn.name.clone());
            if pool.iter().any(|other| other.build != drawn.build) {
                pool.retain(|other| other.build != drawn.build);
            }
        }
        if !offer.is_empty() {
            self.log.push(EventKind::Offer { id, upgrades: offer.clone() });
        }
        self.sim
            .actors
            .edit(id, |player: &mut Player| (player.offer, player.owed) = (offer, player.owed - 1));
    }

    pub(super) fn choose_upgrade(&mut self, id: PlayerId, place: u8) {
        let content = self.content;
        let choose = |player: &mut Player| {
            let offer = std::mem::take(&mut player.offer);
            let upgrade = content.upgrade_named(offer.get(usize::from(place))?).ok()?;
            player.take(upgrade);
            let health = player.kit(content).health();
            let gained = health - std::mem::replace(&mut player.max_health, health);
            Some((upgrade.name.clone(), player.power, gained))
        };
        if let Some((name, power, gained)) = self.sim.actors.edit(id, choose).flatten() {
            self.sim.actors.edit(id, |body: &mut Body| body.health += gained);
            self.log.push(EventKind::Upgrade { id, name, power });
        }
    }
}
