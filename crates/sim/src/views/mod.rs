//! What the world shows of itself. Nothing here changes it.

pub mod bodies;
pub mod hazards;
pub mod party;
pub mod tokens;
pub mod truth;
