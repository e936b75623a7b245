//! The readers, given damaged files: each works or names the file, and none panics.
//! `PROPTEST_CASES=600 cargo test --test cli mutated` is the long run.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{Desk, EXAMPLE};

const ROWS: [&str; 5] = ["@..o.x#111", "..^../1221", "  ==  ~1/2", "..==..#333", "&....x ..."];
const BENCHMARK: &str = "type octile\nheight 3\nwidth 6\nmap\n..T.G.\n.@@.S.\n..WO..\n";

static TRACE: LazyLock<String> = LazyLock::new(|| {
    let desk = Desk::new();
    desk.write("a.ron", EXAMPLE).run("sim a.ron --trace t.jsonl").exits(0);
    desk.read("t.jsonl")
});

/// Where, how many bytes go, and what comes in their place.
type Edit = (Index, usize, Vec<u8>);

/// Mostly of the format's own bytes, so that the damage gets past the first check.
fn edits(likely: &'static [u8]) -> impl Strategy<Value = Vec<Edit>> {
    let byte = prop_oneof![9 => prop::sample::select(likely), 1 => any::<u8>()];
    let edit = (any::<Index>(), 0..3_usize, prop::collection::vec(byte, 0..3));
    prop::collection::vec(edit, 1..5)
}

fn edited(text: &str, edits: Vec<Edit>) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (place, length, new) in edits {
        let at = place.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + length), new);
    }
    bytes
}

#[track_caller]
fn survives(bytes: &[u8], commands: &[&str]) {
    let desk = Desk::new();
    desk.write("damaged", bytes);
    for command in commands {
        let ran = desk.run(command);
        let said = format!("{}{}", ran.out, ran.err);
        assert!(matches!(ran.status, Some(0..=2)), "{command}: {said}");
        assert!(ran.status != Some(2) || said.contains("damaged"), "{command}: {said}");
        assert!(!said.replace('\n', "").contains(char::is_control), "{command}: {said:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        max_shrink_iters: 50,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn map_rows(edits in edits(b" ~.123=/#ox^@&\n")) {
        let rows = String::from_utf8_lossy(&edited(&ROWS.join("\n"), edits)).replace('\n', "\",\"");
        let map = format!("(name: \"m\", rows: [\"{rows}\"])");
        survives(map.as_bytes(), &["auto --map damaged --players 2 --seconds 5"]);
    }

    #[test]
    fn benchmark_maps(edits in edits(b".GST@OW 0369\n")) {
        survives(&edited(BENCHMARK, edits), &["auto --map damaged --seconds 5"]);
    }

    /// The checksum catches any damage to the first two lines, so it goes after them.
    #[test]
    fn traces(edits in edits(b"0123456789-EP\",:[]{}\n")) {
        let head: String = TRACE.split_inclusive('\n').take(2).collect();
        let bytes = [head.as_bytes(), &edited(&TRACE[head.len()..], edits)].concat();
        survives(&bytes, &["check damaged", "verify damaged", "why damaged --enemy E1 --all"]);
    }
}
