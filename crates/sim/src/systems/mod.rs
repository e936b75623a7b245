//! Everything that changes the world.
//!
//! A system is a function whose arguments show what it touches, always in the same order: the
//! world, the resources, the log, what is fixed for the tick, and then its subject. One that takes
//! no [`crate::resources::Aftermath`] hurts nobody, and one that takes no
//! [`crate::resources::Ground`] breaks no crate.

#![allow(clippy::too_many_arguments, reason = "a system lists each resource that it touches")]

pub mod combat;
pub mod enemies;
pub mod movement;
pub mod players;
pub mod senses;
pub mod stage;
pub mod vehicles;
