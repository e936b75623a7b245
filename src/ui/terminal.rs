//! The real terminal: taking it over, sleeping until something happens, and giving it back.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyEvent};
use ratatui::DefaultTerminal;
use ratatui::buffer::Buffer;

use super::PlayError;
use super::draw::reduce_to_256_colours;
use crate::base::printable;

pub enum Wake {
    Key(KeyEvent),
    Resize,
    Timeout,
    /// A signal asks the program to end, or the terminal has gone.
    Terminate,
}

/// Restores the terminal when dropped. On a panic, a hook does so before the message is printed.
pub struct Terminal {
    screen: Option<DefaultTerminal>,
    wakes: Receiver<Wake>,
    true_colour: bool,
}

impl Terminal {
    pub fn enter() -> Result<Self, PlayError> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(PlayError::NoTerminal);
        }
        let (sender, wakes) = mpsc::channel();
        #[cfg(unix)]
        forward_signals(sender.clone())?;
        let depth = std::env::var("COLORTERM").unwrap_or_default();
        let true_colour = cfg!(windows) || matches!(depth.as_str(), "truecolor" | "24bit");
        let mut terminal = Self { screen: None, wakes, true_colour };
        terminal.screen = Some(ratatui::try_init()?);
        thread::spawn(move || forward_keys(&sender));
        Ok(terminal)
    }

    pub fn show(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.draw(|frame| {
            draw(frame.buffer_mut());
            if !self.true_colour {
                reduce_to_256_colours(frame.buffer_mut());
            }
        })?;
        Ok(())
    }

    /// Sleeps without polling.
    pub fn wait(&self, at_most: Option<Duration>) -> Wake {
        match at_most.map(|limit| self.wakes.recv_timeout(limit)) {
            None => self.wakes.recv().unwrap_or(Wake::Terminate),
            Some(Ok(wake)) => wake,
            Some(Err(RecvTimeoutError::Timeout)) => Wake::Timeout,
            Some(Err(RecvTimeoutError::Disconnected)) => Wake::Terminate,
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // After a hang-up there is nothing to restore, and nobody to tell.
        let _ = ratatui::try_restore();
        if let Some(mut screen) = self.screen.take()
            && screen.show_cursor().is_err()
        {
            // Its own drop would complain to the lost terminal, and panic at failing to.
            std::mem::forget(screen);
        }
    }
}

/// A parting line, if there is still anyone to read it.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

fn forward_keys(sender: &Sender<Wake>) {
    while let Ok(event) = event::read() {
        let resize = matches!(event, Event::Resize(..)).then_some(Wake::Resize);
        if let Some(wake) = event.as_key_press_event().map(Wake::Key).or(resize)
            && sender.send(wake).is_err()
        {
            return;
        }
    }
    let _ = sender.send(Wake::Terminate);
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Wake>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Wake::Terminate)).is_ok());
    Ok(())
}
