//! What a death recap puts a fall down to.

use skyholm_core::Tick;
use skyholm_formats::Story;
use skyholm_seats::Journal;

use super::{CONTENT, played};
use crate::{RecapBuilder, fixture, salvage};

fn recap(players: &str, enemies: &str, script: &str) -> String {
    let run = played(fixture::source(&format!(
        r#"(name: "t", map: Rows(["....................", "...................."]), seconds: 12.0,
            players: [{players}], enemies: [{enemies}], script: [{script}])"#
    )));
    let (mut builder, mut story) = (RecapBuilder::default(), Story::default());
    for (_, line) in run.timeline.lines(Tick(0)..=Tick::NEVER) {
        if let Some(read) = salvage::read(&line) {
            builder.watch(&read.event, (&CONTENT, &Journal::default()), &mut story);
        }
    }
    story.falls[0].lines.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

const SLINGER: &str = r#"(kind: "slinger", at: (9, 1), facing: West, rooted: true)"#;

#[test]
fn a_homing_bolt_is_answered_by_what_would_have_shaken_it_off() {
    let said =
        recap("(at: (1, 0))", SLINGER, r#"(0.0, Hurt(who: "P1", amount: 39.9, kind: Fire))"#);
    assert!(
        said.contains("to the slinger's bolt") && said.contains("dash, throw a decoy"),
        "{said}"
    );
}

#[test]
fn the_hit_that_mattered_is_explained_rather_than_the_last_scratch() {
    let lancer = r#"(kind: "lancer", at: (19, 0), facing: West, rooted: true)"#;
    let script =
        format!(r#"(0.0, Hurt(who: "P1", amount: 24.9, kind: Fire)), (5.5, Spawn({SLINGER}))"#);
    let said = recap("(at: (1, 0))", lancer, &script);
    let expected = [
        "to the slinger's",
        "The hit that mattered: the lancer's lance, for 15.0",
        "the cell that you stood on",
        "the lancer is E1",
    ];
    assert!(expected.iter().all(|words| said.contains(words)), "{said}");
}

#[test]
fn friendly_fire_names_the_ally_and_what_they_threw() {
    let players = r#"(at: (1, 0)), (at: (9, 0), class: "sapper", script: [(1.0, Use(ability: 0, at: (1, 1)))])"#;
    let said = recap(players, "", r#"(0.0, Hurt(who: "P1", amount: 38.0, kind: Fire))"#);
    assert!(
        said.contains("to P2's grenade") && said.contains("Friendly fire: It was P2's"),
        "{said}"
    );
}
