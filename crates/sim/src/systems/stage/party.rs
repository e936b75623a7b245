//! Players' joining, leaving and coming back.

use skyholm_content::PlayerSpec;
use skyholm_core::terrain::Terrain;
use skyholm_core::{Hp, PlayerId};
use skyholm_protocol::body::{PlayerBody, Stance, Statuses};
use skyholm_protocol::event::{Arrival, Departure, EventKind};
use skyholm_protocol::log::Log;

use crate::Env;
use crate::components::{Body, Player};
use crate::queries::spatial::nearest_free_cell;
use crate::resources::FogOfWar;
use crate::systems::enemies::attacks::cancel_attacks_on;
use crate::systems::enemies::projectiles::clear_projectiles;
use crate::systems::enemies::tokens::new_distributor;
use crate::systems::players::health::down_player;
use crate::systems::senses::sight::update_fog_of_war;
use crate::systems::stage::spawning::require_vacant;
use crate::systems::vehicles::seats::unseat;
use crate::world::World;
use crate::world::bundles::PlayerBundle;

pub fn join_party(
    world: &mut World,
    terrain: &Terrain,
    fog: &mut FogOfWar,
    log: &mut Log,
    env: Env<'_>,
    spec: &PlayerSpec,
) -> Result<PlayerId, String> {
    let content = env.content;
    spec.check(content, terrain)?;
    require_vacant(world, spec.at)?;
    let class =
        content.class_named(spec.class.as_deref()).unwrap_or(&content.rules.party.classes[0]);
    let mut player = Player { class: class.name.clone(), power: spec.power, ..Player::default() };
    for upgrade in spec.upgrades.iter().filter_map(|name| content.upgrade_named(name).ok()) {
        player.add_upgrade(upgrade);
    }
    let PlayerSpec { at, facing, invulnerable, .. } = *spec;
    let body = Body {
        at,
        facing,
        health: Hp::ZERO,
        invulnerable,
        statuses: Statuses::default(),
        stance: Stance::Upright,
    };
    let id = world.ids.next_player();
    spawn_player(world, terrain, fog, log, env, id, body, player, Arrival::Placed);
    Ok(id)
}

/// Whole and rested, with nothing but their build from before.
pub fn spawn_player(
    world: &mut World,
    terrain: &Terrain,
    fog: &mut FogOfWar,
    log: &mut Log,
    env: Env<'_>,
    id: PlayerId,
    body: Body,
    player: Player,
    cause: Arrival,
) {
    let (max_health, ammo) = (player.kit(env.content).health(), player.kit(env.content).bursts());
    let Player { class, power, upgrades, boosts, offer, owed, weapon, prizes, .. } = player;
    let rested = Player { max_health, ammo, ..Player::default() };
    world.spawn_player(PlayerBundle {
        id,
        body: Body {
            health: max_health,
            statuses: Statuses::default(),
            stance: Stance::Upright,
            ..body
        },
        player: Player { class, power, upgrades, boosts, offer, owed, weapon, prizes, ..rested },
        tokens: new_distributor(env),
    });
    log.push(EventKind::Spawn {
        id: id.into(),
        kind: "player".into(),
        at: body.at,
        cause,
        squad: None,
    });
    update_fog_of_war(world, terrain, fog, env);
}

pub fn leave_party(world: &mut World, log: &mut Log, env: Env<'_>, id: PlayerId) {
    cancel_attacks_on(world, log, env, id);
    clear_projectiles(world, log, Some(id));
    unseat(world, log, env, id.into());
    world.despawn(id.into());
    log.push(EventKind::Gone { id: id.into(), why: Departure::Left, reward: 0 });
}

/// Leaving heals nothing and reloads nothing, and it costs none of the party's upgrades.
pub fn rejoin_party(
    world: &mut World,
    terrain: &Terrain,
    fog: &mut FogOfWar,
    log: &mut Log,
    env: Env<'_>,
    was: &PlayerBody,
) {
    let Some(at) = nearest_free_cell(world, terrain, was.at) else { return };
    let earned = upgrades_earned(world);
    let spec = PlayerSpec { at, facing: was.facing, ..PlayerSpec::default() };
    let Ok(id) = join_party(world, terrain, fog, log, env, &spec) else { return };
    let Some((body, player)) = world.query_one::<(&mut Body, &mut Player)>(id) else { return };
    let had = was.upgrades.len() as u32 + u32::from(!was.offer.is_empty());
    *player = Player {
        class: was.class.clone(),
        power: was.power,
        max_health: was.max_health,
        ammo: was.ammo,
        dash_ready: was.dash_ready,
        ready: was.ready,
        decoy: was.decoy,
        weapon: was.weapon.clone(),
        upgrades: was.upgrades.clone(),
        boosts: was.boosts.clone(),
        offer: was.offer.clone(),
        owed: earned.saturating_sub(had),
        ..Player::default()
    };
    if was.is_standing() {
        body.health = was.health;
    } else {
        down_player(world, log, env, id);
    }
}

/// By each of the party, whether taken yet or not.
fn upgrades_earned(world: &World) -> u32 {
    let earned = |id| {
        let player = world.get::<Player>(id)?;
        let had = player.upgrades.len() as u32 + u32::from(!player.offer.is_empty());
        Some(had.saturating_add(player.owed).saturating_add(player.prizes))
    };
    world.player_ids().into_iter().filter_map(earned).max().unwrap_or(0)
}
