//! What the screens show, what they keep back, and that no size or key breaks them.

use rand::RngExt;
use skyholm_core::{Purpose, Tick};

use super::*;
use crate::tui::shared::keymap::Keymap;

const WALLED: &[&str] = &[
    "..........#.........",
    "@.........#.........",
    "..........#.........",
    "..........#........&",
];

#[test]
fn an_unseen_enemy_changes_nothing_on_the_play_screen() {
    let mut twins = [guard("fusilier", 12, 1), guard("lancer", 17, 3)]
        .map(|hidden| Desk::staged(WALLED, 1, vec![hidden]));
    // Each cursor is walked over the place where one of them stands.
    let cursors =
        ["a", "x", "w", "g", "T"].map(|key| format!("{key}{}\x1b", "l".repeat(12))).concat();
    for key in format!("VlzzMM..{cursors}djZZf.m?").chars() {
        let [left, right] = twins.each_mut().map(|desk| {
            desk.press(if key == '\x1b' { KeyCode::Esc } else { KeyCode::Char(key) });
            [desk.buffer(80, 24), desk.buffer(160, 48)]
        });
        assert_eq!(left, right, "after {key:?}");
    }
    twins[0].keys("D");
    twins[0].shows("fusilier");
}

#[test]
fn the_pane_explains_a_steal_at_80_by_24() {
    let tough = EnemySpec { invulnerable: true, rooted: true, ..guard("fusilier", 7, 1) };
    let mut desk = Desk::staged(WALLED, 2, vec![tough]);
    desk.keys("f.");
    desk.keys(&"..".repeat(8));
    desk.keys(".fD");
    let view = &desk.play().view();
    let first = if view.soonest_harm(view.players[0].at).is_some() { "!1" } else { "@1" };
    for text in ["turns from P1 to P2", first, "E1   fusilier     P2", "range_threat"] {
        desk.shows(text);
    }
    let pages = [
        &["P1 → P2", "P2 dealt 3.0 bullet damage", "BBB", "target, held for"][..],
        &["turned from P1 to P2"],
        &["root ›", "P2 at (", "range", "pursuit", "stranded", "danger", "upright"],
        &["bank"],
        &["build_up", "guidance"],
    ];
    for texts in pages {
        desk.keys("p");
        for text in texts {
            desk.shows(text);
        }
    }
}

#[test]
fn an_enemy_off_screen_has_an_edge_marker_and_zoom_shows_it() {
    let mut rows = vec!["..."; 28];
    rows[0] = ".@&";
    let mut desk = Desk::staged(&rows, 1, vec![guard("duelist", 1, 27)]);
    desk.shows("d↓");
    desk.keys("z");
    desk.shows("›d‹");
}

#[test]
fn no_size_and_no_key_breaks_a_screen() {
    use KeyCode::{BackTab, Backspace, Down, Enter, Esc, F, Left, Right, Tab, Up};
    let special = [Enter, Esc, Tab, BackTab, Backspace, Up, Down, Left, Right, F(1), F(2), F(4)];
    let letters = "hjklyubn.fasrdctexFHWGCzmD[]pP<>?fffwgvioLM".chars().map(KeyCode::Char);
    let keys: Vec<_> = letters.chain(special).collect();
    let sides = [1, 2, 3, 5, 9, 17, 24, 57, 80, 161];
    for seed in 0..6 {
        let mut random = Seed(seed).stream(Tick(0), 0, Purpose::Position);
        let mut desk = match seed {
            0 => Desk::open(content(), Start::Title),
            _ => Desk::default_map(1 + seed as usize % 3, 1, seed),
        };
        for _ in 0..400 {
            // A game begun from the title would take its seed from the clock.
            let key = keys[random.random_range(..keys.len())];
            if desk.app.play.is_some() || !matches!(key, Enter | KeyCode::Char('n' | '.')) {
                desk.press(key);
            }
            if desk.app.is_running() {
                desk.app.advance();
            }
            let [width, height] = [(); 2].map(|()| sides[random.random_range(..sides.len())]);
            let screen = desk.buffer(width, height.min(60));
            assert!(screen.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
        }
    }
}

#[test]
fn the_help_fits_eighty_columns() {
    let help = Keymap::default().expand(include_str!("../menus/help.txt"));
    assert!(!help.contains('{'), "a control is misnamed in\n{help}");
    for line in help.lines() {
        assert!(line.replace(['`', '#'], "").chars().count() <= 80, "{line}");
    }
}
