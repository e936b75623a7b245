//! What players do, and what their upgrades add to it.

pub mod abilities;
pub mod chores;
pub mod commands;
pub mod grenades;
pub mod health;
pub mod perks;
pub mod relics;
pub mod upgrades;
pub mod weapons;
