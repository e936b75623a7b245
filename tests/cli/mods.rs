//! A mod that adds a squad, a class and an upgrade: the example in `docs/enemies.md`.

use serde_json::Value;

use crate::{Desk, EXAMPLE};

const FILE: &str = "mod/rules/raiders.ron";

fn example() -> &'static str {
    let page = include_str!("../../docs/enemies.md");
    let (_, section) = page.split_once("## Adding a squad, class or upgrade").unwrap();
    section.split("```").nth(1).unwrap().strip_prefix("ron\n").unwrap()
}

/// How many squads, classes and upgrades a save is played by.
fn sizes(desk: &Desk, options: &str) -> [usize; 3] {
    desk.run(&format!("auto --seconds 0 --save out.save {options}")).exits(0);
    let save: Value = serde_json::from_str(&desk.read("out.save")).unwrap();
    let rules = &save["state"]["game"]["content"]["rules"];
    ["/director/squads", "/party/classes", "/upgrades/list"]
        .map(|list| rules.pointer(list).unwrap().as_array().unwrap().len())
}

#[test]
fn additions_go_on_the_end_of_the_lists_and_only_once() {
    let desk = Desk::new();
    let more = sizes(&desk, "").map(|size| size + 1);
    desk.write(FILE, format!("\u{feff}{}", example().replace('\n', "\r\n")));
    desk.run("check mod").exits(0).says("(additions)");
    assert_eq!(sizes(&desk, "--content mod --class scout"), more);
    std::fs::copy(desk.path("out.save"), desk.path("modded.save")).unwrap();
    assert_eq!(sizes(&desk, "--content mod --load modded.save"), more);
    // They go over whole files, whichever comes first by name.
    desk.run("export mod").exits(0);
    assert_eq!(sizes(&desk, "--content mod"), more);
}

#[test]
fn an_added_squad_arrives_and_an_added_class_and_upgrade_are_played() {
    let desk = Desk::new();
    desk.write(FILE, example());
    let squads = r#"(squads: [(cost: 1.0, from_stage: 1, after: 0.0, kinds: ["warden"])])"#;
    desk.write("mod/rules/director.ron", squads);
    let batch = desk.run("auto --content mod --players 4 --seeds 0..2 --seconds 60").summary();
    assert!(batch["arrivals"]["warden"].as_u64() > Some(0), "{batch}");
    let scenario = r#"(name: "a", map: Rows([".."]), seconds: 1.0, expect: [Sees("P1 health=36")],
        players: [(at: (0, 0), class: "scout", upgrades: ["thick coat"])])"#;
    desk.write("a.ron", scenario).run("sim a.ron --content mod").exits(0);
}

#[test]
fn a_bad_addition_is_refused_at_its_own_line() {
    let desk = Desk::new();
    for (old, new, cause) in [
        ("\"harpooner\"", "\"harponer\"", "squads.0: unknown enemy kind"),
        ("cost: 6.0", "cost: 60.0", "credit ceiling"),
        ("bursts: 5", "bursts: 0", "classes.0.gun.bursts: must be more than 0"),
        ("\"thick coat\"", "\"\"", "needs a name"),
        ("upgrades:", "upgrade:", "did you mean `upgrades`"),
        ("upgrades:", "loot:", "holds only squads, classes, upgrades"),
    ] {
        let line = example().lines().position(|line| line.contains(old)).unwrap() + 1;
        desk.write(FILE, example().replacen(old, new, 1));
        for command in ["check mod", "auto --content mod"] {
            desk.run(command).refuses(&format!("raiders.ron:{line}"), cause);
        }
    }
}

#[test]
fn a_break_can_change_a_kind_that_is_named_like_a_field_of_the_scenario() {
    let desk = Desk::new();
    desk.write("mod/enemies/seed.ron", include_str!("../../enemies/fusilier.ron"));
    desk.write("a.ron", EXAMPLE.replace("fusilier", "seed"));
    desk.run("sim a.ron --content mod --breaks").exits(0).says("a threshold of three");
}
