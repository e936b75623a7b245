//! Reading and fooling enemies from the play screen, and leading bots.

use skyholm_content::Action;
use skyholm_core::{Cell, EnemyId, Facing, PlayerId, Tick, Ticks};
use skyholm_protocol::body::Stance;
use skyholm_protocol::command::Intervention;

use super::*;

const PLAIN: &[&str] = &[
    "..............................",
    "..............................",
    "..............................",
    "@.............................",
    "..............................",
    "..............................",
    ".............................&",
];

fn facing(facing: Facing, enemy: EnemySpec) -> EnemySpec {
    EnemySpec { facing, ..enemy }
}

impl Desk {
    fn with_a_bot(garrisons: Vec<EnemySpec>) -> Self {
        let mut desk = Self::staged(PLAIN, 2, garrisons);
        desk.press(KeyCode::F(2));
        desk
    }

    fn cell_of(&self, seat: usize) -> Cell {
        self.play().view().players[seat].at
    }

    fn is_unnoticed(&self) -> bool {
        self.run().game.inspect().enemies.iter().all(|enemy| enemy.mind.beliefs.is_empty())
    }
}

#[test]
fn a_cone_is_drawn_while_the_party_is_unnoticed_and_shrinks_for_a_sneak() {
    let mut desk = Desk::staged(PLAIN, 1, vec![facing(Facing::West, dummy("fusilier", 24, 3))]);
    let hatched = |desk: &Desk| {
        desk.buffer(160, 48).content.iter().filter(|cell| cell.symbol() == "'").count()
    };
    let upright = hatched(&desk);
    desk.keys("Z");
    assert!((20..upright / 2).contains(&hatched(&desk)), "{} of {upright}", hatched(&desk));
}

#[test]
fn the_damage_that_the_sidebar_asks_for_turns_the_enemy() {
    let mut desk = Desk::staged(PLAIN, 2, vec![facing(Facing::West, dummy("fusilier", 8, 3))]);
    let target = |desk: &Desk| desk.run().game.inspect().enemies[0].mind.target;
    desk.keys("..");
    let first = target(&desk);
    if first == Some(PlayerId(1)) {
        desk.keys(".");
    }
    desk.shows("2 damage draws it to you");
    desk.keys(if first == Some(PlayerId(1)) { "f" } else { "f." });
    assert!(first.is_some() && target(&desk) != first);
}

#[test]
fn an_enemy_that_a_script_holds_for_good_is_not_said_to_turn() {
    let mut desk = Desk::staged(PLAIN, 2, vec![facing(Facing::West, dummy("behemoth", 12, 3))]);
    let script = Action::Script { enemy: EnemyId(1), seconds: Ticks(u32::MAX) };
    let run = desk.app.play.as_mut().unwrap().session.run_mut().unwrap();
    run.script.insert(Tick(0), vec![Intervention::Player(PlayerId(2), script)]);
    desk.keys("..");
    assert!(!desk.screen().contains("draws it to you"), "{}", desk.screen());
}

#[test]
fn an_ability_that_would_affect_nobody_says_so_and_costs_nothing() {
    let mut desk = Desk::staged(PLAIN, 1, Vec::new());
    desk.keys("t");
    desk.shows("nobody");
    assert_eq!(desk.now(), 0);
    assert!(desk.view().players[0].ready.iter().all(|ready| *ready == Tick(0)));
}

#[test]
fn a_bot_does_not_give_away_a_person_who_sneaks_past() {
    for kind in ["fusilier", "skitter", "marksman"] {
        let mut desk = Desk::with_a_bot(vec![facing(Facing::North, dummy(kind, 12, 0))]);
        desk.keys("Z");
        desk.keys(&"l".repeat(24));
        desk.run_until(400);
        desk.keys(&".".repeat(8));
        assert!(desk.cell_of(1).x > 16, "{kind}:\n{}", desk.screen());
        assert_eq!(desk.play().view().players[1].stance, Stance::Sneaking);
        assert!(desk.is_unnoticed(), "{kind}:\n{}", desk.screen());
    }
}

#[test]
fn a_bot_holds_where_it_is_told_and_comes_when_called() {
    let mut desk = Desk::with_a_bot(Vec::new());
    desk.keys(&format!("B2{}", "l".repeat(12)));
    desk.press(KeyCode::Enter);
    assert_eq!(desk.now(), 0);
    desk.keys(&".".repeat(20));
    assert_eq!(desk.cell_of(1), (12, 3).into());
    desk.keys(&format!("B1{}", ".".repeat(12)));
    assert!(desk.cell_of(1).x <= 3, "{}", desk.screen());
}

#[test]
fn a_bot_fires_on_the_unaware_only_when_told_to() {
    let mut desk = Desk::with_a_bot(vec![guard("fusilier", 14, 3)]);
    desk.keys("....");
    assert!(desk.is_unnoticed());
    desk.keys("B3..");
    assert!(!desk.is_unnoticed(), "{}", desk.screen());
}

#[test]
fn the_camera_stays_put_between_seats_that_are_near_each_other() {
    let mut desk = Desk::staged(PLAIN, 4, vec![dummy("fusilier", 26, 3)]);
    let cameras = [(); 4].map(|()| {
        desk.screen();
        let camera = desk.play().camera.get().unwrap();
        desk.keys(".");
        camera.tiles().next()
    });
    assert!(cameras.iter().all(|camera| *camera == cameras[0]), "{cameras:?}");
}

/// P1 stands nearer to two fusiliers, and P2 has just stolen one of them.
fn after_a_steal() -> Desk {
    let fusiliers = [2, 4].map(|y| facing(Facing::West, dummy("fusilier", 9, y)));
    let mut desk = Desk::staged(PLAIN, 2, fusiliers.into());
    desk.keys("l.l.l.....D");
    desk.keys(".f..");
    desk
}

#[test]
fn the_pane_names_an_enemy_as_the_play_screen_does_and_follows_the_picked_target() {
    let mut desk = after_a_steal();
    for _ in 0..2 {
        desk.press(KeyCode::Tab);
        let target = desk.play().target().unwrap().clone();
        desk.shows(&format!("▶{:<4} {}", target.id, desk.play().session.name_of(&target)));
    }
    desk.keys("pp");
    desk.shows("fusilier A turned from P1 to P2");
}

#[test]
fn the_pane_says_what_a_rival_would_score_without_the_hold_and_for_how_long() {
    let mut desk = after_a_steal();
    desk.keys("l.l.l.l.l.u.........p");
    for text in ["without the hold", "target, held for 2.", "Only the hold keeps P2", "P1 → P2"] {
        desk.shows(text);
    }
}

#[test]
fn a_journey_among_the_unaware_stops_just_before_it_would_be_seen() {
    let mut desk = Desk::staged(PLAIN, 1, vec![facing(Facing::West, dummy("fusilier", 27, 5))]);
    desk.keys("ZG");
    desk.run_until(300);
    desk.shows("about to be seen");
    assert!(desk.cell_of(0).x > 10 && desk.is_unnoticed(), "{}", desk.screen());
}
