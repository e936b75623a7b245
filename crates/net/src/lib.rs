//! Co-op over TCP. Only the host simulates: a guest sends requests, and is sent scenes.
//!
//! Threads do all the waiting, so a slow or silent peer never holds the game up.

mod address;
mod client;
mod code;
mod connection;
mod frame;
mod handshake;
mod message;
mod server;
#[cfg(test)]
mod tests;
mod update;

use std::sync::{Arc, OnceLock};

pub use address::Address;
pub use client::{Client, JoinError};
pub use code::JoinCode;
pub use connection::{Connection, ConnectionId};
pub use frame::NetError;
pub use message::ToGuest;
pub use server::{Server, ServerEvent};
pub use update::{GuestStatus, Replica, SeatOwner, Update, UpdateEncoder};

/// Wakes whoever reads what the threads receive. It does nothing until it is given a callback.
#[derive(Clone, Default)]
pub struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    fn wake(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }
}
