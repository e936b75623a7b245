//! `--set`, `replay` and `diff`.

use crate::{Desk, EXAMPLE};

const SIX: &str = "--set fusilier.threat.range.threshold=6";

fn traced_example() -> Desk {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE).run("sim a.ron --trace a.jsonl").exits(0);
    desk
}

#[test]
fn set_works_on_every_command_and_a_bad_one_is_refused() {
    let desk = traced_example();
    desk.run(&format!("sim a.ron {SIX}")).exits(1);
    desk.run(&format!("{SIX} roster")).exits(0).says("6/1.3");
    desk.run(&format!("verify a.jsonl {SIX}")).exits(1).says("at tick 35");
    desk.run("auto --seconds 2 --save a.save").exits(0);
    let hash =
        |set| desk.run(&format!("auto --load a.save --seconds 5 {set}")).summary()["hash"].clone();
    assert_ne!(hash(""), hash("--set rules.party.sight=4"));
    for command in [
        "sim a.ron",
        "auto",
        "roster",
        "replay a.jsonl",
        "inspect a.jsonl",
        "inspect a.ron",
        "check a.ron",
        "verify a.jsonl",
        "",
    ] {
        desk.run(&format!("{command} --set lancer.threat.range.treshold=6"))
            .refuses("--set", "did you mean `threshold`");
    }
    // It outranks the scenario's own.
    desk.write(
        "b.ron",
        EXAMPLE.replace("seed: 1,", "set: [\"fusilier.threat.range.threshold=6\"],"),
    );
    desk.run("sim b.ron").exits(1);
    desk.run("sim b.ron --set fusilier.threat.range.threshold=2").exits(0);
}

#[test]
fn a_replay_under_other_values_is_the_run_that_they_would_have_given() {
    let desk = traced_example();
    desk.run("replay a.jsonl --trace same.jsonl").exits(0);
    assert!(desk.read("same.jsonl") == desk.read("a.jsonl"));
    let set = format!("{SIX} --set fusilier.health=30 --set rules.tokens.protection=1");
    desk.run(&format!("replay a.jsonl --trace replayed.jsonl {set}")).exits(0);
    desk.run(&format!("sim a.ron --trace direct.jsonl {set}")).exits(1);
    assert!(desk.read("replayed.jsonl") == desk.read("direct.jsonl"));
    desk.run("replay a.jsonl --trace a.jsonl").refuses("a.jsonl", "would destroy");
}

#[test]
fn commands_that_have_become_illegal_are_skipped() {
    let desk = Desk::new();
    desk.run("auto --players 2 --seconds 30 --trace a.jsonl.gz").exits(0);
    let replayed = desk
        .run("replay a.jsonl.gz --trace b.jsonl --set rules.party.classes.0.gun.range=2")
        .summary();
    assert!(replayed["skipped"].as_u64() > Some(0) && replayed["ticks"] == 300, "{replayed}");
    assert!(!desk.read("b.jsonl").contains("out_of_range"));
    desk.run("verify b.jsonl").exits(0);
}

#[test]
fn diff_names_the_first_decision_that_differs_and_explains_both() {
    let desk = traced_example();
    desk.run("diff a.jsonl a.jsonl").exits(0).says("No decision differs");
    desk.run("replay a.jsonl --trace scores.jsonl --set rules.aggro.desirability.floor=0.51 --set rules.aggro.stickiness.rival=0.06");
    desk.run("diff a.jsonl scores.jsonl").exits(0).says("Other lines differ");
    desk.run(&format!("replay a.jsonl --trace b.jsonl {SIX}")).exits(0);
    for pair in ["a.jsonl b.jsonl", "b.jsonl a.jsonl"] {
        let ran = desk.run(&format!("diff {pair}")).exits(1).says("at tick 35");
        let ran =
            ran.says("E1 turned from P1 to P2").says("E1 kept P1").says("4.0 more bullet damage");
        ran.says("fusilier.threat.range.threshold=");
    }
    let whole = desk.read("a.jsonl");
    desk.write(
        "cut.jsonl",
        &whole[..whole.find("{\"tick\":60,").or(whole.find("{\"tick\":61,")).unwrap()],
    );
    desk.run("diff a.jsonl cut.jsonl").exits(1).says("covers only ticks 0 to");
    desk.run("why cut.jsonl --enemy E1").exits(0).says("E1 turned from P1 to P2");
    desk.run("diff a.jsonl a.ron").refuses("a.ron:1", "trace");
}

#[test]
fn why_all_says_what_the_inspector_does() {
    let ran = traced_example().run("why a.jsonl --enemy E1 --tick 32 --all").exits(0);
    ran.says("Why not P2: The hold has 3.8 s to run")
        .says("1.0 more bullet damage")
        .says("Not retiring");
}

#[test]
fn why_knows_of_a_switch_from_before_the_save_that_a_trace_began_from() {
    let desk = Desk::new();
    desk.run("auto --seconds 8 --horde 60 --save a.save --trace a.jsonl").exits(0);
    desk.run("auto --load a.save --seconds 0.1 --trace b.jsonl").exits(0);
    let trace = desk.read("a.jsonl");
    let first = trace.lines().find(|line| line.contains(r#""reason":"first""#)).unwrap();
    let id = serde_json::from_str::<serde_json::Value>(first).unwrap()["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let before = desk.run(&format!("why a.jsonl --enemy {id}")).exits(0).out;
    desk.run(&format!("why b.jsonl --enemy {id} --tick 79"))
        .says(before.split(':').next().unwrap());
}
