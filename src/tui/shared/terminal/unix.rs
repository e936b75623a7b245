//! Signals, job control, and the reading of standard input.

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::Event;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};

use super::decoder::Decoder;
use super::{Flags, Report, Wake};

const ENDINGS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// How often the reader looks whether the terminal is ours again.
const NAP: Duration = Duration::from_millis(10);

pub fn forward_signals(sender: Sender<Report>, flags: &Flags) -> io::Result<()> {
    for signal in ENDINGS {
        signal_hook::flag::register(signal, flags.must_end.clone())?;
    }
    let mut signals = signal_hook::iterator::Signals::new(
        ENDINGS.into_iter().chain([SIGCONT, SIGTSTP, SIGWINCH]),
    )?;
    let report = |signal| match signal {
        SIGCONT => Report::Continued,
        SIGTSTP => Report::Wake(Wake::Suspend),
        SIGWINCH => Report::Wake(Wake::Resize),
        _ => Report::Wake(Wake::Terminate),
    };
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| sender.send(report(signal))).is_ok()
    });
    Ok(())
}

/// A shell that can resume a job has given it a process group of its own.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|leader| leader != getpgrp())
}

pub fn is_in_foreground() -> bool {
    !rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp())
}

/// What Ctrl-Z does outside raw mode.
pub fn ask_job_to_stop() {
    kill_current_process_group(Signal::TSTP).ok();
}

pub fn stop() {
    signal_hook::low_level::raise(SIGSTOP).ok();
}

/// Clicks and the wheel alone: crossterm would also ask for every motion.
pub fn capture_mouse() -> io::Result<()> {
    write!(io::stdout(), "\x1b[?1000h\x1b[?1006h").and_then(|()| io::stdout().flush())
}

/// Until the terminal has gone, or `deliver` says that nobody listens.
pub fn read_events(flags: &Flags, mut deliver: impl FnMut(Event) -> bool) {
    let (input, mut decoder, mut bytes) = (io::stdin(), Decoder::default(), [0; 4096]);
    loop {
        let patience = decoder.patience().and_then(|wait| Timespec::try_from(wait).ok());
        let events = match poll(&mut [PollFd::new(&input, PollFlags::IN)], patience.as_ref()) {
            Ok(0) => decoder.give_up(),
            Ok(_) if flags.is_given_back.load(Ordering::SeqCst) => {
                thread::sleep(NAP);
                continue;
            }
            ready => match ready.and_then(|_| rustix::io::read(&input, &mut bytes)) {
                Err(Errno::INTR | Errno::AGAIN) => continue,
                Ok(0) | Err(_) => return,
                Ok(count) => decoder.feed(&bytes[..count]),
            },
        };
        if !events.into_iter().all(&mut deliver) {
            return;
        }
    }
}
