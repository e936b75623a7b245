//! `skyholm report`. The traces in `traces/` are the first release's, less their starting states.

use std::io::Read;

use serde_json::{Value, json};

use crate::{Desk, in_project};

pub fn old_trace(name: &str) -> String {
    let file = std::fs::File::open(in_project(&format!("tests/cli/traces/{name}.jsonl.gz")));
    let mut text = String::new();
    flate2::read::GzDecoder::new(file.unwrap()).read_to_string(&mut text).unwrap();
    text
}

/// Each finding as `KIND ID FROM TO`.
pub fn found(trace: &str, options: &str) -> Vec<String> {
    let report = Desk::new().write("t", trace).run(&format!("report t --json {options}")).summary();
    let brief = |finding: &Value| {
        ["kind", "id", "from", "to"]
            .map(|field| finding[field].to_string().replace('"', ""))
            .join(" ")
    };
    report["findings"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn it_finds_the_faults_of_the_first_release() {
    assert_eq!(found(&old_trace("behemoth"), ""), ["thrashing E1 51 151"]);
    assert_eq!(found(&old_trace("oracle"), ""), ["never_attacked E1 0 400"]);
    assert_eq!(found(&old_trace("lancer"), ""), ["never_attacked E1 0 400"]);
    assert_eq!(found(&old_trace("marksman"), "")[0], "looping E1 19 471");
    let packed = in_project("tests/cli/traces/behemoth.jsonl.gz");
    Desk::new()
        .feed(&["report", &packed, "--note", "Look \x1b[2Jhere"], "")
        .exits(0)
        .says("Look \u{fffd}[2Jhere")
        .says("P1        targeted 70% of the time; 3 attacks, 21.0 damage, 0 downs")
        .says("1. thrashing, ticks 51 to 151: E1 (behemoth) changed target 6 times in 10.0 s");
}

#[test]
fn it_finds_nothing_in_a_plain_duel_with_any_kind() {
    let desk = Desk::new();
    let roster = desk.run("roster").exits(0).out;
    let kinds = roster.lines().skip(1).filter_map(|line| line.split_whitespace().next());
    for (seed, kind) in kinds.enumerate() {
        let rows = vec![".".repeat(18 + seed % 7); 7 + seed % 4];
        let duel = format!(
            r#"(name: "Duel", map: Rows({rows:?}), seconds: 40.0, seed: {seed},
                players: [(at: (3, 3), invulnerable: true)],
                enemies: [(kind: "{kind}", at: (14, 4), facing: West)],
                expect: [Sees("spawn id=E1")])"#
        );
        desk.write("duel.ron", duel).run("sim duel.ron --trace t").exits(0);
        assert_eq!(desk.run("report t --json").summary()["findings"], json!([]), "{kind}");
    }
}

#[test]
fn only_the_time_that_is_asked_for_is_judged() {
    let oracle = old_trace("oracle");
    for window in ["--from 10 --to 30", "--from 10s --to 300t"] {
        assert_eq!(found(&oracle, window), ["never_attacked E1 100 300"]);
    }
    assert_eq!(found(&oracle, "--to 8"), [""; 0]);
    assert_eq!(found(&old_trace("behemoth"), "--from 8"), ["thrashing E1 91 151"]);
    let late = Desk::new().write("t", oracle).run("report t --from 300").exits(0);
    assert!(late.says("findings  none").err.contains("ends at 40.0 s"));
}

#[test]
fn it_reads_a_trace_that_is_cut_off_or_from_a_later_release() {
    let trace = old_trace("behemoth");
    let cut = &trace[..trace.find(r#"{"tick":151,"type":"select""#).unwrap() + 30];
    assert_eq!(found(cut, ""), ["thrashing E1 51 131"]);
    assert!(Desk::new().write("t", cut).run("report t").exits(0).err.contains("cut off"));

    let later = trace
        .replace(r#""format":1"#, r#""format":99"#)
        .replace("range_threat", "whim")
        .replace(r#""type":"impulse""#, r#""type":"quake""#);
    assert_eq!(found(&later, ""), ["thrashing E1 51 151"]);

    let packed = std::fs::read(in_project("tests/cli/traces/oracle.jsonl.gz")).unwrap();
    let desk = Desk::new();
    desk.write("t.gz", &packed[..packed.len() - 100]).run("report t.gz").exits(0).says("never_att");
}

#[test]
fn bad_input_is_refused_and_no_trace_is_overwritten() {
    let (desk, trace) = (Desk::new(), old_trace("oracle"));
    desk.write("t", &trace).run("report t --html ./t").refuses("t", "would destroy");
    assert_eq!(desk.read("t"), trace);
    desk.run("report t --html no/page.html").refuses("no/page.html", "no such folder");
    desk.run("report t --from 9 --to 3").refuses("--from", "later than --to");
    desk.run("report t --to soon").refuses("--to", "seconds");
    desk.run("report absent").refuses("absent", "cannot be read");
    desk.write("empty", "").run("report empty").refuses("empty:1", "`begin` line");
    let damaged = trace.replacen(r#"{"tick":0,"type":"sight""#, "oops", 1);
    desk.write("damaged", damaged).run("report damaged").refuses("damaged:6", "not a trace line");
}

#[test]
fn a_batch_counts_what_report_finds_in_each_run_and_names_the_worst_seeds() {
    let (desk, run) = (Desk::new(), "auto --players 3 --horde 80 --seconds 90");
    let batch =
        desk.run(&format!("{run} --seeds 1..5")).exits(0).says("the worst by seed: ").summary();
    let mut all = Vec::new();
    for seed in 1..5 {
        desk.run(&format!("{run} --seed {seed} --trace t")).exits(0);
        for finding in desk.run("report t --json").summary()["findings"].as_array_mut().unwrap() {
            finding["seed"] = seed.into();
            all.push(finding.clone());
        }
    }
    assert!(all.len() > 4, "{all:?}");
    all.sort_by(|a, b| b["severity"].as_f64().partial_cmp(&a["severity"].as_f64()).unwrap());
    let worst = batch["worst_findings"].as_array().unwrap();
    for (kind, count) in batch["findings"].as_object().unwrap() {
        let is_of_kind = |finding: &&Value| finding["kind"] == **kind;
        assert_eq!(*count, all.iter().filter(is_of_kind).count(), "{kind}");
        assert_eq!(worst.iter().find(is_of_kind), all.iter().find(is_of_kind));
    }
}
