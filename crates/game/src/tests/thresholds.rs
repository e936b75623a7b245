//! Each kind's own threat figures, written out again here and tried from both sides.

use skyholm_content::Module::{Melee, Range};
use skyholm_content::{Action, DamageKind, Difficulty, EnemySpec, Map, Module, PlayerSpec};
use skyholm_core::{Cell, EnemyId, Facing, Hp, PlayerId, Seed, Tick, Ticks};
use skyholm_protocol::command::{Command, Input, Intervention};
use skyholm_protocol::event::{Event, EventKind};

use super::{CONTENT, start};
use crate::{Admissions, Course, Game, Setup};

const ENEMY: EnemyId = EnemyId(1);
const THIEF: PlayerId = PlayerId(2);
/// In cells, for a module with no limit.
const ANY_RANGE: i32 = 100;

/// A kind, a module, its threshold, its window in ticks, and the far end of its band in cells.
const ROWS: [(&str, Module, f64, u32, i32); 18] = [
    ("bombardier", Range, 20.0, 50, 15),
    ("juggernaut", Range, 15.0, 60, 15),
    ("juggernaut", Melee, 6.0, 50, ANY_RANGE),
    ("torchbearer", Range, 15.0, 20, 20),
    ("torchbearer", Melee, 10.0, 18, ANY_RANGE),
    ("fusilier", Range, 2.0, 13, ANY_RANGE),
    ("harpooner", Range, 10.0, 18, ANY_RANGE),
    ("harpooner", Melee, 5.0, 18, ANY_RANGE),
    ("duelist", Range, 3.0, 20, 15),
    ("duelist", Melee, 1.0, 30, ANY_RANGE),
    ("lancer", Range, 8.0, 20, 55),
    ("lancer", Melee, 7.0, 20, ANY_RANGE),
    ("lasher", Range, 5.0, 15, 75),
    ("lasher", Melee, 4.0, 15, ANY_RANGE),
    ("seer", Range, 3.0, 15, 15),
    ("oracle", Range, 3.0, 15, 15),
    ("hexer", Melee, 9.0, 15, ANY_RANGE),
    ("burrower", Melee, 1.0, 30, ANY_RANGE),
];

/// A rooted enemy that P1 has taunted for one tick, so that it starts on P1, and P2 `apart` cells east.
fn stage(kind: &str, apart: i32, invulnerable: bool) -> Game {
    let player =
        |x| PlayerSpec { at: Cell::new(x, 1), invulnerable: true, ..PlayerSpec::default() };
    let enemy = EnemySpec {
        kind: kind.into(),
        at: Cell::new(8, 1),
        facing: Facing::West,
        rooted: true,
        invulnerable,
        ..EnemySpec::default()
    };
    let mut game = start(&Setup {
        vehicles: Vec::new(),
        seed: Seed(1),
        difficulty: Difficulty::Normal,
        admissions: Admissions::Closed,
        map: Map::of_rows("strip".into(), vec![".".repeat(120); 3]),
        course: Course::Authored,
        players: vec![player(0), player(8 + apart)],
        enemies: vec![enemy],
    });
    let taunt =
        Intervention::Player(PlayerId(1), Action::Taunt { enemy: ENEMY, seconds: Ticks::ONE });
    game.step(&Input { interventions: vec![taunt], ..Input::default() });
    game
}

/// What comes of P2's hits, each an amount and a number of ticks after the first.
fn after_hits(kind: &str, module: Module, apart: i32, hits: &[(f64, u32)]) -> Vec<Event> {
    let (mut game, damage) = (
        stage(kind, apart, true),
        if module == Melee { DamageKind::Melee } else { DamageKind::Bullet },
    );
    let hit = |(amount, _): &(f64, u32)| {
        Intervention::Player(
            THIEF,
            Action::Hit { enemy: ENEMY, amount: Hp::try_from(*amount).unwrap(), kind: damage },
        )
    };
    let input = |tick| Input {
        interventions: hits.iter().filter(|(_, at)| *at == tick).map(hit).collect(),
        ..Input::default()
    };
    (0..65).flat_map(|tick| game.step(&input(tick))).collect()
}

fn fired(events: &[Event], module: Module) -> bool {
    events.iter().any(|event| matches!(event.kind, EventKind::Threat { firing, .. } if (firing.module, firing.source) == (module, THIEF)))
}

#[test]
fn damage_at_a_threshold_fires_and_just_under_it_does_not() {
    for (kind, module, threshold, window, _) in ROWS {
        let fires = |last| {
            fired(
                &after_hits(kind, module, 12, &[(threshold / 2.0, 0), (last, window - 1)]),
                module,
            )
        };
        assert!(fires(threshold / 2.0), "{kind} {module}");
        assert!(!fires(threshold / 2.0 - 0.01), "{kind} {module}");
    }
}

#[test]
fn a_hit_as_old_as_the_window_no_longer_counts() {
    for (kind, module, threshold, window, _) in ROWS {
        let halves = [(threshold / 2.0, 0), (threshold / 2.0, window)];
        assert!(!fired(&after_hits(kind, module, 12, &halves), module), "{kind} {module}");
    }
}

#[test]
fn a_band_holds_its_far_edge_and_no_more() {
    for (kind, module, threshold, window, edge) in ROWS {
        let fires = |apart| {
            fired(
                &after_hits(
                    kind,
                    module,
                    apart,
                    &[(threshold / 2.0, 0), (threshold / 2.0, window - 1)],
                ),
                module,
            )
        };
        assert!(fires(edge), "{kind} {module}");
        assert_eq!(fires(edge + 1), edge == ANY_RANGE, "{kind} {module}");
    }
}

#[test]
fn the_juggernaut_shrugs_off_one_burst_however_heavy() {
    for module in [Range, Melee] {
        assert!(
            !fired(&after_hits("juggernaut", module, 12, &[(50.0, 0), (50.0, 5)]), module),
            "{module}"
        );
    }
}

#[test]
fn ordinary_commands_reach_every_threshold_on_an_enemy_that_survives() {
    for (kind, module, ..) in ROWS {
        let mut game = stage(kind, if module == Melee { 1 } else { 12 }, false);
        let command = if module == Melee {
            Command::Melee(Facing::West)
        } else {
            Command::Fire(Cell::new(8, 1))
        };
        let input = Input { commands: vec![(THIEF, command)], ..Input::default() };
        // Until it has had a good look at the thief, a blade would take it by surprise.
        while game.now() < Tick(8) {
            game.step(&Input::default());
        }
        while !fired(&game.step(&input), module) {
            assert!(game.now() < Tick(58), "{kind} {module} never fired");
        }
        assert!(game.inspect().enemy(ENEMY).is_some(), "{kind} died of it");
    }
}

#[test]
fn fodder_is_stolen_but_has_no_recovery() {
    for kind in ["skitter", "slinger", "zealot"] {
        for module in [Range, Melee] {
            let events = after_hits(kind, module, 12, &[(50.0, 0)]);
            assert!(fired(&events, module), "{kind} {module}");
            assert!(
                !events.iter().any(|event| matches!(event.kind, EventKind::Recovery { .. })),
                "{kind} {module}"
            );
        }
    }
}

#[test]
fn no_gunfire_fires_a_hexer() {
    for apart in [4, 20] {
        let events = after_hits("hexer", Range, apart, &[(50.0, 0), (50.0, 1)]);
        assert!(events.iter().any(|event| matches!(event.kind, EventKind::Damage { .. })));
        assert!(!events.iter().any(|event| matches!(event.kind, EventKind::Threat { .. })));
    }
}

#[test]
fn each_kind_forces_its_share_of_tokens() {
    let bands: [(_, &[&str]); 4] = [
        (
            0.0..=0.0,
            &[
                "skitter",
                "slinger",
                "bulwark",
                "splinterbeast",
                "splinter",
                "zealot",
                "marksman",
                "puffball",
                "mite",
                "husk",
            ],
        ),
        (0.15..=0.4, &["lasher", "seer", "torchbearer", "duelist", "harpooner"]),
        (0.41..=1.0, &["fusilier", "bombardier", "lancer", "mauler"]),
        (1.0..=1.0, &["burrower", "stalker", "ironclad"]),
    ];
    let share = |name: &str| CONTENT[CONTENT.kind_named(name).unwrap()].forced_share();
    for (band, kinds) in bands {
        for kind in kinds {
            assert!(
                share(kind).is_some_and(|share| band.contains(&share)),
                "{kind}: {:?}",
                share(kind)
            );
        }
    }
    for outsider in ["blister", "behemoth", "titan", "keeper", "gull"] {
        assert_eq!(share(outsider), None, "{outsider}");
    }
}
