//! What a mind asks of its body on one tick. The world may refuse any of it.

use super::Basis;
use crate::base::{Cell, EnemyId, Facing, PlayerId, Ticks};
use crate::content::{AttackSlot, Via};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// The way to turn. Otherwise it turns the way that it steps.
    pub face: Option<Facing>,
    /// Dropped if the attack is granted.
    pub motion: Motion,
    /// A bid to start an attack, or the aim of the one being prepared. Leaving it out of a
    /// prepare phase cancels the attack.
    pub attack: Option<AttackOrder>,
    /// Raises its guard for this long.
    pub block: Option<Ticks>,
    pub links: Vec<EnemyId>,
    /// It knows of a player, and moves at its alert speed.
    pub alert: bool,
    /// An ally that needs to get past may swap places with it.
    pub gives_way: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Motion {
    #[default]
    Stand,
    /// Walks to the next cell, or swaps with an ally there who is coming this way or gives way.
    Step(Cell),
    /// The same, but swaps with any ally there who is free to move.
    Squeeze(Cell),
    /// Hops to the next cell at once.
    Dodge(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackOrder {
    pub slot: AttackSlot,
    pub target: PlayerId,
    pub aim: Cell,
    pub basis: Basis,
    pub via: Via,
    /// It sees the target's back.
    pub from_behind: bool,
}
