//! A timeline shows the run as it was played.

use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::snapshot::Snapshot;

use super::{CONTENT, played, shipped};
use crate::{Playhead, Recording, ScenarioTest, answers};

#[test]
fn every_frame_is_the_game_as_it_was_played_and_watching_changes_no_hash() {
    for source in ["g02", "l04", "does-destroy-cover"].into_iter().flat_map(shipped) {
        let mut recording = played(source);
        let mut plain = recording.game_before(Tick(0)).unwrap();
        let (timeline, mut watched) = (&recording.timeline, plain.clone());
        for tick in (0..timeline.end().0).map(Tick) {
            let (input, enemy) = (timeline.input(tick), EnemyId(tick.0 % 3 + 1));
            assert_eq!(watched.step_watching(&input, enemy).0, plain.step(&input));
            if tick.0 % 13 == 0 {
                assert_eq!(watched.hash(), plain.hash());
                let shown = Playhead::at(timeline, tick, Some(enemy)).frame.snapshot;
                let truth = Snapshot { now: tick, ..plain.inspect() };
                assert_eq!(format!("{shown:?}"), format!("{truth:?}"));
            }
        }
    }
}

#[test]
fn a_run_that_is_split_and_played_on_unchanged_is_the_same_run() {
    let mut whole = played(shipped("g02").remove(0));
    for at in [0, 1, 37, 40].map(Tick) {
        let (timeline, game, plan) = whole.split(at).unwrap();
        let mut again = Recording::new(timeline, game, plan);
        again.load_through(Tick::NEVER);
        let [a, b] = [&whole, &again].map(|run| {
            let lines: Vec<_> = run.timeline.lines(Tick(0)..=Tick::NEVER).collect();
            (lines, format!("{:?}", run.timeline.lives()))
        });
        assert!(a == b, "split at {at}");
    }
}

#[test]
fn a_timeline_that_forgets_its_past_explains_the_present_as_one_that_does_not() {
    for source in ["g02", "m09", "threat-out-damage"].into_iter().flat_map(shipped) {
        let test = ScenarioTest::load(source.clone(), &CONTENT, &[]).unwrap();
        let (whole, mut forgetful) = (played(source), Recording::of_scenario(&test).unwrap());
        for tick in (0..whole.timeline.end().0).step_by(20).map(Tick) {
            forgetful.timeline.forget_before(tick);
            forgetful.load_through(Tick(tick.0 + 30));
            let [a, b] = [&whole.timeline, &forgetful.timeline].map(|timeline| {
                answers(timeline, &Playhead::at(timeline, tick, Some(EnemyId(1))).frame)
            });
            assert_eq!(a, b, "at {tick}");
            let kept_from = forgetful.timeline.world_before(Tick(0)).now();
            assert!(tick.since(kept_from).0 <= 100, "{kept_from} at {tick}");
        }
    }
}

#[test]
fn the_stack_page_sees_most_behaviours_chosen() {
    let mut relevant = std::collections::BTreeSet::new();
    for source in shipped("does-") {
        let mut recording = played(source);
        let mut game = recording.game_before(Tick(0)).unwrap();
        let enemies = recording.timeline.lives().len() as u32;
        for tick in (0..recording.timeline.end().0).map(Tick) {
            let enemy = EnemyId(tick.0 % enemies + 1);
            let decision_trace =
                game.step_watching(&recording.timeline.input(tick), enemy).1.unwrap();
            let met = decision_trace.choices.iter().filter(|choice| choice.unmet.is_none());
            relevant.extend(met.map(|choice| choice.name));
        }
    }
    assert!(relevant.len() > 25, "{relevant:?}");
}

#[test]
fn a_retirement_is_explained_before_and_after() {
    let recording = played(shipped("m09").remove(0));
    let (timeline, enemy) = (&recording.timeline, EnemyId(1));
    let gone = timeline.lives()[&enemy].fate.as_ref().unwrap().tick;
    let said = |tick| {
        let all = answers(timeline, &Playhead::at(timeline, tick, Some(enemy)).frame);
        all.into_iter().map(|(_, answer)| answer).collect::<Vec<_>>().join("\n")
    };
    for (tick, words) in [
        (Tick(gone.0 - 20), "attempts to find a way"),
        (Tick(gone.0 - 20), "Even then, it has no route to them"),
        (Tick(gone.0 - 1), "it is stranded and hidden"),
        (gone, "it was retired"),
    ] {
        assert!(said(tick).contains(words), "{}", said(tick));
    }
    let in_view = played(shipped("m10").remove(0));
    let frame = Playhead::at(&in_view.timeline, Tick(140), Some(enemy)).frame;
    assert!(format!("{:?}", answers(&in_view.timeline, &frame)).contains("sees its cell"));
}
