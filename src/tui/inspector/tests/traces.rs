//! Saves, and traces that are whole, cut off, or from other rules.

use std::io::Write;

use crossterm::event::KeyCode;
use flate2::write::GzEncoder;
use skyholm_core::Tick;

use super::{Bench, STEAL, scenario};
use crate::tui::launch::{Start, Subject};

fn trace_of(name: &str) -> String {
    let mut bench = Bench::open(scenario(name));
    std::fs::read_to_string(bench.written("t.jsonl")).unwrap()
}

fn opened(bytes: impl AsRef<[u8]>) -> Bench {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Bench::open(Start::Inspect(Subject::Trace(file.path().to_owned())))
}

#[test]
fn a_trace_that_is_cut_off_opens_up_to_the_cut() {
    let trace = trace_of(STEAL);
    let at = |text: &str| trace.find(text).unwrap();
    for (cut, last) in [
        (at("range_threat"), 35),
        (at(r#"{"tick":35,"type":"threat""#), 35),
        (at(r#"{"tick":50,"type":"input""#), 49),
    ] {
        let mut bench = opened(&trace[..cut]);
        assert_eq!(bench.inspector().timeline().last(), Tick(last));
        bench.shows("cut off").press(KeyCode::End).shows("E1 turned from P1 to P2 at 3.5 s");
        bench.keys("l").shows("The trace breaks off here").keys("t").shows("P1's turn");
    }
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer
        .write_all(&trace.as_bytes()[..at(r#"{"tick":100,"#)])
        .and_then(|()| packer.flush())
        .unwrap();
    let bytes = packer.get_ref();
    assert!(
        opened(&bytes[..bytes.len() - 20]).shows("cut off").inspector().timeline().last()
            > Tick(50)
    );
}

#[test]
fn a_trace_from_other_rules_shows_every_event_on_its_map_and_is_not_taken_over() {
    let trace = trace_of("g02");
    let mut original = opened(&trace);
    let later = trace
        .replace(r#""how":"walk""#, r#""how":"amble""#)
        .replace(r#""reason":"first""#, r#""reason":"whim""#)
        .replace(
            r#"{"tick":50,"type":"hash""#,
            "{\"tick\":50,\"type\":\"quake\",\"at\":[1,1]}\n{\"tick\":50,\"type\":\"hash\"",
        );
    let unreadable = later.replace(r#""margin":"#, r#""leeway":"#).replace("fusilier", "musketeer");
    let drifting = trace.replacen(
        r#"{"tick":50,"type":"hash","hash":""#,
        r#"{"tick":50,"type":"hash","hash":"0"#,
        1,
    );
    for text in [&later, &unreadable, &drifting] {
        let mut bench = opened(text);
        bench.shows("cannot be played again");
        let events = text.lines().filter(|line| {
            !["begin", "state", "input", "hash", "end"]
                .iter()
                .any(|name| line.contains(&format!(r#""type":"{name}""#)))
        });
        assert_eq!(
            bench.inspector().timeline().lines(Tick(0)..=Tick::NEVER).count(),
            events.count()
        );
        for tick in [77, 3, 50, 49, 100] {
            let [shown, real] = [&mut bench, &mut original].map(|bench| {
                let world = &bench.keys(&format!("g{tick}\n")).inspector().frame().snapshot;
                let enemies: Vec<_> = world
                    .enemies
                    .iter()
                    .map(|enemy| (enemy.body.id, enemy.body.at, enemy.mind.target))
                    .collect();
                (
                    world.terrain.rows().to_vec(),
                    enemies,
                    world.players.iter().map(|player| player.at).collect::<Vec<_>>(),
                )
            });
            assert_eq!(shown, real, "at {tick}");
        }
        for keys in ["t", "r", ":stun P1\n"] {
            bench.keys(keys).shows("This trace cannot be taken over: ");
        }
        for page in "1234567890".chars() {
            bench.press(KeyCode::Char(page)).shows("events only");
        }
    }
    opened(&unreadable)
        .keys("g50\n")
        .shows("the reason recorded is `whim`")
        .keys("8")
        .shows("quake at=[1,1]");
}

#[test]
fn a_save_is_played_on_by_bots_for_as_long_as_is_asked() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/format-1.save");
    let mut bench = Bench::open(Start::Inspect(Subject::Save(path.into())));
    bench
        .shows("tick 120/719")
        .press(KeyCode::End)
        .keys("l")
        .shows("tick 720/")
        .written("on.jsonl");
    bench.keys("r0").shows("No decision differs from the run before.");
}

#[test]
fn seats_and_crews_are_shown_and_a_foreign_trace_has_them_too() {
    for name in ["vehicle-flipped", "vehicle-hijacked"] {
        let trace = trace_of(name);
        let mut benches = [trace.clone(), trace.replace(r#""margin":"#, r#""leeway":"#)]
            .map(|text| Box::new(opened(text)));
        benches[1].shows("cannot be played again");
        for tick in (0..90).step_by(7) {
            let [real, sketched] = benches.each_mut().map(|bench| {
                let world = &bench.keys(&format!("g{tick}\n")).inspector().frame().snapshot;
                let vehicles = world.vehicles.iter().map(|vehicle| {
                    (vehicle.id, vehicle.at, vehicle.health, vehicle.attitude, vehicle.crew.clone())
                });
                let seats = world
                    .enemies
                    .iter()
                    .map(|enemy| enemy.body.seat)
                    .chain(world.players.iter().map(|player| player.seat));
                (vehicles.collect::<Vec<_>>(), seats.collect::<Vec<_>>())
            });
            assert_eq!(real, sketched, "{name} at {tick}");
        }
    }
    let trace = trace_of("vehicle-hijacked");
    let foreign = trace.replace(r#""margin":"#, r#""leeway":"#).replace("crawler", "tortoise");
    for (text, kind, hull) in [(&trace, "crawler", 'C'), (&foreign, "tortoise", 'T')] {
        let mut bench = opened(text);
        bench.keys("g25\n2").shows("fusilier V1d").shows(&format!("f{hull}"));
        bench.keys("3").shows(&format!("driver of {kind} V1: hull 70")).shows("crew driver E1");
        bench.keys("g32\n8").shows(&format!("1{hull}")).shows("E1 seat: leaves V1");
        bench.keys("z").shows("P1 seat: becomes the driver of V1");
        bench.keys("g0\n").shows(&format!("V1 vehicle: the {kind} is placed at"));
    }
}

#[test]
fn a_crew_is_drawn_once_as_the_watched_enemy_or_else_the_driver() {
    let mut bench = Bench::open(scenario("vehicle-fetches-a-gunner"));
    bench.keys("g150\n3").shows("driver of wagon").shows("fQ");
    bench.press(KeyCode::Down).shows("gunner of wagon").shows("zQ");
    let mut bench = Bench::open(scenario("vehicle-bots-ride-along"));
    bench.keys("g35\n");
    for _ in 0..20 {
        bench.press(KeyCode::Right).shows("1Q");
        assert!(!bench.has("@1") && !bench.has("@2"), "{}", bench.screen());
    }
}
