//! A message on the wire: its length in four bytes, high byte first, and then that much JSON.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use skyholm_core::{printable, text_of};

/// The most bytes in a message from a guest.
pub const FROM_GUEST: usize = 4 << 10;
/// And from a host, whose first holds the rules and a map.
pub const FROM_HOST: usize = 16 << 20;
/// How long a peer is given to read its last message and hang up.
pub const LINGER: Duration = Duration::from_secs(1);

/// Why a connection cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    #[error("the connection was closed")]
    Closed,
    #[error("no answer came in time")]
    Silent,
    #[error("a message of {length} bytes came, and the limit is {limit}")]
    TooLong { length: usize, limit: usize },
    #[error("a malformed message came: {0}")]
    Malformed(String),
    #[error("messages were not being read")]
    Unread,
}

impl From<io::Error> for NetError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::Silent,
            _ => Self::Closed,
        }
    }
}

impl NetError {
    /// The cause may quote the peer, so it is kept short and harmless.
    pub(super) fn malformed(cause: impl std::fmt::Display) -> Self {
        Self::Malformed(printable(&cause.to_string()).chars().take(100).collect())
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let body = text_of(message);
    [&(body.len() as u32).to_be_bytes()[..], &body].concat()
}

pub fn send(mut to: &TcpStream, message: &impl Serialize) -> Result<(), NetError> {
    Ok(to.write_all(&encode(message))?)
}

/// One message's text. Memory is taken as the bytes arrive, not when they are announced.
pub fn read(from: &mut dyn Read, limit: usize) -> Result<String, NetError> {
    let mut header = [0; 4];
    from.read_exact(&mut header)?;
    let length = u32::from_be_bytes(header) as usize;
    if length > limit {
        return Err(NetError::TooLong { length, limit });
    }
    let mut body = Vec::new();
    if from.take(length as u64).read_to_end(&mut body)? < length {
        return Err(NetError::Closed);
    }
    String::from_utf8(body).map_err(NetError::malformed)
}

pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, NetError> {
    serde_json::from_str(text).map_err(NetError::malformed)
}

/// Reads until a deadline, which a trickle of bytes does not put off.
pub struct DeadlineReader<'a>(pub &'a TcpStream, pub Instant);

impl Read for DeadlineReader<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let left = self.1.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.0.set_read_timeout(Some(left))?;
        self.0.read(bytes)
    }
}

/// Closing a socket with bytes unread resets it, which can destroy what was last sent on it.
pub fn drain(stream: &TcpStream) {
    io::copy(&mut DeadlineReader(stream, Instant::now() + LINGER), &mut io::sink()).ok();
}

/// Says a last word, and hangs up.
pub fn close_with(stream: &TcpStream, message: &impl Serialize) {
    if send(stream, message).is_ok() && stream.shutdown(Shutdown::Write).is_ok() {
        drain(stream);
    }
}
