//! Who may come in: the version, the code, and how often a code may be guessed.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use super::JoinCode;
use super::frame::decode;
use super::message::{Hello, Version};

/// An address may guess wrong this often at once, and then once in each [`GUESS_PERIOD`].
const FREE_GUESSES: u32 = 5;
const GUESS_PERIOD: Duration = Duration::from_secs(10);
const MOST_GUESSERS: usize = 1024;
/// Connections that have yet to be let in or turned away: from one address, and in all.
const MOST_WAITING_EACH: usize = 16;
const MOST_WAITING: usize = 64;

pub struct Handshake {
    code: JoinCode,
    /// When each address will have been forgiven all its wrong guesses.
    forgiven: BTreeMap<IpAddr, Instant>,
    waiting: Vec<IpAddr>,
}

impl Handshake {
    pub fn new(code: JoinCode) -> Self {
        Self { code, forgiven: BTreeMap::new(), waiting: Vec::new() }
    }

    /// Says whether there is room for another to wait. If so, [`Self::release`] must follow.
    pub fn reserve(&mut self, from: IpAddr) -> bool {
        let from = subnet(from);
        let theirs = self.waiting.iter().filter(|other| **other == from).count();
        let has_room = theirs < MOST_WAITING_EACH && self.waiting.len() < MOST_WAITING;
        self.waiting.extend(has_room.then_some(from));
        has_room
    }

    pub fn release(&mut self, from: IpAddr) {
        if let Some(place) = self.waiting.iter().position(|other| *other == subnet(from)) {
            self.waiting.swap_remove(place);
        }
    }

    /// The seat that the greeting asks for, or why it is refused.
    pub fn check_greeting(
        &mut self,
        from: IpAddr,
        greeting: &str,
        now: Instant,
    ) -> Result<Option<usize>, String> {
        let (ours, theirs) =
            (Version::ours(), decode(greeting).map_err(|error| error.to_string())?);
        if ours != theirs {
            return Err(format!("the host runs {ours}, and this is {theirs}"));
        }
        let hello: Hello = decode(greeting).map_err(|error| error.to_string())?;
        self.forgiven.retain(|_, when| now < *when);
        let forgiven = self.forgiven.get(&subnet(from)).copied();
        let owed = forgiven.map_or(Duration::ZERO, |when| when - now);
        let mut wait = owed.saturating_sub(GUESS_PERIOD * (FREE_GUESSES - 1));
        if forgiven.is_none() && self.forgiven.len() >= MOST_GUESSERS {
            wait = GUESS_PERIOD;
        }
        // The code is not even looked at, so that a guess in the meantime tells nothing.
        if !wait.is_zero() {
            let seconds = wait.as_secs_f32().ceil();
            return Err(format!("too many wrong codes; try again in {seconds} s"));
        }
        if hello.code.parse() != Ok(self.code) {
            self.forgiven.insert(subnet(from), now + owed + GUESS_PERIOD);
            return Err("that is not the join code".to_owned());
        }
        Ok(hello.seat)
    }
}

/// One IPv6 subscriber has a whole /64 of addresses.
fn subnet(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 @ IpAddr::V4(_) => v4,
    }
}
