//! The real binary, played in a pseudo-terminal.
#![cfg(unix)]

#[path = "support/pty.rs"]
mod pty;

use std::process::Command;

use pty::{BINARY, Terminal};
use tempfile::TempDir;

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
    terminal.ends("choose Continue", 0);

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
        assert!(terminal.screen().alternate_screen());
        assert_ne!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        terminal.press("...", " 1.2 s");
        match ending {
            "ctrl-c" => terminal.press("\x03", ""),
            signal => terminal.signal(signal),
        }
        terminal.ends("choose Continue", 0);

        let save = saves.path().join("current.save");
        Terminal::start(saves.path(), &["--load", save.to_str().unwrap()]).see(" 1.2 s");
    }
}

#[test]
fn a_larger_window_is_redrawn_without_a_key() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::start(saves.path(), &["--seed", "4242", "--debug"]);
    terminal.see("last switch");
    terminal.resize(160, 48);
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
