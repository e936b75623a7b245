//! Changing a run, and tuning its values.

use crossterm::event::KeyCode;
use skyholm_content::{Difficulty, Layer};
use skyholm_core::{Seed, Tick};
use skyholm_lab::verify;

use super::{Bench, STEAL, file, scenario};
use crate::tui::launch::{Start, Subject};

const FUSILIER: &str = include_str!("../../../../enemies/fusilier.ron");

fn with_threshold(threshold: &str) -> String {
    FUSILIER.replace("(range: (", &format!("(range: (threshold: {threshold}, "))
}

/// A content folder with the fusilier in it, and that file.
fn folder() -> (tempfile::TempDir, std::path::PathBuf, Layer) {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("enemies/fusilier.ron");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, with_threshold("2.0")).unwrap();
    let layer = Layer::read(folder.path()).unwrap();
    (folder, path, layer)
}

#[test]
fn every_intervention_takes_effect_is_recorded_and_can_be_undone() {
    let mut bench = Bench::open(scenario(STEAL));
    let untouched = std::fs::read(bench.written("a.jsonl")).unwrap();
    bench.keys("g10\n8:spawn skitter 5 1\n").shows("E2 spawn at=[5,1]");
    bench.keys(":stun E2 3\n").shows("E2 status status=stunned until=42");
    bench.keys("xhh\n:move E2\n").shows("to=[11,0]");
    bench.keys(":damage P1 7 fire\n").shows("P1 damage").shows("raw=7");
    bench.keys(":damage E1 2 P2\n1").shows("E1 turned from P1 to P2 at 1.5 s");
    bench.keys("d").shows("over E1's choice of target").shows("before E1 kept P1");
    let trace = bench.written("b.jsonl");
    Bench::open(Start::Inspect(Subject::Trace(trace))).keys("n").shows("at 1.5 s");

    bench.keys("uuuuu");
    assert!(untouched == std::fs::read(bench.written("c.jsonl")).unwrap());
    bench.keys("g20\n1p:supply\n").shows("E1 turned from P1 to P2 at 2.1 s");
}

#[test]
fn a_command_that_cannot_be_done_says_why_and_changes_nothing() {
    let mut bench = Bench::open(scenario(STEAL));
    for (command, answer) in [
        ("spwan", "did you mean `spawn`"),
        ("spawn lanser 1 0", "did you mean \"lancer\""),
        ("spawn lancer", "Mark a cell first"),
        ("spawn lancer 40 1e30", "it is sky"),
        ("move P1 13 0", "E1 stands at (13, 0)"),
        ("damage E9 1", "E9 is not there"),
        ("damage -1", "must be from 0"),
        ("stun nan", "must be from 0"),
        ("go soon", "Use: go TICK"),
        ("set fusilier.sped=1", "did you mean `speed`"),
        ("write .", "is taken"),
    ] {
        bench.keys(&format!(":{command}\n")).shows(answer);
    }
    assert_eq!(bench.inspector().experiments.branches.count, 0);
}

#[test]
fn an_edit_is_reloaded_a_bad_one_keeps_the_old_values_and_one_key_plays_it_again() {
    let (_folder, path, layer) = folder();
    let line = FUSILIER.lines().position(|line| line.contains("threat:")).unwrap() + 1;
    let mut bench = Bench::under(Some(layer), scenario(STEAL));
    let threshold = |bench: &mut Bench| {
        let inspector = bench.inspector();
        let content = &inspector.frame().content;
        let first = inspector
            .experiments
            .tuner
            .settings(content, Some(&content[content.kind_named("fusilier").unwrap()]))
            .remove(0);
        (first.value, first.origin)
    };
    let place = format!("{}:{line}", path.display());
    assert_eq!(threshold(bench.keys("g60\n")), ("2".to_owned(), place.clone()));
    bench.keys("9").shows("rules.threat.melee.threshold 6 rules/threat.ron:6").keys("1");

    std::fs::write(&path, with_threshold("oops")).unwrap();
    assert!(bench.inspector().poll());
    bench.keys("l").shows("The old values stay.").shows(&format!("fusilier.ron:{line}:"));
    assert_eq!(
        (threshold(&mut bench).0.as_str(), bench.inspector().experiments.branches.count),
        ("2", 0)
    );

    std::fs::write(&path, with_threshold("6.0")).unwrap();
    assert!(bench.inspector().poll() && !bench.inspector().poll());
    assert_eq!(threshold(&mut bench), ("6".to_owned(), place));
    bench.shows("E1 turned from P1 to P2 at 3.5 s").written("reloaded.jsonl");

    bench.keys("r").shows("tick 62/").shows("E1 chose P1 at 0.0 s");
    bench.keys("d").shows("part at tick 35").shows("4.0 more bullet damage").written("again.jsonl");
    bench.keys("u1").shows("E1 turned from P1 to P2 at 3.5 s");
}

#[test]
fn an_edit_reaches_a_game_in_play_whose_trace_still_verifies() {
    let (_folder, path, layer) = folder();
    let (classes, seed, difficulty) = (Vec::new(), Seed(3), Difficulty::Normal);
    let mut bench = Bench::under(
        Some(layer),
        Start::New {
            map: None,
            people: 1,
            bots: 0,
            classes,
            styles: Vec::new(),
            seed,
            difficulty,
            admissions: skyholm_game::Admissions::Paced,
        },
    );
    bench.app.record();
    bench.keys(".");
    std::fs::write(&path, "(").unwrap();
    bench.keys(".").shows("The old values stay.");
    std::fs::write(&path, FUSILIER.replace("health: 15.0", "health: 77.0")).unwrap();
    bench.keys("..").shows("The content folder is reloaded.");
    let content = bench.app.session().unwrap().content();
    assert_eq!(content[content.kind_named("fusilier").unwrap()].health.to_string(), "77.0");
    bench.app.close();
    let verdict = verify(&bench.app.launch.saves.trace(), &[]);
    assert!(matches!(verdict, Ok(skyholm_lab::Verification::Same { .. })), "{verdict:?}");
}

#[test]
fn a_past_tick_can_be_taken_over_and_what_is_played_is_recorded() {
    let mut bench = Bench::open(scenario(STEAL));
    bench.keys("g17\npt").shows("P2's turn").keys("lllI").shows("tick 31/").shows("experiment 1");
    assert_eq!(bench.inspector().frame().snapshot.players[1].at, (4, 1).into());
    // The seat's own script, which would have stolen the enemy, is gone.
    bench.press(KeyCode::End).keys("N").shows("E1 chose P1 at 0.0 s").written("played.jsonl");
    assert!(bench.app.save().unwrap().is_none());
}

#[test]
fn a_set_up_is_saved_as_a_scenario_that_plays_the_same() {
    let saved_from = |name, keys: &str| {
        let mut bench = Bench::open(scenario(name));
        let path = bench.path("mine.ron");
        bench.keys(&format!("{keys}:scenario {}\n", path.display())).shows("Saved to");
        (bench, Bench::open(file(&path)))
    };
    let switches = |bench: &mut Bench, after: u32| -> Vec<_> {
        let all = bench
            .inspector()
            .life()
            .unwrap()
            .switches
            .iter()
            .filter(|switch| switch.tick > Tick(after));
        all.take(1).map(|switch| (switch.tick.0 - after, switch.target)).collect()
    };
    let (mut bench, mut saved) = saved_from(STEAL, "g18\n:move P2 3 1\n");
    assert_eq!(saved.inspector().frame().snapshot.players[1].at, (3, 1).into());
    assert_eq!(switches(&mut saved, 0), switches(&mut bench, 20));
    saved.keys("n").shows("E1 turned from P1 to P2 at 1.5 s");

    // This one has a kind of its own.
    let (mut bench, mut saved) = saved_from(
        "threat-ignored-tank",
        "g30\n:set brooder.sight=33\n:set rules.tokens.gap=0.5\n",
    );
    assert!(
        saved.inspector().frame().content.has_the_values_of(&bench.inspector().frame().content)
    );
    saved.shows("E1 chose P2 at 0.0 s: a script named P2");
}

#[test]
fn a_saved_scenario_expects_the_switches_that_it_plays_again() {
    let saved = |keys: &str, news: &str| {
        let mut bench = Bench::open(scenario(STEAL));
        let path = bench.path("mine.ron");
        bench.keys(&format!("{keys}:scenario {}\n", path.display())).shows(news);
        std::fs::read_to_string(path).unwrap()
    };
    let switch = "Sees(\"select id=E1 previous=P1 target=P2 reason=range_threat";
    let text = saved("g19\n", "It expects");
    assert!(text.contains(&format!("        {switch} time=0.5..2.5")), "{text}");
    // The first of the two bullets is past, and a scenario does not keep it.
    let text = saved("g32\n", "It expects 0 of");
    assert!(text.contains(&format!("// In the run, but not here: {switch}")), "{text}");
}

#[test]
fn the_middle_of_a_real_run_can_be_saved_as_a_scenario() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/saves/format-1.save");
    let mut bench = Bench::open(Start::Inspect(Subject::Save(path.into())));
    let path = bench.path("mine.ron");
    bench
        .keys(&format!("g400\n:spawn gull 1 1\ng399\n:scenario {}\n", path.display()))
        .shows("Saved to");
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(["Step(", "Use(", "Spawn("].iter().all(|action| text.contains(action)), "{text}");
}
