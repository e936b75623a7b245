//! The hecs world, addressed by our own ids and always walked in id order.
//!
//! hecs's own handles and query order do not survive a save, so neither leaves this module.

mod saved;

use std::collections::BTreeMap;

use hecs::{Component, DynamicBundle, Entity, World};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use skyholm_core::{ActorId, Area, AttackId, Cell, EnemyId, Grid, PlayerId, place_by_id};

use super::components::{Assault, Body, Enemy, Footing, Inbox, Player, Wards};
use super::projectiles::Projectile;
use super::tokens::Distributor;

#[derive(Deserialize)]
#[serde(from = "saved::Saved")]
pub struct Actors {
    world: World,
    /// With each one's cell, which every step of every enemy asks about.
    players: BTreeMap<PlayerId, (Entity, Cell)>,
    /// In id order.
    roll: Vec<(EnemyId, Entity)>,
    /// The same, for looking up only.
    enemies: FxHashMap<EnemyId, Entity>,
    projectiles: BTreeMap<AttackId, Entity>,
    occupants: Grid<Option<EnemyId>>,
}

/// One enemy's parts, borrowed with a single look-up.
pub struct Frame<'a> {
    pub body: &'a mut Body,
    pub enemy: &'a mut Enemy,
    pub footing: &'a mut Footing,

    pub assault: Option<&'a Assault>,
}

type Parts<'a> = (&'a mut Body, &'a mut Enemy, &'a mut Footing, Option<&'a Assault>);

pub type PlayerParts = (Body, Player, Distributor);
pub type EnemyParts = (Body, Enemy, Footing, Inbox, Wards);

impl Actors {
    pub fn new(map: Area) -> Self {
        Self {
            world: World::new(),
            players: BTreeMap::new(),
            roll: Vec::new(),
            enemies: FxHashMap::default(),
            projectiles: BTreeMap::new(),
            occupants: Grid::new(map.to.x + 1, map.to.y + 1),
        }
    }

    pub fn add_player(&mut self, id: PlayerId, parts: PlayerParts) {
        let at = parts.0.at;
        self.players.insert(id, (self.world.spawn(parts), at));
    }

    pub fn add_enemy(&mut self, id: EnemyId, parts: EnemyParts) {
        self.occupants.set(parts.0.at, Some(id));
        let (body, enemy, footing, inbox, wards) = parts;
        let entity = self.world.spawn((id, body, enemy, footing, inbox, wards));
        self.enemies.insert(id, entity);
        self.roll.insert(self.roll.partition_point(|(other, _)| *other < id), (id, entity));
    }

    pub fn add_projectile(&mut self, projectile: Projectile) {
        self.projectiles.insert(projectile.serial, self.world.spawn((projectile,)));
    }

    pub fn remove(&mut self, id: impl Into<ActorId>) {
        let id = id.into();
        if let Some((enemy, body)) = id.enemy().zip(self.body(id)) {
            self.vacate(enemy, body.at);
        }
        let entity = match id {
            ActorId::Player(id) => self.players.remove(&id).map(|(entity, _)| entity),
            ActorId::Enemy(id) => {
                if let Some(place) = self.place_of(id) {
                    self.roll.remove(place);
                }
                self.enemies.remove(&id)
            }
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
        self.roll.iter().map(|(id, _)| *id).collect()
    }

    /// Among the enemies in id order.
    pub fn place_of(&self, id: EnemyId) -> Option<usize> {
        place_by_id(&self.roll, id.0, |(id, _)| id.0)
    }

    pub fn enemy_count(&self) -> usize {
        self.roll.len()
    }

    /// Shows `visit` these parts of every enemy. Far cheaper than a look-up for each.
    pub fn each_enemy<Q: hecs::Query>(&self, mut visit: impl FnMut(EnemyId, Q::Item<'_>)) {
        let mut view = self.world.view::<Q>();
        for &(id, entity) in &self.roll {
            if let Some(parts) = view.get_mut(entity) {
                visit(id, parts);
            }
        }
    }

    pub fn each_frame(&self, mut visit: impl FnMut(EnemyId, Frame<'_>)) {
        self.each_enemy::<Parts<'_>>(|id, (body, enemy, footing, assault)| {
            visit(id, Frame { body, enemy, footing, assault });
        });
    }

    pub fn frame(&mut self, id: EnemyId) -> Option<Frame<'_>> {
        let parts = self.world.query_one_mut::<Parts<'_>>(*self.enemies.get(&id)?);
        parts.ok().map(|(body, enemy, footing, assault)| Frame { body, enemy, footing, assault })
    }

    /// Each enemy that has a `T`.
    pub fn enemies_with<T: Component>(&self) -> Vec<EnemyId> {
        self.enemies_whose::<&T>(|_, _| true)
    }

    pub fn enemies_whose<Q: hecs::Query>(
        &self,
        is_wanted: impl Fn(EnemyId, Q::Item<'_>) -> bool,
    ) -> Vec<EnemyId> {
        let mut query = self.world.query::<(&EnemyId, Q)>();
        let mut ids: Vec<_> =
            query.iter().filter_map(|(id, parts)| is_wanted(*id, parts).then_some(*id)).collect();
        ids.sort();
        ids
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
        let mut parts = self.world.query_one::<(&Body, &Enemy)>(*self.enemies.get(&id)?);
        parts.get().ok().map(|(body, enemy)| (*body, *enemy))
    }

    /// The same for many enemies, at the price of one.
    pub fn finder(&self) -> impl Fn(EnemyId) -> Option<(Body, Enemy)> {
        let view = self.world.view::<(&Body, &Enemy)>();
        move |id| view.get(*self.enemies.get(&id)?).map(|(body, enemy)| (*body, *enemy))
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
        let left = self.edit(id, |body: &mut Body| std::mem::replace(&mut body.at, to));
        if let Some((enemy, left)) = id.enemy().zip(left) {
            self.vacate(enemy, left);
            self.occupants.set(to, Some(enemy));
        } else if let Some((_, at)) = id.player().and_then(|id| self.players.get_mut(&id)) {
            *at = to;
        }
    }

    /// Of a crew who share a cell, the one that others meet there.
    pub fn bring_to_front(&mut self, id: EnemyId) {
        if let Some(body) = self.body(id) {
            self.occupants.set(body.at, Some(id));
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
        let is_there = |id: &PlayerId| self.get::<Body>(*id).is_some_and(|body| body.is_standing());
        let player = || {
            self.players
                .iter()
                .find(|(id, (_, at))| *at == cell && is_there(id))
                .map(|(id, _)| (*id).into())
        };
        self.occupants.get(cell).map(ActorId::from).or_else(player)
    }

    fn entity(&self, id: ActorId) -> Option<Entity> {
        match id {
            ActorId::Player(id) => self.players.get(&id).map(|(entity, _)| *entity),
            ActorId::Enemy(id) => self.enemies.get(&id).copied(),
        }
    }

    /// In a swap the other has already moved in, and must not be wiped out.
    fn vacate(&mut self, id: EnemyId, cell: Cell) {
        if self.occupants.get(cell) == Some(id) {
            self.occupants.set(cell, None);
        }
    }

    fn despawn(&mut self, entity: Option<Entity>) {
        if let Some(entity) = entity {
            self.world.despawn(entity).expect("indexed entities are alive");
        }
    }
}
