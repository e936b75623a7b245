//! A file as people really save it reads like a clean one.

use crate::{Desk, EXAMPLE};

fn saved_otherwise(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        (text.replace('\n', " \t\n") + "\n\n").into(),
        text.trim_end().into(),
    ]
}

#[track_caller]
fn reads_alike(file: &str, text: &str, command: &str) {
    let desk = Desk::new();
    let clean = desk.write(file, text).run(command).exits(0).out;
    for bytes in saved_otherwise(text) {
        assert_eq!(desk.write(file, bytes).run(command).exits(0).out, clean, "{file}");
    }
}

#[test]
fn every_sort_of_file_reads_alike_in_every_encoding() {
    let play = "auto --seconds 2 --json";
    reads_alike("a.ron", EXAMPLE, "sim a.ron --trace -");
    reads_alike("m.ron", include_str!("../../maps/aerie.ron"), &format!("{play} --map m.ron"));
    let benchmark = "type octile\nheight 2\nwidth 4\nmap\n....\n.T..\n";
    reads_alike("m.map", benchmark, &format!("{play} --map m.map"));
    for (file, text) in [
        ("c/enemies/picket.ron", include_str!("../../enemies/lancer.ron")),
        ("c/rules/tokens.ron", include_str!("../../rules/tokens.ron")),
    ] {
        reads_alike(file, text, &format!("{play} --content c"));
    }
}

#[test]
fn names_may_be_in_any_script_and_whole_figures_need_no_point() {
    let desk = Desk::new();
    let scenario = r#"(name: "射手の試験", map: File("остров.ron"), seconds: 2,
        players: [(at: (0, 0))], enemies: [(kind: "Стрелок", at: (4, 0), facing: west)])"#;
    desk.write("試験.ron", scenario)
        .write("остров.ron", r#"(name: "جزيرة", rows: ["....."])"#)
        .write("c/enemies/стрелок.ron", include_str!("../../enemies/fusilier.ron"));
    desk.run("sim 試験.ron --content c --trace t.jsonl").exits(0).says("射手の試験");
    assert!(desk.read("t.jsonl").contains(r#""kind":"стрелок""#));
    desk.run("verify t.jsonl").exits(0);
}

#[test]
fn settings_read_alike_in_every_encoding() {
    // Play reads them before it looks for a terminal, and so finds the slip on their last line.
    let text = "(\n    colours: Mono,\n    keys: {\n        \"fire\": \"ф\",\n        \"fier\": \"F5\",\n    },\n)\n";
    for bytes in saved_otherwise(text) {
        Desk::new()
            .write("saves/settings.ron", bytes)
            .run("--seed 1")
            .refuses("settings.ron:5:", "did you mean `fire`");
    }
}

#[test]
fn what_an_editor_or_a_shell_has_slipped_in_is_named() {
    let desk = Desk::new();
    for (old, new, cause) in
        [("name: ", "name:\u{a0}", "no-break space"), ("name: \"", "name: “", "curly quote")]
    {
        let (text, place) = crate::example_with(old, new);
        desk.write("a.ron", text).run("sim a.ron").refuses(&place, cause);
    }
    let trace = desk.write("a.ron", EXAMPLE).run("sim a.ron --trace -").exits(0).out;
    desk.write("t.jsonl", &saved_otherwise(&trace)[0])
        .run("check t.jsonl")
        .refuses("t.jsonl", "UTF-16");
}
