//! The real terminal: taking it over, sleeping until something happens, and giving it back.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, enable_raw_mode};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use skyholm_core::printable;
use skyholm_formats::Switch;
use skyholm_net::Bell;

use super::PlayError;
use super::display::Display;
use super::draw::reduce;
use super::keys::Gesture;

type Screen = ratatui::Terminal<CrosstermBackend<BufWriter<io::Stdout>>>;

const WHEEL_LINES: isize = 3;

pub enum Wake {
    Key(KeyEvent),
    Mouse(Gesture),
    Resize,
    /// Something has come over the network.
    Network,
    Timeout,
    /// A signal asks the program to end, or the terminal has gone.
    Terminate,
}

/// What the threads report. Stopping and going on are dealt with here.
enum Stir {
    Wake(Wake),
    Suspend,
    #[cfg(unix)]
    Continued,
}

/// Restores the terminal when dropped. On a panic, a hook does so before the message is printed.
pub struct Terminal {
    screen: Option<Screen>,
    wakes: Receiver<Stir>,
    waker: Sender<Stir>,
    display: Display,
    mouse: Switch,
}

impl Terminal {
    pub fn enter(display: Display, mouse: Switch) -> Result<Self, PlayError> {
        require_terminal()?;
        let (sender, wakes) = mpsc::channel();
        #[cfg(unix)]
        forward_signals(sender.clone())?;
        // `display` has weighed NO_COLOR already, against the settings.
        crossterm::style::force_color_output(true);
        let mut terminal = Self { screen: None, wakes, waker: sender.clone(), display, mouse };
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

    pub fn listen_to(&self, bell: &Bell) {
        let waker = self.waker.clone();
        bell.hang(move || drop(waker.send(Stir::Wake(Wake::Network))));
    }

    /// Sleeps without polling.
    pub fn wait(&mut self, at_most: Option<Duration>) -> Wake {
        match self.wakes.recv_timeout(at_most.unwrap_or(Duration::MAX)) {
            Ok(Stir::Wake(wake)) => return wake,
            Err(RecvTimeoutError::Timeout) => return Wake::Timeout,
            Err(RecvTimeoutError::Disconnected) => return Wake::Terminate,
            Ok(Stir::Suspend) => {
                self.give_back();
                stop_the_job();
            }
            // Whoever had the terminal meanwhile has drawn on it, and changed its modes.
            #[cfg(unix)]
            Ok(Stir::Continued) => self.give_back(),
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

pub fn require_terminal() -> Result<(), PlayError> {
    let is_there = io::stdin().is_terminal() && io::stdout().is_terminal();
    if is_there { Ok(()) } else { Err(PlayError::NoTerminal) }
}

/// A parting line, if there is still anyone to read it.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

fn forward_keys(sender: &Sender<Stir>) {
    while let Ok(event) = event::read() {
        let mouse = event.as_mouse_event().and_then(gesture).map(Wake::Mouse);
        let resize = matches!(event, Event::Resize(..)).then_some(Wake::Resize);
        let stir = match event.as_key_press_event() {
            Some(KeyEvent {
                code: KeyCode::Char('z'), modifiers: KeyModifiers::CONTROL, ..
            }) => Some(Stir::Suspend),
            key => key.map(Wake::Key).or(mouse).or(resize).map(Stir::Wake),
        };
        if let Some(stir) = stir
            && sender.send(stir).is_err()
        {
            return;
        }
    }
    let _ = sender.send(Stir::Wake(Wake::Terminate));
}

fn gesture(event: MouseEvent) -> Option<Gesture> {
    let place = Position::new(event.column, event.row);
    Some(match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Click(place),
        MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick(place),
        MouseEventKind::ScrollDown => Gesture::Wheel(WHEEL_LINES),
        MouseEventKind::ScrollUp => Gesture::Wheel(-WHEEL_LINES),
        _ => return None,
    })
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Stir>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let stir =
        |signal| if signal == SIGCONT { Stir::Continued } else { Stir::Wake(Wake::Terminate) };
    thread::spawn(move || signals.forever().try_for_each(|signal| sender.send(stir(signal))).is_ok());
    Ok(())
}
