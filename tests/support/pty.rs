//! The real binary in a pseudo-terminal, whose screen can be waited on.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const BINARY: &str = env!("CARGO_BIN_EXE_skyholm");
/// Only a failing test ever waits this long.
pub const GIVE_UP: Duration = Duration::from_secs(60);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    first_settings: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}

impl Terminal {
    pub fn start(saves: &Path, args: &[&str]) -> Self {
        Self::run(saves, BINARY, args)
    }

    /// A shell with job control, in whose script `$0` is the binary.
    pub fn script(saves: &Path, script: &str) -> Self {
        Self::run(saves, "sh", &["-mc", script, BINARY])
    }

    fn run(saves: &Path, program: &str, args: &[&str]) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let first_settings = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env("SKYHOLM_SAVE_DIR", saves);
        command.env("LC_ALL", "C.UTF-8");
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut bytes, mut held) = ([0; 4096], Vec::new());
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                held.extend(&bytes[..count]);
                // The parser can lose what follows a character that comes in two parts.
                if std::str::from_utf8(&held).is_ok() {
                    sender.send(std::mem::take(&mut held)).ok();
                }
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(side(24), side(80), 0);
        Self { child, pty: pair.master, keyboard, output, parser, first_settings }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    #[track_caller]
    pub fn wait_for(&mut self, what: &str, is_there: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + GIVE_UP;
        while !is_there(self.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(why) => panic!("{why}: no {what:?} in\n{}", self.screen().contents()),
            }
        }
    }

    #[track_caller]
    pub fn see(&mut self, text: &str) {
        self.wait_for(text, |screen| screen.contents().contains(text));
    }

    /// For the next of it, whatever that is.
    pub fn wait_for_output(&mut self) {
        self.parser.process(&self.output.recv_timeout(GIVE_UP).unwrap());
        self.output.try_iter().for_each(|bytes| self.parser.process(&bytes));
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.set_size(side(rows), side(columns));
        self.pty.resize(size(columns, rows)).unwrap();
    }

    #[track_caller]
    pub fn press(&mut self, keys: &str, then_see: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.see(then_see);
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// As it was before the program took it over.
    #[track_caller]
    pub fn is_restored(&self) {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.first_settings);
    }

    #[track_caller]
    pub fn ends(&mut self, last_words: &str, status: u32) {
        self.wait_for(last_words, |screen| {
            !screen.alternate_screen() && screen.contents().contains(last_words)
        });
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        self.is_restored();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}
