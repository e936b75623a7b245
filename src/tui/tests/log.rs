//! The message log.

use super::*;

const FIELD: &[&str] = &["............", "@...........", "...........&"];

#[test]
fn two_enemies_of_one_kind_have_letters_that_outlast_a_save() {
    let foes = vec![dummy("fusilier", 8, 0), dummy("fusilier", 9, 2), dummy("duelist", 11, 0)];
    let mut desk = Desk::staged(FIELD, 1, foes);
    desk.keys("f");
    desk.press(KeyCode::Tab);
    desk.keys("fq");
    desk.app = App::new(launch(content(), Start::Load(desk.saves.current()), &desk.saves)).unwrap();
    for listed in ["f fusilier A", "f fusilier B", "d duelist   "] {
        desk.shows(listed);
    }
    desk.keys("m");
    desk.shows("0.0 s  P1 hits the fusilier A");
    desk.shows("0.4 s  P1 hits the fusilier B");
}

#[test]
fn a_long_message_is_never_cut_in_the_middle_of_a_word() {
    let mut desk = Desk::default_game(7);
    let words: Vec<_> = desk
        .play()
        .scene()
        .journal
        .messages
        .iter()
        .map(|message| desk.app.keys.expand(&message.text))
        .collect();
    let words: Vec<_> = words.iter().flat_map(|text| text.split(' ')).map(str::to_owned).collect();
    let mut were_cut = 0;
    for width in 20..100 {
        let screen = desk.buffer(width, 24);
        let rows = screen.content.chunks(width.into()).skip(19).take(3);
        let log: String = rows.flat_map(|row| row.iter().map(Cell::symbol).chain([" "])).collect();
        were_cut += usize::from(log.contains('…'));
        for word in log.split([' ', '•', '…']).filter(|word| !word.is_empty()) {
            assert!(words.iter().any(|whole| whole == word), "{word:?} at {width}: {log}");
        }
    }
    assert!(were_cut > 0);
    desk.keys("m");
    for word in &words {
        desk.shows(word);
    }
}

#[test]
fn a_tactical_bot_says_that_it_cannot_reach_a_downed_ally() {
    let map = Map::of_rows("gap".into(), vec!["@        ....&".to_owned()]);
    let mut start = new_game(map, 1, 1, 1);
    if let Start::New { styles, admissions, .. } = &mut start {
        (*styles, *admissions) =
            (vec![skyholm_seats::Style::Tactical], skyholm_game::Admissions::Garrisons);
    }
    let mut desk = Desk::open(content(), start);
    assert!(!desk.run().game.admits());
    desk.view().players[0].health = skyholm_core::Hp::ZERO;
    desk.app.play.as_mut().unwrap().session.run_mut().unwrap().beat();
    desk.shows("P2 cannot reach P1 to revive them.");
}
