//! The host's end of one guest's connection. Sending never waits.

use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::frame::{self, LINGER};
use super::{NetError, ToGuest};

/// The most messages that may wait for a guest, beyond what the system holds.
const BACKLOG: usize = 256;
/// A guest is pinged this many times in the time that it has to answer.
const PINGS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConnectionId(pub(super) u64);

/// Dropping it hangs up, once all that was sent has gone.
pub struct Connection {
    pub id: ConnectionId,
    outbox: SyncSender<Vec<u8>>,
    /// Never sent on: it closes when the guest's side has.
    closed: Receiver<()>,
}

impl Connection {
    /// The sender is to be held for as long as the stream is read.
    pub(super) fn open(
        id: ConnectionId,
        stream: Arc<TcpStream>,
        timeout: Duration,
    ) -> (Self, Sender<()>) {
        let ((outbox, queue), (reading, closed)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
        thread::spawn(move || {
            if write_all(&stream, &queue, timeout).is_ok() {
                stream.shutdown(Shutdown::Write).ok();
                thread::sleep(LINGER);
            }
            stream.shutdown(Shutdown::Both).ok();
        });
        (Self { id, outbox, closed }, reading)
    }

    pub fn send(&self, message: &ToGuest) -> Result<(), NetError> {
        self.outbox.try_send(frame::encode(message)).map_err(|error| match error {
            mpsc::TrySendError::Full(_) => NetError::Unread,
            mpsc::TrySendError::Disconnected(_) => NetError::Closed,
        })
    }

    /// Sends each connection a last message, and gives them all a moment to read it.
    pub fn close_with(connections: impl IntoIterator<Item = Self>, last: &ToGuest) {
        let close = |connection: Self| connection.send(last).ok().map(|()| connection.closed);
        let closing: Vec<_> = connections.into_iter().filter_map(close).collect();
        let deadline = Instant::now() + LINGER;
        for closed in closing {
            closed.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok();
        }
    }
}

fn write_all(
    mut stream: &TcpStream,
    queue: &Receiver<Vec<u8>>,
    timeout: Duration,
) -> Result<(), NetError> {
    frame::send(stream, &ToGuest::Welcome { timeout })?;
    let mut pinged = Instant::now();
    loop {
        match queue.recv_timeout((timeout / PINGS).saturating_sub(pinged.elapsed())) {
            Ok(bytes) => stream.write_all(&bytes)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        if pinged.elapsed() >= timeout / PINGS {
            frame::send(stream, &ToGuest::Ping)?;
            pinged = Instant::now();
        }
    }
}
