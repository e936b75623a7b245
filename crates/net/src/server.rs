//! The host's listener, and a thread that reads each connection.

use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use skyholm_seats::Request;

use super::frame::{self, FROM_GUEST, Until};
use super::handshake::Handshake;
use super::message::ToHost;
use super::{Address, Bell, Fault, JoinCode, Link, LinkId, ToGuest};

/// Quicker than any key repeats, and slow enough that one guest cannot flood the others.
const REQUEST_GAP: Duration = Duration::from_millis(15);
/// How often the listener looks up to see whether it is still wanted.
const LISTENING_GAP: Duration = Duration::from_millis(50);
const CALLS_QUEUED: usize = 64;

pub enum Call {
    /// Someone with the right code wants a seat, and perhaps a certain one.
    Knock(Link, Option<usize>),
    Request(LinkId, Request),
    Gone(LinkId, Fault),
}

/// Dropping it frees the port.
pub struct Server {
    pub address: Address,
    pub code: JoinCode,
    calls: Receiver<Call>,
    porch: Arc<Porch>,
}

/// What the threads share.
struct Porch {
    handshake: Mutex<Handshake>,
    calls: SyncSender<Call>,
    bell: Bell,
    patience: Duration,
    is_shut: AtomicBool,
}

impl Server {
    /// A connection that does not greet, or answer a ping, within `patience` is dropped.
    pub fn open(address: &Address, patience: Duration) -> io::Result<Self> {
        let listener = TcpListener::bind(&*address.resolve()?)?;
        listener.set_nonblocking(true)?;
        let (address, code) = (Address::of_listener(listener.local_addr()?), JoinCode::draw()?);
        let (sender, calls) = mpsc::sync_channel(CALLS_QUEUED);
        let porch = Arc::new(Porch {
            handshake: Mutex::new(Handshake::new(code)),
            calls: sender,
            bell: Bell::default(),
            patience,
            is_shut: AtomicBool::new(false),
        });
        let server = Self { address, code, calls, porch: porch.clone() };
        thread::spawn(move || porch.listen(&listener));
        Ok(server)
    }

    pub fn bell(&self) -> &Bell {
        &self.porch.bell
    }

    /// What has come since the last time.
    pub fn calls(&self) -> Vec<Call> {
        self.calls.try_iter().take(CALLS_QUEUED).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.porch.is_shut.store(true, Ordering::Relaxed);
    }
}

impl Porch {
    fn listen(self: Arc<Self>, listener: &TcpListener) {
        let mut serial = 0;
        while !self.is_shut.load(Ordering::Relaxed) {
            let Ok((stream, from)) = listener.accept() else {
                thread::sleep(LISTENING_GAP);
                continue;
            };
            serial += 1;
            if self.handshake().receive(from.ip()) {
                let porch = self.clone();
                thread::spawn(move || porch.attend(LinkId(serial), &Arc::new(stream), from.ip()));
            } else {
                frame::send(&stream, &ToGuest::Refused("too many are connecting".into())).ok();
            }
        }
    }

    fn attend(&self, id: LinkId, stream: &Arc<TcpStream>, from: IpAddr) {
        let greeting = self.greeting(stream).map_err(|fault| fault.to_string());
        let verdict = greeting.and_then(|text| self.handshake().hear(from, &text, Instant::now()));
        if let Err(why) = &verdict {
            frame::part(stream, &ToGuest::Refused(why.as_str().into()));
        }
        self.handshake().see_off(from);
        let Ok(seat) = verdict else { return };
        let (link, _reading) = Link::open(id, stream.clone(), self.patience);
        self.pass_on(Call::Knock(link, seat));
        let Err(fault) = self.relay(id, stream);
        self.pass_on(Call::Gone(id, fault));
        frame::drain(stream);
    }

    fn greeting(&self, stream: &TcpStream) -> Result<String, Fault> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(self.patience))?;
        frame::read(&mut Until(stream, Instant::now() + self.patience), FROM_GUEST)
    }

    /// Only a pong earns more time, so a guest that talks but never reads runs out of it too.
    fn relay(&self, id: LinkId, stream: &TcpStream) -> Result<std::convert::Infallible, Fault> {
        let mut reader = Until(stream, Instant::now() + self.patience);
        loop {
            match frame::decode(&frame::read(&mut reader, FROM_GUEST)?)? {
                ToHost::Pong => reader.1 = Instant::now() + self.patience,
                ToHost::Request(request) => self.pass_on(Call::Request(id, request)),
            }
            thread::sleep(REQUEST_GAP);
        }
    }

    fn pass_on(&self, call: Call) {
        if self.calls.send(call).is_ok() {
            self.bell.ring();
        }
    }

    fn handshake(&self) -> MutexGuard<'_, Handshake> {
        self.handshake.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
