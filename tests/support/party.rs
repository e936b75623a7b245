//! A host and its guests, each a real process with a folder of its own.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::pty::{BINARY, Terminal};

/// A lancer to the north of the party, a cache to its west, and a skitter walled in at (16, 11).
const MAP: &str = r#"(
    name: "range",
    rows: [
        "...........", "...........", "...........", "...........", "...........", "...........",
        "...........", "...........", ".....@.....", "...........",
        "..........&    ###", "               #.#", "               ###",
    ],
    caches: [(4, 8)],
    garrisons: [
        (kind: "lancer", at: (5, 0), facing: South, rooted: true, invulnerable: true),
        (kind: "skitter", at: (16, 11), rooted: true),
    ],
)"#;
pub const WALLED_IN: &str = "[16,11]";
pub const SEED: &str = "86420975319";

pub struct Player {
    pub terminal: Terminal,
    folder: TempDir,
}

impl Player {
    pub fn start(args: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let map = folder.path().join("range.ron");
        std::fs::write(&map, MAP).unwrap();
        let game = format!("--map {} --seed {SEED}", map.display());
        let args = format!("{args} --animation off").replace("GAME", &game);
        let args: Vec<_> = args.split_whitespace().collect();
        Self { terminal: Terminal::start(folder.path(), &args), folder }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The recording of a game that has been left, which must verify.
    pub fn trace(&self) -> Vec<Value> {
        let path = self.file("latest.jsonl.gz");
        let verified = Command::new(BINARY).arg("verify").arg(&path).output().unwrap();
        assert!(verified.status.success(), "{verified:?}");
        let unpacked = flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap());
        let lines = BufReader::new(unpacked).lines();
        lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
    }
}

pub struct Invitation {
    pub address: SocketAddr,
    pub code: String,
}

/// `GAME` in the options stands for the map and the seed.
pub fn host(options: &str) -> (Player, Invitation) {
    let mut host = Player::start(&format!("host --listen 127.0.0.1:0 {options}"));
    host.terminal.see("? help");
    let screen = host.terminal.screen().contents();
    let after = |word| screen.split_whitespace().skip_while(|seen| *seen != word).nth(1).unwrap();
    (host, Invitation { address: after("join").parse().unwrap(), code: after("--code").to_owned() })
}

impl Invitation {
    pub fn accept(&self) -> Player {
        self.accept_through(self.address)
    }

    pub fn accept_through(&self, address: SocketAddr) -> Player {
        let mut guest = Player::start(&format!("join {address} --code {}", self.code));
        guest.terminal.see("? help");
        guest
    }
}
