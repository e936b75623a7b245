//! Sight and hearing: the only ways in which a player's true position reaches a mind.

pub mod perception;
pub mod sight;
pub mod stimuli;
