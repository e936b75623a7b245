//! Saves and traces, `why` and `verify`.

use serde_json::Value;

use crate::{Desk, EXAMPLE};

fn lines(trace: &str) -> Vec<Value> {
    trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn traced_example() -> Desk {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE).run("sim a.ron --trace t.jsonl").exits(0);
    desk
}

#[test]
fn a_trace_on_standard_output_is_nothing_but_trace() {
    let ran = Desk::new().write("a.ron", EXAMPLE).run("sim a.ron --seed 9 --trace -").exits(0);
    let lines = lines(&ran.out);
    let (first, last) = (&lines[0], &lines[lines.len() - 1]);
    assert!(first["type"] == "begin" && first["format"] == 2 && first["seed"] == 9);
    assert!(last["type"] == "end" && last["tick"] == 120 && last["hash"].is_string());
    assert!(lines.is_sorted_by_key(|line| line["tick"].as_u64().unwrap()));
    assert!(ran.err.contains("1 of 1 scenarios passed"));
}

#[test]
fn saving_and_loading_gives_the_hash_of_playing_straight_on() {
    let desk = Desk::new();
    let straight = desk.run("auto --players 3 --seed 5 --seconds 40").summary();
    desk.run("auto --players 3 --seed 5 --seconds 17.3 --save a.save").exits(0);
    assert_eq!(desk.run("auto --load a.save --seconds 22.7 --trace t.jsonl").summary(), straight);

    desk.run("verify t.jsonl").exits(0).says(straight["hash"].as_str().unwrap());
    let lines = lines(&desk.read("t.jsonl"));
    assert!(lines[2]["type"] == "stage" && lines[2]["tick"] == 173);
    assert!(lines.iter().any(|line| line["type"] == "spawn" && line["id"] == "P3"));
}

#[test]
fn content_is_laid_over_a_save_with_a_notice() {
    let desk = Desk::new();
    desk.run("auto --seconds 1 --save a.save").exits(0);
    desk.run("export mine").exits(0);
    desk.write(
        "mine/rules/party.ron",
        desk.read("mine/rules/party.ron").replace("sight: 60.0", "sight: 4.0"),
    );
    let laid = desk.run("auto --load a.save --seconds 20 --content mine");
    assert!(laid.err.contains("notice"));
    assert_ne!(
        laid.summary()["hash"],
        desk.run("auto --load a.save --seconds 20").summary()["hash"]
    );
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let desk = traced_example();
    let good = desk.read("t.jsonl");
    let line_with =
        |text: &str| format!("{}\n", good.lines().find(|line| line.contains(text)).unwrap());
    for (bad, tick) in [
        (good.replacen(r#""reason":"range_threat""#, r#""reason":"taunt""#, 1), 35),
        (good.replacen(&line_with(r#""type":"threat""#), "", 1), 35),
        (good.replacen(&line_with(r#""type":"input""#), "", 1), 30),
        (good.replacen(r#""type":"hash","hash":""#, r#""type":"hash","hash":"0"#, 1), 50),
        (good.replacen(r#""type":"end","hash":""#, r#""type":"end","hash":"0"#, 1), 120),
        (good.replacen(r#""kind":"player","at":[9,0]"#, r#""kind":"player","at":[8,0]"#, 1), 0),
    ] {
        desk.write("bad.jsonl", bad)
            .run("verify bad.jsonl")
            .exits(1)
            .says(&format!("at tick {tick}\n"));
    }
}

#[test]
fn readers_pass_over_unknown_lines_and_any_layout() {
    let desk = traced_example();
    let relaid = lines(&desk.read("t.jsonl")).into_iter().map(|line| match line["type"].as_str() {
        Some("end") => line.to_string(),
        _ => format!("{line}\r\n{{\"tick\": {}, \"type\": \"weather\"}}\r\n", line["tick"]),
    });
    desk.write("t.jsonl", relaid.collect::<String>()).run("verify t.jsonl").exits(0);
    desk.run("check t.jsonl").exits(0);
}

#[test]
fn why_explains_the_last_switch_at_or_before_a_tick() {
    let desk = traced_example();
    let steal = "E1 turned from P1 to P2 at 3.5 s: P2 dealt 2.0 bullet damage in 0.5 s from 24 m (threshold 2).";
    desk.run("why t.jsonl --enemy E1 --tick 35")
        .exits(0)
        .says(steal)
        .says("> P2")
        .says("stickiness");
    desk.run("why t.jsonl --enemy E1 --tick 100").exits(0).says(steal);
    desk.run("why t.jsonl --enemy E1 --tick 34").exits(0).says("E1 chose P1").says("It saw P1");
    desk.run("why t.jsonl --enemy E2 --tick 34").refuses("t.jsonl", "no E2");
}
