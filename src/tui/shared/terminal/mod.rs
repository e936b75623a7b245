//! The real terminal: taking it over, sleeping until something happens, and giving it back.

#[cfg(unix)]
mod decoder;
mod output;
#[cfg(unix)]
mod unix;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, Event, KeyCode, KeyEvent,
    KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, enable_raw_mode};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use skyholm_core::printable;
use skyholm_formats::Switch;
use skyholm_net::Waker;

use self::output::FrameWriter;
use super::action::MouseInput;
use super::display::Display;
use super::reduce::reduce;

type Screen = ratatui::Terminal<CrosstermBackend<FrameWriter>>;

const WHEEL_LINES: isize = 3;

pub enum Wake {
    /// With when it came, which tells a held key from a tapped one.
    Key(KeyEvent, Instant),
    Paste(String),
    Mouse(MouseInput),
    Resize,
    /// Something has come over the network.
    Network,
    Timeout,
    /// The job is to be stopped, by [`Terminal::suspend`].
    Suspend,
    /// A signal asks the program to end, or the terminal has gone.
    Terminate,
}

/// What the threads report.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
enum Report {
    Wake(Wake),
    CtrlZ,
    Continued,
}

/// What the threads and signal handlers share with the main loop.
#[derive(Clone, Default)]
struct Flags {
    /// The terminal is somebody else's, so it must not be read.
    is_given_back: Arc<AtomicBool>,
    must_end: Arc<AtomicBool>,
}

/// Restores the terminal when dropped. On a panic, a hook does so before the message is printed.
pub struct Terminal {
    screen: Option<Screen>,
    reports: Receiver<Report>,
    /// Taken from `reports` to be looked at, and not yet dealt with.
    next: Option<Report>,
    sender: Sender<Report>,
    flags: Flags,
    display: Display,
    mouse: Switch,
}

impl Terminal {
    pub fn enter(display: Display, mouse: Switch) -> io::Result<Self> {
        let ((sender, reports), flags) = (mpsc::channel(), Flags::default());
        #[cfg(unix)]
        unix::forward_signals(sender.clone(), &flags)?;
        // `display` has weighed NO_COLOR already, against the settings.
        crossterm::style::force_color_output(true);
        let mut terminal = Self {
            screen: None,
            next: None,
            reports,
            sender: sender.clone(),
            flags: flags.clone(),
            display,
            mouse,
        };
        // For its panic hook.
        drop(ratatui::try_init()?);
        terminal.take_over()?;
        std::thread::spawn(move || {
            read_events(&flags, |event| {
                report_of(event).is_none_or(|report| sender.send(report).is_ok())
            });
            sender.send(Report::Wake(Wake::Terminate)).ok();
        });
        Ok(terminal)
    }

    pub fn show(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.draw(|frame| {
            draw(frame.buffer_mut());
            reduce(frame.buffer_mut(), self.display);
        })?;
        Ok(())
    }

    pub fn listen_to(&self, waker: &Waker) {
        let sender = self.sender.clone();
        waker.set(move || drop(sender.send(Report::Wake(Wake::Network))));
    }

    /// A frame that a waiting key is about to outdate is not worth drawing.
    pub fn has_key_waiting(&mut self) -> bool {
        self.next = self.next.take().or_else(|| self.reports.try_recv().ok());
        matches!(self.next, Some(Report::Wake(Wake::Key(..))))
    }

    /// Sleeps without polling.
    pub fn wait(&mut self, at_most: Option<Duration>) -> Wake {
        match self
            .next
            .take()
            .map_or_else(|| self.reports.recv_timeout(at_most.unwrap_or(Duration::MAX)), Ok)
        {
            Ok(Report::Wake(wake)) => wake,
            Err(RecvTimeoutError::Timeout) => Wake::Timeout,
            Err(RecvTimeoutError::Disconnected) => Wake::Terminate,
            Ok(Report::CtrlZ) => {
                #[cfg(unix)]
                if unix::has_job_control() {
                    // The shell takes the terminal as soon as any process of the job has stopped.
                    self.give_back();
                    unix::ask_job_to_stop();
                }
                Wake::Timeout
            }
            Ok(Report::Continued) => self.resume(),
        }
    }

    /// Returns when the job goes on, or at once if no shell could resume it.
    pub fn suspend(&mut self) {
        #[cfg(unix)]
        if unix::has_job_control() {
            self.give_back();
            unix::stop();
        }
    }

    /// Whoever had the terminal meanwhile has drawn on it, and changed its modes.
    fn resume(&mut self) -> Wake {
        // A job in the background would be stopped again for touching the terminal.
        if self.flags.must_end.load(Ordering::SeqCst) {
            return Wake::Terminate;
        }
        self.give_back();
        #[cfg(unix)]
        if !unix::is_in_foreground() {
            return Wake::Suspend;
        }
        self.take_over().map_or(Wake::Terminate, |()| Wake::Resize)
    }

    fn take_over(&mut self) -> io::Result<()> {
        enable_raw_mode()?;
        self.flags.is_given_back.store(false, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        // An old Windows console has no such mode.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        self.screen =
            Some(Screen::new(CrosstermBackend::new(FrameWriter::new(self.display.colours)))?);
        if self.mouse == Switch::On { capture_mouse() } else { Ok(()) }
    }

    fn give_back(&mut self) {
        if self.flags.is_given_back.swap(true, Ordering::SeqCst) {
            return;
        }
        // After a hang-up there is nothing to restore, and nobody to tell.
        if self.mouse == Switch::On {
            let _ = execute!(io::stdout(), DisableMouseCapture);
        }
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = ratatui::try_restore();
        if let Some(mut screen) = self.screen.take()
            && screen.show_cursor().is_err()
        {
            // Its own drop would complain to the lost terminal, and panic at failing to.
            std::mem::forget(screen);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}

pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// A parting line, if there is still anyone to read it.
pub fn print_line(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

#[cfg(unix)]
use unix::{capture_mouse, read_events};

#[cfg(not(unix))]
fn capture_mouse() -> io::Result<()> {
    execute!(io::stdout(), crossterm::event::EnableMouseCapture)
}

/// Until the terminal has gone, or `deliver` says that nobody listens.
#[cfg(not(unix))]
fn read_events(_: &Flags, mut deliver: impl FnMut(Event) -> bool) {
    while crossterm::event::read().is_ok_and(&mut deliver) {}
}

fn report_of(event: Event) -> Option<Report> {
    Some(Report::Wake(match event {
        Event::Key(key) if key.is_release() => return None,
        Event::Key(KeyEvent {
            code: KeyCode::Char('z'), modifiers: KeyModifiers::CONTROL, ..
        }) => {
            return Some(Report::CtrlZ);
        }
        Event::Key(key) => Wake::Key(key, Instant::now()),
        Event::Paste(text) => Wake::Paste(text),
        Event::Mouse(mouse) => Wake::Mouse(mouse_input(mouse)?),
        Event::Resize(..) => Wake::Resize,
        Event::FocusGained | Event::FocusLost => return None,
    }))
}

fn mouse_input(event: MouseEvent) -> Option<MouseInput> {
    let place = Position::new(event.column, event.row);
    Some(match event.kind {
        MouseEventKind::Down(MouseButton::Left) => MouseInput::Click(place),
        MouseEventKind::Down(MouseButton::Right) => MouseInput::RightClick(place),
        MouseEventKind::ScrollDown => MouseInput::Wheel(WHEEL_LINES),
        MouseEventKind::ScrollUp => MouseInput::Wheel(-WHEEL_LINES),
        _ => return None,
    })
}
