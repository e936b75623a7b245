//! What the layers say to each other. Each view holds only what its reader may know:
//!
//! - a mind gets a [`Percept`] and answers with an [`Intent`];
//! - the director alone gets [`PartyTruth`], and answers with [`Directive`]s and a [`Briefing`];
//! - seats and the play screen get a [`PartyView`], and answer with a [`Command`];
//! - the debug pane and the audit get a [`Snapshot`] of everything, and answer nothing.

mod account;
mod body;
mod command;
mod conduct;
mod decision;
mod encounter;
mod event;
mod intent;
mod journal;
mod log;
mod names;
mod party_view;
mod percept;
mod referee;
mod snapshot;
mod vehicle;

pub use account::*;
pub use body::*;
pub use command::*;
pub use conduct::*;
pub use decision::*;
pub use encounter::*;
pub use event::*;
pub use intent::*;
pub use journal::*;
pub use log::Log;
pub use names::*;
pub use party_view::*;
pub use percept::*;
pub use referee::*;
pub use snapshot::*;
pub use vehicle::*;
