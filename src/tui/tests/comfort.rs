//! Settings, the mouse, animation, and sparing keys.

use ratatui::layout::Position;
use skyholm_seats::Order;

use super::*;
use crate::tui::shared::action::MouseInput;
use crate::tui::shared::keymap::Keymap;

const FIELD: &[&str] = &["............", "@...........", "...........&"];

impl Desk {
    fn with_settings(mut self, text: &str) -> Self {
        std::fs::write(self.saves.settings(), text).unwrap();
        let save = self.app.save().unwrap().unwrap();
        self.app = App::new(launch(content(), Start::Load(save), &self.saves)).unwrap();
        self
    }

    fn place_of(&self, x: i16, y: i16) -> Position {
        self.screen();
        self.play().camera.get().unwrap().place((x, y).into()).unwrap()
    }

    fn click(&mut self, x: i16, y: i16) {
        self.app.point(MouseInput::Click(self.place_of(x, y)));
    }
}

#[test]
fn a_rebound_key_acts_and_the_hints_follow_it() {
    let mut desk = Desk::staged(FIELD, 1, vec![dummy("fusilier", 8, 1)])
        .with_settings(r#"(keys: {"fire": "F5 k"})"#);
    desk.shows("F5 fire");
    desk.keys("f");
    assert_eq!(desk.now(), 0);
    desk.keys("k");
    desk.shows("rifle ■■■■■■■· 7");
    desk.keys("?");
    desk.shows("F5  fire");
}

#[test]
fn a_bad_setting_is_blamed_on_its_line() {
    let folder = TempDir::new().unwrap();
    let path = SaveDir::new(folder.path()).settings();
    let faults = [
        ("colour: Mono", "did you mean `colours`"),
        ("glyphs: Asci", "unknown name `Asci`"),
        (r#""fier": "k""#, "did you mean `fire`"),
        (r#""fire": "Return""#, "unknown key `Return`"),
        (r#""fire": "r""#, "`reload` is left without a key"),
        (r#""aim": "K", "fire": "K""#, "both `aim` and `fire`"),
    ];
    for (fault, cause) in faults {
        let (open, close) = if fault.starts_with('"') { ("(keys: {", "})") } else { ("(", ")") };
        std::fs::write(&path, format!("{open}\n\n{fault},\n{close}")).unwrap();
        let error = Settings::read(&path)
            .and_then(|settings| Keymap::new(&settings))
            .unwrap_err()
            .to_string();
        assert!(error.contains("settings.ron:3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_click_travels_and_two_on_an_enemy_fire() {
    let mut desk = Desk::staged(FIELD, 1, Vec::new());
    desk.click(6, 0);
    desk.run_until(200);
    assert_eq!(desk.view().players[0].at, (6, 0).into());

    let mut desk = Desk::staged(FIELD, 1, vec![dummy("fusilier", 8, 1)]);
    desk.click(8, 1);
    desk.app.point(MouseInput::Click(Position::new(500, 500)));
    assert_eq!(desk.now(), 0);
    desk.click(8, 1);
    desk.shows("rifle ■■■■■■■· 7");
}

#[test]
fn a_right_click_looks_and_costs_no_time() {
    let mut desk = Desk::staged(FIELD, 1, vec![dummy("fusilier", 8, 1)]);
    desk.app.point(MouseInput::RightClick(desk.place_of(8, 1)));
    desk.shows("Fusilier, 16 m east.");
    desk.shows("fusilier (common)");
    assert_eq!(desk.now(), 0);
}

#[test]
fn the_wheel_scrolls_a_page_and_the_pane() {
    let mut desk = Desk::staged(FIELD, 1, vec![dummy("fusilier", 8, 1)]);
    for opening in ["fDppp", "?"] {
        desk.keys(opening);
        let top = desk.buffer(80, 12);
        desk.app.point(MouseInput::Wheel(3));
        assert!(desk.buffer(80, 12) != top, "{opening}");
        desk.app.point(MouseInput::Wheel(-3));
        assert!(desk.buffer(80, 12) == top, "{opening}");
    }
}

#[test]
fn enter_escape_and_the_seat_keys_can_be_rebound() {
    let keys =
        r#"(keys: {"confirm": "Insert", "cancel": "Enter", "seat_1": "B", "fire": "Esc F1"})"#;
    let mut desk = Desk::staged(FIELD, 1, vec![dummy("fusilier", 8, 1)]).with_settings(keys);
    desk.keys("a");
    desk.shows("Esc fire  z zoom  Enter back");
    desk.press(KeyCode::Enter);
    assert_eq!((desk.now(), desk.play().controls.mode.cursor()), (0, None));
    desk.keys("a");
    for key in [KeyCode::Insert, KeyCode::Esc, KeyCode::F(1)] {
        desk.press(key);
    }
    desk.shows("■■■■■··· 5");
    desk.keys("B");
    desk.shows("A bot takes P1's seat");
}

#[test]
fn the_camera_stays_on_a_kill_until_the_shot_has_landed() {
    let row = format!("{0}@{0}&", ".".repeat(20));
    let prey = EnemySpec { rooted: true, ..guard("skitter", 4, 0) };
    let mut desk = Desk::staged(&[&row], 1, vec![prey, dummy("duelist", 39, 0)]);
    desk.keys("f");
    let mut frames = Vec::new();
    while desk.app.is_animating() {
        frames.push(desk.screen().contains('†'));
        desk.app.next_frame();
    }
    assert_eq!(frames, [false, false, false, true, true]);
    desk.shows("›d");
}

#[test]
fn an_animation_ends_by_itself_or_at_a_key_that_still_counts() {
    let mut desk = Desk::staged(FIELD, 1, vec![dummy("fusilier", 8, 1)]);
    desk.keys("f");
    let first = desk.screen();
    desk.app.next_frame();
    assert!(desk.app.is_animating() && desk.screen() != first);
    desk.keys("a");
    assert!(!desk.app.is_animating() && desk.play().controls.mode.cursor().is_some());
    desk.keys("f");
    (0..crate::tui::play::FRAMES).for_each(|_| desk.app.next_frame());
    assert!(!desk.app.is_animating());

    let mut still = desk.with_settings("(animation: Off)");
    still.keys("f");
    assert!(!still.app.is_animating());
}

#[test]
fn between_fights_one_key_moves_four_people() {
    let mut desk = Desk::staged(FIELD, 4, Vec::new());
    desk.keys("G");
    desk.run_until(200);
    desk.shows("Press e to use the beacon");
    let (then, run) = (desk.now(), desk.run());
    assert!(
        run.scene.view.players[1..]
            .iter()
            .all(|player| run.seats.order_of(player.id) == Some(Order::Follow))
    );
    desk.keys(".");
    assert_eq!(desk.now(), then + 4);

    let mut desk = Desk::staged(FIELD, 4, Vec::new());
    desk.keys("L...");
    assert_eq!(desk.now(), 12);
}

#[test]
fn exploring_goes_the_same_way_whatever_the_unseen_ground_holds_and_uncovers_it_all() {
    let maze = |far| ["@...#.......", "###.#.#####.", far, "&###########"];
    let mut twins =
        ["###...#.....", "###...#####."].map(|far| Desk::staged(&maze(far), 1, Vec::new()));
    let [left, right] = twins.each_mut().map(|desk| {
        desk.keys("o");
        desk.run_until(12);
        desk.screen()
    });
    assert_eq!(left, right);
    twins[0].run_until(400);
    twins[0].shows("nothing is left to explore");
    assert!(twins[0].view().explored.contains((7, 2).into()));
}

#[test]
fn the_overview_holds_the_party_and_a_far_beacon() {
    let mut rows = vec!["..."; 90];
    (rows[0], rows[89]) = (".@.", ".&.");
    let mut desk = Desk::staged(&rows, 1, Vec::new());
    desk.keys("M");
    desk.screen();
    let camera = desk.play().camera.get().unwrap();
    assert!([0, 89].into_iter().all(|y: i16| camera.place((1, y).into()).is_some()));
    desk.press(KeyCode::Esc);
    desk.shows("&↓");
}
