//! The components that each sort of entity is spawned from, and saved as.
//!
//! An actor in a vehicle also has a [`skyholm_protocol::vehicle::Seat`], which mirrors the
//! vehicle's crew and so is not saved.

use serde::{Deserialize, Serialize};
use skyholm_core::{EnemyId, PlayerId};
use skyholm_protocol::vehicle::Vehicle;

use crate::components::{
    ActiveAttack, Body, Distributor, Enemy, Fuse, Grenade, Inbox, Locomotion, Player, Righting,
    ShieldLinks, Steering, StuckTo,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerBundle {
    pub id: PlayerId,
    pub body: Body,
    pub player: Player,
    pub tokens: Distributor,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EnemyBundle {
    pub id: EnemyId,
    pub body: Body,
    pub enemy: Enemy,
    pub locomotion: Locomotion,
    pub inbox: Inbox,
    pub links: ShieldLinks,
    pub attack: Option<ActiveAttack>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VehicleBundle {
    pub vehicle: Vehicle,
    pub steering: Steering,
    pub righting: Righting,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GrenadeBundle {
    pub grenade: Grenade,
    pub fuse: Fuse,
    pub stuck_to: Option<StuckTo>,
}
