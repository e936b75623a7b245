//! Choosing, taking back, and being refused.

use super::*;

const YARD: &[&str] = &["#.......", "#@......", "#.....  ..&", "#......."];

#[test]
fn a_refusal_says_why_and_costs_no_time() {
    let mut desk = Desk::staged(YARD, 1, Vec::new());
    let refusals = [
        ("h", "Rock is in the way"),
        ("r", "already full"),
        ("f", "No enemy is in sight"),
        ("e", "not beside you"),
        ("F", "nobody to follow"),
        ("G", "no way there on foot"),
    ];
    for (key, why) in refusals {
        desk.keys(key);
        desk.shows(why);
    }
    assert_eq!(desk.now(), 0);
}

#[test]
fn a_choice_can_be_taken_back_until_the_last_seat_has_chosen() {
    let mut desk = Desk::staged(YARD, 2, Vec::new());
    let start = desk.play().view().players[0].at;
    desk.keys("n");
    desk.shows("P2's turn");
    desk.shows("✓ step ↘");
    desk.press(KeyCode::Backspace);
    desk.shows("P1's turn");
    desk.keys("..");
    assert_eq!((desk.now(), desk.play().view().players[0].at), (4, start));
}

#[test]
fn a_reload_goes_on_by_itself() {
    let mut desk = Desk::staged(YARD, 1, Vec::new());
    desk.keys("alfr");
    desk.shows("P1's turn");
    assert_eq!((desk.now(), desk.play().view().players[0].ammo), (16, 8));
}

#[test]
fn a_dash_crosses_the_gap_to_the_beacon_which_can_then_be_lit() {
    let mut desk = Desk::staged(YARD, 1, Vec::new());
    desk.keys("nllll");
    desk.shows("open sky");
    desk.keys("dl");
    desk.shows("Press e to use the beacon");
    desk.keys("e");
    desk.shows("The beacon blazes");
}

#[test]
fn one_key_hands_a_seat_to_a_bot_and_back() {
    let mut desk = Desk::staged(YARD, 1, Vec::new());
    desk.press(KeyCode::F(1));
    desk.run_until(40);
    assert_eq!(desk.now(), 40);
    desk.press(KeyCode::F(1));
    desk.shows("P1's turn");
}

#[test]
fn a_key_stops_standing_orders_and_is_not_played() {
    let mut desk = Desk::staged(YARD, 1, Vec::new());
    desk.keys("W");
    desk.run_until(20);
    desk.keys("l");
    desk.shows("P1's turn");
    assert_eq!(desk.now(), 20);
}
