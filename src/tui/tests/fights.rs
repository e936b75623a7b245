//! Whole fights, played as a person would from what the screen says.

use skyholm_protocol::alarm::WaveView;
use skyholm_protocol::command::Command;
use skyholm_seats::warnings;

use super::*;

impl Desk {
    /// The key that steps off a marked cell, or braces, if the cell is marked.
    fn dodge(&self) -> Option<char> {
        let (run, me) = (self.run(), self.play().session.deciding()?);
        warnings(&run.scene.view, me.at).next()?;
        let safe = run.scene.view.terrain.steps(me.at).find(|(way, to)| {
            !run.scene.view.is_marked(*to)
                && skyholm_referee::check(
                    &run.scene.view,
                    run.content(),
                    me.id,
                    Command::Step(*way),
                )
                .is_ok()
        });
        Some(safe.map_or('c', |(way, _)| STEP_KEYS[way as usize]))
    }
}

/// A newcomer who never dodges: they do what the prompt says, and else set off for the beacon.
fn newcomer(screen: &str) -> &'static str {
    if screen.contains("r reloads") {
        "r"
    } else if screen.contains(", clear shot") {
        "f"
    } else if screen.contains("G to beacon") {
        "G"
    } else {
        "."
    }
}

#[test]
fn a_new_player_sees_an_enemy_stolen_within_sixty_keys() {
    let sees_a_steal = |seed: &u64| {
        let mut desk = Desk::default_game(*seed);
        (0..60).any(|_| {
            desk.keys(newcomer(&desk.screen()));
            desk.run_until(3000);
            desk.play()
                .scene()
                .journal
                .messages
                .iter()
                .any(|message| message.text.contains(", stung by P"))
        })
    };
    let unlucky: Vec<u64> = (0..12).filter(|seed| !sees_a_steal(seed)).collect();
    assert!(unlucky.is_empty(), "no steal on seeds {unlucky:?}");
}

#[test]
fn thirty_seconds_of_a_four_seat_fight_take_at_most_forty_keys() {
    for seed in 0..6 {
        let mut desk = Desk::default_map(4, 0, seed);
        while desk.play().view().alarm.wave != WaveView::Out
            || desk.play().view().enemies.is_empty()
        {
            assert!(desk.now() < 4000, "seed {seed}: no wave came");
            desk.press(KeyCode::Char(desk.dodge().unwrap_or('H')));
            desk.run_until(desk.now() + 4);
            if desk.app.is_running() {
                desk.press(KeyCode::Esc);
            }
        }
        let (end, score, mut keys) = (desk.now() + 300, desk.play().view().score, 0);
        while desk.now() < end && keys <= 40 {
            desk.press(KeyCode::Char(desk.dodge().unwrap_or('A')));
            keys += 1;
            desk.run_until(end);
        }
        assert!(keys <= 40, "seed {seed}: only at tick {} of {end}", desk.now());
        assert!(desk.play().view().score >= score + 10, "seed {seed}: that was hardly a fight");
    }
}

#[test]
fn bots_clear_a_stage_of_every_map() {
    for map in content().maps() {
        let mut start = new_game(map.clone(), 0, 4, 1);
        if let Start::New { difficulty, .. } = &mut start {
            *difficulty = Difficulty::Easy;
        }
        let mut desk = Desk::open(content(), start);
        while desk.play().view().stage == 1 {
            let is_playing = desk.app.is_running() && !desk.run().scene.is_over();
            assert!(is_playing && desk.now() < 6000, "{}:\n{}", map.name, desk.screen());
            desk.app.advance();
        }
        desk.shows("Stage 2");
    }
}

#[test]
fn a_fallen_party_sees_its_defeat_and_goes_back_to_the_title() {
    let pack = (0..3).map(|y| guard("lasher", 3, y)).collect();
    let mut desk = Desk::staged(&["......", "@.....", "......"], 1, pack);
    while !desk.run().scene.is_over() {
        assert!(desk.now() < 2000, "{}", desk.screen());
        desk.keys("W");
        desk.run_until(2000);
    }
    desk.shows("Defeat on stage 1");
    desk.press(KeyCode::Esc);
    desk.shows("DEFEAT");
    desk.press(KeyCode::Enter);
    desk.shows("▶ New game");
}
