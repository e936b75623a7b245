//! Flow fields, also called Dijkstra maps, and the other answers about the ground that all minds share.
//!
//! Every key is a believed place or a guidance block, and every answer depends only on its key and
//! the terrain. So sharing leaks nothing, and a cold cache decides as a warm one does.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skyholm_core::terrain::{Field, Length, Region, Terrain};
use skyholm_core::{Area, Cell, Metres, Tick, Ticks};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::decision::Evidence;
use skyholm_protocol::percept::AiContext;

use super::vantage::{Vantages, Weapons};
use crate::knowledge::Knowledge;

/// Fields that nobody has asked for in this long are dropped. Small ones, such as lead a keeper to
/// its ward, are many and quickly made again, so they last one tick.
const SHELF_LIFE: Ticks = Ticks(30);
const MOST_ANSWERS: usize = 7_000;
/// Within this walk of its goal, an enemy takes a shortest route.
const NEAR: Metres = Metres(64.0);
/// The size of the blocks that share a signpost.
const SIGNPOSTS: Metres = Metres(24.0);

/// Each cell of a block that an enemy can sweep, and where to stand to see it.
pub type Sweepable = Arc<[(Cell, Cell)]>;

/// Fields by their goals, each with when it was last asked for.
type Shelf = FxHashMap<Area, (Field, Tick)>;

/// Only ever looked up, never iterated, so hash order decides nothing.
#[derive(Debug, Default)]
pub struct FlowFieldCache {
    terrain_version: usize,
    fields: Shelf,
    roads: Shelf,
    signposts: FxHashMap<Cell, Option<(Cell, Length)>>,
    vantages: Vantages,
    sweepables: FxHashMap<(Weapons, Region, Area), Sweepable>,
}

impl FlowFieldCache {
    pub fn refresh(&mut self, world: AiContext<'_>) {
        let terrain_version = world.terrain.version();
        if terrain_version != self.terrain_version {
            *self = Self { terrain_version, ..Self::default() };
        }
        if self.vantages.len() + self.sweepables.len() + self.signposts.len() > MOST_ANSWERS {
            self.vantages = Vantages::default();
            self.sweepables.clear();
            self.signposts.clear();
        }
        for shelf in [&mut self.fields, &mut self.roads] {
            shelf.retain(|_, (field, used)| {
                world.now.since(*used) < if field.is_small() { Ticks::ONE } else { SHELF_LIFE }
            });
        }
    }

    /// The field to follow from `from`, and the walk that is left at its end. `None` when no cell of
    /// the goal is joined to `from`.
    ///
    /// A walking player leaves a trail of believed cells. So that each need not flood the map, the
    /// far off make for a signpost that the cells of a block share, until they are `NEAR`.
    pub fn field(
        &mut self,
        world: AiContext<'_>,
        from: Cell,
        goal: Area,
    ) -> Option<(&mut Field, Length)> {
        let terrain = world.terrain;
        if !terrain.reaches_into(terrain.region(from)?, goal) {
            return None;
        }
        let is_near = goal.from != goal.to
            || (from.is_within(NEAR, goal.from)
                && self.field_to(world, goal).is_within(terrain, from, NEAR));
        let (end, rest) = if is_near { None } else { self.signpost(world, goal.from) }
            .map_or((goal, Length::ZERO), |(signpost, rest)| (signpost.into(), rest));
        Some((self.field_to(world, end), rest))
    }

    pub fn distance(&mut self, world: AiContext<'_>, from: Cell, goal: Area) -> Option<Length> {
        let (field, rest) = self.field(world, from, goal)?;
        Some(field.distance(world.terrain, from)? + rest)
    }

    /// The same for a vehicle, which has no signposts.
    pub fn road(&mut self, world: AiContext<'_>, from: Cell, goal: Area) -> Option<&mut Field> {
        let roads = world.terrain.roads();
        roads
            .reaches_into(roads.region(from)?, goal)
            .then(|| shelved(&mut self.roads, roads, goal, world.now))
    }

    fn field_to(&mut self, world: AiContext<'_>, goal: Area) -> &mut Field {
        shelved(&mut self.fields, world.terrain, goal, world.now)
    }

    /// The middle of the cell's block and the walk from there, unless something lies between.
    fn signpost(&mut self, world: AiContext<'_>, cell: Cell) -> Option<(Cell, Length)> {
        if let Some(known) = self.signposts.get(&cell) {
            return *known;
        }
        let (terrain, block) = (world.terrain, cell.block(SIGNPOSTS));
        let middle = terrain
            .cells_of(terrain.region(cell)?, block)
            .min_by_key(|cell| cell.gap(block.centre()))?;
        let field = self.field_to(world, middle.into());
        let rest = field
            .is_within(terrain, cell, Metres(NEAR.0 / 2.0))
            .then(|| field.distance(terrain, cell))
            .flatten();
        *self.signposts.entry(cell).or_insert(rest.map(|rest| (middle, rest)))
    }

    /// The cell to walk towards in order to get at a believed player: their own if it is joined to
    /// the enemy's, and otherwise one that they can be shot from. `None` if there is neither.
    pub fn approach(
        &mut self,
        world: AiContext<'_>,
        body: &EnemyBody,
        knowledge: &Knowledge,
        evidence: &Evidence,
    ) -> Option<Cell> {
        let (terrain, at) = (world.terrain, evidence.at);
        let region = terrain.region(body.at)?;
        if !evidence.is_exact() {
            if terrain.region(at) == Some(region) {
                return Some(at);
            }
            let block = at.block(world.content.rules.perception.hearing.block);
            let nearest = terrain.cells_of(region, block).min_by_key(|cell| cell.gap(at));
            return nearest
                .or_else(|| self.sweepable(world, body, block).first().map(|(_, stand)| *stand));
        }
        let vantage = self.vantages.nearest(world, body, region, at)?;
        if !terrain.is_joined(body.at, at) {
            return Some(vantage.cell);
        }
        let is_shut_out =
            !vantage.is_all_round && self.vantages.is_shut_out(world, body, knowledge, at);
        (!is_shut_out).then_some(at)
    }

    /// Where to go for a guidance block: into it, or else to a cell that overlooks it.
    pub fn way_into(
        &mut self,
        world: AiContext<'_>,
        body: &EnemyBody,
        block: Area,
    ) -> Option<Area> {
        let region = world.terrain.region(body.at)?;
        let inside = world.terrain.reaches_into(region, block).then_some(block);
        inside.or_else(|| {
            self.sweepable(world, body, block).first().map(|(_, stand)| Area::from(*stand))
        })
    }

    /// Nearest to the block's centre first.
    pub fn sweepable(&mut self, world: AiContext<'_>, body: &EnemyBody, block: Area) -> Sweepable {
        let terrain = world.terrain;
        let Some(region) = terrain.region(body.at) else { return Sweepable::default() };
        let key = (Weapons::of(world, body), region, block);
        if let Some(sweepable) = self.sweepables.get(&key) {
            return sweepable.clone();
        }
        let mut stand_for = |cell: Cell| match terrain.region(cell)? {
            same if same == region => Some(cell),
            _ => self.vantages.nearest(world, body, region, cell).map(|vantage| vantage.cell),
        };
        let mut sweepable: Vec<_> =
            block.cells().filter_map(|cell| Some((cell, stand_for(cell)?))).collect();
        sweepable.sort_by_key(|(cell, _)| cell.gap(block.centre()));
        self.sweepables.entry(key).or_insert(sweepable.into()).clone()
    }
}

fn shelved<'a>(shelf: &'a mut Shelf, terrain: &Terrain, goal: Area, now: Tick) -> &'a mut Field {
    let (field, used) = shelf.entry(goal).or_insert_with(|| (Field::new(terrain, goal), now));
    *used = now;
    field
}
