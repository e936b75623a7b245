//! The frame reader on mutated input, and the rules of the door.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use skyholm_core::{Cell, PlayerId, Tick, to_tree};
use skyholm_protocol::command::Command;
use skyholm_seats::{Choice, Order, Request, Wish};

use super::frame::{self, FROM_GUEST};
use super::handshake::Handshake;
use super::message::{Hello, ToHost, Version};
use super::{Address, JoinCode, NetError};

fn conversation() -> Vec<ToHost> {
    let wishes = [
        Wish::Choose(Choice::Act(Command::Fire(Cell::new(12, 7)))),
        Wish::Choose(Choice::Order(Order::Travel(Cell::new(100, 3)))),
        Wish::Class("sapper".into()),
        Wish::TakeBack,
    ];
    let request = |wish| ToHost::Request(Request { player: PlayerId(2), decision: Tick(48), wish });
    wishes.map(request).into_iter().chain([ToHost::Pong]).collect()
}

/// Hands its bytes over a few at a time, as a network does.
struct Trickle<'a>(&'a [u8], usize);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        let most = into.len().min(self.1);
        self.0.read(&mut into[..most])
    }
}

#[derive(Clone, Debug)]
enum Mutation {
    Replace(u8),
    Insert(Vec<u8>),
    Remove,
    Truncate,
    /// A first length that is near the limit.
    Announce(usize),
}

fn mutation() -> impl Strategy<Value = (Index, Mutation)> {
    let insert = prop::collection::vec(any::<u8>(), 1..9).prop_map(Mutation::Insert);
    let announce = (FROM_GUEST - 2..FROM_GUEST + 3).prop_map(Mutation::Announce);
    let replace = any::<u8>().prop_map(Mutation::Replace);
    (
        any::<Index>(),
        prop_oneof![4 => replace, 1 => insert, 1 => Just(Mutation::Remove), 1 => Just(Mutation::Truncate), 1 => announce],
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_mutated_stream_gives_its_sound_messages_and_then_a_harmless_fault(
        mutations in prop::collection::vec(mutation(), 0..4),
        pace in 1..64_usize,
    ) {
        let sent = conversation();
        let frames: Vec<_> = sent.iter().map(frame::encode).collect();
        let (sound, mut bytes) = (frames.concat(), frames.concat());
        for (place, mutation) in mutations {
            let at = place.index(bytes.len());
            match mutation {
                Mutation::Replace(byte) => bytes[at] = byte,
                Mutation::Insert(more) => drop(bytes.splice(at..at, more)),
                Mutation::Announce(length) => drop(bytes.splice(..0, (length as u32).to_be_bytes())),
                Mutation::Remove if bytes.len() > 1 => drop(bytes.remove(at)),
                Mutation::Remove | Mutation::Truncate => bytes.truncate(at + 1),
            }
        }
        let (mut stream, mut acknowledged) = (Trickle(&bytes, pace), Vec::<ToHost>::new());
        let error = loop {
            let rest = stream.0;
            let text = frame::read(&mut stream, FROM_GUEST);
            if rest.first_chunk().is_some_and(|header| u32::from_be_bytes(*header) as usize > FROM_GUEST) {
                prop_assert!(matches!(text, Err(NetError::TooLong { .. })), "{text:?}");
                prop_assert_eq!(stream.0.len(), rest.len() - 4, "the body must not be read");
            }
            match text.and_then(|text| frame::decode(&text)) {
                Ok(message) => acknowledged.push(message),
                Err(error) => break error.to_string(),
            }
        };
        let untouched = sound.iter().zip(&bytes).take_while(|(was, is)| was == is).count();
        let whole = (1..=sent.len()).filter(|n| frames[..*n].concat().len() <= untouched).count();
        prop_assert_eq!(acknowledged.get(..whole), Some(&sent[..whole]));
        prop_assert!(error.len() < 400 && !error.contains(char::is_control), "{error:?}");
    }
}

#[test]
fn a_message_may_fill_the_limit_however_deeply_it_is_nested() {
    let nested = |length: usize| [&(length as u32).to_be_bytes()[..], &vec![b'['; length]].concat();
    let text = frame::read(&mut &nested(FROM_GUEST)[..], FROM_GUEST).unwrap();
    assert!(matches!(frame::decode::<Hello>(&text), Err(NetError::Malformed(_))));
    let over = frame::read(&mut &nested(FROM_GUEST + 1)[..], FROM_GUEST);
    assert_eq!(over, Err(NetError::TooLong { length: 4097, limit: 4096 }));
}

#[test]
fn guesses_are_limited_by_address_and_then_even_the_right_code_must_wait() {
    let (right, wrong, start) = ("7KQM-2XRD", "7KQM-2XRE", Instant::now());
    let mut handshake = Handshake::new(right.parse().unwrap());
    let mut guess = |from: &str, code: &str, seconds| {
        let hello = to_tree(&Hello { version: Version::ours(), code: code.to_owned(), seat: None });
        let now = start + Duration::from_secs(seconds);
        handshake
            .check_greeting(from.parse().unwrap(), &hello.to_string(), now)
            .err()
            .unwrap_or_default()
    };
    for _ in 0..5 {
        assert_eq!(guess("2001:db8::1", wrong, 0), "that is not the join code");
    }
    assert_eq!(guess("2001:db8::2", right, 3), "too many wrong codes; try again in 7 s");
    assert_eq!(guess("192.0.2.1", right, 3), "");
    assert_eq!(guess("2001:db8::1", wrong, 10), "that is not the join code");
    assert_eq!(guess("2001:db8::1", right, 19), "too many wrong codes; try again in 1 s");
    assert_eq!(guess("2001:db8::1", right, 20), "");
}

#[test]
fn one_address_cannot_crowd_the_door() {
    let mut handshake = Handshake::new(JoinCode::draw().unwrap());
    let [pest, friend] = [1, 2].map(|last| IpAddr::from([192, 0, 2, last]));
    assert_eq!((0..100).filter(|_| handshake.reserve(pest)).count(), 16);
    assert!(handshake.reserve(friend));
    handshake.release(pest);
    assert!(handshake.reserve(pest));
}

#[test]
fn codes_and_addresses_are_read_as_people_type_them() {
    let code = |text: &str| text.parse::<JoinCode>().map(|code| code.to_string());
    assert_eq!(code(" olqm 2xri\n").as_deref(), Ok("01QM-2XR1"));
    assert!(code("7KQM-2XR").is_err() && code("7KQM-2XRÜ").is_err());
    let drawn = JoinCode::draw().unwrap();
    assert_eq!(drawn.to_string().parse(), Ok(drawn));

    let address = |text: &str| text.parse::<Address>().map(|address| address.to_string());
    for (typed, meant) in
        [("den", "den:7745"), ("den:80", "den:80"), ("::1", "[::1]:7745"), ("[::1]:9", "[::1]:9")]
    {
        assert_eq!(address(typed).as_deref(), Ok(meant));
    }
    assert!(address("den:99999").is_err() && address(":80").is_err());
}

#[test]
fn a_bare_number_is_a_port_on_loopback() {
    for (text, meant) in
        [("0", "127.0.0.1:0"), ("8000", "127.0.0.1:8000"), ("0.0.0.0", "0.0.0.0:7745")]
    {
        assert_eq!(text.parse::<crate::Address>().unwrap().to_string(), meant);
    }
}
