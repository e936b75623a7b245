//! Hot reloading: brings bodies into line with content that changes in the middle of a game.

use skyholm_content::{Content, Kind};
use skyholm_core::{Hp, Tick};
use skyholm_protocol::vehicle::Vehicle;

use crate::Env;
use crate::components::{ActiveAttack, Body, Distributor, Enemy, Player};
use crate::systems::enemies::tokens::new_distributor;
use crate::world::World;

/// `env` has the new content.
pub fn retune(world: &mut World, env: Env<'_>, old: &Content) {
    let new = env.content;
    let shield = |kind: &Kind| kind.shield.map_or(Hp::ZERO, |shield| shield.strength);
    let generator = |kind: &Kind| kind.front_shield.map_or(Hp::ZERO, |shield| shield.generator);
    world.each_enemy_mut::<(&mut Body, &mut Enemy)>(|_, (body, enemy)| {
        let (was, is) = (&old[enemy.kind], &new[enemy.kind]);
        refit(&mut body.health, was.health, is.health);
        refit(&mut enemy.shield, shield(was), shield(is));
        refit(&mut enemy.generator, generator(was), generator(is));
    });
    for id in world.vehicle_ids() {
        let Some(Vehicle { health, model, .. }) = world.get_mut(id) else { continue };
        refit(health, old.model(*model).health, new.model(*model).health);
    }
    for id in world.player_ids() {
        let Some((body, player)) = world.query_one::<(&mut Body, &mut Player)>(id) else {
            continue;
        };
        let (was, is) = (player.kit(old).bursts(), player.kit(new).bursts());
        refit(&mut player.ammo, was, is);
        let max_health = player.kit(new).health();
        refit(&mut body.health, std::mem::replace(&mut player.max_health, max_health), max_health);
        // Before the first tick a distributor holds nothing but its starting figures.
        if env.now == Tick(0) {
            world.edit(id, |tokens: &mut Distributor| *tokens = new_distributor(env));
        }
    }
}

/// Drops whatever points into kits that other content may have changed.
pub fn adapt_to_content(world: &mut World, content: &Content) {
    for id in world.attackers() {
        world.remove::<ActiveAttack>(id);
    }
    world.each_enemy_mut::<(&mut Body, &mut Enemy)>(|_, (body, enemy)| {
        body.health = body.health.min(content[enemy.kind].health);
    });
}

/// What was full stays full, and nothing is left above its new limit.
fn refit<T: Ord + Copy>(value: &mut T, old_most: T, new_most: T) {
    if old_most != new_most {
        *value = if *value == old_most { new_most } else { new_most.min(*value) };
    }
}
