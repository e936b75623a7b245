//! Carrying out what enemies' minds intend. The world may refuse any of it.

pub mod acts;
pub mod attacks;
pub mod execution;
pub mod links;
pub mod locomotion;
pub mod projectiles;
pub mod tokens;
pub mod walking;
