//! What happens to a stage from outside the fight: arrivals, the beacon, the director and scripts.

pub mod beacon;
pub mod directives;
pub mod errand;
pub mod interventions;
pub mod party;
pub mod retune;
pub mod spawning;
pub mod transition;
pub mod vaults;
