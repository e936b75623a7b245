//! `sim`, `auto`, `check`, `export` and `route`.

use crate::{Desk, EXAMPLE, example_with};

#[test]
fn sim_reports_each_expectation_and_fails_with_one() {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE).run("sim a.ron").exits(0).says("ok    The second bullet turns it");
    desk.write("b.ron", example_with("tick=35", "tick=36").0);
    desk.run("sim .")
        .exits(1)
        .says("FAIL  The second")
        .says("fails `tick=36` with 35")
        .says("1 of 2");
}

#[test]
fn a_break_may_change_the_vehicles_but_not_the_seed() {
    let scenario = |change| {
        format!(
            r#"(name: "t", seconds: 1.0, map: Rows(["....."]), players: [(at: (0, 0))],
            breaks: [("b", ["{change}"])])"#
        )
    };
    Desk::new().write("a.ron", scenario("vehicles=[]")).run("check a.ron").exits(0);
    Desk::new()
        .write("a.ron", scenario("seed=2"))
        .run("check a.ron")
        .refuses("a.ron:2", "cannot change `seed`");
}

#[test]
fn a_break_that_changes_nothing_fails_the_scenario() {
    let desk = Desk::new();
    desk.write("a.ron", example_with("threshold=3", "threshold=2").0).run("sim a.ron").exits(0);
    desk.run("sim a.ron --breaks").exits(1).says("leaves every expectation holding");
}

#[test]
fn a_scenario_may_bring_its_own_map_file_and_kinds() {
    let desk = Desk::new();
    desk.write("s/maps/isle.ron", r#"(name: "isle", rows: ["......"])"#).write(
        "s/a.ron",
        r#"(name: "a", map: File("maps/isle.ron"), seconds: 2, players: [(at: (0, 0))],
        kinds: [(name: "post", glyph: 'i', class: Fodder, health: 1, reward: 0, speed: 1, turn: 0.1,
            selection: Nearest, behaviours: [])],
        set: ["post.health=7"],
        script: [(1.0, Spawn((kind: "post", at: (5, 0))))],
        expect: [First("E1", "tick=10 kind=post health=7")])"#,
    );
    desk.run("sim s").exits(0).says("1 of 1");
}

#[test]
fn auto_repeats_itself_on_one_seed_and_not_on_another() {
    let run = |seed: &str| {
        Desk::new().run(&format!("auto --players 2 --seconds 10 --seed {seed}")).summary()
    };
    let first = run("18446744073709551615");
    assert_eq!((&first["ticks"], &first["outcome"]), (&100.into(), &"running".into()));
    assert_eq!(first, run("-1"));
    assert_ne!(first["hash"], run("2")["hash"]);
}

#[test]
fn a_horde_is_there_from_the_start() {
    let trace = Desk::new().run("auto --horde 60 --seconds 0 --trace -").exits(0).out;
    assert_eq!(trace.lines().filter(|line| line.contains(r#""type":"spawn","id":"E"#)).count(), 60);
}

#[test]
fn exported_content_checks_and_plays_the_same_until_it_is_edited() {
    let desk = Desk::new();
    desk.run("export mine").exits(0);
    desk.run("check mine")
        .exits(0)
        .says("(enemy)")
        .says("(map)")
        .says("(tokens rules)")
        .says("(scenario)");
    desk.write("a.ron", EXAMPLE).run("sim a.ron --content mine").exits(0);

    let edited = desk
        .read("mine/enemies/fusilier.ron")
        .replace("range: (window", "range: (threshold: 3, window");
    desk.write("mine/enemies/fusilier.ron", &edited).run("sim a.ron --content mine").exits(1);
    desk.run("export mine").refuses("fusilier.ron", "--force");
    assert_eq!(desk.read("mine/enemies/fusilier.ron"), edited);
    desk.run("export mine --force").exits(0);
    desk.run("sim a.ron --content mine").exits(0);
}

#[test]
fn check_goes_by_what_a_file_holds() {
    let desk = Desk::new();
    desk.run("export mine").exits(0);
    desk.write("one", desk.read("mine/enemies/lancer.ron"))
        .write("two", desk.read("mine/rules/threat.ron"));
    desk.write("three", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    desk.run("auto --seconds 1 --save four --trace five").exits(0);
    let ran = desk
        .run("check one two three four five")
        .exits(0)
        .says("one (enemy)")
        .says("two (threat rules)");
    ran.says("three (map)").says("four (save)").says("five (trace)");
    desk.write("one", desk.read("one").replace("health:", "helth:"))
        .run("check one")
        .refuses("one:5:", "`health`");
    desk.write("six", "Dear diary").run("check six").refuses("six", "is not a map");
}

#[test]
fn route_answers_each_line() {
    let desk = Desk::new();
    desk.write("m.ron", r#"(name: "m", rows: ["... .", ".#.", "...", "..."])"#);
    let ran = desk.feed(&["route", "m.ron"], "0 0 2 2\r\n\n0 2 1 3\n0 0 4 0\n0 0 0 0\n-5 0 99 0");
    assert_eq!(ran.exits(0).out, "4.0000\n1.4142\nnone\n0.0000\nnone\n");
    desk.feed(&["route", "m.ron"], "0 0 1 0\n0 0 x 1\n")
        .says("1.0000")
        .refuses("input:2:", "X Y X Y");
}

#[test]
fn generate_prints_a_map_that_can_be_checked_and_played() {
    let desk = Desk::new();
    desk.write("m.ron", &desk.run("generate --seed -7 --stage 4").exits(0).out);
    desk.run("check m.ron").exits(0).says("m.ron (map)");
    assert_eq!(desk.run("auto --map m.ron --seconds 5").summary()["ticks"], 50);
    desk.run("generate --stage 5").refuses("stages 1 to 4", "not 5");
}
