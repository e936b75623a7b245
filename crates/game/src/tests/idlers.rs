//! A guard that reuses its intent while idle must be no slower to wake for it.

use skyholm_content::{Action, DamageKind, Difficulty, EnemySpec, Map, PlayerSpec};
use skyholm_core::{Cell, EnemyId, Facing, Hp, PlayerId, Seed};
use skyholm_protocol::command::{Input, Intervention};
use skyholm_protocol::event::EventKind;

use super::start;
use crate::{Admissions, Course, Setup};

#[test]
fn a_guard_changes_its_behaviour_at_once_on_whichever_tick_it_is_hit() {
    for kind in ["fusilier", "zealot", "ironclad"] {
        let guard = EnemySpec {
            kind: kind.into(),
            at: Cell::new(40, 2),
            facing: Facing::East,
            garrison: true,
            invulnerable: true,
            ..EnemySpec::default()
        };
        let mut idle = start(&Setup {
            vehicles: Vec::new(),
            seed: Seed(1),
            difficulty: Difficulty::Normal,
            admissions: Admissions::Closed,
            map: Map::of_rows("strip".into(), vec![".".repeat(50); 5]),
            course: Course::Authored,
            players: vec![PlayerSpec { at: Cell::new(1, 2), ..PlayerSpec::default() }],
            enemies: vec![guard],
        });
        let hit = Action::Hit { enemy: EnemyId(1), amount: Hp::of(1.0), kind: DamageKind::Bullet };
        let input = Input {
            interventions: vec![Intervention::Player(PlayerId(1), hit)],
            ..Input::default()
        };
        for _ in 0..60 {
            idle.step(&Input::default());
            let events = idle.clone().step(&input);
            let has_woken =
                events.iter().any(|event| matches!(event.kind, EventKind::Behaviour { .. }));
            assert!(has_woken, "{kind} at {}", idle.now());
        }
    }
}
