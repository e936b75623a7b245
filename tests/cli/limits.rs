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

#[test]
fn a_huge_whole_number_is_refused_by_name() {
    let desk = Desk::new();
    desk.run("roster --set lancer.reward=4000000000").refuses("reward", "1000000");
    desk.write(
        "c/enemies/a.ron",
        include_str!("../../enemies/mite.ron").replace("reward: 0", "reward: 1e30"),
    );
    desk.run("roster --content c").refuses("a.ron:", "`reward`: must be a whole number");
}

#[cfg(target_os = "linux")]
#[test]
fn a_packed_line_without_end_is_refused_within_a_gigabyte() {
    use std::io::Write;

    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![b'x'; MIB]).unwrap();
    let desk = Desk::new();
    // Gzip files may be joined end to end, so this unpacks to 2 GiB.
    desk.write("t.gz", packer.finish().unwrap().repeat(2048));
    let mut capped = assert_cmd::Command::new("sh");
    capped.args([
        "-c",
        "ulimit -v 1000000; exec \"$0\" check \"$1\"",
        env!("CARGO_BIN_EXE_skyholm"),
    ]);
    let ran = capped.arg(desk.path("t.gz")).assert().code(2);
    assert!(String::from_utf8_lossy(&ran.get_output().stderr).contains("128 MiB a line"));
}
