//! The screens, driven by keys and read as text.

mod abilities;
mod afterwards;
mod comfort;
mod coop;
mod fights;
mod keys;
mod log;
mod looks;
mod loot;
mod minds;
mod monkey;
mod places;
mod saving;
mod screens;
mod secrets;
mod sizes;
mod trials;
mod turns;
mod vehicles;

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use skyholm_content::{Content, Difficulty, EnemySpec, Map};
use skyholm_core::Seed;
use skyholm_formats::{SaveDir, Settings};
use skyholm_protocol::view::PartyView;
use tempfile::TempDir;

use crate::built_in::built_in;
use crate::tui::app::{App, draw};
use crate::tui::launch::{Launch, Start};
use crate::tui::menus::Title;
use crate::tui::play::Play;
use crate::tui::session::LocalGame;
use crate::tui::shared::action::Flow;

const STEP_KEYS: [char; 8] = ['k', 'u', 'l', 'n', 'j', 'b', 'h', 'y'];

struct Desk {
    app: App,
    saves: SaveDir,
    _folder: TempDir,
}

fn content() -> Content {
    built_in().content().unwrap()
}

fn launch(content: Content, start: Start, saves: &SaveDir) -> Launch {
    Launch {
        content: Arc::new(content),
        overlay: None,
        start,
        debug: false,
        saves: saves.clone(),
        settings: Settings::read(&saves.settings()).unwrap(),
    }
}

fn new_game(map: Map, people: usize, bots: usize, seed: u64) -> Start {
    Start::New {
        map: Some(map),
        people,
        bots,
        classes: Vec::new(),
        styles: Vec::new(),
        seed: Seed(seed),
        difficulty: Difficulty::Normal,
        admissions: skyholm_game::Admissions::Paced,
    }
}

/// An enemy that stays where it is put, whatever is done to it.
fn dummy(kind: &str, x: i16, y: i16) -> EnemySpec {
    EnemySpec { invulnerable: true, rooted: true, ..guard(kind, x, y) }
}

fn guard(kind: &str, x: i16, y: i16) -> EnemySpec {
    EnemySpec { kind: kind.into(), at: (x, y).into(), garrison: true, ..EnemySpec::default() }
}

impl Desk {
    fn open(content: Content, start: Start) -> Self {
        let folder = TempDir::new().unwrap();
        let saves = SaveDir::new(folder.path());
        Self { app: App::new(launch(content, start, &saves)).unwrap(), saves, _folder: folder }
    }

    fn default_map(people: usize, bots: usize, seed: u64) -> Self {
        let content = content();
        let start = new_game(content.maps()[0].clone(), people, bots, seed);
        Self::open(content, start)
    }

    /// What "New game" starts: generated stages, a ranger and a sapper bot.
    fn default_game(seed: u64) -> Self {
        let start = Title::new(Arc::new(content()), false).new_game(Seed(seed));
        Self::open(content(), start)
    }

    /// A small map on which nobody arrives but the garrisons.
    fn staged(rows: &[&str], people: usize, garrisons: Vec<EnemySpec>) -> Self {
        Self::staged_with(rows, &vec![""; people], garrisons, Vec::new())
    }

    /// A seat whose class is `""` takes the usual one.
    fn staged_with(
        rows: &[&str],
        classes: &[&str],
        garrisons: Vec<EnemySpec>,
        caches: Vec<skyholm_core::Cell>,
    ) -> Self {
        let mut content = content();
        content.rules.director.squads.clear();
        let rows = rows.iter().map(ToString::to_string).collect();
        let map = Map { caches, garrisons, ..Map::of_rows("staged".into(), rows) };
        let mut start = new_game(map, classes.len(), 0, 1);
        if let Start::New { classes: chosen, .. } = &mut start {
            *chosen =
                classes.iter().filter(|class| !class.is_empty()).map(ToString::to_string).collect();
        }
        Self::open(content, start)
    }

    /// One person on a map as its file would give it, with no waves.
    fn on_map(text: &str) -> Self {
        let mut content = content();
        content.rules.director.squads.clear();
        let source =
            skyholm_content::Source::of_bytes("map.ron".as_ref(), text.as_bytes()).unwrap();
        let start = new_game(Map::read(&source, &content).unwrap(), 1, 0, 1);
        Self::open(content, start)
    }

    /// Gives a standing order again each time that it stops, until the screen shows `text`.
    fn order_until(&mut self, text: &str, key: &str) {
        for _ in 0..30 {
            if !self.screen().contains(text) {
                self.keys(key);
                self.run_until(self.now() + 600);
            }
        }
        self.shows(text);
    }

    fn me(&self) -> &skyholm_protocol::body::PlayerBody {
        &self.play().view().players[0]
    }

    fn play(&self) -> &Play {
        self.app.play.as_ref().unwrap()
    }

    fn run(&self) -> &LocalGame {
        self.play().session.run().unwrap()
    }

    /// For putting things in front of the party that a real fight would bring only by chance.
    fn view(&mut self) -> &mut PartyView {
        &mut self.app.play.as_mut().unwrap().session.run_mut().unwrap().scene.view
    }

    fn now(&self) -> u32 {
        self.run().game.now().0
    }

    fn press(&mut self, code: KeyCode) -> Flow {
        let flow = self.app.press(KeyEvent::from(code));
        self.app.flush_to_disk();
        flow
    }

    fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.press(KeyCode::Char(key));
        }
    }

    /// Lets the game run by itself until it wants a key, or until tick `limit`.
    fn run_until(&mut self, limit: u32) {
        while self.app.is_running() && self.now() < limit {
            self.app.advance();
            self.app.flush_to_disk();
        }
    }

    fn buffer(&self, width: u16, height: u16) -> Buffer {
        let mut screen = Buffer::empty(Rect::new(0, 0, width, height));
        draw::draw(&self.app, &mut screen);
        screen
    }

    /// At 80×24.
    fn screen(&self) -> String {
        let buffer = self.buffer(80, 24);
        let row = |row: &[Cell]| row.iter().map(Cell::symbol).chain(["\n"]).collect::<String>();
        buffer.content.chunks(80).map(row).collect()
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}
