//! What commands write, and what they refuse to write over.

use crate::{Desk, EXAMPLE, in_project};

#[test]
fn no_option_replaces_a_file_of_another_sort() {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE)
        .write("b.ron", EXAMPLE)
        .run("sim b.ron --trace run.jsonl")
        .exits(0);
    let commands = [
        ("sim b.ron --trace", "t.jsonl.gz"),
        ("auto --seconds 0 --map saltpan --save", "s.save"),
        ("report run.jsonl --html", "p.html"),
        ("compare --seeds 0..1 --seconds 1 --map saltpan --csv", "c.csv"),
    ];
    for (command, own) in commands.iter().chain(&commands) {
        desk.run(&format!("{command} {own}")).exits(0);
    }
    for (command, own) in commands {
        for other in
            commands.map(|(_, file)| file).into_iter().chain(["a.ron"]).filter(|file| *file != own)
        {
            desk.run(&format!("{command} {other}")).refuses(other, "another sort");
        }
    }
    assert_eq!(desk.read("a.ron"), EXAMPLE);
}

#[test]
fn a_large_seed_is_also_given_as_text() {
    let (desk, seed) = (Desk::new(), "18446744073709551557");
    let summary = desk.run(&format!("auto --seconds 0 --seed {seed} --trace t.jsonl")).summary();
    assert_eq!(summary["seed_text"], seed);
    assert!(
        desk.read("t.jsonl").lines().next().unwrap().contains(&format!(r#""seed_text":"{seed}""#))
    );
}

#[cfg(unix)]
#[test]
fn a_save_has_the_permissions_of_any_new_file_or_of_the_one_that_it_replaces() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    desk.write("plain", "").run("auto --seconds 0 --save s.save").exits(0);
    assert_eq!(mode("s.save"), mode("plain"));
    std::fs::set_permissions(desk.path("s.save"), PermissionsExt::from_mode(0o640)).unwrap();
    desk.run("auto --seconds 0 --save s.save").exits(0);
    assert_eq!(mode("s.save"), 0o640);
}

#[test]
fn a_trace_that_begins_from_a_save_opens_with_its_vehicles_and_crews() {
    let desk = Desk::new();
    let saves =
        std::fs::read_dir(in_project("saves/format-1")).unwrap().map(|entry| entry.unwrap().path());
    let crews = saves
        .filter(|path| path.extension().is_some_and(|ending| ending == "save"))
        .filter(|path| {
            let out = desk
                .feed(
                    &["auto", "--seconds", "0", "--trace", "-", "--load", path.to_str().unwrap()],
                    "",
                )
                .exits(0)
                .out;
            out.contains(r#""type":"vehicle""#) && out.contains(r#""type":"seat""#)
        });
    assert!(crews.count() > 0);
}

#[test]
fn an_unhurt_enemy_in_a_save_takes_its_new_health() {
    let desk = Desk::new();
    desk.write(
        "m.ron",
        r#"(name: "m", rows: ["@.......#.."], garrisons: [(kind: "lasher", at: (10, 0))])"#,
    );
    desk.run("auto --seconds 0 --map m.ron --save a.save").exits(0);
    desk.run("auto --seconds 0 --load a.save --set lasher.health=200 --save b.save").exits(0);
    let save: serde_json::Value = serde_json::from_str(&desk.read("b.save")).unwrap();
    assert_eq!(
        save["state"]["game"]["stage"]["sim"]["world"]["enemies"][0]["body"]["health"],
        200.0
    );
}

#[test]
fn completions_offer_values_and_the_page_warns_of_plain_traffic() {
    let desk = Desk::new();
    desk.run("completions bash").says("easy normal hard merciless").says("full 256 16 mono");
    desk.run("man").says("not encrypted");
}
