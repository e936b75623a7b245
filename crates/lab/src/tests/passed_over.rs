//! The reason given for passing a behaviour over is the one that was staged.

use std::path::Path;

use skyholm_content::Source;
use skyholm_core::{EnemyId, Tick};
use skyholm_protocol::behaviour::BehaviourName::{self, Avoid, Fight, MeleeCharge, Ready};

use super::played;

const OPEN: &[&str] = &["............"; 4];
const SEALED_WALL: &[&str] = &["....#......."; 4];
const WALL_WITH_A_GAP: &[&str] = &["....#.......", "....#.......", "....#.......", "............"];

const SILENT: &str = "";
const SHOOTS: &str = "(0.0, Hit(enemy: 1, amount: 0.1, kind: Bullet))";

/// A player at the west end of the map, and one enemy near the east end.
struct Staging {
    rows: &'static [&'static str],
    script: &'static str,
    enemy: &'static str,
}

impl Staging {
    /// Why the enemy passed `behaviour` over, the first time that it did from tick `from` on.
    fn reason(&self, behaviour: BehaviourName, from: u32) -> String {
        let Self { rows, script, enemy } = self;
        let text = format!(
            r#"(name: "staged", map: Rows({rows:?}), seconds: 6.0,
                players: [(at: (0, 1), invulnerable: true, script: [{script}])],
                enemies: [(at: (9, 1), invulnerable: true, {enemy})])"#
        );
        let source = Source::of_bytes(Path::new("staged.ron"), text.as_bytes()).unwrap();
        let timeline = played(source).timeline;
        let reason_at = |tick| {
            let trace = timeline.decision_trace_at(EnemyId(1), tick)?;
            let (_chosen, passed_over) = trace.choices.split_last()?;
            Some(passed_over.iter().rfind(|choice| choice.name == behaviour)?.passed_over(tick))
        };
        let reason = (from..timeline.end().0).map(Tick).find_map(reason_at);
        reason.unwrap_or_else(|| panic!("`{behaviour}` is never passed over"))
    }
}

#[test]
fn an_attack_needs_a_target_and_a_sight_of_it() {
    let kinds = [(r#"kind: "lancer""#, Fight), (r#"kind: "skitter""#, MeleeCharge)];
    for (enemy, attack) in kinds {
        let unaware = Staging { rows: WALL_WITH_A_GAP, script: SILENT, enemy };
        assert_eq!(unaware.reason(attack, 2), "it has no target", "{enemy}");
        let shot_through_the_wall = Staging { script: SHOOTS, ..unaware };
        assert_eq!(
            shot_through_the_wall.reason(attack, 2),
            "it has not seen its target lately",
            "{enemy}"
        );
    }
}

#[test]
fn a_fight_needs_a_way_to_the_target() {
    let walled_off = Staging { rows: SEALED_WALL, script: SHOOTS, enemy: r#"kind: "lancer""# };
    assert_eq!(walled_off.reason(Fight, 2), "it has no way to get at its target");
}

#[test]
fn readying_needs_sight_and_is_done_once() {
    for enemy in [r#"kind: "fusilier", facing: West"#, r#"kind: "ironclad", facing: West"#] {
        let hidden = Staging { rows: SEALED_WALL, script: SHOOTS, enemy };
        assert_eq!(hidden.reason(Ready, 2), "it does not see its target", "{enemy}");
        let in_sight = Staging { rows: OPEN, script: SILENT, enemy };
        assert_eq!(in_sight.reason(Ready, 30), "it has already readied itself", "{enemy}");
    }
}

#[test]
fn avoiding_needs_legs_and_a_blast() {
    let free = Staging { rows: OPEN, script: SILENT, enemy: r#"kind: "lancer", facing: West"# };
    assert_eq!(free.reason(Avoid, 2), "it sees no blast coming at it");
    let rooted = Staging { enemy: r#"kind: "lancer", facing: West, rooted: true"#, ..free };
    assert_eq!(rooted.reason(Avoid, 2), "it is rooted or stunned");
}
