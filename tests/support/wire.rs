//! Co-op's messages as an outsider sees them: a bare connection, and a proxy that adds latency.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::pty::GIVE_UP;

pub fn framed(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_be_bytes()[..], body].concat()
}

fn read_frame(mut from: &TcpStream) -> Option<Vec<u8>> {
    let mut header = [0; 4];
    from.read_exact(&mut header).ok()?;
    let mut body = vec![0; u32::from_be_bytes(header) as usize];
    from.read_exact(&mut body).ok().map(|()| body)
}

pub fn hello(code: &str) -> Value {
    json!({"protocol": 1, "release": env!("CARGO_PKG_VERSION"), "code": code, "seat": null})
}

pub struct Wire(TcpStream);

impl Wire {
    pub fn open(host: SocketAddr) -> Self {
        let stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        Self(stream)
    }

    pub fn write(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.write_all(bytes).unwrap();
        self
    }

    pub fn say(&mut self, message: &Value) -> &mut Self {
        self.write(&framed(message.to_string().as_bytes()))
    }

    /// The next message of this kind. Pings on the way are answered.
    #[track_caller]
    pub fn hear(&mut self, kind: &str) -> Value {
        let deadline = Instant::now() + GIVE_UP;
        while let Some(body) = read_frame(&self.0).filter(|_| Instant::now() < deadline) {
            let message: Value = serde_json::from_slice(&body).unwrap();
            if let Some(wanted) = message.get(kind) {
                return wanted.clone();
            } else if message == "ping" {
                self.say(&json!("pong"));
            }
        }
        panic!("no {kind} message came");
    }

    #[track_caller]
    pub fn is_refused(&mut self, cause: &str) {
        let why = self.hear("refused");
        assert!(why.as_str().unwrap().contains(cause), "{why}");
    }
}

/// Carries one connection, and keeps all that the host sent on it.
pub struct Proxy {
    pub address: SocketAddr,
    pub heard: Vec<Value>,
    delivered: Receiver<Value>,
}

impl Proxy {
    /// Each message is held for `latency` ms, and up to 10 ms and a half as long again.
    pub fn to(host: SocketAddr, latency: u64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, (tap, delivered)) = (listener.local_addr().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let (guest, host) = (listener.accept().unwrap().0, TcpStream::connect(host).unwrap());
            carry(guest.try_clone().unwrap(), host.try_clone().unwrap(), latency, None);
            carry(host, guest, latency, Some(tap));
        });
        Self { address, heard: Vec::new(), delivered }
    }

    pub fn scenes(&self) -> impl Iterator<Item = &Value> {
        self.heard.iter().filter_map(|message| message.pointer("/update/scene"))
    }

    #[track_caller]
    pub fn next_scene(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + GIVE_UP;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let message = self.delivered.recv_timeout(left).expect("the scene never came");
            let scene = message.pointer("/update/scene").filter(|scene| is_wanted(scene)).cloned();
            self.heard.push(message);
            if let Some(scene) = scene {
                return scene;
            }
        }
    }
}

fn carry(from: TcpStream, mut to: TcpStream, latency: u64, tap: Option<Sender<Value>>) {
    let (post, held) = mpsc::channel();
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(latency);
        while let Some(body) = read_frame(&from) {
            let delay = Duration::from_millis(latency + random.random_range(0..=10 + latency / 2));
            post.send((Instant::now() + delay, body)).ok();
        }
    });
    thread::spawn(move || {
        for (due, body) in held {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&framed(&body)).ok();
            if let Some(tap) = &tap {
                tap.send(serde_json::from_slice(&body).unwrap()).ok();
            }
        }
        to.shutdown(Shutdown::Write).ok();
    });
}
