//! Many runs at once, and the roster.

use crate::Desk;

#[test]
fn a_split_range_adds_up_to_the_whole() {
    let desk = Desk::new();
    let batch = |seeds| {
        desk.run(&format!("auto --players 2 --seconds 30 --json --seeds {seeds}")).summary()
    };
    let (whole, first, rest) = (batch("3..6"), batch("3..4"), batch("4..=5"));
    assert_eq!(whole["unfinished"], serde_json::json!([3, 4, 5]));
    for figure in ["/runs", "/ticks", "/arrivals/fusilier"] {
        let of = |summary: &serde_json::Value| summary.pointer(figure).unwrap().as_u64().unwrap();
        assert!(of(&first) > 0 && of(&whole) == of(&first) + of(&rest), "{figure}");
    }
    assert_eq!(batch("3..6"), whole);
}

#[test]
fn a_batch_prints_a_table_and_refuses_nonsense() {
    let desk = Desk::new();
    desk.run("auto --class mystic,vanguard --seconds 20 --seeds 0..2")
        .exits(0)
        .says("2 unfinished")
        .says("pressure ");
    desk.run("auto --seeds 5..5").refuses("--seeds", "holds no seed");
    desk.run("auto --seeds 0..2 --class rangre").refuses("rangre", "did you mean \"ranger\"");
    desk.run("auto --players 1 --class ranger,mystic").refuses("2 classes", "1 seats");
}

#[test]
fn the_roster_gives_every_kind_with_its_figures() {
    let out = Desk::new().run("roster").exits(0).out;
    assert_eq!(out.lines().count(), 1 + 33);
    let lasher = out.lines().find(|line| line.starts_with("lasher")).unwrap();
    let words: Vec<_> = lasher.split_whitespace().collect();
    assert_eq!(
        words.join(" "),
        "lasher elite utility/melee 40 m 5/1.5 s to 150 m - 4 raw/1.5 s 25%"
    );
}

#[test]
fn timing_a_horde_changes_nothing_and_no_plan_waits_long() {
    let (desk, horde) = (Desk::new(), "auto --players 4 --horde 600 --seconds 12");
    let timed = desk.run(&format!("{horde} --timing")).summary();
    assert_eq!(timed["hash"], desk.run(horde).summary()["hash"]);
    let figure = |name: &str| timed["timing"][name].as_f64().unwrap();
    assert!(figure("plans") > 100.0 && figure("longest_wait") <= 0.5, "{timed}");
}

/// A load leaves every cache cold, and most of a horde in the middle of a step.
#[test]
fn a_horde_plays_the_same_however_often_it_is_loaded() {
    let (desk, horde) = (Desk::new(), "auto --players 4 --horde 600");
    desk.run(&format!("{horde} --seconds 3.3 --save horde.save")).exits(0);
    desk.run("auto --load horde.save --seconds 2.1 --save horde.save").exits(0);
    let resumed = desk.run("auto --load horde.save --seconds 2.6").summary();
    assert_eq!(resumed["hash"], desk.run(&format!("{horde} --seconds 8")).summary()["hash"]);
}
