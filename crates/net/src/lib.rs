//! Co-op over TCP. Only the host simulates: a guest sends requests, and is sent scenes.
//!
//! Threads do all the waiting, so a slow or silent peer never holds the game up.

mod address;
mod client;
mod code;
mod frame;
mod handshake;
mod link;
mod message;
mod server;
#[cfg(test)]
mod tests;
mod update;

use std::sync::{Arc, OnceLock};

pub use address::Address;
pub use client::{Client, JoinError};
pub use code::JoinCode;
pub use frame::Fault;
pub use link::{Link, LinkId};
pub use message::ToGuest;
pub use server::{Call, Server};
pub use update::{Chair, Company, Feed, Mirror, Update};

/// Wakes whoever reads what the threads receive. Until it is hung, ringing it does nothing.
#[derive(Clone, Default)]
pub struct Bell(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Bell {
    pub fn hang(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    fn ring(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }
}
