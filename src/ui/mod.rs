//! The title menu, the play screen and the debug pane.
//!
//! [`keys`] turns a key into an action, [`App`] and what it owns change state by it, and [`draw`]
//! shows that state. Only [`terminal`] touches the outside world's screen.

mod app;
mod barks;
mod display;
mod draw;
mod ending;

mod keymap;
mod keys;
mod narrate;
mod pane;
mod play;
mod run;
mod scroll;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod title;
mod tutorial;
mod wording;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::base::Seed;
use crate::content::{Content, Difficulty, InputError, Layer, Map};
use crate::store::{SaveDir, Settings};
pub use app::fresh_seed;
use app::{App, Flow};
use display::Display;
use terminal::{Terminal, Wake};

/// How long a beat stays on screen when nobody has a choice to make.
const BEAT_ON_SCREEN: Duration = Duration::from_millis(90);
const FRAME_ON_SCREEN: Duration = Duration::from_millis(30);

pub struct Launch {
    pub content: Arc<Content>,
    /// To lay over a loaded save's own content.
    pub overlay: Option<Layer>,
    pub start: Start,
    /// Whether play begins with the debug pane open.
    pub debug: bool,
    pub saves: SaveDir,
    pub settings: Settings,
}

#[derive(Clone)]
pub enum Start {
    Title,
    /// With no map, the stages are generated from the seed.
    New {
        map: Option<Map>,
        people: usize,
        bots: usize,
        classes: Vec<String>,
        seed: Seed,
        difficulty: Difficulty,
    },
    Tutorial,
    Load(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the game cannot start: {0}")]
    Setup(String),
    #[error("playing needs a terminal; `skyholm auto` and `skyholm sim` run without one")]
    NoTerminal,
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
}

/// Plays until the user leaves. However that happens, the run is saved and the terminal restored.
pub fn play(launch: Launch) -> Result<(), PlayError> {
    let display = Display::choose(&launch.settings, |name| std::env::var(name).ok());
    let mouse = launch.settings.mouse;
    let mut app = App::new(launch)?;
    let mut terminal = Terminal::enter(display, mouse)?;
    app.record();
    let ended = panic::catch_unwind(AssertUnwindSafe(|| converse(&mut app, &mut terminal)));
    let (saved, notice) = (app.save(), app.close());
    drop(terminal);
    if let Some(notice) = notice {
        terminal::say(&notice);
    }
    let ended = ended.unwrap_or_else(|cause| panic::resume_unwind(cause));
    if let Some(path) = saved? {
        terminal::say(&format!("Saved to {}. Run skyholm and choose Continue.", path.display()));
    }
    Ok(ended?)
}

fn converse(app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    loop {
        terminal.show(|screen| draw::app(app, screen))?;
        // A key that is already waiting cuts either pause short, so none is ever delayed.
        let frame = app.is_animating().then_some(FRAME_ON_SCREEN);
        match terminal.wait(frame.or(app.is_running().then_some(BEAT_ON_SCREEN))) {
            Wake::Key(key) if app.press(key) == Flow::Quit => return Ok(()),
            Wake::Key(_) | Wake::Resize => {}
            Wake::Mouse(gesture) => app.point(gesture),
            Wake::Timeout if frame.is_some() => app.next_frame(),
            Wake::Timeout => app.run_on(),
            Wake::Terminate => return Ok(()),
        }
    }
}
