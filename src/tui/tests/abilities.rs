//! Abilities, upgrades, and reading an enemy without the pane.

use skyholm_content::{AbilityForm, DamageKind, Edit};
use skyholm_core::{EnemyId, Hp, PlayerId, Tick, Ticks};
use skyholm_protocol::behaviour::{Demeanour, ImpulseName};
use skyholm_protocol::command::Intervention;
use skyholm_protocol::event::{Event, EventKind};
use skyholm_seats::{Journal, Tone};

use super::*;
use crate::tui::play::keyed_slots;
use crate::tui::session::{BarkCooldown, Narrator};

const FIELD: &[&str] = &["............", "............", "@...........", "...........&"];

fn facing_a_dummy(class: &str) -> Desk {
    let mut desk = Desk::staged_with(FIELD, &[class], vec![dummy("fusilier", 2, 2)], Vec::new());
    // So that a heal has something to do.
    let wound = Edit::Hurt { who: PlayerId(1).into(), amount: Hp::of(9.0), kind: DamageKind::Fire };
    let run = desk.app.play.as_mut().unwrap().session.run_mut().unwrap();
    run.script.insert(Tick(0), vec![Intervention::World(wound)]);
    desk.keys(".");
    desk
}

#[test]
fn every_ability_of_every_class_has_a_key_a_preview_and_a_cooldown() {
    for class in &content().rules.party.classes {
        for (key, slot) in ["w", "t", "g", "v"].into_iter().zip(keyed_slots(class)) {
            let mut desk = facing_a_dummy(&class.name);
            desk.keys(key);
            let Some(ability) = class.abilities.get(slot.index()) else {
                desk.shows("no ability on that key");
                continue;
            };
            desk.shows(&format!("{key} {}", ability.name));
            if matches!(ability.form, AbilityForm::Taunt { .. }) {
                assert_eq!(key, "t");
            } else {
                desk.shows("* * ");
                assert_eq!(desk.now(), 4);
                desk.keys(key);
            }
            let then = desk.now();
            assert!(desk.view().players[0].ready[slot.index()] > Tick(then), "{}", ability.name);
            desk.keys(key);
            desk.shows(&format!("The {} is ready in", ability.name));
            assert_eq!(desk.now(), then);
        }
    }
}

#[test]
fn ones_own_grenade_is_warned_of_and_sidestepped_under_an_order() {
    let mut desk = Desk::staged(FIELD, 2, Vec::new());
    let [thrower, ally] = [0, 1].map(|seat| desk.view().players[seat].at);
    desk.keys("g");
    desk.press(KeyCode::Char(STEP_KEYS[thrower.bearing(ally).unwrap() as usize]));
    desk.shows("and P1 too!");
    desk.keys("gW");
    desk.shows("In a grenade's blast");
    desk.keys(".");
    assert_ne!(desk.view().players[1].at, ally, "a waiting ally steps clear by themselves");
}

#[test]
fn exploring_opens_a_cache_whose_upgrade_is_chosen_by_number() {
    let mut desk = Desk::staged_with(FIELD, &["ranger"], Vec::new(), vec![(5, 0).into()]);
    desk.shows("$$");
    desk.keys("i");
    desk.shows("No upgrade waits");
    desk.keys("o");
    desk.run_until(200);
    desk.shows("i UPGRADE WAITING");
    let second = desk.view().players[0].offer[1].clone();
    desk.keys("i");
    desk.shows(&format!("2 {second}"));
    desk.shows("you hold 0 of");
    desk.keys("2");
    assert_eq!(desk.view().players[0].upgrades, [second]);
    desk.keys("o");
    desk.shows("Nothing is left to explore");
}

#[test]
fn each_state_has_a_word_and_a_marker() {
    let mut desk = facing_a_dummy("ranger");
    let states = [
        (Demeanour::Asleep, "›fz‹"),
        (Demeanour::Searching, "›f?‹"),
        (Demeanour::Screaming, "›f!‹"),
        (Demeanour::Fleeing, "›f«‹"),
    ];
    for (state, marker) in states {
        desk.view().enemies[0].demeanour = state;
        desk.shows(state.word());
        desk.shows(marker);
    }
}

#[test]
fn a_boss_has_a_health_bar() {
    Desk::staged(FIELD, 1, vec![dummy("titan", 9, 1)]).shows("TITAN ■■■■");
}

#[test]
fn barks_are_few_come_only_from_enemies_in_sight_and_give_way() {
    let desk = facing_a_dummy("ranger");
    let run = desk.run();
    let (view, mut journal, mut bark_cooldown) =
        (&run.scene.view, Journal::default(), BarkCooldown::default());
    let scream = |id, tick| Event {
        tick,
        kind: EventKind::Impulse {
            id: skyholm_core::ActorId::Enemy(id),
            name: ImpulseName::Scream,
        },
    };
    let seen = view.enemies[0].id;
    journal.write(Tick(0), Tone::Routine, "A hit.");
    let mut narrator = Narrator {
        automatic: &[],
        content: run.content(),
        before: view,
        after: view,
        commands: &[],
        journal: &mut journal,
        bark_cooldown: &mut bark_cooldown,
    };
    narrator.narrate(&[scream(EnemyId(99), Tick(1))]);
    assert_eq!(narrator.journal.messages.len(), 1);
    narrator.narrate(&[scream(seen, Tick(3)), scream(seen, Tick(3) + Ticks::SECOND)]);
    assert_eq!(journal.messages.len(), 2);
    assert!(journal.messages[1].text.starts_with("The fusilier: \""));
    assert_eq!(&*journal.latest(1)[0].text, "A hit.");
}
