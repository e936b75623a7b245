//! The vocabulary that every other crate shares: units, places, ids and seeded randomness.

mod cache;
mod cell;
mod grid;
mod ids;
mod json;
mod per_player;
mod random;
mod sorted;
mod squad_index;
pub mod terrain;
mod text;
mod time;
mod units;
mod words;

pub use cache::Cache;
pub use cell::{Area, Cell, Facing};
pub use grid::{BitGrid, Grid};
pub use ids::{ActorId, AttackId, EnemyId, PlayerId, SquadId, VehicleId};
pub use json::{digest_of, from_tree, parse_tree, text_of, to_tree};
pub use per_player::PerPlayer;
pub use random::{Purpose, Seed, Stream};
pub use skyholm_aggro::Hp;
pub use sorted::place_by_id;
pub use squad_index::SquadIndex;
pub use text::{Text, capitalised, closest, printable};
pub use time::{Tick, Ticks};
pub use units::{Degrees, Metres, Share, Speed, Weight};
pub use words::Spellings;
