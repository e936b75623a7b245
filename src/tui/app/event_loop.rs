//! The main loop: draw, sleep until something happens, update.

use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{io, panic};

use skyholm_content::InputError;

use super::{App, draw};
use crate::tui::launch::PlayError;
use crate::tui::session::{Disconnection, Session};
use crate::tui::shared::action::Flow;
use crate::tui::shared::display::Display;
use crate::tui::shared::terminal;
use crate::tui::shared::terminal::{Terminal, Wake};

/// How long a beat stays on screen when nobody has a choice to make.
const BEAT_ON_SCREEN: Duration = Duration::from_millis(90);
const FRAME_ON_SCREEN: Duration = Duration::from_millis(30);
const CLOCK_ON_SCREEN: Duration = Duration::from_millis(250);

/// Plays until the user leaves. However that happens, the run is saved and the terminal restored.
pub fn run(mut app: App) -> Result<(), PlayError> {
    require_terminal()?;
    let settings = &app.launch.settings;
    let display = Display::choose(settings, |name| std::env::var(name).ok());
    let mut terminal = Terminal::enter(display, settings.mouse)?;
    app.session().and_then(Session::waker).into_iter().for_each(|waker| terminal.listen_to(waker));
    let ended = panic::catch_unwind(AssertUnwindSafe(|| run_until_quit(&mut app, &mut terminal)));
    let experiment = app.dev_tools.close(&mut app.play, &app.launch);
    let saved = app.save();
    let exit_message = exit_message(&app, saved);
    let notice = app.close();
    drop(terminal);
    notice.iter().chain(&experiment).for_each(|line| terminal::print_line(line));
    let ended = ended.unwrap_or_else(|cause| panic::resume_unwind(cause));
    exit_message?.as_deref().into_iter().for_each(terminal::print_line);
    Ok(ended?)
}

/// How to go on from here.
fn exit_message(
    app: &App,
    saved: Result<Option<PathBuf>, InputError>,
) -> Result<Option<String>, PlayError> {
    let saved = saved?.map(|path| path.display().to_string());
    let quoted = saved.as_deref().map(quoted_for_shell);
    Ok(match app.session() {
        Some(Session::Joined(guest)) if !guest.replica.scene.is_over() => {
            match guest.disconnection.clone() {
                Some(Disconnection::HostLeft(fate)) => Some(fate),
                Some(Disconnection::Dropped(why)) => {
                    return Err(PlayError::Dropped(why, guest.invitation().to_string()));
                }
                None => Some(format!("To come back: {}", guest.invitation())),
            }
        }
        Some(Session::Hosted(_)) => {
            quoted.map(|path| format!("Saved. To go on: skyholm host --load {path}"))
        }
        _ if app.launch.saves.is_first() => {
            saved.map(|path| format!("Saved to {path}. Run skyholm and choose Continue."))
        }
        _ => quoted.map(|path| {
            format!("Saved apart from the other game. To go on: skyholm --load {path}")
        }),
    })
}

fn quoted_for_shell(path: &str) -> String {
    match shlex::try_quote(path) {
        Ok(quoted) if cfg!(unix) => quoted.into_owned(),
        _ => format!("\"{path}\""),
    }
}

fn run_until_quit(app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    // The first screen does not wait for the disk.
    terminal.show(|screen| draw::draw(app, screen))?;
    app.record();
    // When the next frame or beat is due. Whatever else happens meanwhile does not put it off.
    let mut due: Option<Instant> = None;
    loop {
        app.exchange(Instant::now());
        if !terminal.has_key_waiting() {
            terminal.show(|screen| draw::draw(app, screen))?;
        }
        if app.flush_to_disk() {
            continue;
        }
        let frame = app.is_animating().then_some(FRAME_ON_SCREEN);
        let pause = frame.or(app.is_running().then_some(BEAT_ON_SCREEN));
        due = pause.map(|pause| due.unwrap_or_else(|| Instant::now() + pause));
        let left = due.map(|due| due.saturating_duration_since(Instant::now()));
        let clock = app.session().and_then(Session::deadline).map(|_| CLOCK_ON_SCREEN);
        match terminal.wait(left.or(clock).or(app.dev_tools.idle_time())) {
            Wake::Key(key, when) if app.press_at(key, when) == Flow::Quit => return Ok(()),

            Wake::Mouse(mouse_input) if app.point(mouse_input) == Flow::Quit => return Ok(()),
            Wake::Key(..) | Wake::Mouse(_) | Wake::Resize | Wake::Network | Wake::Timeout => {}
            Wake::Paste(text) => app.paste(&text),
            Wake::Suspend => {
                // A stopped job may be killed without ever running again. A failure is told at the next save.
                app.save().ok();
                terminal.suspend();
            }
            Wake::Terminate => return Ok(()),
        }
        app.dev_tools.update();
        if due.take_if(|due| *due <= Instant::now()).is_some() {
            if app.is_animating() {
                app.next_frame();
            } else if app.is_running() {
                app.advance();
            }
        }
    }
}

pub fn require_terminal() -> Result<(), PlayError> {
    if terminal::is_present() { Ok(()) } else { Err(PlayError::NoTerminal) }
}
