//! All that a mind is ever told. No player's position is in here unless a sensor put it there.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skyholm_content::{Arsenal, Content, DamageKind, KindId, Order, Power, Usage};
use skyholm_core::terrain::Terrain;
use skyholm_core::{
    Area, Cell, EnemyId, Facing, Grid, Hp, PlayerId, Seed, SquadId, Tick, VehicleId, words,
};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use crate::body::{Corpse, EnemyBody, Zone};
use crate::vehicle::Vehicle;

/// One enemy's senses on one tick.
#[derive(Clone, Debug)]
pub struct Percept {
    pub body: EnemyBody,
    pub seen: SmallVec<[Sighting; 1]>,
    pub stimuli: ThinVec<Stimulus>,
    /// The blasts that it can see coming.
    pub zones: ThinVec<Arc<Zone>>,
    /// Its allies' nearby, and the empty ones that it sees. Never a player's.
    pub vehicles: ThinVec<Vehicle>,
}

impl Percept {
    pub fn blank(body: EnemyBody) -> Self {
        let (seen, stimuli, zones, vehicles) = Default::default();
        Self { body, seen, stimuli, zones, vehicles }
    }

    /// Leaves only the body.
    #[inline]
    pub fn clear(&mut self) {
        if !self.is_blank() {
            (self.seen, self.stimuli, self.zones, self.vehicles) = Default::default();
        }
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        self.seen.is_empty()
            && self.stimuli.is_empty()
            && self.zones.is_empty()
            && self.vehicles.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub player: PlayerId,
    pub at: Cell,
    pub facing: Facing,
    pub is_riding: bool,
    /// A decoy shows none.
    pub appearance: Option<Appearance>,
    /// For the trace. No decision may turn on it, or the decoy would fool nobody.
    pub is_decoy: bool,
}

/// What can be told of a player by looking at them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appearance {
    /// The share that is left.
    pub health: f32,
    /// They are reloading or reviving.
    pub is_busy: bool,
    pub is_facing_away: bool,
}

words! {
    /// Each carries its own distance.
    #[derive(Default)]
    pub enum Sound {
        #[default]
        Step,
        Blow,
        Gunfire,
        Ability,
        Engine,
    }
}

/// Something that happened to an enemy since its last percept.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stimulus {
    /// Its first percept: what it was placed to do, and whom it split from.
    Born {
        garrison: bool,
        domain: Option<Area>,
        parent: Option<EnemyId>,
    },
    /// `around` is the centre of the sound's block.
    Heard {
        player: PlayerId,
        around: Cell,
        #[serde(default)]
        sound: Sound,
    },
    /// It hears this player's decoy.
    Lured {
        player: PlayerId,
        at: Cell,
    },
    /// It is the first to see the body of an ally.
    FoundBody,
    Hurt {
        player: PlayerId,
        from: Cell,
        /// Where it stood, before any knockback.
        struck_at: Cell,
        raw: Hp,
        dealt: Hp,
        kind: DamageKind,
        /// What the attacker's class and upgrades multiply its threat by, if they do.
        #[serde(default)]
        threat: Option<f32>,
    },
    Sensed {
        player: PlayerId,
        at: Cell,
    },
    Taunted {
        player: PlayerId,
        at: Cell,
        until: Tick,
    },
    Scripted {
        player: PlayerId,
        at: Cell,
        until: Tick,
    },
    /// The encounter's order to ambush this player, in step with its squad.
    Ambush {
        player: PlayerId,
        at: Cell,
    },
    /// It saw the player hurt an ally or help another player.
    Witnessed {
        player: PlayerId,
        damage: Hp,
        support: Hp,
    },
    Ordered(Order),
    /// A burst that it could hear went past within a cell.
    NearMiss,
    /// A grenade has stuck to it.
    Stuck,
    AllyFell {
        kind: KindId,
        squad: SquadId,
    },
    Rallied,
    /// It let an attack go. A miss is never reported: when a bolt gave out would betray its target.
    Attacked {
        player: PlayerId,
        #[serde(default)]
        usage: Usage,
    },
    Landed {
        player: PlayerId,
    },
    /// It was moved without asking to be.
    Displaced,
    /// The vehicle that it sat in was flipped.
    FlippedOut(VehicleId),
}

/// What everybody knows of a player, wherever they are. One who has left has none.
#[derive(Clone, Copy, Debug)]
pub struct PlayerStatus {
    pub id: PlayerId,
    pub standing: bool,
    pub cloaked: bool,
    pub protected_until: Tick,
    pub power: Power,
}

/// What all enemies know alike: the rules, the ground, and each other.
#[derive(Clone, Copy)]
pub struct AiContext<'a> {
    pub now: Tick,
    pub seed: Seed,
    pub content: &'a Content,
    pub terrain: &'a Terrain,
    pub party: &'a [PlayerStatus],
    /// Enemies only: a player in this grid would be a leak.
    pub occupants: &'a Grid<Option<EnemyId>>,
    pub corpses: &'a [Corpse],
}

impl<'a> AiContext<'a> {
    #[inline]
    pub fn arsenal(&self, body: &EnemyBody) -> Arsenal<'a> {
        Arsenal::of(&self.content[body.kind], &self.content.rules, body.health)
    }

    #[inline]
    pub fn status_of(&self, player: PlayerId) -> Option<&PlayerStatus> {
        self.party.iter().find(|status| status.id == player)
    }

    #[inline]
    pub fn is_standing(&self, player: PlayerId) -> bool {
        self.status_of(player).is_some_and(|status| status.standing)
    }
}
