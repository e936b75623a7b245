//! Whether there is anywhere to attack a believed player from. Each answer depends only on its key
//! and the terrain.

use rustc_hash::FxHashMap;
use skyholm_content::KindId;
use skyholm_core::terrain::Region;
use skyholm_core::{Cell, Metres};
use skyholm_protocol::body::EnemyBody;
use skyholm_protocol::percept::AiContext;
use smallvec::SmallVec;

use super::reach::{Reach, Visit};
use crate::knowledge::Knowledge;

/// From any further off, it walks nearer before it asks whether the way is shut.
const WITHIN_A_WALK: Metres = Metres(32.0);

/// A kind in one of its phases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weapons(KindId, u8);

impl Weapons {
    pub fn of(world: AiContext<'_>, body: &EnemyBody) -> Self {
        Self(body.kind, world.arsenal(body).key())
    }
}

/// The attack position that is nearest to a target.
#[derive(Clone, Copy, Debug)]
pub struct Vantage {
    pub cell: Cell,
    /// Every cell beside the target is one too, so walking up to them cannot fail.
    pub is_all_round: bool,
}

/// An enemy's cell, its target's, and those of all the players that it knows of.
type Standoff = (Cell, Cell, SmallVec<[Cell; 4]>);

#[derive(Debug, Default)]
pub struct Vantages {
    nearest: FxHashMap<(Weapons, Region, Cell), Option<Vantage>>,
    shut_out: FxHashMap<(Weapons, Standoff), bool>,
    reach: Reach,
}

impl Vantages {
    pub fn len(&self) -> usize {
        self.nearest.len() + self.shut_out.len()
    }

    pub fn nearest(
        &mut self,
        world: AiContext<'_>,
        body: &EnemyBody,
        region: Region,
        target: Cell,
    ) -> Option<Vantage> {
        let (terrain, arsenal) = (world.terrain, world.arsenal(body));
        *self.nearest.entry((Weapons(body.kind, arsenal.key()), region, target)).or_insert_with(
            || {
                let cell = arsenal.vantage(terrain, region, target)?;
                let is_all_round =
                    terrain.steps(target).all(|(_, side)| arsenal.threatens(terrain, side, target));
                Some(Vantage { cell, is_all_round })
            },
        )
    }

    /// Whether the players' own bodies stand between it and every attack position, as they do for
    /// a sniper in a dead end, or a swordsman under someone at the top of the stairs.
    pub fn is_shut_out(
        &mut self,
        world: AiContext<'_>,
        body: &EnemyBody,
        knowledge: &Knowledge,
        target: Cell,
    ) -> bool {
        let (terrain, arsenal) = (world.terrain, world.arsenal(body));
        if !target.is_within(WITHIN_A_WALK, body.at) || arsenal.threatens(terrain, body.at, target)
        {
            return false;
        }
        let players: SmallVec<[Cell; 4]> = knowledge.bodies(world).collect();
        let key = (Weapons(body.kind, arsenal.key()), (body.at, target, players.clone()));
        *self.shut_out.entry(key).or_insert_with(|| {
            let most = world.content.rules.positioning.detour_cells;
            let visit = |cell, _| {
                if arsenal.threatens(terrain, cell, target) { Visit::Stop } else { Visit::GoOn }
            };
            self.reach
                .search(terrain, body.at, most, |_, to| !players.contains(&to), visit)
                .is_none()
        })
    }
}
