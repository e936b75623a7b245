//! Thirty mixed enemies and one narrow bridge.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use skyholm_content::{Action, Difficulty, EnemySpec, Map, PlayerSpec};
use skyholm_core::{Cell, EnemyId, PlayerId, Seed, Stream, Ticks};
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::EventKind;

use super::start;
use crate::{Admissions, Course, Setup};

const MIX: [&str; 10] = [
    "skitter",
    "slinger",
    "fusilier",
    "lancer",
    "lasher",
    "duelist",
    "bulwark",
    "splinterbeast",
    "bombardier",
    "stalker",
];
const BRIDGE: std::ops::Range<i32> = 40..52;
const WIDTH: i32 = 92;
const SEEDS: u64 = 10;
/// About twice what a crossing takes, so that only a jam misses it.
const DEADLINE: Ticks = Ticks(600);

/// Two islands, each with a wall that hides its far end from the bridge.
fn two_islands() -> Map {
    let glyph = |x, y| match (x, y) {
        (_, 5) if BRIDGE.contains(&x) => '=',
        _ if BRIDGE.contains(&x) => ' ',
        (6 | 85, 1..) | (3 | 88, ..10) => '#',
        _ => '.',
    };
    Map::of_rows(
        "two islands".into(),
        (0..11).map(|y| (0..WIDTH).map(|x| glyph(x, y)).collect()).collect(),
    )
}

/// Those who have not crossed by the deadline. `westward` of the thirty start in the east.
fn left_behind(seed: u64, westward: usize) -> BTreeSet<EnemyId> {
    let mut random = Stream::seed_from_u64(seed);
    let mut squad_index = |columns: std::ops::Range<i32>, count| {
        let mut cells: Vec<_> =
            columns.flat_map(|x| (0..11).map(move |y| Cell::new(x, y))).collect();
        cells.shuffle(&mut random);
        cells.truncate(count);
        cells
    };
    let cells = [squad_index(30..39, 30 - westward), squad_index(53..62, westward)].concat();
    let enemy = |(&at, kind): (&Cell, &&str)| EnemySpec {
        kind: (*kind).into(),
        at,
        invulnerable: true,
        ..EnemySpec::default()
    };
    let player =
        |x| PlayerSpec { at: Cell::new(x, 5), invulnerable: true, ..PlayerSpec::default() };
    let mut game = start(&Setup {
        vehicles: Vec::new(),
        course: Course::Authored,
        seed: Seed(seed),
        difficulty: Difficulty::Normal,
        admissions: Admissions::Closed,
        map: two_islands(),
        players: [WIDTH - 1, 0]
            .map(player)
            .into_iter()
            .take(if westward > 0 { 2 } else { 1 })
            .collect(),
        enemies: cells.iter().zip(MIX.iter().cycle()).map(enemy).collect(),
    });

    let goes_east = |id: EnemyId| cells[id.0 as usize - 1].x < BRIDGE.start;
    let mut waiting: BTreeSet<_> = (1..=30).map(EnemyId).collect();
    for tick in 0..DEADLINE.0 {
        // Two groups would each turn to the player on their own side, unless told otherwise.
        let order = |&enemy| {
            let player = PlayerId(if goes_east(enemy) { 1 } else { 2 });
            Intervention::Player(player, Action::Script { enemy, seconds: Ticks(200) })
        };
        let interventions =
            waiting.iter().filter(|_| westward > 0 && tick % 100 == 0).map(order).collect();
        for event in game.step(&Input { interventions, ..Input::default() }) {
            if let EventKind::Move { id, to, .. } = event.kind
                && let Some(id) = id.enemy()
                && !BRIDGE.contains(&to.x)
                && goes_east(id) == (to.x >= BRIDGE.end)
            {
                waiting.remove(&id);
            }
        }
        if waiting.is_empty() {
            break;
        }
    }
    waiting
}

fn assert_all_cross(westward: usize) {
    for seed in 0..SEEDS {
        let stuck = left_behind(seed, westward);
        assert!(stuck.is_empty(), "on seed {seed}, {stuck:?} had not crossed after {DEADLINE}");
    }
}

#[test]
fn thirty_cross_a_one_cell_bridge() {
    assert_all_cross(0);
}

#[test]
fn two_groups_that_meet_head_on_both_get_across() {
    assert_all_cross(15);
}
