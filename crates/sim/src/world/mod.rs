//! The hecs world, addressed by the game's own ids and always walked in id order.
//!
//! hecs's handles and its query order do not survive a save, so neither leaves this module.

pub mod bundles;
pub mod ids;
mod occupancy;
pub mod saved;

use hecs::{Component, Query, QueryShared, Ref, RefMut};
use skyholm_content::Role;
use skyholm_core::{ActorId, Area, AttackId, Cell, EnemyId, Grid, PlayerId, VehicleId};
use skyholm_protocol::vehicle::{Seat, Vehicle};
use smallvec::SmallVec;

use crate::components::{ActiveAttack, Body, Enemy, Projectile};
use crate::world::bundles::{EnemyBundle, GrenadeBundle, PlayerBundle, VehicleBundle};
use crate::world::ids::{EntityId, EntityIndex, GrenadeId, IdCounters};
use crate::world::occupancy::Occupancy;

/// Every look-up gives `None` once its entity has gone.
pub struct World {
    ecs: hecs::World,
    index: EntityIndex,
    occupancy: Occupancy,
    pub ids: IdCounters,
}

const ALIVE: &str = "indexed entities are alive";

// Spawning and despawning.
impl World {
    pub fn new(map: Area) -> Self {
        Self {
            ecs: hecs::World::new(),
            index: EntityIndex::default(),
            occupancy: Occupancy::new(map),
            ids: IdCounters::default(),
        }
    }

    pub fn spawn_player(&mut self, PlayerBundle { id, body, player, tokens }: PlayerBundle) {
        self.occupancy.enter(id.into(), body.at);
        self.index.insert(id.into(), self.ecs.spawn((body, player, tokens)));
    }

    pub fn spawn_enemy(&mut self, bundle: EnemyBundle) {
        let EnemyBundle { id, body, enemy, locomotion, inbox, links, attack } = bundle;
        self.occupancy.enter(id.into(), body.at);
        self.index.insert(id.into(), self.ecs.spawn((id, body, enemy, locomotion, inbox, links)));
        if let Some(attack) = attack {
            self.insert(id, attack);
        }
    }

    pub fn spawn_vehicle(&mut self, VehicleBundle { vehicle, steering, righting }: VehicleBundle) {
        for &(role, rider) in &vehicle.crew {
            self.insert(rider, Seat { vehicle: vehicle.id, model: vehicle.model, role });
        }
        self.index.insert(vehicle.id.into(), self.ecs.spawn((vehicle, steering, righting)));
    }

    pub fn spawn_projectile(&mut self, projectile: Projectile) {
        self.index.insert(projectile.serial.into(), self.ecs.spawn((projectile,)));
    }

    pub fn spawn_grenade(&mut self, GrenadeBundle { grenade, fuse, stuck_to }: GrenadeBundle) {
        let id = GrenadeId(self.index.grenades.keys().next_back().map_or(0, |last| last.0 + 1));
        self.index.insert(id.into(), self.ecs.spawn((grenade, fuse)));
        if let Some(stuck_to) = stuck_to {
            self.insert(id, stuck_to);
        }
    }

    pub fn despawn(&mut self, id: EntityId) {
        match id {
            EntityId::Player(id) => self.vacate(id.into()),
            EntityId::Enemy(id) => self.vacate(id.into()),
            EntityId::Vehicle(id) => {
                for (_, rider) in self.vehicle(id).into_iter().flat_map(|vehicle| vehicle.crew) {
                    self.remove::<Seat>(rider);
                }
            }
            EntityId::Projectile(_) | EntityId::Grenade(_) => {}
        }
        if let Some(entity) = self.index.remove(id) {
            self.ecs.despawn(entity).expect(ALIVE);
        }
    }
}

// One entity's components.
impl World {
    pub fn get<T: Component>(&self, id: impl Into<EntityId>) -> Option<Ref<'_, T>> {
        self.ecs.get::<&T>(self.index.get(id.into())?).ok()
    }

    pub fn cloned<T: Component + Clone>(&self, id: impl Into<EntityId>) -> Option<T> {
        self.get::<T>(id).map(|component| T::clone(&component))
    }

    /// Use [`Self::relocate`] to change a body's cell.
    pub fn get_mut<T: Component>(&mut self, id: impl Into<EntityId>) -> Option<&mut T> {
        self.query_one::<&mut T>(id)
    }

    pub fn edit<T: Component, R>(
        &mut self,
        id: impl Into<EntityId>,
        change: impl FnOnce(&mut T) -> R,
    ) -> Option<R> {
        self.get_mut(id).map(change)
    }

    /// For changing a component while reading those of other types. hecs checks it at run time.
    pub fn borrow_mut<T: Component>(&self, id: impl Into<EntityId>) -> Option<RefMut<'_, T>> {
        self.ecs.get::<&mut T>(self.index.get(id.into())?).ok()
    }

    pub fn query_one<Q: Query>(&mut self, id: impl Into<EntityId>) -> Option<Q::Item<'_>> {
        self.ecs.query_one_mut::<Q>(self.index.get(id.into())?).ok()
    }

    pub fn insert(&mut self, id: impl Into<EntityId>, component: impl Component) {
        if let Some(entity) = self.index.get(id.into()) {
            self.ecs.insert_one(entity, component).expect(ALIVE);
        }
    }

    pub fn remove<T: Component>(&mut self, id: impl Into<EntityId>) -> Option<T> {
        self.ecs.remove_one(self.index.get(id.into())?).ok()
    }

    pub fn body(&self, id: impl Into<ActorId>) -> Option<Body> {
        self.cloned(id.into())
    }

    pub fn enemy(&self, id: EnemyId) -> Option<(Body, Enemy)> {
        let mut query = self.ecs.query_one::<(&Body, &Enemy)>(self.index.get(id.into())?);
        query.get().ok().map(|(body, enemy)| (*body, *enemy))
    }

    /// [`Self::enemy`] for many enemies, at the price of one.
    pub fn enemy_finder(&self) -> impl Fn(EnemyId) -> Option<(Body, Enemy)> {
        let view = self.ecs.view::<(&Body, &Enemy)>();
        move |id| view.get(self.index.get(id.into())?).map(|(body, enemy)| (*body, *enemy))
    }

    pub fn vehicle(&self, id: VehicleId) -> Option<Vehicle> {
        self.cloned(id)
    }

    pub fn seat_of(&self, id: impl Into<ActorId>) -> Option<Seat> {
        // Every move asks, and a horde has no vehicles.
        if self.has_vehicles() { self.cloned(id.into()) } else { None }
    }
}

// Queries over many entities, in id order.
impl World {
    pub fn player_ids(&self) -> SmallVec<[PlayerId; 4]> {
        self.index.players.keys().copied().collect()
    }

    pub fn enemy_ids(&self) -> Vec<EnemyId> {
        self.index.enemies.iter().map(|(id, _)| *id).collect()
    }

    pub fn vehicle_ids(&self) -> Vec<VehicleId> {
        self.index.vehicles.keys().copied().collect()
    }

    pub fn projectile_ids(&self) -> Vec<AttackId> {
        self.index.projectiles.keys().copied().collect()
    }

    pub fn grenade_ids(&self) -> Vec<GrenadeId> {
        self.index.grenades.keys().copied().collect()
    }

    pub fn player_count(&self) -> usize {
        self.index.players.len()
    }

    pub fn enemy_count(&self) -> usize {
        self.index.enemies.len()
    }

    pub fn has_vehicles(&self) -> bool {
        !self.index.vehicles.is_empty()
    }

    /// Among the enemies in id order.
    pub fn place_of(&self, id: EnemyId) -> Option<usize> {
        self.index.place_of(id)
    }

    /// The players on their feet.
    pub fn standing(&self) -> impl Iterator<Item = (PlayerId, Body)> {
        let bodies = self.index.players.keys().filter_map(|id| Some((*id, self.body(*id)?)));
        bodies.filter(|(_, body)| body.is_standing())
    }

    pub fn downed(&self) -> impl Iterator<Item = PlayerId> {
        let is_down = |id: &PlayerId| self.body(*id).is_some_and(|body| !body.is_standing());
        self.index.players.keys().copied().filter(is_down)
    }

    pub fn vehicles(&self) -> impl Iterator<Item = Vehicle> {
        self.index.vehicles.keys().filter_map(|id| self.vehicle(*id))
    }

    pub fn projectiles(&self) -> impl Iterator<Item = Ref<'_, Projectile>> {
        self.index.projectiles.keys().filter_map(|id| self.get(*id))
    }

    /// Far cheaper than a look-up for each enemy.
    pub fn each_enemy<Q: Query + QueryShared>(&self, mut visit: impl FnMut(EnemyId, Q::Item<'_>)) {
        let view = self.ecs.view::<Q>();
        for &(id, entity) in &self.index.enemies {
            if let Some(components) = view.get(entity) {
                visit(id, components);
            }
        }
    }

    pub fn each_enemy_mut<Q: Query>(&mut self, mut visit: impl FnMut(EnemyId, Q::Item<'_>)) {
        let mut view = self.ecs.view_mut::<Q>();
        for &(id, entity) in &self.index.enemies {
            if let Some(components) = view.get_mut(entity) {
                visit(id, components);
            }
        }
    }

    /// Runs in hecs's own order, which skips whole archetypes, and sorts only the matches.
    pub fn enemies_where<Q: Query + QueryShared>(
        &self,
        is_wanted: impl Fn(EnemyId, Q::Item<'_>) -> bool,
    ) -> Vec<EnemyId> {
        let mut query = self.ecs.query::<(&EnemyId, Q)>();
        let wanted = query.iter().filter_map(|(id, found)| is_wanted(*id, found).then_some(*id));
        let mut ids: Vec<_> = wanted.collect();
        ids.sort_unstable();
        ids
    }

    /// Those with an attack under way.
    pub fn attackers(&self) -> Vec<EnemyId> {
        self.enemies_where::<&ActiveAttack>(|_, _| true)
    }
}

// Cells and seats, each of which is recorded in two places that must agree.
impl World {
    pub fn cell_of(&self, id: impl Into<ActorId>) -> Option<Cell> {
        self.get::<Body>(id.into()).map(|body| body.at)
    }

    /// Of the standing and the downed alike, in id order.
    pub fn player_cells(&self) -> impl Iterator<Item = Cell> {
        self.occupancy.players.values().copied()
    }

    pub fn enemy_grid(&self) -> &Grid<Option<EnemyId>> {
        &self.occupancy.enemies
    }

    pub fn enemy_at(&self, cell: Cell) -> Option<EnemyId> {
        self.occupancy.enemies.get(cell)
    }

    /// The downed take up no room.
    pub fn occupant(&self, cell: Cell) -> Option<ActorId> {
        self.enemy_at(cell).map(ActorId::from).or_else(|| {
            let is_standing = |id| self.get::<Body>(id).is_some_and(|body| body.is_standing());
            let mut players = self.occupancy.players.iter();
            players.find(|&(&id, &at)| at == cell && is_standing(id)).map(|(&id, _)| id.into())
        })
    }

    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.occupant(cell).is_none()
    }

    /// Returns the cell that they left.
    pub fn relocate(&mut self, id: ActorId, to: Cell) -> Option<Cell> {
        let from = std::mem::replace(&mut self.get_mut::<Body>(id)?.at, to);
        self.occupancy.leave(id, from);
        self.occupancy.enter(id, to);
        Some(from)
    }

    /// Of a crew who share a cell, makes this the one that others meet there.
    pub fn bring_to_front(&mut self, id: EnemyId) {
        if let Some(at) = self.cell_of(id) {
            self.occupancy.enter(id.into(), at);
        }
    }

    pub fn add_to_crew(&mut self, rider: ActorId, id: VehicleId, role: Role) {
        let Some(Vehicle { crew, model, .. }) = self.get_mut(id) else { return };
        crew.insert(crew.partition_point(|(taken, _)| *taken < role), (role, rider));
        let seat = Seat { vehicle: id, model: *model, role };
        self.insert(rider, seat);
    }

    pub fn remove_from_crew(&mut self, rider: ActorId) {
        if let Some(seat) = self.remove::<Seat>(rider)
            && let Some(Vehicle { crew, .. }) = self.get_mut(seat.vehicle)
        {
            crew.retain(|(_, other)| *other != rider);
        }
    }

    fn vacate(&mut self, id: ActorId) {
        if let Some(at) = self.cell_of(id) {
            self.occupancy.leave(id, at);
        }
    }
}
