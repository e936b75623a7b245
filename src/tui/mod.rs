//! The title menu, the play screen, the debug pane and the inspector.
//!
//! [`keymap`] turns a key into an action, [`App`] and what it owns change state by it, and [`draw`]
//! shows that state. Only [`terminal`] touches the outside world's screen.

mod app;
mod barks;
mod browser;
mod coop;
mod display;
mod draw;
mod ending;

mod inspector;
mod keymap;
mod keys;
mod list;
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
mod workshop;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use app::fresh_seed;
use app::{App, Flow};
use coop::{Guest, Parting};
pub use coop::{Hosting, Invitation};
use display::Display;
pub use inspector::Subject;
use skyholm_content::{Content, Difficulty, InputError, Layer, Map};
use skyholm_core::Seed;
use skyholm_formats::{SaveDir, Settings};
use skyholm_net::{Address, JoinError};
use table::Table;
pub use terminal::require_terminal;
use terminal::{Terminal, Wake};

/// How long a beat stays on screen when nobody has a choice to make.
const BEAT_ON_SCREEN: Duration = Duration::from_millis(90);
const FRAME_ON_SCREEN: Duration = Duration::from_millis(30);
const CLOCK_ON_SCREEN: Duration = Duration::from_millis(250);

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
    Inspect(Subject),
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the game cannot start: {0}")]
    Setup(String),
    #[error("this needs a terminal; `skyholm auto` and `skyholm sim` run without one")]
    NoTerminal,
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    #[error("{0}: {1}")]
    Join(Address, JoinError),
    #[error("{0} To come back: {1}")]
    Dropped(String, Invitation),
}

/// That every key and control in them exists, and that none is left without the other.
pub fn check_settings(settings: &Settings) -> Result<(), InputError> {
    keymap::Keymap::new(settings).map(drop)
}

pub fn play(launch: Launch) -> Result<(), PlayError> {
    show(App::new(launch)?)
}

pub fn host(launch: Launch, hosting: &Hosting) -> Result<(), PlayError> {
    show(App::new(launch)?.host(hosting)?)
}

pub fn join(launch: Launch, invitation: Invitation) -> Result<(), PlayError> {
    let (mut app, address) = (App::new(launch)?, invitation.address.clone());
    let guest = Guest::join(invitation).map_err(|error| PlayError::Join(address, error))?;
    app.sit_at(Table::Joined(Box::new(guest)));
    show(app)
}

/// Plays until the user leaves. However that happens, the run is saved and the terminal restored.
fn show(mut app: App) -> Result<(), PlayError> {
    let settings = &app.launch.settings;
    let display = Display::choose(settings, |name| std::env::var(name).ok());
    let mut terminal = Terminal::enter(display, settings.mouse)?;
    app.table().and_then(Table::bell).into_iter().for_each(|bell| terminal.listen_to(bell));
    app.record();
    let ended = panic::catch_unwind(AssertUnwindSafe(|| converse(&mut app, &mut terminal)));
    let experiment = app.close_workshop();
    let saved = app.save();
    let last_word = last_word(&app, saved);
    let notice = app.close();
    drop(terminal);
    notice.iter().chain(&experiment).for_each(|line| terminal::say(line));
    let ended = ended.unwrap_or_else(|cause| panic::resume_unwind(cause));
    last_word?.as_deref().into_iter().for_each(terminal::say);
    Ok(ended?)
}

/// How to go on from here.
fn last_word(
    app: &App,
    saved: Result<Option<PathBuf>, InputError>,
) -> Result<Option<String>, PlayError> {
    let saved = saved?.map(|path| path.display().to_string());
    Ok(match app.table() {
        Some(Table::Joined(guest)) if !guest.mirror.scene.is_over() => {
            match guest.parting.clone() {
                Some(Parting::HostLeft(fate)) => Some(fate),
                Some(Parting::Dropped(why)) => {
                    return Err(PlayError::Dropped(why, guest.invitation()));
                }
                None => Some(format!("To come back: {}", guest.invitation())),
            }
        }
        Some(Table::Hosted(_)) => {
            saved.map(|path| format!("Saved. To go on: skyholm host --load {path}"))
        }
        _ if app.launch.saves.is_first() => {
            saved.map(|path| format!("Saved to {path}. Run skyholm and choose Continue."))
        }
        _ => saved.map(|path| {
            format!("Saved apart from the other game. To go on: skyholm --load {path}")
        }),
    })
}

fn converse(app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    // When the next frame or beat is due. Whatever else happens meanwhile does not put it off.
    let mut due: Option<Instant> = None;
    loop {
        app.exchange(Instant::now());
        terminal.show(|screen| draw::app(app, screen))?;
        if app.write_up() {
            continue;
        }
        let frame = app.is_animating().then_some(FRAME_ON_SCREEN);
        let pause = frame.or(app.is_running().then_some(BEAT_ON_SCREEN));
        due = pause.map(|pause| due.unwrap_or_else(|| Instant::now() + pause));
        let left = due.map(|due| due.saturating_duration_since(Instant::now()));
        let clock = app.table().and_then(Table::deadline).map(|_| CLOCK_ON_SCREEN);
        match terminal.wait(left.or(clock).or(app.workshop.patience())) {
            Wake::Key(key) if app.press(key) == Flow::Quit => return Ok(()),

            Wake::Mouse(gesture) if app.point(gesture) == Flow::Quit => return Ok(()),
            Wake::Key(_) | Wake::Mouse(_) | Wake::Resize | Wake::Network | Wake::Timeout => {}
            Wake::Terminate => return Ok(()),
        }
        app.workshop.go_on();
        if due.take_if(|due| *due <= Instant::now()).is_some() {
            if app.is_animating() {
                app.next_frame();
            } else if app.is_running() {
                app.run_on();
            }
        }
    }
}
