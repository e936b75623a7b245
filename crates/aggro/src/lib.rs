#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod hp;
mod id_map;
pub mod memory;
pub mod pursuit;
pub mod selection;
pub mod threat;
mod time;
pub mod tokens;

pub use hp::{Hp, HpOutOfRange};
pub use time::{Tick, TickRate, Ticks};
