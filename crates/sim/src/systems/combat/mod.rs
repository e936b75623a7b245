//! What hits do, whoever deals them.

pub mod crates;
pub mod damage;
pub mod death;
pub mod effects;
pub mod stagger;
