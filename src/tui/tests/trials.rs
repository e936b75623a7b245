//! A trial, from the title menu to its debrief.

use super::*;

fn second_trial() -> Desk {
    let mut desk = Desk::open(content(), Start::Title);
    desk.keys("rj");
    desk.press(KeyCode::Enter);
    desk
}

#[test]
fn a_trial_is_lost_rewound_won_explained_and_remembered() {
    let mut desk = second_trial();
    desk.shows("Kill the fusilier");
    desk.keys("!");
    desk.shows("Hint 1 of 2");
    desk.keys("Zlll");
    let before = desk.run().game.hash();
    desk.keys("f");
    desk.shows("You were heard.");
    desk.keys("U");
    assert_eq!(desk.run().game.hash(), before);
    desk.shows("Hint 1 of 2");

    desk.keys("lllllll");
    desk.shows("within the par");
    desk.shows("As the fusilier had it");
    desk.keys("I");
    assert!(desk.app.dev_tools.inspector.is_some());
    desk.keys("q");
    desk.press(KeyCode::Enter);
    desk.shows("1 of 16 won");
    desk.shows("▶  3");
    assert!(!desk.saves.current().exists() && !desk.saves.scores().exists());
    assert!(
        skyholm_formats::TrialRecord::best(&desk.saves.trials()).contains_key("strike-the-unaware")
    );
}

#[test]
fn a_retry_starts_from_the_very_beginning() {
    let mut desk = second_trial();
    let start = desk.run().game.hash();
    desk.keys("lk.N");
    assert_eq!(desk.run().game.hash(), start);
}

#[test]
fn every_goal_and_hint_is_shown_whole_at_80_columns() {
    for source in built_in().sources("trials").unwrap() {
        let mut desk = Desk::open(content(), Start::Trial(source, None));
        for _ in 0..3 {
            let (goal, advice) = desk.play().session.trial().unwrap().instruction();
            let words = desk.screen().split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(
                words.contains(&format!("{goal} {}", desk.app.keys.expand(&advice))),
                "{}",
                desk.screen()
            );
            desk.shows(&goal);
            desk.keys("!");
        }
    }
}
