//! A run that is shared over the network, from the host's side and from a guest's.

mod guest;
mod host;
mod invitation;
mod seating;
mod timer;

pub use guest::{Disconnection, Guest};
pub use host::Host;
pub use invitation::Invitation;
pub use seating::Hosting;
