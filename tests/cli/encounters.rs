//! A map's own encounters, played without the director and kept in a scenario.

use serde_json::Value;

use crate::Desk;

const MAP: &str = r#"(
    name: "post", rows: ["@...........&", "............."],
    garrisons: [(kind: "zealot", at: (9, 0), squad: 1), (kind: "slinger", at: (9, 1), squad: 1)],
)"#;

const SCENARIO: &str = r#"(
    name: "The post", map: File("post.ron"), seconds: 1.0,
    garrisons: true,
    players: [(at: (0, 0))],
    enemies: [(kind: "mite", at: (12, 1), squad: 1)],
    expect: [
        Sees("E2 kind=zealot on_guard=true squad=E3.squad"),
        Never("E1 squad=E2.squad"),
    ],
)"#;

#[test]
fn with_the_director_off_only_garrisons_are_met() {
    let desk = Desk::new();
    let trace = |options| {
        desk.run(&format!("auto --map aerie --seconds 20 --trace - {options}")).exits(0).out
    };
    let (on, off) = (trace("--director on"), trace("--director off"));
    let spawns = |trace: &str, cause| trace.matches(&format!(r#""cause":"{cause}""#)).count();
    assert!(spawns(&on, "director") > 0 && spawns(&off, "director") == 0);
    assert!(spawns(&off, "placed") > 10 && spawns(&off, "placed") == spawns(&on, "placed"));
    desk.run("auto --director off --horde 9").refuses("--director", "--horde");
}

#[test]
fn a_scenario_keeps_a_maps_garrisons_on_request() {
    let desk = Desk::new();
    desk.write("post.ron", MAP).write("a.ron", SCENARIO).run("sim a.ron").exits(0);
    for (old, new, place, cause) in [
        ("garrisons: true", "garrisons: false", "a.ron:7", "E2 can never exist"),
        ("(0, 0)", "(9, 1)", "a.ron:3", "P1 and E3 both stand"),
        (r#"File("post.ron")"#, r#"Rows(["..."])"#, "a.ron:3", "no garrisons"),
    ] {
        desk.write("a.ron", SCENARIO.replace(old, new)).run("sim a.ron").refuses(place, cause);
    }
}

#[test]
fn sim_says_when_a_scenario_expects_nothing() {
    let desk = Desk::new();
    desk.write("a.ron", r#"(name: "a", map: Rows([".."]), seconds: 1.0, players: [(at: (0, 0))])"#);
    desk.run("sim a.ron").exits(0).says("expects nothing");
    assert!(!desk.write("b.ron", crate::EXAMPLE).run("sim b.ron").out.contains("expects nothing"));
}

#[test]
fn a_silent_player_who_stands_still_is_found_within_a_minute() {
    let desk = Desk::new();
    for map in ["aerie", "bastion", "causeway", "crucible", "rimewick", "saltpan"] {
        let trace = desk.run(&format!("auto --map {map} --seconds 0 --trace -")).exits(0).out;
        let mut lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let start = lines.find(|line| line["type"] == "spawn" && line["id"] == "P1").unwrap();
        let (x, y) = (&start["at"][0], &start["at"][1]);
        let scenario = format!(
            r#"(name: "still", map: Named("{map}"), seconds: 60.0, director: true,
                players: [(at: ({x}, {y}), invulnerable: true)], expect: [Sees("sight of=P1 seen=true")])"#
        );
        desk.write("a.ron", scenario).run("sim a.ron --seeds 6").exits(0);
    }
}
