//! The tutorial, autosaves, and what a finished run leaves behind.

use skyholm_core::Facing;
use skyholm_formats::{Save, Score};
use skyholm_protocol::command::Command;
use skyholm_protocol::view::PartyView;
use skyholm_seats::Choice;

use super::*;

impl Desk {
    /// Plays a beat with P1's command, whatever its key.
    fn beat(&mut self, command: Command) {
        let run = self.app.play.as_mut().unwrap().session.run_mut().unwrap();
        run.scene.chosen.push((run.scene.view.players[0].id, Choice::Act(command)));
        run.beat();
    }

    fn beat_until(&mut self, text: &str, choose: impl Fn(&PartyView) -> Command) {
        for _ in 0..100 {
            if self.screen().contains(text) {
                return;
            }
            self.beat(choose(self.play().view()));
        }
        self.shows(text);
    }
}

fn way_to(view: &PartyView, goal: skyholm_core::Cell) -> Facing {
    let at = view.players[0].at;
    at.bearing(view.terrain.route(at, goal).unwrap().into_iter().find(|cell| *cell != at).unwrap())
        .unwrap()
}

fn walk_into_it(view: &PartyView) -> Command {
    match view.enemies.first() {
        Some(enemy) if enemy.at.is_beside(view.players[0].at) => {
            Command::Melee(view.players[0].at.bearing(enemy.at).unwrap())
        }
        Some(enemy) => Command::Step(way_to(view, enemy.at)),
        None => Command::Wait,
    }
}

fn shoot(view: &PartyView) -> Command {
    match (view.players[0].ammo, view.enemies.first()) {
        (0, _) => Command::Reload,
        (_, Some(enemy)) if view.terrain.shot_clear(view.players[0].at, enemy.at) => {
            Command::Fire(enemy.at)
        }
        (_, Some(enemy)) => Command::Step(way_to(view, enemy.at)),
        (_, None) => Command::Wait,
    }
}

fn dodge(view: &PartyView) -> Command {
    let at = view.players[0].at;
    let safe = [Facing::North, Facing::South]
        .into_iter()
        .find(|way| view.terrain.can_step(at, *way) && !view.is_marked(at.step(*way)));
    safe.filter(|_| view.is_marked(at)).map_or(Command::Wait, Command::Step)
}

/// To the nearest cell that the enemy does not see.
fn hide(view: &PartyView) -> Command {
    let (at, enemy) = (view.players[0].at, view.enemies.first().map(|enemy| enemy.at));
    let nook = view
        .terrain
        .spread(at)
        .find(|cell| enemy.is_some_and(|eye| !view.terrain.sees(eye, *cell)));
    nook.filter(|nook| *nook != at).map_or(Command::Brace, |nook| Command::Step(way_to(view, nook)))
}

#[test]
fn the_tutorial_can_be_finished_by_doing_what_it_says() {
    let mut desk = Desk::open(content(), Start::Tutorial);
    let take = |view: &PartyView| {
        if view.players[0].at.x == 1 {
            Command::Dash(Facing::East)
        } else if view.players[0].offer.is_empty() {
            Command::Step(Facing::East)
        } else {
            Command::Choose(0)
        }
    };
    desk.beat_until("Lesson 2", take);
    assert!(!desk.screen().contains("beacon"), "{}", desk.screen());
    desk.keys("Z");
    desk.beat_until("Lesson 3", walk_into_it);
    for _ in 0..40 {
        desk.beat(walk_into_it(desk.play().view()));
    }
    desk.shows("Lesson 3");
    desk.beat_until("Lesson 4", shoot);
    desk.beat_until("can be dodged so", dodge);
    desk.beat_until("Lesson 5", shoot);
    desk.keys("ww");
    desk.beat_until("Lesson 6", shoot);
    desk.order_until("Lesson 7", "H");
    desk.beat_until("Enemies know only", hide);
    desk.beat_until("Lesson 8", shoot);
    desk.order_until("Lesson 9", "W");
    desk.beat_until("Lesson 10", shoot);
    desk.keys("D");
    desk.shows("range_threat");
    desk.keys("p");
    desk.shows("target, held for");
    desk.shows("P2 → P1");
    desk.beat_until("Lesson 11", shoot);
    desk.beat_until("Lesson 12", |view| match &view.players[..] {
        [me, ally] if me.at.steps(ally.at) > 1 => Command::Step(way_to(view, ally.at)),
        [_, ally] => Command::Revive(ally.id),
        _ => Command::Wait,
    });
    desk.press(KeyCode::Enter);
    desk.shows("New game");
    assert!(!desk.saves.current().exists() && !desk.saves.scores().exists());
}

#[test]
fn a_run_is_saved_each_game_minute() {
    let mut desk = Desk::staged(&["@.......&"], 1, Vec::new());
    while desk.now() < 600 {
        assert!(!desk.saves.current().exists());
        desk.keys(".");
    }
    assert_eq!(Save::read(&desk.saves.current()).unwrap().game.now().0, 600);
}

#[test]
fn a_defeat_is_explained_scored_and_filed() {
    let mut desk = Desk::staged(&["@.....", "......"], 1, vec![guard("mauler", 2, 0)]);
    desk.keys("SDD");
    while desk.run().scene.progress != skyholm_seats::Progress::Epilogue {
        assert!(desk.now() < 2000, "{}", desk.screen());
        desk.keys(".");
        if desk.app.is_running() {
            desk.app.advance();
        }
    }
    let fell = desk.now();
    desk.run_until(u32::MAX);
    assert!((90..=104).contains(&(desk.now() - fell)), "the epilogue ended at {}", desk.now());

    let summary =
        std::fs::read_to_string(desk.saves.current().with_file_name("runs").join("seed-1-1.txt"))
            .unwrap();
    for told in [
        "to the mauler's",
        "How it found you: It saw P1",
        "Why it chose you: the mauler chose P1",
        "marked the cell that you stood on 0.",
    ] {
        assert!(summary.contains(told), "no {told:?} in\n{summary}");
    }
    desk.shows("How it found you");
    assert!(matches!(
        Score::table(&desk.saves.scores())[..],
        [Score { inspected: true, stage: 1, .. }]
    ));
    assert!(!desk.saves.current().exists(), "a finished run cannot be continued");
}
