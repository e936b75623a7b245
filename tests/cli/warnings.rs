//! What `check` says of likely mistakes, and of slips of the hand.

use crate::{Desk, example_with};

const SLINGER: &str = include_str!("../../enemies/slinger.ron");
const PARTY: &str = include_str!("../../rules/party.ron");
const UPGRADES: &str = include_str!("../../rules/upgrades.ron");
const TOKENS: &str = include_str!("../../rules/tokens.ron");

#[test]
fn what_the_first_release_took_in_silence_still_loads_with_a_warning() {
    let cases = [
        ("enemies/a.ron", SLINGER.replace("\"bola\"", "\"bolt\""), "two of the attacks"),
        (
            "enemies/a.ron",
            SLINGER.replace("cooldown: 2.6,", "cooldown: 2.6, from_phase: 2,"),
            "no such phase",
        ),
        ("rules/party.ron", PARTY.replace("\"sapper\"", "\"ranger\""), "two of the classes"),
        (
            "rules/upgrades.ron",
            UPGRADES.replace("name: \"vigour\"", "name: \"plating\""),
            "named \"plating\"",
        ),
        ("rules/tokens.ron", TOKENS.replace("bank: 10.0", "bank: 0.0"), "bank of 0"),
        ("maps/a.ron", r#"(name: "a", rows: ["."])"#.to_owned(), "no run can be won"),
        ("maps/a.ron", r#"(name: "a", rows: ["@..@"])"#.to_owned(), "second `@`"),
        ("a.ron", example_with("(3.5,", "(300.5,").0, "never happens"),
        ("settings.ron", r#"(keys: {"fire": "f", "fire": "J"})"#.to_owned(), "bound twice"),
    ];
    for (name, text, warning) in cases {
        let err = Desk::new().write(name, text).run("check .").exits(0).err;
        assert!(
            err.contains(&format!("warning: ./{name}:")) && err.contains(warning),
            "no {warning:?} in {err}"
        );
    }
    let desk = Desk::new();
    desk.run("export .").exits(0);
    assert_eq!(desk.write("settings.ron", "").run("check .").exits(0).err, "");
}

#[cfg(target_os = "linux")]
#[test]
fn kinds_whose_names_differ_only_in_case_get_a_warning() {
    let desk = Desk::new();
    desk.write("enemies/wasp.ron", SLINGER).write("enemies/Wasp.ron", SLINGER);
    assert!(desk.run("check .").exits(0).err.contains("letter case"));
}

#[test]
fn one_bad_file_does_not_make_a_good_kind_unknown() {
    let desk = Desk::new();
    desk.write("enemies/wasp.ron", SLINGER)
        .write("rules/tokens.ron", TOKENS.replace("gap:", "gapp:"));
    desk.write(
        "maps/a.ron",
        r#"(name: "a", rows: ["@..."], garrisons: [(kind: "wasp", at: (3, 0))])"#,
    );
    desk.run("check .").says("2 ok, 1 with errors").refuses("tokens.ron:", "gapp");
}

#[test]
fn a_slip_gets_its_line_its_column_and_the_likely_fix() {
    let nested = format!("expect: [{}", "AnyOf([".repeat(200));
    for (old, new, fix) in [
        ("seconds: 12.0", "seconds: 12.0s", "write `12.0`"),
        ("seconds: 12.0", "seconds: 12 s", "remove the `s`"),
        ("seconds: 12.0", "# how long\n seconds: 12.0", "starts with `//`"),
        ("seconds: 12.0", "seconds: 12.0,", "doubled"),
        ("name: \"", "name: \"maps\\a ", "write a path with `/`"),
        ("expect: [", &nested, "nested too deeply"),
    ] {
        let (text, place) = example_with(old, new);
        let ran = Desk::new().write("a.ron", text).run("check a.ron");
        assert!(ran.err.contains("(column "), "{}", ran.err);
        ran.refuses(&place, fix);
    }
    Desk::new()
        .write("a.ron", format!("{},", SLINGER.trim_end()))
        .run("check a.ron")
        .refuses("a.ron:", "no comma follows");
    Desk::new()
        .write("a.ron", format!("# mine\n{SLINGER}"))
        .run("check a.ron")
        .refuses("a.ron:1:", "starts with `//`");
}

#[test]
fn set_and_route_take_what_a_file_takes() {
    let desk = Desk::new();
    for change in [
        "lancer.speed=.5",
        "lancer.reward=1_000",
        "lancer.sight=None",
        "lancer.sight=Some(9)",
        "gull.selection=None",
    ] {
        desk.run(&format!("roster --set {change}")).exits(0);
    }
    desk.write("m.ron", r#"(name: "m", rows: ["...."])"#);
    let wide: String = "0 0 1 0\r\n0 0 3 0\r\n".chars().flat_map(|letter| [letter, '\0']).collect();
    for input in ["\u{feff}0 0 1 0\r0 0 3 0\r", &wide] {
        assert_eq!(desk.feed(&["route", "m.ron"], input).exits(0).out, "1.0000\n3.0000\n");
    }
}
