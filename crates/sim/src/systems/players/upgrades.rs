//! Earning upgrades, from kills and caches, and choosing among them.

use rand::RngExt;
use skyholm_content::{Content, Tier, Upgrade};
use skyholm_core::{PlayerId, Purpose, Text, Tick};
use skyholm_protocol::event::EventKind;
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{Body, Player};
use crate::resources::Loot;
use crate::world::World;

pub fn award_upgrades(world: &mut World, loot: &mut Loot, log: &mut Log, env: Env<'_>, score: u32) {
    let mut earned = 0;
    if score >= loot.next_upgrade_score(env.content, world.player_count()) {
        loot.earned = loot.earned.saturating_add(1);
        earned += 1;
    }
    for (id, Body { at, .. }) in world.standing() {
        if loot.caches.extract_if(.., |cache| *cache == at).count() > 0 {
            log.push(EventKind::Cache { id, at });
            earned += 1;
        }
    }
    for id in world.player_ids() {
        let Some(player) = world.get_mut::<Player>(id) else { continue };
        player.owed = player.owed.saturating_add(earned);
        if !player.offer.is_empty() {
            continue;
        }
        if player.prizes > 0 {
            (player.offer, player.prizes) =
                (draw_offer(env, id, player, Source::Boss), player.prizes - 1);
        } else if player.owed > 0 {
            (player.offer, player.owed) =
                (draw_offer(env, id, player, Source::Ordinary), player.owed - 1);
        }
        if !player.offer.is_empty() {
            log.push(EventKind::Offer { id, upgrades: player.offer.clone() });
        }
    }
}

/// For a boss that has fallen, unless the run ends with it.
pub fn award_prizes(world: &mut World, env: Env<'_>) {
    let rules = &env.content.rules;
    if (env.stage as usize) < rules.director.bosses.len()
        && rules.upgrades.list.iter().any(|upgrade| upgrade.tier == Tier::Rare)
    {
        for id in world.player_ids() {
            world.edit(id, |player: &mut Player| player.prizes = player.prizes.saturating_add(1));
        }
    }
}

#[derive(Clone, Copy)]
enum Source {
    Ordinary,
    Boss,
}

impl Source {
    /// An ordinary offer ends with something rare. A boss gives relics, and then a weapon.
    fn calls_for(self, upgrade: &Upgrade, is_last: bool) -> bool {
        match self {
            Self::Ordinary => (upgrade.tier == Tier::Rare) == is_last,
            Self::Boss => upgrade.tier == Tier::Rare && upgrade.gun.is_some() == is_last,
        }
    }
}

/// Drawn by the number of upgrades taken, not by the tick, so a shared seed gives the same offers.
/// No two are of one build.
fn draw_offer(env: Env<'_>, id: PlayerId, player: &Player, source: Source) -> Vec<Text> {
    let (rules, class) = (&env.content.rules.upgrades, env.content.class_of(&player.class));
    let has_room = |upgrade: &&Upgrade| {
        player.upgrades.iter().filter(|name| **name == upgrade.name).count() < upgrade.stacks.into()
    };
    let mut pool: Vec<&Upgrade> = rules
        .list
        .iter()
        .filter(has_room)
        .filter(|upgrade| upgrade.tier != Tier::Retired && upgrade.suits(class))
        .collect();
    let mut random = env.seed.stream(Tick(player.upgrades.len() as u32), id.0, Purpose::Offer);
    let mut offer = Vec::new();
    while offer.len() < rules.choices.into() && !pool.is_empty() {
        let is_last = offer.len() + 1 == usize::from(rules.choices);
        let mut places: Vec<_> = (0..pool.len()).collect();
        if pool.iter().any(|upgrade| source.calls_for(upgrade, is_last)) {
            places.retain(|place| source.calls_for(pool[*place], is_last));
        }
        let drawn = pool.remove(places[random.random_range(0..places.len() as u32) as usize]);
        offer.push(drawn.name.clone());
        if pool.iter().any(|other| other.build != drawn.build) {
            pool.retain(|other| other.build != drawn.build);
        }
    }
    offer
}

pub fn choose_upgrade(
    world: &mut World,
    log: &mut Log,
    content: &Content,
    id: PlayerId,
    place: u8,
) {
    let Some((body, player)) = world.query_one::<(&mut Body, &mut Player)>(id) else { return };
    let offer = std::mem::take(&mut player.offer);
    let chosen = offer.get(usize::from(place)).and_then(|name| content.upgrade_named(name).ok());
    let Some(upgrade) = chosen else { return };
    player.add_upgrade(upgrade);
    if upgrade.gun.is_some() {
        player.ammo = player.kit(content).bursts();
    }
    let max_health = player.kit(content).health();
    body.health += max_health - std::mem::replace(&mut player.max_health, max_health);
    log.push(EventKind::Upgrade { id, name: upgrade.name.clone(), power: player.power });
}
