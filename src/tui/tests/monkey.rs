//! Seeded keys, clicks, pastes and resizes, over every screen.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use ratatui::layout::Position;

use super::*;
use crate::tui::shared::action::MouseInput;

#[test]
fn nothing_that_a_terminal_sends_breaks_any_screen() {
    let named = [
        KeyCode::Enter,
        KeyCode::Esc,
        KeyCode::Tab,
        KeyCode::Backspace,
        KeyCode::Up,
        KeyCode::Down,
        KeyCode::F(1),
    ];
    let screens =
        ["", "p", "s", "?", "t", "tD", "tI", "a", "a\n", "r", "r\n", "rk\n", "rj\nf", "r\nI", "n@"];
    for (seed, keys) in (0..).zip(screens) {
        let mut desk = Desk::open(content(), Start::Title);
        for key in keys.chars() {
            desk.press(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) });
        }
        let (mut random, mut clock) = (Xoshiro256PlusPlus::seed_from_u64(seed), Instant::now());
        for _ in 0..80 {
            clock += Duration::from_millis(random.random_range(0..300));
            let place = Position::new(random.random_range(0..100), random.random_range(0..30));
            match random.random_range(0..10) {
                0 => _ = desk.app.point(MouseInput::Click(place)),
                1 => _ = desk.app.point(MouseInput::RightClick(place)),
                2 => _ = desk.app.point(MouseInput::Wheel(if place.x < 50 { 3 } else { -3 })),
                3 => {
                    let now = desk.app.play.as_ref().map(|play| play.view().now);
                    desk.app.paste("9 ж\u{1b}[2J..ff\nq");
                    assert_eq!(desk.app.play.as_ref().map(|play| play.view().now), now);
                }
                4 => {
                    _ = desk.app.press_at(named[usize::from(place.x) % named.len()].into(), clock);
                }
                _ => drop(
                    desk.app
                        .press_at(KeyCode::Char(char::from(32 + place.x as u8 % 95)).into(), clock),
                ),
            }
            if desk.app.is_running() {
                desk.app.advance();
            }
            let screen = desk.buffer(place.y * 3 + 1, place.x / 3 + 1);
            assert!(
                screen.content.iter().all(|cell| !cell.symbol().contains(char::is_control)),
                "{keys:?}"
            );
        }
    }
}
