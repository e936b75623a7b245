//! Every trial is won by its mechanism, and in no easier way.

use crate::Desk;

#[test]
fn the_solution_wins_and_a_bot_an_idler_and_a_missing_mechanism_do_not() {
    let desk = Desk::new();
    let count = desk.run("trial").exits(0).out.lines().count();
    assert!(count >= 16);
    let out = desk.run("sim trials").exits(0).out;
    for claim in [
        "the solution wins",
        "a steady bot loses",
        "an idle player loses",
        "without the mechanism, the solution loses",
    ] {
        assert_eq!(out.matches(&format!("  ok    {claim}")).count(), count, "{claim}");
    }
}

#[test]
fn a_demo_ends_as_auto_does_and_its_trace_plays_again() {
    let desk = Desk::new();
    let outcome =
        |options: &str| desk.run(&format!("trial {options}")).summary()["outcome"].clone();
    assert_eq!(outcome("slip-a-cone --demo solution --trace t.jsonl"), "won");
    desk.run("verify t.jsonl").exits(0);
    assert_eq!(outcome("1 --demo steady"), "lost");
    assert_eq!(outcome("1 --demo solution --set rules.stealth.sneak.seen_from=1"), "lost");
    desk.run("trial slip-a-con --demo idle").refuses("slip-a-con", "did you mean slip-a-cone");
}

#[test]
fn a_faulty_trial_is_refused_with_its_line() {
    let (desk, text) = (Desk::new(), include_str!("../../trials/02-strike-the-unaware.ron"));
    for (old, new, cause) in
        [("Go((10, 3))", "Go((99, 3))", "nobody can stand"), ("why=killed", "why=kiled", "killed")]
    {
        let line = text.lines().position(|line| line.contains(old)).unwrap() + 1;
        desk.write("a.ron", text.replace(old, new))
            .run("trial a.ron --demo idle")
            .refuses(&format!("a.ron:{line}:"), cause);
    }
}
