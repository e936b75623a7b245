//! What a mind asks of its body on one tick. The world may refuse any of it.

use skyholm_content::{AttackSlot, Via};
use skyholm_core::{Cell, EnemyId, Facing, Metres, PlayerId, SquadId, Ticks, VehicleId};
use thin_vec::ThinVec;

use crate::body::{Basis, Linked, Posture};
use crate::vehicle::Helm;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// The way to turn. Otherwise it turns the way that it steps.
    pub face: Option<Facing>,
    /// Dropped if the attack is granted.
    pub motion: Motion,
    /// A bid to start an attack, or the aim of the one being prepared. Leaving it out of a
    /// prepare phase cancels the attack.
    pub attack: Option<AttackOrder>,
    pub act: Option<Act>,
    /// Heeded from a driver alone.
    pub helm: Helm,
    pub posture: Posture,
    /// The cell that it warns of blinking to.
    pub blinking: Option<Cell>,
    pub links: Linked,
    /// It knows of a player, and moves at its alert speed.
    pub alert: bool,
    /// An ally that needs to get past may swap places with it.
    pub gives_way: bool,
    /// The cells beside it that no swap may carry it to, because its chase is barred.
    pub keeps_off: ThinVec<Cell>,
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
    /// On to the low cover beside it, or down from it.
    Climb(Cell),
    /// A slow step to the next cell, which is the one move that a stun allows.
    Stumble(Cell),
    /// To the cell that it has been warning of.
    Blink,
}

/// Something done in an instant, by an enemy that is free to act.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// Raises its guard for this long.
    Block(Ticks),
    SwapStance,
    /// Cuts the cooldown of its attacks that escalate.
    Hasten(Ticks),
    /// Rouses the allies within this distance.
    Rally(Metres),
    JoinSquad(SquadId),
    /// A parasite leaves its host, which collapses.
    Eject,
    /// A parasite enters the dead host beside it.
    Raise(EnemyId),
    /// A shot that is meant for nobody living, and hurts nobody.
    Potshot(Cell),
    /// Takes the first free seat of the vehicle beside it.
    Mount(VehicleId),
    Dismount,
    /// One tick of lifting the flipped vehicle beside it.
    Heave(VehicleId),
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
