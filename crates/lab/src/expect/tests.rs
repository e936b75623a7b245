use serde_json::Value;
use skyholm_content::Difficulty;
use skyholm_core::{Seed, Ticks};
use skyholm_game::{Game, Setup};
use skyholm_protocol::command::Input;
use skyholm_seats::Seats;

use super::schema::{Sort, line_types};
use crate::fixture::test;

/// P1 hits E1 at 1, 2 and 4 s, and E2 at 2 s; P2 walks two cells east from 2 s.
fn scenario(expect: &str) -> String {
    format!(
        r#"(name: "t", map: Rows(["........", "........"]), seconds: 6.0,
        players: [
            (at: (0, 0), invulnerable: true, script: [
                (1.0, Hit(enemy: 1, amount: 1.0, kind: Fire)), (2.0, Hit(enemy: 1, amount: 2.0, kind: Acid)),
                (2.0, Hit(enemy: 2, amount: 9.0, kind: Acid)), (4.0, Hit(enemy: 1, amount: 3.0, kind: Fire))]),
            (at: (0, 1), invulnerable: true, script: [(2.0, Walk(to: (2, 1)))])],
        enemies: [(kind: "duelist", at: (7, 0), facing: West, rooted: true, invulnerable: true),
            (kind: "skitter", at: (7, 1), rooted: true)],
        expect: [{expect}])"#
    )
}

fn failure(expect: &str) -> Option<String> {
    test(&scenario(expect)).unwrap().play(Seed(1), None).unwrap().verdicts.remove(0).failure
}

#[test]
fn true_claims_hold() {
    for expect in [
        r#"Sees("damage id=E1 kind=fire|plasma raw>=3 time=3..5")"#,
        r#"Sees("damage id.kind=skitter dealt<=.raw distance(id,source)>14")"#,
        r#"Sees("select id=E1 candidates.P1.eligible=true candidates.len>=1")"#,
        r#"Sees("P2 at=(2,0)..(3,1) at!=P1.at distance(P2,(2,0))=2 sight(P2,E1)=true")"#,
        r#"Never("damage source=P2")"#,
        r#"Count("damage id=E1", "3")"#,
        r#"Distinct("damage source=P1 kind=$k", "2")"#,
        r#"Peak("damage source=P1", "2")"#,
        r#"Every("world time>=2", "E2.alive=false enemies.len=1 enemies=E1")"#,
        r#"Every("E1", "status=rooted status!=stunned")"#,
        r#"First("damage id=E1", "tick=10")"#,
        r#"InOrder(["damage kind=$k id=$e", "damage kind=$k id=$e after=3"])"#,
        r#"NeverInOrder(["damage id=$e", "damage id=$e after<1"])"#,
        r#"Whenever("damage health=0 id=$e", "gone id=$e after=0")"#,
        r#"Spaced("damage source=P1 id=$e", 1.0)"#,
        r#"Overlap("spawn kind!=player id=$e", "gone id=$e", "2")"#,
        r#"AnyOf([Sees("down"), Sees("gone")])"#,
    ] {
        assert_eq!(failure(expect), None, "{expect}");
    }
}

#[test]
fn false_claims_fail_and_say_what_was_found() {
    for (expect, found) in [
        (r#"Sees("damage id=E1 kind=acid tick=21")"#, "fails `tick=21` with 20"),
        (r#"Never("damage kind=acid")"#, "found 2, such as `damage id=E1"),
        (r#"Count("damage id=E1", ">3")"#, "found 3"),
        (r#"Distinct("damage source=P1 id=$e", "1")"#, "found 2"),
        (r#"Peak("damage source=P1", "<=1")"#, "found 2"),
        (r#"Every("P2", "at=(0,1)")"#, "with (1,1)"),
        (r#"Every("down", "id=P1")"#, "no `down` line"),
        (r#"First("damage id=E1", "raw=2")"#, "with 1"),
        (r#"InOrder(["damage raw=3", "damage raw=1"])"#, "then nothing matches `damage raw=1`"),
        (r#"InOrder(["gone", "gone"])"#, "nothing matches"),
        (r#"NeverInOrder(["damage id=$e", "damage id=$e after<=1"])"#, "at 2.0 s"),
        (r#"NeverInOrder(["down", "gone"])"#, "no `down` line"),
        (r#"Whenever("damage source=P1 id=$e", "gone id=$e after<=1")"#, "at 1.0 s"),
        (r#"Spaced("damage id=E1", 1.1)"#, "only 1.0 s after"),
        (r#"Spaced("gone", 1.0)"#, "no match has a second"),
        (r#"Overlap("spawn id=$e", "gone id=$e", "<=3")"#, "found 4"),
        (r#"That("both", [Sees("gone"), Sees("down")])"#, r#"Sees("down")"#),
        (r#"AnyOf([Sees("down"), Sees("revive")])"#, "no `revive` line"),
    ] {
        let failure = failure(expect).unwrap_or_else(|| panic!("{expect} holds"));
        assert!(failure.contains(found), "{expect}: {failure}");
    }
}

#[test]
fn a_pattern_that_could_never_match_is_refused_on_its_line() {
    for (pattern, cause) in [
        ("selct", "did you mean `select`"),
        ("select taget=P1", "did you mean `target`"),
        ("select reason=range_treat", "did you mean `range_threat`"),
        ("select candidates.P1.stikiness=1", "did you mean `stickiness`"),
        ("spawn kind=skiter", "did you mean \"skitter\""),
        ("select target=P3", "can never exist"),
        ("P1 target=P2", "only enemies"),
        ("select time>=6", "the last tick played is 59"),
        ("select time=3..2", "from its least"),
        ("select after<1", "earlier step"),
        ("select target>P1", "only numbers"),
        ("select target!=$t", "nothing has captured"),
        ("attack aim=P1.health", "different sort"),
    ] {
        let error = test(&scenario(&format!("Never({pattern:?})"))).err().expect(pattern);
        assert!(error.cause.contains(cause) && error.line == Some(9), "{pattern}: {error}");
    }
}

fn assert_described(value: &Value, sort: Sort, path: &str) {
    match (value, sort) {
        (Value::Object(fields), Sort::Record(known)) => {
            for (name, value) in fields.iter().filter(|f| !["tick", "type"].contains(&&**f.0)) {
                let field = known.iter().find(|field| field.0 == name);
                let (_, sort) = field.unwrap_or_else(|| panic!("{path}.{name} is not described"));
                assert_described(value, *sort, &format!("{path}.{name}"));
            }
        }
        (Value::Array(items), Sort::List(entry)) => {
            for item in items {
                assert_described(item, *entry, path);
            }
        }
        (Value::String(word), Sort::Word(spell)) => assert_eq!(spell(word).as_ref(), Ok(value)),
        (Value::String(word), Sort::OneOf(names)) => assert!(names.contains(&&**word), "{path}"),
        (
            Value::String(_),
            Sort::Actor | Sort::Squad | Sort::KindName | Sort::AttackName | Sort::Text,
        )
        | (Value::Number(_), Sort::Number)
        | (Value::Bool(_), Sort::Flag)
        | (Value::Array(_), Sort::Cell)
        | (Value::Null, _) => {}
        _ => panic!("{path} holds {value}, which is no {sort:?}"),
    }
}

#[test]
fn the_schema_names_every_event_type() {
    let error = serde_json::from_str::<skyholm_protocol::event::EventKind>(r#"{"type": "?"}"#)
        .unwrap_err()
        .to_string();
    let types: Vec<&str> = error.split('`').skip(3).step_by(2).collect();
    assert!(types.contains(&"select"));
    for name in types {
        assert!(line_types().any(|(known, _)| known == name), "{name} is not described");
    }
}

#[test]
fn the_schema_describes_every_field_of_a_real_fight() {
    let content = std::sync::Arc::new(skyholm_content::shipped().content().unwrap());
    let setup = Setup::run(content.maps()[0].clone(), 3, Seed(1), Difficulty::Hard).unwrap();
    let (mut game, mut events) = Game::start(content.clone(), &setup).unwrap();
    let mut seats = Seats::new(&game.players(), 0);
    for _ in 0..(Ticks::SECOND * 60).0 {
        let commands =
            game.now().is_beat().then(|| seats.automatic_commands(&content, &game.view()));
        events.extend(
            game.step(&Input { commands: commands.unwrap_or_default(), ..Input::default() }),
        );
    }
    for line in events.iter().map(|event| serde_json::json!(event)) {
        let (name, sort) = line_types().find(|(name, _)| line["type"] == *name).unwrap();
        assert_described(&line, sort, name);
    }
}
