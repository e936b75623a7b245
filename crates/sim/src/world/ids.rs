//! The game's own ids, and the hecs entities that they stand for.

use std::collections::BTreeMap;

use hecs::Entity;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skyholm_core::{ActorId, AttackId, EnemyId, PlayerId, SquadId, VehicleId, place_by_id};

/// How many of each id have been given out. The counts run on from stage to stage, so that no id
/// is ever reused.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct IdCounters {
    pub players: u32,
    pub enemies: u32,
    pub squads: u32,
    pub vehicles: u32,
    pub attacks: u32,
}

impl IdCounters {
    pub fn next_player(&mut self) -> PlayerId {
        PlayerId(count_up(&mut self.players))
    }

    pub fn next_enemy(&mut self) -> EnemyId {
        EnemyId(count_up(&mut self.enemies))
    }

    pub fn next_squad(&mut self) -> SquadId {
        SquadId(count_up(&mut self.squads))
    }

    pub fn next_vehicle(&mut self) -> VehicleId {
        VehicleId(count_up(&mut self.vehicles))
    }

    pub fn next_attack(&mut self) -> AttackId {
        AttackId(count_up(&mut self.attacks))
    }
}

fn count_up(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter
}

/// Orders the live grenades by their throw. Nothing refers to a grenade, so it is not saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GrenadeId(pub(super) u32);

/// Any id that names an entity.
#[derive(Clone, Copy, Debug)]
pub enum EntityId {
    Player(PlayerId),
    Enemy(EnemyId),
    Vehicle(VehicleId),
    Projectile(AttackId),
    Grenade(GrenadeId),
}

macro_rules! entity_id_from {
    ($($id:ty => $variant:ident),*) => {$(
        impl From<$id> for EntityId {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }
    )*};
}

entity_id_from!(
    PlayerId => Player,
    EnemyId => Enemy,
    VehicleId => Vehicle,
    AttackId => Projectile,
    GrenadeId => Grenade
);

impl From<ActorId> for EntityId {
    fn from(id: ActorId) -> Self {
        match id {
            ActorId::Player(id) => Self::Player(id),
            ActorId::Enemy(id) => Self::Enemy(id),
        }
    }
}

/// Finds an entity by its id, and lists each sort in id order.
#[derive(Default)]
pub(super) struct EntityIndex {
    pub players: BTreeMap<PlayerId, Entity>,
    /// A horde is too large for a tree, so it has a list to walk and a table to look in.
    pub enemies: Vec<(EnemyId, Entity)>,
    enemy_table: FxHashMap<EnemyId, Entity>,
    pub vehicles: BTreeMap<VehicleId, Entity>,
    pub projectiles: BTreeMap<AttackId, Entity>,
    pub grenades: BTreeMap<GrenadeId, Entity>,
}

impl EntityIndex {
    #[inline]
    pub fn get(&self, id: EntityId) -> Option<Entity> {
        match id {
            EntityId::Player(id) => self.players.get(&id),
            EntityId::Enemy(id) => self.enemy_table.get(&id),
            EntityId::Vehicle(id) => self.vehicles.get(&id),
            EntityId::Projectile(id) => self.projectiles.get(&id),
            EntityId::Grenade(id) => self.grenades.get(&id),
        }
        .copied()
    }

    pub fn insert(&mut self, id: EntityId, entity: Entity) {
        match id {
            EntityId::Player(id) => self.players.insert(id, entity),
            EntityId::Enemy(id) => {
                let place = self.enemies.partition_point(|(other, _)| *other < id);
                self.enemies.insert(place, (id, entity));
                self.enemy_table.insert(id, entity)
            }
            EntityId::Vehicle(id) => self.vehicles.insert(id, entity),
            EntityId::Projectile(id) => self.projectiles.insert(id, entity),
            EntityId::Grenade(id) => self.grenades.insert(id, entity),
        };
    }

    pub fn remove(&mut self, id: EntityId) -> Option<Entity> {
        match id {
            EntityId::Player(id) => self.players.remove(&id),
            EntityId::Enemy(id) => {
                self.enemies.remove(self.place_of(id)?);
                self.enemy_table.remove(&id)
            }
            EntityId::Vehicle(id) => self.vehicles.remove(&id),
            EntityId::Projectile(id) => self.projectiles.remove(&id),
            EntityId::Grenade(id) => self.grenades.remove(&id),
        }
    }

    pub fn place_of(&self, id: EnemyId) -> Option<usize> {
        place_by_id(&self.enemies, id.0, |(id, _)| id.0)
    }
}
