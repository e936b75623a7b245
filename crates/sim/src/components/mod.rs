//! The components of the hecs world. [`crate::world::bundles`] says which entity has which.

mod actor;
mod grenade;
mod projectile;
mod vehicle;

pub use actor::{
    ActiveAttack, Awareness, Body, Distributor, Enemy, Inbox, Locomotion, Player, Poise,
    ShieldLinks, SwapCooldown,
};
pub use grenade::{Fuse, Grenade, StuckTo};
pub use projectile::{Projectile, Trajectory};
pub use vehicle::{Righting, Steering};
