//! What is past a stated limit is refused by name, and what is within it plays.

use crate::{Desk, EXAMPLE};

const MIB: usize = 1 << 20;

#[test]
fn a_map_of_1024_cells_a_side_plays_and_one_past_2048_is_refused() {
    let desk = Desk::new();
    let header = |side: usize| format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    desk.write("m.map", header(1024) + &(".".repeat(1024) + "\n").repeat(1024));
    assert_eq!(desk.run("auto --map m.map --seconds 1").summary()["ticks"], 10);
    desk.write("m.map", header(2049)).run("check m.map").refuses("m.map:2:", "2048");
    desk.write("m.ron", format!("(name: \"m\", rows: [\"{}\"])", ".".repeat(2049)));
    desk.run("check m.ron").refuses("m.ron:1:", "2048");
}

#[test]
fn files_actors_and_times_have_limits() {
    let desk = Desk::new();
    desk.write("a.ron", " ".repeat(16 * MIB + 1)).run("check a.ron").refuses("a.ron", "16 MiB");
    desk.run("auto --horde 100001").refuses("--horde", "100000");
    desk.run("auto --seconds 1000001").refuses("--seconds", "1000000");
}

#[test]
fn an_overlong_event_is_refused_before_it_is_parsed() {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE).run("sim a.ron --trace t.jsonl").exits(0);
    let head: String = desk.read("t.jsonl").split_inclusive('\n').take(2).collect();
    let padding = "x".repeat(8 * MIB);
    desk.write("t.jsonl", format!(r#"{head}{{"tick":0,"type":"move","more":"{padding}"}}"#));
    desk.run("check t.jsonl").refuses("t.jsonl:3:", "8 MiB");
}
