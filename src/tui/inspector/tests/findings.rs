//! The list of findings, and the jumps to them.

use std::path::Path;

use skyholm_core::{EnemyId, Tick};

use super::{Bench, STEAL, file, scenario};
use crate::tui::launch::{Start, Subject};

#[test]
fn a_finding_in_a_trace_of_another_release_is_listed_and_clicked() {
    let trace = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/traces/behemoth.jsonl.gz");
    let mut bench = Bench::open(Start::Inspect(Subject::Trace(trace)));
    bench.keys("f").shows("thrashing 5.1 s E1 (behemoth) changed target 6 times");
    bench.click("thrashing", 0).shows("1/1 thrashing, until tick 151");
    assert_eq!(bench.inspector().tick(), Tick(51));
    Bench::open(scenario(STEAL)).keys("f").shows("Nothing was found in this run.");
}

#[test]
fn each_finding_is_jumped_to_in_turn_and_an_experiment_has_its_own() {
    let hits: Vec<_> = (0..6)
        .map(|round| {
            let (player, at) = (round % 2, 4.0 + 3.2 * f64::from(round));
            (player, format!("({at:.1}, Hit(enemy: 2, amount: {}.0, kind: Bullet))", 4 << round))
        })
        .collect();
    let script = |player| {
        let own = hits.iter().filter(|hit| hit.0 == player);
        own.map(|hit| hit.1.as_str()).collect::<Vec<_>>().join(", ")
    };
    let text = format!(
        r#"(name: "Tug", map: Rows(["..............", "..............", ".............."]),
            seconds: 24.0,
            players: [(at: (0, 0), invulnerable: true, script: [{}]),
                      (at: (6, 2), invulnerable: true, script: [{}])],
            enemies: [(kind: "gull", at: (13, 0)),
                      (kind: "fusilier", at: (12, 1), facing: West, rooted: true, invulnerable: true)])"#,
        script(0),
        script(1),
    );
    let path = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&path, text).unwrap();
    let mut bench = Bench::open(file(path.path()));
    bench.keys("E1\nf\n").shows("1/1 thrashing");
    let place = |bench: &mut Bench| (bench.inspector().tick(), bench.inspector().frame().watched);
    assert_eq!(place(&mut bench), (Tick(40), Some(EnemyId(2))));
    assert_eq!(place(bench.keys("g0\nE1\nF")), (Tick(40), Some(EnemyId(2))));
    bench.keys(":taunt E2 30 P1\nf").shows("Nothing was found in this run.");
}
