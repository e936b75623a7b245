//! The real binary, played in a pseudo-terminal.
#![cfg(unix)]

#[path = "../support/pty.rs"]
mod pty;
mod saves;

use std::process::Command;

use pty::{BINARY, Terminal};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

#[test]
fn start_move_fire_open_the_pane_save_quit_and_continue() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::start(saves.path(), &[]);
    terminal.see("▶ New game");
    // Through the set-up's seed, since the clock's could put anything to the east.
    terminal.press("pkkk1j\r", "P1's turn");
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

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let saves = TempDir::new().unwrap();
    let script = r#""$0" --seed 1; echo "at the prompt"; read -r line; fg"#;
    let mut terminal = Terminal::script(saves.path(), script);
    terminal.see("P1's turn");
    terminal.press(".\x1a", "at the prompt");
    terminal.is_restored();
    terminal.press("\r", " 0.4 s");
    terminal.press(".", " 0.8 s");
    terminal.press("q", "");
    terminal.ends("choose Continue", 0);
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_does_not_hang() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::start(saves.path(), &["--seed", "1"]);
    terminal.see("P1's turn");
    terminal.press("\x1a.", " 0.4 s");
}

#[test]
fn the_wheel_and_a_right_click_are_understood() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::start(saves.path(), &["--seed", "1"]);
    terminal.see("P1's turn");
    terminal.press("\x1b[<2;29;10M", "travel there");
    terminal.press("?", "Time waits for your key");
    terminal.press("\x1b[<65;9;9M", "");
    terminal.wait_for("a scrolled page", |screen| !screen.contents().contains("Time waits"));
    terminal.press("\x1b[<64;9;9M", "Time waits for your key");
}

#[test]
fn random_bytes_and_resizes_break_nothing() {
    let saves = TempDir::new().unwrap();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut terminal = Terminal::start(saves.path(), &["--seed", "1", "--players", "2"]);
    terminal.see("P1's turn");
    for round in 0..40 {
        let mut side = || [1, 2, 3, 10, 24][random.random_range(..5_usize)];
        // No two widths running are alike, so each calls for a redraw.
        terminal.resize(if round % 2 == 0 { side() } else { 56 + side() }, side());
        terminal.wait_for_output();
        // Not those that quit, nor Ctrl-Z, whose moment outside raw mode would give the rest their usual sense.
        let bytes = (0..8).map(|_| char::from(random.random_range(..=u8::MAX) % 140));
        terminal.press(&bytes.filter(|key| !"qQ\x03\x1a".contains(*key)).collect::<String>(), "");
    }
    terminal.resize(130, 9);
    terminal.press("~~\x03\x03", "");
    terminal.ends("choose Continue", 0);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let saves = TempDir::new().unwrap();
    let scenario = "scenarios/l02-the-target-leaves.ron";
    let commands: [&[&str]; 7] = [
        &["--help"],
        &["roster"],
        &["generate"],
        &["check", "maps"],
        &["sim", scenario],
        &["auto", "--seconds", "1", "--trace", "-"],
        &["why", "saves/format-1.jsonl.gz", "--enemy", "E1"],
    ];
    for args in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        let output = command
            .args(args)
            .env("SKYHOLM_SAVE_DIR", saves.path())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(0), "{args:?}: {output:?}");
    }
}

#[test]
fn a_scenario_is_inspected_by_key_and_by_mouse() {
    let saves = TempDir::new().unwrap();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/two-bullets-steal-a-fusilier.ron");
    let mut terminal = Terminal::start(saves.path(), &["inspect", path]);
    terminal.see("E1 chose P1");
    terminal.press(":break range_threat\r++++ ", "E1 turned from P1 to P2 at 3.5 s");
    // A click on the first button of the bottom row.
    terminal.press("\x1b[<0;2;24M", "play or pause");
    terminal.press(":stun\r", "experiment 1");
    terminal.press("q", "");
    terminal.ends("experiment.jsonl.gz", 0);
}

#[test]
fn a_paste_a_split_mouse_report_and_the_keypad_play_what_they_should() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::start(saves.path(), &["--seed", "1"]);
    terminal.see("P1's turn");
    assert!(terminal.screen().bracketed_paste());
    terminal.press("\x1b[200~... q\x1b[201~", "A paste plays nothing");
    terminal.press("\x1b\x1b[<64;1", "");
    terminal.press("2;5M\x1b[E", " 0.4 s");
    terminal.resize(160, 48);
    terminal.see("seed 1  score 0  0.4 s");
}

#[test]
fn a_job_that_is_stopped_from_outside_gives_the_terminal_back_and_can_be_ended() {
    let saves = TempDir::new().unwrap();
    let script = r#"sh -c 'echo $$ > "$SKYHOLM_SAVE_DIR/pid"; exec "$0" --seed 1' "$0"
        echo "at the prompt"; read -r line; kill %1; kill -CONT %1; read -r line"#;
    let mut terminal = Terminal::script(saves.path(), script);
    terminal.see("P1's turn");
    terminal.press(".", " 0.4 s");
    let pid = std::fs::read_to_string(saves.path().join("pid")).unwrap();
    assert!(
        Command::new("sh").args(["-c", &format!("kill -TSTP {pid}")]).status().unwrap().success()
    );
    terminal.see("at the prompt");
    terminal.is_restored();
    let save = skyholm_formats::Save::read(&saves.path().join("current.save")).unwrap();
    assert_eq!(save.game.now().0, 4);
    terminal.press("\r", "choose Continue");
}

#[test]
fn a_limit_on_file_size_is_told_and_leaves_the_terminal_whole() {
    let saves = TempDir::new().unwrap();
    let mut terminal = Terminal::script(saves.path(), r#"ulimit -f 8; exec "$0" --seed 1"#);
    terminal.see("Not saved");
    terminal.press("\x03", "");
    terminal.ends("cannot be written", 2);
}
