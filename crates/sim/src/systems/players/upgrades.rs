//! Earning upgrades, from kills and caches, and choosing among them.

use rand::RngExt;
use skyholm_content::{Content, Upgrade};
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
        if player.owed > 0 && player.offer.is_empty() {
            (player.offer, player.owed) = (draw_offer(env, id, player), player.owed - 1);
            if !player.offer.is_empty() {
                log.push(EventKind::Offer { id, upgrades: player.offer.clone() });
            }
        }
    }
}

/// Drawn by the number of upgrades taken, not by the tick, so a shared seed gives the same offers.
/// No two are of one build.
fn draw_offer(env: Env<'_>, id: PlayerId, player: &Player) -> Vec<Text> {
    let (rules, class) = (&env.content.rules.upgrades, env.content.class_of(&player.class));
    let has_room = |upgrade: &&Upgrade| {
        player.upgrades.iter().filter(|name| **name == upgrade.name).count() < upgrade.stacks.into()
    };
    let mut pool: Vec<&Upgrade> =
        rules.list.iter().filter(has_room).filter(|upgrade| upgrade.suits(class)).collect();
    let mut random = env.seed.stream(Tick(player.upgrades.len() as u32), id.0, Purpose::Offer);
    let mut offer = Vec::new();
    while offer.len() < rules.choices.into() && !pool.is_empty() {
        let drawn = pool.remove(random.random_range(0..pool.len() as u32) as usize);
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
    let max_health = player.kit(content).health();
    body.health += max_health - std::mem::replace(&mut player.max_health, max_health);
    log.push(EventKind::Upgrade { id, name: upgrade.name.clone(), power: player.power });
}
