//! The inspector, driven by keys and clicks and read as text.

mod experiments;
mod findings;
mod looking;
mod traces;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use skyholm_content::{Content, Layer, Source};
use skyholm_formats::{SaveDir, Settings};
use skyholm_lab::verify;
use tempfile::TempDir;

use super::state::Inspector;
use crate::built_in::built_in;
use crate::tui::app::{App, draw};
use crate::tui::launch::{Launch, Start, Subject};
use crate::tui::shared::action::MouseInput;

const STEAL: &str = "two-bullets-steal-a-fusilier";

struct Bench {
    app: App,
    folder: TempDir,
}

fn scenario(start: &str) -> Start {
    let mut sources = built_in().sources("scenarios").unwrap().into_iter();
    Start::Inspect(Subject::Scenario(
        sources.find(|source| source.stem().starts_with(start)).unwrap(),
    ))
}

fn file(path: &Path) -> Start {
    Start::Inspect(Subject::Scenario(Source::read(path).unwrap()))
}

impl Bench {
    fn open(start: Start) -> Self {
        Self::under(None, start)
    }

    fn under(overlay: Option<Layer>, start: Start) -> Self {
        let folder = TempDir::new().unwrap();
        let saves = SaveDir::new(folder.path());
        let content =
            overlay.iter().try_fold(built_in().content().unwrap(), Content::overlaid).unwrap();
        let settings = Settings::read(&saves.settings()).unwrap();
        let launch =
            Launch { content: Arc::new(content), overlay, start, debug: false, saves, settings };
        let mut bench = Self { app: App::new(launch).unwrap(), folder };
        bench.settle();
        bench
    }

    fn inspector(&mut self) -> &mut Inspector {
        self.app.dev_tools.inspector.as_mut().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Lets loading, comparing and playing run to their end.
    fn settle(&mut self) {
        let Some(inspector) = &mut self.app.dev_tools.inspector else { return };
        while inspector.has_work() || inspector.transport.clock.playing.is_some() {
            inspector.work();
            inspector.play_on();
        }
    }

    fn press(&mut self, key: KeyCode) -> &mut Self {
        self.app.press(key.into());
        self.settle();
        self
    }

    /// A line break is Enter.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) });
        }
        self
    }

    /// On the last place where the text stands, this many columns in.
    #[track_caller]
    fn click(&mut self, text: &str, columns: usize) -> &mut Self {
        let screen = self.screen();
        let found = screen
            .lines()
            .enumerate()
            .filter_map(|(y, row)| Some((row[..row.find(text)?].chars().count(), y)));
        let (x, y) = found.last().unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        self.app.point(MouseInput::Click(Position::new((x + columns) as u16, y as u16)));
        self.settle();
        self
    }

    fn buffer(&self, width: u16, height: u16) -> Buffer {
        let mut screen = Buffer::empty(Rect::new(0, 0, width, height));
        draw::draw(&self.app, &mut screen);
        screen
    }

    /// At 80×24.
    fn screen(&self) -> String {
        let row = |row: &[Cell]| row.iter().map(Cell::symbol).chain(["\n"]).collect::<String>();
        self.buffer(80, 24).content.chunks(80).map(row).collect()
    }

    /// However the lines are broken.
    fn has(&self, text: &str) -> bool {
        self.screen().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no {text:?} in\n{}", self.screen());
        self
    }

    /// Writes the run out, and requires it to verify.
    #[track_caller]
    fn written(&mut self, name: &str) -> PathBuf {
        let path = self.path(name);
        self.keys(&format!(":write {}\n", path.display()));
        let verdict = verify(&path, &[]).unwrap();
        assert!(matches!(verdict, skyholm_lab::Verification::Same { .. }), "{verdict:?}");
        path
    }
}
