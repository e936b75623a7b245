//! A run that is shared over the network, from the host's side and from a guest's.

mod guest;
mod host;
mod seating;
mod timer;

pub use guest::{Guest, Invitation, Parting};
pub use host::{Host, Hosting};
