//! Moves that several behaviours and impulses share.

pub mod aim;
pub mod ambush;
pub mod chase;
pub mod climb;
pub mod combos;
pub mod dodge;
pub mod drive;
pub mod errand;
pub mod friendly_fire;
pub mod lane;
pub mod teamwork;
pub mod wards;
pub mod way_round;
