//! The last good save outlives whatever goes wrong.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::pty::{BINARY, Terminal};

/// A folder whose `current.save` is a run at 0.4 s.
fn with_a_save() -> (TempDir, PathBuf, Vec<u8>) {
    let folder = TempDir::new().unwrap();
    let save = folder.path().join("current.save");
    let args = ["auto", "--seed", "1", "--seconds", "0.4", "--save"];
    assert!(Command::new(BINARY).args(args).arg(&save).output().unwrap().status.success());
    let bytes = fs::read(&save).unwrap();
    (folder, save, bytes)
}

fn is_sound(path: &Path) -> bool {
    Command::new(BINARY).arg("check").arg(path).output().unwrap().status.success()
}

#[test]
fn a_failure_or_a_death_at_any_point_of_writing_leaves_the_old_save() {
    let (folder, save, before) = with_a_save();
    // A write fails as its file passes this many blocks.
    let blocks = before.len() / 1024;
    for limit in [0, 1, blocks / 2, blocks - 1] {
        let script = format!(
            r#"ulimit -c 0; ulimit -f {limit}; exec "$0" auto --seconds 1 --load "$1" --save "$1""#
        );
        let output = Command::new("sh").args(["-c", &script, BINARY]).arg(&save).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert!(fs::read(&save).unwrap() == before);
    }
    let mut terminal = Terminal::start(folder.path(), &[]);
    terminal.see("▶ Continue");
    terminal.press("\r.S", "Saved to");
    terminal.press(&"S".repeat(200), "");
    terminal.signal("KILL");
    assert!(is_sound(&save));
}

#[test]
fn on_a_full_disk_play_goes_on_and_the_old_save_stays() {
    for (args, first_key) in [("", "\r"), ("--seed 2", "")] {
        let (folder, save, before) = with_a_save();
        let previous = folder.path().join("previous-current.save");
        fs::write(&previous, &before).unwrap();
        let script = format!(r#"trap "" XFSZ; ulimit -f 8; exec "$0" {args}"#);
        let mut terminal = Terminal::script(folder.path(), &script);
        terminal.wait_for("the game", vt100::Screen::alternate_screen);
        terminal.press(&format!("{first_key}.q"), "Not saved");
        terminal.press("\x03", "");
        terminal.ends("cannot be written", 2);
        assert!(fs::read(&save).unwrap() == before && fs::read(&previous).unwrap() == before);
    }
}

#[test]
fn a_read_only_folder_is_reported_and_left_as_it_was() {
    let (folder, save, before) = with_a_save();
    let mut command = Command::new(BINARY);
    // Permissions do not bind root, and another user may not reach the build folder.
    if save.metadata().unwrap().uid() == 0 {
        let copy = folder.path().join("skyholm");
        assert!(Command::new("cp").arg(BINARY).arg(&copy).status().unwrap().success());
        command = Command::new(copy);
        command.uid(65_534);
    }
    let permit =
        |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    permit(&save, 0o444);
    permit(folder.path(), 0o555);
    let output = command
        .args(["auto", "--seconds", "1", "--load"])
        .arg(&save)
        .arg("--save")
        .arg(&save)
        .output()
        .unwrap();
    permit(folder.path(), 0o755);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("current.save: cannot be written"));
    assert!(fs::read(&save).unwrap() == before);
}

#[test]
fn two_games_at_once_keep_their_own_saves_and_traces() {
    let folder = TempDir::new().unwrap();
    let mut games = [("1", ".", " 0.4 s"), ("2", "..", " 0.8 s")].map(|(seed, keys, time)| {
        let mut terminal = Terminal::start(folder.path(), &["--seed", seed]);
        terminal.see("P1's turn");
        terminal.press(keys, time);
        terminal
    });
    for (game, advice) in games.iter_mut().zip(["choose Continue", "skyholm --load"]) {
        game.press("q", "");
        game.ends(advice, 0);
    }
    for (slot, time) in [("", " 0.4 s"), ("-2", " 0.8 s")] {
        assert!(is_sound(&folder.path().join(format!("latest{slot}.jsonl.gz"))));
        let save = folder.path().join(format!("current{slot}.save"));
        Terminal::start(TempDir::new().unwrap().path(), &["--load", save.to_str().unwrap()])
            .see(time);
    }
}

#[test]
fn a_save_of_a_newer_format_is_neither_opened_nor_moved_nor_replaced() {
    let folder = TempDir::new().unwrap();
    let (save, future) = (folder.path().join("current.save"), r#"{"format": 3, "new": true}"#);
    fs::write(&save, future).unwrap();
    let mut terminal = Terminal::start(folder.path(), &[]);
    terminal.see("▶ Continue");
    terminal.press("\r", "has format 3");
    terminal.press("nq", "Not saved");
    terminal.press("\x03", "");
    terminal.ends("has format 3", 2);
    assert_eq!(fs::read_to_string(&save).unwrap(), future);
    assert!(!folder.path().join("previous-current.save").exists());
}
