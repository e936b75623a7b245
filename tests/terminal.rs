//! The real binary, played in a pseudo-terminal.
#![cfg(unix)]

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_skyholm");
/// Only a failing test ever waits this long.
const GIVE_UP: Duration = Duration::from_secs(60);

struct Terminal {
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
    fn start(saves: &Path, args: &[&str]) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let first_settings = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(BINARY);
        command.args(args);
        command.env("SKYHOLM_SAVE_DIR", saves);
        command.env("LC_ALL", "C.UTF-8");
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(side(24), side(80), 0);
        Self { child, pty: pair.master, keyboard, output, parser, first_settings }
    }

    #[track_caller]
    fn see(&mut self, text: &str) {
        while !self.parser.screen().contents().contains(text) {
            match self.output.recv_timeout(GIVE_UP) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(why) => panic!("{why}: no {text:?} in\n{}", self.parser.screen().contents()),
            }
        }
    }

    #[track_caller]
    fn press(&mut self, keys: &str, then_see: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.see(then_see);
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[track_caller]
    fn ends_restored(mut self) {
        self.see("choose Continue");
        assert!(self.child.wait().unwrap().success());
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.first_settings);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn start_move_fire_open_the_pane_save_quit_and_continue() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::start(saves.path(), &[]);
    terminal.see("▶ New game");
    terminal.press("\r", "P1's turn");
    terminal.press("\x1b[C", " 0.4 s");
    terminal.press("akf", "■■■■■■■· 7");
    terminal.press("D", "last switch");
    terminal.press("S", "Saved to");
    terminal.press("q", "");
    terminal.ends_restored();

    let mut terminal = Terminal::start(saves.path(), &[]);
    terminal.see("▶ Continue");
    terminal.press("\r", "■■■■■■■· 7");
    terminal.see(" 0.8 s");
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_keep_the_run() {
    for ending in ["ctrl-c", "TERM", "HUP"] {
        let saves = TempDir::new().unwrap();
        let mut terminal = Terminal::start(saves.path(), &["--seed", "1"]);
        terminal.see("P1's turn");
        assert!(terminal.parser.screen().alternate_screen());
        assert_ne!(terminal.parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        terminal.press("...", " 1.2 s");
        match ending {
            "ctrl-c" => terminal.press("\x03", ""),
            signal => terminal.signal(signal),
        }
        terminal.ends_restored();

        let save = saves.path().join("current.save");
        Terminal::start(saves.path(), &["--load", save.to_str().unwrap()]).see(" 1.2 s");
    }
}

#[test]
fn a_larger_window_is_redrawn_without_a_key() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::start(saves.path(), &["--seed", "4242", "--debug"]);
    terminal.see("last switch");
    terminal.parser.set_size(side(48), side(160));
    terminal.pty.resize(size(160, 48)).unwrap();
    terminal.see("seed 4242");
}

#[test]
fn a_bad_save_is_reported_before_the_lack_of_a_terminal() {
    let saves = TempDir::new().unwrap();
    let save = saves.path().join("cut.save");
    std::fs::write(&save, "{\"format\": 1, \"sta").unwrap();
    for (args, cause) in [(&["--load", save.to_str().unwrap()][..], "cut.save"), (&[], "terminal")]
    {
        let output =
            Command::new(BINARY).args(args).env("SKYHOLM_SAVE_DIR", saves.path()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
