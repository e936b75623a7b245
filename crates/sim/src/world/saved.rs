//! The world as plain data, by way of which it is saved and copied.

use std::fmt;

use serde::{Deserialize, Serialize};
use skyholm_core::{Area, EnemyId};

use crate::components::{Body, Projectile};
use crate::world::World;
use crate::world::bundles::{EnemyBundle, GrenadeBundle, PlayerBundle, VehicleBundle};
use crate::world::ids::IdCounters;

/// Each list is in id order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedWorld<Enemies = Vec<EnemyBundle>> {
    pub ids: IdCounters,
    pub players: Vec<PlayerBundle>,
    pub enemies: Enemies,
    /// Those who stand for a crew on the cell that it shares.
    pub in_front: Vec<EnemyId>,
    pub vehicles: Vec<VehicleBundle>,
    pub projectiles: Vec<Projectile>,
    pub grenades: Vec<GrenadeBundle>,
}

impl SavedWorld {
    pub fn restore(self, map: Area) -> World {
        let mut world = World { ids: self.ids, ..World::new(map) };
        for player in self.players {
            world.spawn_player(player);
        }
        for enemy in self.enemies {
            world.spawn_enemy(enemy);
        }
        for id in self.in_front {
            world.bring_to_front(id);
        }
        for vehicle in self.vehicles {
            world.spawn_vehicle(vehicle);
        }
        for projectile in self.projectiles {
            world.spawn_projectile(projectile);
        }
        for grenade in self.grenades {
            world.spawn_grenade(grenade);
        }
        world
    }
}

fn save<Enemies>(world: &World, enemies: Enemies) -> SavedWorld<Enemies> {
    let player = |id| {
        Some(PlayerBundle {
            id,
            body: world.cloned(id)?,
            player: world.cloned(id)?,
            tokens: world.cloned(id)?,
        })
    };
    let vehicle = |id| {
        Some(VehicleBundle {
            vehicle: world.cloned(id)?,
            steering: world.cloned(id)?,
            righting: world.cloned(id)?,
        })
    };
    let grenade = |id| {
        Some(GrenadeBundle {
            grenade: world.cloned(id)?,
            fuse: world.cloned(id)?,
            stuck_to: world.cloned(id),
        })
    };
    let mut in_front = Vec::new();
    world.each_enemy::<&Body>(|id, body| {
        in_front.extend(world.enemy_at(body.at).filter(|other| *other != id));
    });
    SavedWorld {
        ids: world.ids,
        players: world.player_ids().into_iter().filter_map(player).collect(),
        enemies,
        in_front,
        vehicles: world.vehicle_ids().into_iter().filter_map(vehicle).collect(),
        projectiles: world.projectiles().map(|projectile| Projectile::clone(&projectile)).collect(),
        grenades: world.grenade_ids().into_iter().filter_map(grenade).collect(),
    }
}

fn save_enemies(world: &World) -> impl Iterator<Item = EnemyBundle> {
    world.index.enemies.iter().filter_map(|&(id, _)| {
        let (body, enemy) = world.enemy(id)?;
        Some(EnemyBundle {
            id,
            body,
            enemy,
            locomotion: world.cloned(id)?,
            inbox: world.cloned(id)?,
            links: world.cloned(id)?,
            attack: world.cloned(id),
        })
    })
}

/// Writes the enemies one at a time, so that a horde is never in memory twice.
struct EnemyStream<'a>(&'a World);

impl Serialize for EnemyStream<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(save_enemies(self.0))
    }
}

impl Serialize for World {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        save(self, EnemyStream(self)).serialize(to)
    }
}

impl From<&World> for SavedWorld {
    fn from(world: &World) -> Self {
        let mut enemies: Vec<_> = save_enemies(world).collect();
        enemies.shrink_to_fit();
        save(world, enemies)
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        SavedWorld::from(self).restore(self.enemy_grid().area())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SavedWorld::from(self).fmt(f)
    }
}
