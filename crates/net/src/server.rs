//! The host's listener, and a thread that reads each connection.

use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use skyholm_seats::Request;

use super::frame::{self, DeadlineReader, FROM_GUEST};
use super::handshake::Handshake;
use super::message::ToHost;
use super::{Address, Connection, ConnectionId, JoinCode, NetError, ToGuest, Waker};

/// Quicker than any key repeats, and slow enough that one guest cannot flood the others.
const REQUEST_GAP: Duration = Duration::from_millis(15);
/// How often the listener looks up to see whether it is still wanted.
const LISTENING_GAP: Duration = Duration::from_millis(50);
const EVENTS_QUEUED: usize = 64;

pub enum ServerEvent {
    /// Someone with the right code wants a seat, and perhaps a certain one.
    Join(Connection, Option<usize>),
    Request(ConnectionId, Request),
    Gone(ConnectionId, NetError),
}

/// Dropping it frees the port.
pub struct Server {
    pub address: Address,
    pub code: JoinCode,
    events: Receiver<ServerEvent>,
    state: Arc<ServerState>,
}

/// What the threads share.
struct ServerState {
    handshake: Mutex<Handshake>,
    events: SyncSender<ServerEvent>,
    waker: Waker,
    timeout: Duration,
    is_shut: AtomicBool,
}

impl Server {
    /// A connection that does not greet, or answer a ping, within `timeout` is dropped.
    pub fn open(address: &Address, timeout: Duration) -> io::Result<Self> {
        let listener = TcpListener::bind(&*address.resolve()?)?;
        listener.set_nonblocking(true)?;
        let (address, code) = (Address::of_listener(listener.local_addr()?), JoinCode::draw()?);
        let (sender, events) = mpsc::sync_channel(EVENTS_QUEUED);
        let state = Arc::new(ServerState {
            handshake: Mutex::new(Handshake::new(code)),
            events: sender,
            waker: Waker::default(),
            timeout,
            is_shut: AtomicBool::new(false),
        });
        let server = Self { address, code, events, state: state.clone() };
        thread::spawn(move || state.listen(&listener));
        Ok(server)
    }

    pub fn waker(&self) -> &Waker {
        &self.state.waker
    }

    /// What has come since the last time.
    pub fn events(&self) -> Vec<ServerEvent> {
        self.events.try_iter().take(EVENTS_QUEUED).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.state.is_shut.store(true, Ordering::Relaxed);
    }
}

impl ServerState {
    fn listen(self: Arc<Self>, listener: &TcpListener) {
        let mut serial = 0;
        while !self.is_shut.load(Ordering::Relaxed) {
            let Ok((stream, from)) = listener.accept() else {
                thread::sleep(LISTENING_GAP);
                continue;
            };
            serial += 1;
            if self.handshake().reserve(from.ip()) {
                let state = self.clone();
                thread::spawn(move || {
                    state.serve(ConnectionId(serial), &Arc::new(stream), from.ip());
                });
            } else {
                frame::send(&stream, &ToGuest::Refused("too many are connecting".into())).ok();
            }
        }
    }

    fn serve(&self, id: ConnectionId, stream: &Arc<TcpStream>, from: IpAddr) {
        let greeting = self.greeting(stream).map_err(|error| error.to_string());
        let verdict =
            greeting.and_then(|text| self.handshake().check_greeting(from, &text, Instant::now()));
        if let Err(why) = &verdict {
            frame::close_with(stream, &ToGuest::Refused(why.as_str().into()));
        }
        self.handshake().release(from);
        let Ok(seat) = verdict else { return };
        let (connection, _reading) = Connection::open(id, stream.clone(), self.timeout);
        self.emit(ServerEvent::Join(connection, seat));
        let Err(error) = self.relay(id, stream);
        self.emit(ServerEvent::Gone(id, error));
        frame::drain(stream);
    }

    fn greeting(&self, stream: &TcpStream) -> Result<String, NetError> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(self.timeout))?;
        frame::read(&mut DeadlineReader(stream, Instant::now() + self.timeout), FROM_GUEST)
    }

    /// Only a pong earns more time, so a guest that talks but never reads runs out of it too.
    fn relay(
        &self,
        id: ConnectionId,
        stream: &TcpStream,
    ) -> Result<std::convert::Infallible, NetError> {
        let mut reader = DeadlineReader(stream, Instant::now() + self.timeout);
        loop {
            match frame::decode(&frame::read(&mut reader, FROM_GUEST)?)? {
                ToHost::Pong => reader.1 = Instant::now() + self.timeout,
                ToHost::Request(request) => self.emit(ServerEvent::Request(id, request)),
            }
            thread::sleep(REQUEST_GAP);
        }
    }

    fn emit(&self, event: ServerEvent) {
        if self.events.send(event).is_ok() {
            self.waker.wake();
        }
    }

    fn handshake(&self) -> MutexGuard<'_, Handshake> {
        self.handshake.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
