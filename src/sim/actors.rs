//! The hecs world, addressed by our own ids and always walked in id order.
//!
//! hecs's own handles and query order do not survive a save, so neither leaves this file.

use std::collections::BTreeMap;
use std::fmt;

use hecs::{Component, DynamicBundle, Entity, World};
use serde::{Deserialize, Serialize};

use super::components::{Assault, Body, Enemy, Footing, Inbox, Player, Wards};
use super::projectiles::Projectile;
use super::tokens::Distributor;
use crate::base::{ActorId, Area, AttackId, Cell, EnemyId, Grid, PlayerId};

#[derive(Deserialize)]
#[serde(from = "Saved")]
pub struct Actors {
    world: World,
    players: BTreeMap<PlayerId, Entity>,
    enemies: BTreeMap<EnemyId, Entity>,
    projectiles: BTreeMap<AttackId, Entity>,
    occupants: Grid<Option<EnemyId>>,
}

pub type PlayerParts = (Body, Player, Distributor);
pub type EnemyParts = (Body, Enemy, Footing, Inbox, Wards);

impl Actors {
    pub fn new(map: Area) -> Self {
        Self {
            world: World::new(),
            players: BTreeMap::new(),
            enemies: BTreeMap::new(),
            projectiles: BTreeMap::new(),
            occupants: Grid::new(map.to.x + 1, map.to.y + 1),
        }
    }

    pub fn add_player(&mut self, id: PlayerId, parts: PlayerParts) {
        self.players.insert(id, self.world.spawn(parts));
    }

    pub fn add_enemy(&mut self, id: EnemyId, parts: EnemyParts) {
        self.occupants.set(parts.0.at, Some(id));
        self.enemies.insert(id, self.world.spawn(parts));
    }

    pub fn add_projectile(&mut self, projectile: Projectile) {
        self.projectiles.insert(projectile.serial, self.world.spawn((projectile,)));
    }

    pub fn remove(&mut self, id: impl Into<ActorId>) {
        let id = id.into();
        self.vacate(id);
        let entity = match id {
            ActorId::Player(id) => self.players.remove(&id),
            ActorId::Enemy(id) => self.enemies.remove(&id),
        };
        self.despawn(entity);
    }

    /// Takes every projectile out of the world, oldest first. Put back those that fly on.
    pub fn take_projectiles(&mut self) -> Vec<Projectile> {
        let entities = std::mem::take(&mut self.projectiles).into_values();
        let take = |entity| {
            let projectile = self.world.remove_one(entity).ok();
            self.despawn(Some(entity));
            projectile
        };
        entities.filter_map(take).collect()
    }

    pub fn projectiles(&self) -> impl Iterator<Item = hecs::Ref<'_, Projectile>> {
        self.projectiles.values().filter_map(|entity| self.world.get::<&Projectile>(*entity).ok())
    }

    pub fn player_ids(&self) -> Vec<PlayerId> {
        self.players.keys().copied().collect()
    }

    pub fn enemy_ids(&self) -> Vec<EnemyId> {
        self.enemies.keys().copied().collect()
    }

    /// Each enemy that has a `T`.
    pub fn enemies_with<T: Component>(&self) -> Vec<EnemyId> {
        let has = |entity| self.world.entity(entity).is_ok_and(|entity| entity.has::<T>());
        self.enemies.iter().filter(|(_, entity)| has(**entity)).map(|(id, _)| *id).collect()
    }

    /// `None` once the actor has gone, as with every look-up here.
    pub fn get<T: Component>(&self, id: impl Into<ActorId>) -> Option<hecs::Ref<'_, T>> {
        self.world.get::<&T>(self.entity(id.into())?).ok()
    }

    pub fn copy<T: Component + Clone>(&self, id: impl Into<ActorId>) -> Option<T> {
        self.get::<T>(id).map(|component| T::clone(&component))
    }

    pub fn body(&self, id: impl Into<ActorId>) -> Option<Body> {
        self.copy(id)
    }

    pub fn enemy(&self, id: EnemyId) -> Option<(Body, Enemy)> {
        let entity = self.world.entity(*self.enemies.get(&id)?).ok()?;
        Some((*entity.get::<&Body>()?, *entity.get::<&Enemy>()?))
    }

    /// Changes a component in place. Use [`Self::relocate`] to change a body's cell.
    pub fn edit<T: Component, R>(
        &mut self,
        id: impl Into<ActorId>,
        change: impl FnOnce(&mut T) -> R,
    ) -> Option<R> {
        let entity = self.entity(id.into())?;
        self.world.query_one_mut::<&mut T>(entity).ok().map(change)
    }

    pub fn attach(&mut self, id: EnemyId, components: impl DynamicBundle) {
        if let Some(entity) = self.entity(id.into()) {
            self.world.insert(entity, components).expect("indexed entities are alive");
        }
    }

    pub fn detach<T: Component>(&mut self, id: EnemyId) -> Option<T> {
        self.world.remove_one(self.entity(id.into())?).ok()
    }

    pub fn relocate(&mut self, id: ActorId, to: Cell) {
        self.vacate(id);
        if self.edit(id, |body: &mut Body| body.at = to).is_some()
            && let Some(enemy) = id.enemy()
        {
            self.occupants.set(to, Some(enemy));
        }
    }

    pub fn occupants(&self) -> &Grid<Option<EnemyId>> {
        &self.occupants
    }

    /// The players on their feet.
    pub fn standing(&self) -> impl Iterator<Item = (PlayerId, Body)> {
        let bodies = self.players.keys().filter_map(|id| Some((*id, self.body(*id)?)));
        bodies.filter(|(_, body)| body.is_standing())
    }

    /// The downed take up no room.
    pub fn occupant(&self, cell: Cell) -> Option<ActorId> {
        let player = || self.standing().find(|(_, body)| body.at == cell).map(|(id, _)| id.into());
        self.occupants.get(cell).map(ActorId::from).or_else(player)
    }

    fn entity(&self, id: ActorId) -> Option<Entity> {
        match id {
            ActorId::Player(id) => self.players.get(&id).copied(),
            ActorId::Enemy(id) => self.enemies.get(&id).copied(),
        }
    }

    /// In a swap the other has already moved in, and must not be wiped out.
    fn vacate(&mut self, id: ActorId) {
        if let Some(body) = self.body(id)
            && self.occupants.get(body.at).map(ActorId::from) == Some(id)
        {
            self.occupants.set(body.at, None);
        }
    }

    fn despawn(&mut self, entity: Option<Entity>) {
        if let Some(entity) = entity {
            self.world.despawn(entity).expect("indexed entities are alive");
        }
    }

    fn save(&self) -> Saved {
        let player = |&id: &PlayerId| Some((id, (self.copy(id)?, self.copy(id)?, self.copy(id)?)));
        let enemy = |&id: &EnemyId| {
            let (body, enemy) = self.enemy(id)?;
            Some((id, (body, enemy, self.copy(id)?, self.copy(id)?, self.copy(id)?), self.copy(id)))
        };
        Saved {
            map: self.occupants.area(),
            players: self.players.keys().filter_map(player).collect(),
            enemies: self.enemies.keys().filter_map(enemy).collect(),
            projectiles: self
                .projectiles()
                .map(|projectile| Projectile::clone(&projectile))
                .collect(),
        }
    }
}

/// The world as plain data.
#[derive(Debug, Serialize, Deserialize)]
struct Saved {
    map: Area,
    players: Vec<(PlayerId, PlayerParts)>,
    enemies: Vec<(EnemyId, EnemyParts, Option<Assault>)>,
    projectiles: Vec<Projectile>,
}

impl From<Saved> for Actors {
    fn from(saved: Saved) -> Self {
        let mut actors = Self::new(saved.map);
        for (id, parts) in saved.players {
            actors.add_player(id, parts);
        }
        for (id, parts, assault) in saved.enemies {
            actors.add_enemy(id, parts);
            if let Some(assault) = assault {
                actors.attach(id, (assault,));
            }
        }
        for projectile in saved.projectiles {
            actors.add_projectile(projectile);
        }
        actors
    }
}

impl Serialize for Actors {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.save().serialize(to)
    }
}

impl Clone for Actors {
    fn clone(&self) -> Self {
        self.save().into()
    }
}

impl fmt::Debug for Actors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.save().fmt(f)
    }
}
