//! The optional mechanisms that a kind may be built from.

use serde::{Deserialize, Serialize};
use skyholm_core::terrain::Terrain;
use skyholm_core::{Cell, Degrees, Hp, Metres, Share, Text, Ticks};

use crate::{Consideration, Mode};

/// Lessens damage from the front until its generator, hit from any other side, breaks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrontShield {
    pub arc: Degrees,
    pub lets_through: Share,
    pub generator: Hp,
}

/// Shields up to `most` allies that are in `range` and in sight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Links {
    pub most: u8,
    pub range: Metres,
    pub lets_through: Share,
    /// It shields only its own kind.
    #[serde(default)]
    pub twin: bool,
}

impl Links {
    #[inline]
    pub fn spans(self, terrain: &Terrain, from: Cell, to: Cell) -> bool {
        from.is_within(self.range, to) && terrain.sees(from, to)
    }
}

/// What a kind leaves behind when it is killed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    pub into: Text,
    pub count: u8,
}

/// Takes damage before health does, and comes back once its owner is left alone for `delay`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    pub strength: Hp,
    pub delay: Ticks,
    pub per_second: Hp,
}

/// Each attack but a melee one adds `per_attack` of heat, which drains as time passes. At `limit`
/// those attacks are out of use for `lasts`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heat {
    pub per_attack: Ticks,
    pub limit: Ticks,
    pub lasts: Ticks,
}

/// What lives in a host. It leaves when the host is at or under that share of its `health`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parasite {
    pub kind: Text,
    pub health: Share,
}

/// A part of a long fight. It begins when its owner is down to that share of its `health`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossPhase {
    pub health: Share,
    /// What the players are told.
    pub cue: Text,
    /// Scripts the target, afresh after each `lasts`.
    #[serde(default)]
    pub names: Option<Naming>,
    /// In place of its kind's. It drops any considerations that were in force.
    #[serde(default)]
    pub selection: Option<Mode>,
    #[serde(default)]
    pub considerations: Option<Vec<Consideration>>,
    /// The attacks that it uses no more, by name.
    #[serde(default)]
    pub retires: Vec<Text>,
    /// The kinds that appear beside it as the phase begins.
    #[serde(default)]
    pub summons: Vec<Text>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Naming {
    pub whom: Whom,
    pub lasts: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whom {
    Nearest,
    Furthest,
    /// Each in turn, by id.
    Next,
}

/// A boss's exam: what staggers it, and what that is worth.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weakness {
    pub opening: Opening,
    /// What the players are told to do.
    pub hint: Text,
    /// The share of its health and shield that it must lose before each stagger.
    pub poise: Share,
    pub stun: Ticks,
    /// The share of its health and shield that a stagger takes.
    pub wound: Share,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Opening {
    /// Its charge runs into rock or an edge.
    BaitedCharge,
    /// It is hurt from this near during a wind-up: by a blade, or by a player that it is not aiming at.
    Blindsided(Metres),
    /// Nobody hurts it through the last part of the wind-up of an attack that it escalates.
    Starved,
    /// It releases an attack on a target who is on the move, at least this far away.
    Outrun(Metres),
}
