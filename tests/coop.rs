//! Co-op between real processes on loopback: cases L02, L03 and L04, and guests who misbehave.
#![cfg(unix)]

#[path = "support/duel.rs"]
mod duel;
#[path = "support/party.rs"]
mod party;
#[path = "support/pty.rs"]
#[expect(dead_code, reason = "the terminal's own tests use the rest")]
mod pty;
#[path = "support/wire.rs"]
mod wire;

use std::collections::BTreeMap;
use std::thread;

use duel::{CANCELLED, DODGED, Duel, TAKEN, items, tick_of};
use party::{Player, SEED, WALLED_IN, host};
use serde_json::{Value, json};
use wire::{Wire, framed, hello};

fn of_type<'a>(trace: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    trace.iter().filter(move |line| line["type"] == name)
}

#[test]
fn at_any_latency_two_and_four_players_get_the_same_cues_and_the_same_game() {
    let play = |seats| {
        let duels = thread::scope(|scope| {
            let start = |latency| scope.spawn(move || duel::over_the_network(seats, latency));
            // Each duel is a process for every seat, so the larger party takes only the extremes.
            let latencies: &[u64] = if seats == 2 { &[0, 100, 300] } else { &[0, 300] };
            let duels: Vec<_> = latencies.iter().copied().map(start).collect();
            duels.into_iter().map(|duel| duel.join().unwrap()).collect::<Vec<_>>()
        });
        let last_tick = duels[0].trace.last().unwrap()["tick"].as_u64().unwrap();
        let hash = duel::hot_seat(seats, &duels[0].presses, last_tick);
        for duel in &duels {
            assert_eq!(duel.presses, duels[0].presses);
            assert_eq!(duel.trace.last().unwrap()["hash"], hash);
            guests_were_shown_what_the_host_decided(duel);
            guests_were_told_no_secret(duel);
        }
    };
    thread::scope(|scope| drop([2, 4].map(|seats| scope.spawn(move || play(seats)))));
}

fn guests_were_shown_what_the_host_decided(Duel { lances, proxies, trace, .. }: &Duel) {
    let of_lance = |name, number: usize| {
        of_type(trace, name).filter(move |line| line["attack"] == lances[number]["attack"])
    };
    let phase = |number, name: &str| of_lance("attack", number).find(|line| line["phase"] == name);
    assert!(lances.iter().all(|lance| lance["target"] != "P1"), "a guest must be the target");
    assert!(phase(DODGED, "release").is_some() && of_lance("damage", DODGED).count() == 0);
    assert!(phase(CANCELLED, "cancel").is_some() && of_lance("damage", CANCELLED).count() == 0);
    let hit = of_lance("damage", TAKEN).next().expect("the second lance hits");

    let beats = |proxy: &wire::Proxy| -> BTreeMap<u64, Value> {
        proxy.scenes().map(|scene| (tick_of(scene), scene["view"].clone())).collect()
    };
    for proxy in proxies {
        let views = beats(proxy);
        let after =
            |line: &Value| views.range(line["tick"].as_u64().unwrap() + 1..).next().unwrap().1;
        for number in [DODGED, TAKEN, CANCELLED] {
            let commit = phase(number, "commit").unwrap();
            assert_eq!(after(commit)["telegraphs"][0]["cells"], commit["cells"]);
        }
        assert_eq!(after(phase(CANCELLED, "cancel").unwrap())["telegraphs"], json!([]));
        let victim = items(&after(hit)["players"]).find(|body| body["id"] == hit["id"]).unwrap();
        assert_eq!(victim["health"], hit["health"]);
        assert_eq!(views, beats(&proxies[0]));
    }
}

fn guests_were_told_no_secret(Duel { proxies, trace, .. }: &Duel) {
    let secrets = [WALLED_IN, "\"E2\"", SEED];
    let truth = json!(trace).to_string();
    for proxy in proxies {
        let told = json!(proxy.heard).to_string();
        for secret in secrets {
            assert!(truth.contains(secret) && !told.contains(secret), "{secret}");
        }
    }
}

/// A host and one guest, in play.
fn pair(options: &str) -> (Player, Player, party::Invitation) {
    let (mut host, invitation) = host(options);
    let mut guest = invitation.accept();
    host.terminal.see("a guest");
    host.terminal.press("\r", "P1's turn");
    guest.terminal.see("P2's turn");
    (host, guest, invitation)
}

fn both_wait(host: &mut Player, guest: &mut Player, until: &str) {
    for player in [&mut *host, &mut *guest] {
        player.terminal.see("'s turn");
        player.terminal.press(".", "");
    }
    host.terminal.see(until);
    guest.terminal.see(until);
}

fn choice(player: &str, decision: u64, command: &Value) -> Value {
    json!({"request": {"player": player, "decision": decision, "wish": {"Choose": {"Act": command}}}})
}

#[test]
fn those_who_misbehave_are_refused_while_the_others_play_on() {
    let (mut host, mut guest, invitation) = pair("GAME --guests 2");
    let (call, code) = (|| Wire::open(invitation.address), &invitation.code);
    let seated = || {
        let mut wire = call();
        wire.say(&hello(code)).hear("update");
        wire
    };

    call()
        .say(&json!({"protocol": 2, "release": "9.0.0"}))
        .is_refused("this is Skyholm 9.0.0 (protocol 2)");
    call().write(b"GET / HTTP/1.1\r\n\r\n").is_refused("the limit is 4096");
    call().write(&framed(b"{\"protocol\": ")).is_refused("malformed");
    both_wait(&mut host, &mut guest, " 0.4 s");

    let mut rogue = seated();
    call().say(&hello(code)).is_refused("every seat is taken");
    rogue.say(&choice("P2", 4, &json!("Brace")));
    assert_eq!(rogue.hear("declined"), "P2 is not your seat: you are P3.");
    rogue.say(&choice("P3", 4, &json!("Dismount")));
    assert_eq!(rogue.hear("declined"), "You are not in a vehicle.");
    rogue.write(&framed(b"\x1b[2J\xff")).is_refused("malformed");
    guest.terminal.see("P3 is dropped");
    seated().write(&u32::MAX.to_be_bytes()).is_refused("the limit is 4096");
    both_wait(&mut host, &mut guest, " 0.8 s");

    let mut stranger = Player::start(&format!("join {}", invitation.address));
    stranger.terminal.see("Join code:");
    stranger.terminal.press("0000-0000\r", "");
    stranger.terminal.ends("not the join code", 2);
    let try_code = || call().say(&hello("0000-0001")).hear("refused");
    assert!((0..10).any(|_| try_code().as_str().unwrap().contains("too many wrong codes")));
    both_wait(&mut host, &mut guest, " 1.2 s");

    host.terminal.press("q", "");
    host.terminal.ends("Saved", 0);
    assert_eq!(of_type(&host.trace(), "deed").count(), 0, "nobody was made to brace");
}

#[test]
fn one_who_never_speaks_and_one_who_never_reads_time_out() {
    let (mut host, mut guest, invitation) = pair("GAME --guests 2 --timeout 3");
    let [mut mute, mut deaf] = [(); 2].map(|()| Wire::open(invitation.address));
    deaf.say(&hello(&invitation.code)).say(&choice("P3", 0, &json!("Wait")));
    guest.terminal.see("A guest takes P3's seat");
    both_wait(&mut host, &mut guest, " 0.4 s");
    both_wait(&mut host, &mut guest, " 0.8 s");
    guest.terminal.see("P3 is dropped: no answer came in time");
    mute.is_refused("no answer came in time");
}

#[test]
fn a_late_or_repeated_command_is_ignored() {
    let (mut host, invitation) = host("GAME --players 0 --guests 1");
    let mut wire = Wire::open(invitation.address);
    wire.say(&hello(&invitation.code)).hear("update");
    host.terminal.press("\r", "For P1 to choose");
    let [north, south] = ["North", "South"].map(|way| json!({"Step": way}));
    for (decision, command) in [(0, &north), (0, &north), (0, &south), (40, &south), (4, &north)] {
        wire.say(&choice("P1", decision, command));
    }
    while wire.hear("update")["company"]["heard"] != 5 {}
    host.terminal.press("q", "");
    host.terminal.ends("Saved", 0);
    let steps: Vec<_> = of_type(&host.trace(), "move").map(|line| line["to"].clone()).collect();
    assert_eq!(steps, [json!([5, 7]), json!([5, 6])]);
}

#[test]
fn a_dropped_guest_comes_back_with_their_build_and_the_host_leaves_with_the_run_saved() {
    let (mut host, mut guest, invitation) = pair("GAME --class ranger,vanguard");
    host.terminal.press("h", "");
    guest.terminal.press(".", "UPGRADE WAITING");
    guest.terminal.press("i1", "✓ upgrade");
    host.terminal.see(" 0.4 s");
    host.terminal.press(".", "P2 takes");
    guest.terminal.signal("KILL");
    host.terminal.see("P2 has left");
    host.terminal.press(".", " 1.2 s");

    let mut guest = invitation.accept();
    guest.terminal.see("You are back on the next beat");
    host.terminal.see("P2 is coming back");
    host.terminal.press(".", "P2 is back, as P3");
    guest.terminal.see("P3's turn");
    both_wait(&mut host, &mut guest, " 2.0 s");
    host.terminal.signal("TERM");
    host.terminal.ends("skyholm host --load", 0);
    guest.terminal.see("DISCONNECTED");
    guest.terminal.press("\r", "");
    guest.terminal.ends("the run is saved", 0);

    let trace = host.trace();
    let gone = of_type(&trace, "gone").next().unwrap();
    assert_eq!([&gone["id"], &gone["why"]], ["P2", "left"]);
    let after = trace.iter().filter(|line| line["tick"].as_u64() > gone["tick"].as_u64());
    assert_eq!(after.filter(|line| line["target"] == "P2" || line["of"] == "P2").count(), 0);

    let (mut host, invitation) =
        party::host(&format!("--load {}", host.file("current.save").display()));
    let mut wire = Wire::open(invitation.address);
    let scene = &wire.say(&hello(&invitation.code)).hear("update")["scene"];
    let (body, upgrade) =
        (&scene["view"]["players"][1], of_type(&trace, "upgrade").next().unwrap());
    assert_eq!([&body["id"], &body["class"]], ["P3", "vanguard"]);
    assert_eq!(body["upgrades"], json!([upgrade["name"]]));
    host.terminal.press("\r", " 2.0 s");
}

#[test]
fn the_timer_plays_on_without_those_who_do_not_choose() {
    let (mut host, mut guest, _) = pair("GAME --timer 1");
    guest.terminal.see("P2's turn, ");
    host.terminal.press(".", "P2 runs out of time");
    guest.terminal.see("P2 runs out of time");
}
