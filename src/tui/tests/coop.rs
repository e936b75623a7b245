//! A host's and a guest's screens, joined over loopback. `tests/coop.rs` has the real processes.

use std::time::{Duration, Instant};

use skyholm_core::{Hp, PlayerId};
use skyholm_seats::{Progress, Role};

use super::*;
use crate::tui::session::{Guest, Hosting, Session};

/// Only a failing test ever waits this long.
const GIVE_UP: Duration = Duration::from_secs(60);

pub struct Pair {
    pub host: Desk,
    pub guest: Desk,
}

impl Pair {
    /// In the lobby. The guest has the seat after the host's `people`.
    pub fn gather(mut host: Desk, people: usize, timer: Option<Duration>) -> Self {
        let address = "127.0.0.1:0".parse().unwrap();
        let hosting = Hosting { address, people, guests: Some(1), timer, timeout: GIVE_UP };
        host.app = host.app.host(&hosting).unwrap();
        let mut pair = Self { host, guest: Desk::open(content(), Start::Title) };
        pair.join();
        pair
    }

    fn join(&mut self) {
        let invitation = self.host.play().session.invitation().unwrap();
        let joining = std::thread::spawn(|| Guest::join(invitation).unwrap());
        self.until(|_| joining.is_finished());
        self.guest.app.start_session(Session::Joined(Box::new(joining.join().unwrap())));
    }

    fn drop_out(&mut self) {
        self.guest.app.close();
        self.until(|pair| pair.host.play().scene().seats.iter().any(|seat| seat.1 == Role::Away));
    }

    pub fn begin(mut self) -> Self {
        self.host.press(KeyCode::Enter);
        self.until_guest_sees("Stage 1/4");
        self
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + GIVE_UP;
        while !holds(self) {
            assert!(Instant::now() < deadline, "{}\n{}", self.host.screen(), self.guest.screen());
            for desk in [&mut self.host, &mut self.guest] {
                desk.app.exchange(Instant::now());
            }
            if self.host.app.is_running() {
                self.host.app.advance();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[track_caller]
    pub fn until_guest_sees(&mut self, text: &str) {
        self.until(|pair| pair.guest.screen().contains(text));
    }
}

const YARD: &[&str] = &["............", "@...........", "...........&"];

#[test]
fn a_guest_picks_a_class_and_then_has_the_very_screen_of_local_play() {
    let field = |classes| Desk::staged_with(YARD, classes, vec![dummy("fusilier", 8, 1)], vec![]);
    let mut pair = Pair::gather(field(&["ranger"]), 0, None);
    pair.guest.press(KeyCode::Right);
    pair.until(|pair| pair.host.screen().contains("P1  sapper      a guest"));
    let (mut pair, mut local) = (pair.begin(), field(&["sapper"]));
    // All but the last line, whose hints differ.
    let picture = |desk: &Desk| desk.buffer(100, 30).content[..2900].to_vec();
    for key in "akhxllxlfwwrfc".chars() {
        local.press(KeyCode::Char(key));
        local.run_until(u32::MAX);
        pair.guest.press(KeyCode::Char(key));
        pair.until(|pair| {
            pair.guest.play().session.deciding().is_some()
                && pair.guest.play().view().now.0 == local.now()
        });
        assert!(
            picture(&pair.guest) == picture(&local),
            "{}{}",
            pair.guest.screen(),
            local.screen()
        );
    }
    assert_eq!(pair.host.run().game.hash(), local.run().game.hash());
    pair.guest.keys("D");
    pair.guest.shows("Only the host has the debug pane");
}

#[test]
fn a_choice_can_be_taken_back_and_keys_typed_ahead_do_nothing() {
    let mut pair = Pair::gather(Desk::staged(YARD, 2, Vec::new()), 1, None).begin();
    pair.guest.keys("lll");
    pair.guest.shows("For P1 to choose");
    pair.guest.press(KeyCode::Backspace);
    pair.guest.keys("Wj");
    pair.until(|pair| pair.host.screen().contains("✓ waits"));
    pair.guest.press(KeyCode::F(1));
    pair.guest.shows("not your seat");
    pair.guest.press(KeyCode::F(2));
    pair.until_guest_sees("A bot takes P2's seat");
}

#[test]
fn the_timer_allows_a_second_more_than_it_shows() {
    let timer = Some(Duration::from_secs(600));
    let mut pair = Pair::gather(Desk::staged(YARD, 2, Vec::new()), 1, timer).begin();
    let shown = pair.host.play().session.deadline().unwrap();
    pair.host.app.exchange(shown + Duration::from_millis(999));
    assert_eq!(pair.host.now(), 0);
    pair.host.app.exchange(shown + Duration::from_secs(1));
    assert_eq!(pair.host.now(), 4);
}

#[test]
fn the_world_waits_for_its_last_player_who_comes_back_no_better_off() {
    let desk = Desk::staged(YARD, 1, vec![dummy("lancer", 8, 1)]);
    let mut pair = Pair::gather(desk, 0, None).begin();
    let body = |pair: &Pair| pair.host.play().view().players[0].clone();
    pair.guest.keys("f");
    while body(&pair).health == body(&pair).max_health {
        pair.until(|pair| pair.guest.play().session.deciding().is_some());
        pair.guest.keys(".");
    }
    pair.until(|pair| pair.guest.play().session.deciding().is_some());
    let was = body(&pair);
    pair.drop_out();
    assert_eq!(pair.host.play().scene().progress, Progress::Deserted);
    assert!(!pair.host.app.is_running());
    pair.join();
    pair.until_guest_sees("P2's turn");
    let is = body(&pair);
    assert_eq!((is.id, is.at, is.health, is.ammo), (PlayerId(2), was.at, was.health, was.ammo));
}

#[test]
fn upgrades_earned_meanwhile_are_not_lost_and_a_bot_can_take_the_seat() {
    let desk = Desk::staged_with(YARD, &["", ""], Vec::new(), vec![(1, 1).into()]);
    let mut pair = Pair::gather(desk, 1, None).begin();
    pair.drop_out();
    pair.host.keys("l");
    pair.host.shows("P2 is away");
    pair.host.press(KeyCode::F(2));
    pair.host.keys(".");
    let (scene, heir) = (pair.host.play().scene(), PlayerId(3));
    assert_eq!(scene.role_of(heir), Some(Role::Bot));
    assert_eq!(scene.view.player(heir).unwrap().offer.len(), 3);
}

#[test]
fn the_downed_come_back_downed() {
    let mut desk = Desk::staged(YARD, 2, Vec::new());
    desk.view().players[1].health = Hp::ZERO;
    let run = desk.app.play.as_mut().unwrap().session.run_mut().unwrap();
    run.seats.vacate(PlayerId(2), &run.scene.view);
    run.seats.occupy(PlayerId(2));
    run.beat();
    assert!(!desk.play().view().player(PlayerId(3)).unwrap().is_standing());
}

#[test]
fn a_guest_reads_the_closing_page_but_not_where_the_host_keeps_it() {
    let desk = Desk::staged(&["@.....", "......"], 1, vec![guard("mauler", 2, 0)]);
    let mut pair = Pair::gather(desk, 0, None).begin();
    while pair.guest.app.reader.is_none() {
        assert!(pair.host.now() < 2000, "{}", pair.host.screen());
        pair.guest.keys("W");
        pair.until(|pair| {
            pair.guest.play().session.deciding().is_some() || pair.guest.app.reader.is_some()
        });
    }
    for text in ["Defeat on stage 1", "How it found you", "Seed 1."] {
        pair.guest.shows(text);
    }
    assert!(!format!("{:?}", pair.guest.app.reader).contains("seed-1-1.txt"));
    assert!(format!("{:?}", pair.host.app.reader).contains("seed-1-1.txt"));
    pair.guest.press(KeyCode::Esc);
    assert_eq!(pair.guest.press(KeyCode::Enter), Flow::Quit);
}
