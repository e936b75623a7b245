//! What the benchmarks measure Skyholm against. It is a crate of its own so that it is fully
//! optimised, which the root package is not.

mod a_star;
mod ground;
pub mod textbook;

pub use a_star::route_length;
pub use ground::Ground;
