//! Questions about the world that both systems and views ask.

pub mod attacks;
pub mod spatial;
pub mod tokens;
