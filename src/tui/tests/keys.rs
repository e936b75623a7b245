//! Held keys, pastes, dead keys, and orders that go by what is known.

use std::time::{Duration, Instant};

use super::*;

impl Desk {
    /// As a keyboard does: a pause, and then 30 repeats a second. The game runs on meanwhile.
    fn hold(&mut self, key: char, from: Instant, seconds: u64) {
        let repeats = (0..seconds * 30).map(|repeat| 500 + repeat * 33);
        for (count, millis) in std::iter::once(0).chain(repeats).enumerate() {
            self.app.press_at(KeyCode::Char(key).into(), from + Duration::from_millis(millis));
            if count % 3 == 0 && self.app.is_running() {
                self.app.advance();
            }
        }
    }
}

fn facing_west(kind: &str, x: i16, y: i16) -> EnemySpec {
    EnemySpec { facing: skyholm_core::Facing::West, ..guard(kind, x, y) }
}

#[test]
fn a_held_key_stops_for_a_mark_or_a_wound_until_it_is_let_go() {
    for (kind, why) in [("lancer", "your cell is marked"), ("slinger", "wounded")] {
        let mut desk =
            Desk::staged(&["@.........&", "..........."], 1, vec![facing_west(kind, 8, 0)]);
        desk.keys("..");
        let start = Instant::now();
        desk.hold('.', start, 10);
        desk.shows(&format!("Stopped: {why}. Let go"));
        assert!(desk.me().health.points() >= 30.0, "{kind}: {}", desk.me().health);

        let stopped = desk.now();
        desk.app.press_at(KeyCode::Char('.').into(), start + Duration::from_secs(12));
        assert_eq!(desk.now(), stopped + 4);
    }
}

#[test]
fn a_held_order_does_not_walk_on_past_an_enemy() {
    let row = format!("@{}&", ".".repeat(90));
    let mut desk =
        Desk::staged(&[&row, &row.replace(['@', '&'], ".")], 1, vec![dummy("zealot", 50, 1)]);
    desk.hold('G', Instant::now(), 20);
    desk.shows("Stopped: zealot in sight");
    assert!((18..=23).contains(&desk.me().at.x), "{}", desk.me().at);
}

#[test]
fn a_paste_plays_nothing_but_fills_a_text_field() {
    let mut desk = Desk::staged(&["@.......&"], 1, Vec::new());
    desk.app.paste("fill... the list. q");
    assert_eq!(desk.now(), 0);
    desk.shows("A paste plays nothing");

    let mut desk = Desk::open(content(), Start::Title);
    desk.keys("a");
    desk.app.paste("two bullets\nq");
    desk.shows("1/1  two bullets");
}

#[test]
fn a_key_that_does_nothing_is_answered() {
    let mut desk = Desk::staged(&["@.......&"], 1, vec![facing_west("lancer", 7, 0)]);
    desk.keys("..");
    for (key, answer) in
        [("а", "another alphabet"), ("J", "Caps Lock"), ("F", "Caps Lock"), ("%", "does nothing")]
    {
        desk.keys(key);
        desk.shows(answer);
    }
    assert_eq!(desk.now(), 8);
}

#[test]
fn holding_and_firing_shoots_the_picked_target() {
    let foes = vec![dummy("warden", 7, 2), guard("keeper", 14, 0), guard("lancer", 15, 4)];
    let foes = foes.into_iter().map(|foe| EnemySpec { rooted: true, ..foe }).collect();
    let open = "................";
    let mut desk = Desk::staged(&[open, open, "&.@.............", open, open], 1, foes);
    desk.press(KeyCode::Tab);
    desk.press(KeyCode::Tab);
    desk.keys("H");
    desk.run_until(8);
    let health: Vec<_> =
        desk.play().view().enemies.iter().map(|enemy| enemy.health.points() as u32).collect();
    assert!(health[1] == 10 && health[2] < 30, "{health:?}");
}

#[test]
fn a_stranded_enemy_in_sight_holds_up_no_order() {
    let rows = ["&.@....o    o.", ".......o    o.", ".......o    o.", "..######", "........"];
    let mut desk = Desk::staged(&rows, 1, vec![facing_west("torchbearer", 13, 1)]);
    for _ in 0..3 {
        desk.keys("H");
        desk.run_until(900);
    }
    assert!(!desk.app.is_running() && !desk.play().view().enemies.is_empty(), "{}", desk.screen());
    let before = desk.me().at;
    desk.keys("o");
    assert_ne!(desk.me().at, before, "{}", desk.screen());
}

#[test]
fn a_journey_does_not_know_which_of_two_unseen_corridors_is_open() {
    let walk = |north: char, south: char| {
        let corridor = |gate| format!(".....{gate}.....");
        let rows = [
            &corridor(north),
            ".#########.",
            ".#########.",
            "@#########&",
            ".#########.",
            ".#########.",
            &corridor(south),
        ];
        let mut desk = Desk::staged(&rows, 1, Vec::new());
        desk.keys("G");
        let first = desk.me().at;
        desk.run_until(600);
        assert!(desk.me().at.is_beside((10, 3).into()), "{}", desk.screen());
        first
    };
    assert_eq!(walk('#', '.'), walk('.', '#'));
}

#[test]
fn the_marks_of_a_stuck_grenade_cover_where_its_carrier_goes_next() {
    for kind in ["skitter", "mauler", "lasher"] {
        let row = ".".repeat(24);
        let carrier = EnemySpec { invulnerable: true, ..facing_west(kind, 14, 1) };
        let mut desk = Desk::staged(&[&row, &format!("..@{}", &row[3..]), &row], 1, vec![carrier]);
        desk.keys(".gg");
        let mut checked = 0;
        while let Some(zone) = desk.play().view().grenades.first().cloned() {
            desk.keys("c");
            let view = desk.play().view();
            let blast = view.terrain.blast(view.enemies[0].at, skyholm_core::Metres(3.0));
            assert!(blast.iter().all(|cell| zone.cells.contains(cell)), "{kind} at {}", desk.now());
            checked += 1;
        }
        assert!(checked >= 3, "{kind}");
    }
}

#[test]
fn a_step_that_is_not_yet_due_waits_for_its_turn() {
    let mut desk = Desk::staged(&["@.......&"], 1, Vec::new());
    desk.view().players[0].step_ready = skyholm_core::Tick(4);
    desk.keys("l");
    assert_eq!((desk.now(), desk.me().at.x), (4, 0));
}
