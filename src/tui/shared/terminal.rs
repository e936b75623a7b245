//! The real terminal: taking it over, sleeping until something happens, and giving it back.

use std::io::{BufWriter, IsTerminal, Write};
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{
    DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton,
    MouseEvent, MouseEventKind,
};
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, enable_raw_mode};
use crossterm::{event, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use skyholm_core::printable;
use skyholm_formats::Switch;
use skyholm_net::Waker;

use super::action::MouseInput;
use super::display::Display;
use super::reduce::reduce;

type Screen = ratatui::Terminal<CrosstermBackend<BufWriter<io::Stdout>>>;

const WHEEL_LINES: isize = 3;

pub enum Wake {
    Key(KeyEvent),
    Mouse(MouseInput),
    Resize,
    /// Something has come over the network.
    Network,
    Timeout,
    /// A signal asks the program to end, or the terminal has gone.
    Terminate,
}

/// What the threads report. Stopping and going on are dealt with here.
enum TerminalEvent {
    Wake(Wake),
    Suspend,
    #[cfg(unix)]
    Continued,
}

/// Restores the terminal when dropped. On a panic, a hook does so before the message is printed.
pub struct Terminal {
    screen: Option<Screen>,
    wakes: Receiver<TerminalEvent>,
    sender: Sender<TerminalEvent>,
    display: Display,
    mouse: Switch,
}

impl Terminal {
    pub fn enter(display: Display, mouse: Switch) -> io::Result<Self> {
        let (sender, wakes) = mpsc::channel();
        #[cfg(unix)]
        forward_signals(sender.clone())?;
        // `display` has weighed NO_COLOR already, against the settings.
        crossterm::style::force_color_output(true);
        let mut terminal = Self { screen: None, wakes, sender: sender.clone(), display, mouse };
        // For its panic hook, and to take the terminal over.
        drop(ratatui::try_init()?);
        terminal.screen = Some(open_screen()?);
        terminal.capture_mouse()?;
        thread::spawn(move || forward_keys(&sender));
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
        waker.set(move || drop(sender.send(TerminalEvent::Wake(Wake::Network))));
    }

    /// Sleeps without polling.
    pub fn wait(&mut self, at_most: Option<Duration>) -> Wake {
        match self.wakes.recv_timeout(at_most.unwrap_or(Duration::MAX)) {
            Ok(TerminalEvent::Wake(wake)) => return wake,
            Err(RecvTimeoutError::Timeout) => return Wake::Timeout,
            Err(RecvTimeoutError::Disconnected) => return Wake::Terminate,
            Ok(TerminalEvent::Suspend) => {
                self.give_back();
                stop_the_job();
            }
            // Whoever had the terminal meanwhile has drawn on it, and changed its modes.
            #[cfg(unix)]
            Ok(TerminalEvent::Continued) => self.give_back(),
        }
        self.take_over().map_or(Wake::Terminate, |()| Wake::Resize)
    }

    fn take_over(&mut self) -> io::Result<()> {
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        self.screen = Some(open_screen()?);
        self.capture_mouse()
    }

    fn capture_mouse(&self) -> io::Result<()> {
        if self.mouse == Switch::On { execute!(io::stdout(), EnableMouseCapture) } else { Ok(()) }
    }

    fn give_back(&mut self) {
        // After a hang-up there is nothing to restore, and nobody to tell.
        if self.mouse == Switch::On {
            let _ = execute!(io::stdout(), DisableMouseCapture);
        }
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

/// A frame goes out in one write. Standard output's own buffer would cut it into dozens.
fn open_screen() -> io::Result<Screen> {
    Screen::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 18, io::stdout())))
}

/// What Ctrl-Z does outside raw mode. It returns when the job goes on, or at once if no shell could resume it.
fn stop_the_job() {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP).ok();
}

pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// A parting line, if there is still anyone to read it.
pub fn print_line(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

fn forward_keys(sender: &Sender<TerminalEvent>) {
    while let Ok(event) = event::read() {
        let mouse = event.as_mouse_event().and_then(mouse_input).map(Wake::Mouse);
        let resize = matches!(event, Event::Resize(..)).then_some(Wake::Resize);
        let message = match event.as_key_press_event() {
            Some(KeyEvent {
                code: KeyCode::Char('z'), modifiers: KeyModifiers::CONTROL, ..
            }) => Some(TerminalEvent::Suspend),
            key => key.map(Wake::Key).or(mouse).or(resize).map(TerminalEvent::Wake),
        };
        if let Some(message) = message
            && sender.send(message).is_err()
        {
            return;
        }
    }
    let _ = sender.send(TerminalEvent::Wake(Wake::Terminate));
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

#[cfg(unix)]
fn forward_signals(sender: Sender<TerminalEvent>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let message = |signal| {
        if signal == SIGCONT {
            TerminalEvent::Continued
        } else {
            TerminalEvent::Wake(Wake::Terminate)
        }
    };
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| sender.send(message(signal))).is_ok()
    });
    Ok(())
}
