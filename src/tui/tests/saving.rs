//! Leaving, coming back, and the recording.

use skyholm_formats::Save;
use skyholm_lab::verify;

use super::*;

#[test]
fn a_continued_run_goes_on_exactly_as_one_played_straight_through() {
    let play = |desk: &mut Desk, until| {
        desk.press(KeyCode::F(1));
        desk.run_until(until);
        desk.press(KeyCode::F(1));
    };
    let (mut straight, mut broken) = (Desk::default_map(1, 2, 3), Desk::default_map(1, 2, 3));
    play(&mut straight, 120);
    play(&mut broken, 120);
    broken.keys("q");
    broken.app = App::new(launch(content(), Start::Title, &broken.saves)).unwrap();
    broken.shows("▶ Continue");
    broken.press(KeyCode::Enter);
    play(&mut straight, 400);
    play(&mut broken, 400);
    assert_eq!(broken.run().game.hash(), straight.run().game.hash());
}

#[test]
fn saving_a_new_run_sets_the_last_one_aside() {
    let mut desk = Desk::default_map(1, 0, 77);
    desk.keys(".S");
    desk.app = App::new(launch(content(), Start::Title, &desk.saves)).unwrap();
    desk.keys("nSS");
    let aside = desk.saves.current().with_file_name("previous-current.save");
    assert_eq!(Save::read(&aside).unwrap().game.now().0, 4);
    assert_eq!(Save::read(&desk.saves.current()).unwrap().game.now().0, 0);
}

#[test]
fn a_run_that_cannot_be_saved_or_recorded_goes_on_and_says_so() {
    let mut desk = Desk::default_map(1, 0, 1);
    std::fs::create_dir(desk.saves.current()).unwrap();
    std::fs::create_dir(desk.saves.trace()).unwrap();
    desk.app.record();
    desk.shows("not being recorded");
    assert_eq!(desk.press(KeyCode::Char('q')), Flow::Stay);
    desk.shows("Not saved");
}

#[test]
fn a_damaged_save_is_refused_on_the_title_screen() {
    let mut desk = Desk::open(content(), Start::Title);
    std::fs::write(desk.saves.current(), "{\"format\": 1, \"sta").unwrap();
    desk.app = App::new(launch(content(), Start::Title, &desk.saves)).unwrap();
    desk.keys("c");
    desk.shows("truncated");
}

#[test]
fn the_recording_of_play_verifies() {
    let mut desk = Desk::default_map(1, 1, 5);
    desk.app.record();
    for _ in 0..10 {
        desk.keys("lH");
        desk.run_until(desk.now() + 20);
    }
    assert_eq!(desk.app.close(), None);
    assert!(matches!(verify(&desk.saves.trace(), &[]), Ok(skyholm_lab::Verification::Same { .. })));
}

#[test]
fn the_current_save_under_another_spelling_is_not_set_aside() {
    let mut desk = Desk::default_map(1, 0, 77);
    desk.keys(".S");
    let folder = desk.saves.current().with_file_name("sub");
    std::fs::create_dir(&folder).unwrap();
    let start = Start::Load(folder.join("../current.save"));
    desk.app = App::new(launch(content(), start, &desk.saves)).unwrap();
    desk.keys(".S");
    assert_eq!(Save::read(&desk.saves.current()).unwrap().game.now().0, 8);
    assert!(!desk.saves.previous().exists());
}

#[test]
fn a_run_is_saved_and_its_trace_is_readable_from_its_start() {
    let mut desk = Desk::open(content(), Start::Title);
    desk.keys("n");
    assert_eq!(skyholm_formats::Save::read(&desk.saves.current()).unwrap().game.now().0, 0);
    skyholm_formats::TraceReader::open(&desk.saves.trace()).unwrap().start().unwrap();
}

#[test]
fn a_damaged_save_never_takes_the_place_of_a_good_one_which_is_offered() {
    let mut desk = Desk::staged(&["@.......&"], 1, Vec::new());
    desk.keys("..S");
    let saves = desk.saves.clone();
    std::fs::rename(saves.current(), saves.previous()).unwrap();
    let good = std::fs::read(saves.previous()).unwrap();
    for keys in ["n", "cc"] {
        std::fs::write(saves.current(), &good[..999]).unwrap();
        desk.app = App::new(launch(content(), Start::Title, &saves)).unwrap();
        desk.keys(keys);
        assert_eq!(std::fs::read(saves.previous()).unwrap(), good);
        assert_eq!(std::fs::read(saves.damaged()).unwrap(), good[..999]);
    }
    assert_eq!(desk.now(), 8);
}
