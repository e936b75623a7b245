//! A sim that is put by for later, without the indexes that its world needs in play.

use crate::Sim;
use crate::resources::{Aftermath, FogOfWar, Ground, Loot, Objective};
use crate::world::saved::SavedWorld;

#[derive(Clone, Debug)]
pub struct PackedSim {
    world: SavedWorld,
    rest: (Ground, FogOfWar, Aftermath, Objective, Loot),
}

impl PackedSim {
    pub fn of(Sim { world, ground, fog, aftermath, objective, loot }: Sim) -> Self {
        Self { world: SavedWorld::from(&world), rest: (ground, fog, aftermath, objective, loot) }
    }

    pub fn unpack(self) -> Sim {
        let (ground, fog, aftermath, objective, loot) = self.rest;
        let world = self.world.restore(ground.terrain.area());
        Sim { world, ground, fog, aftermath, objective, loot }
    }
}
