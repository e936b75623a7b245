//! What a guest is sent tells nothing that the party has not perceived, and is not taken on trust.

use std::collections::BTreeSet;

use rand::RngExt;
use serde_json::{Value, json};
use skyholm_core::{Purpose, Tick, from_tree, to_tree};
use skyholm_net::{GuestStatus, SeatOwner, UpdateEncoder};

use super::coop::Pair;
use super::*;
use crate::tui::session::Session;

fn update(desk: &Desk, encoder: &mut UpdateEncoder) -> Value {
    let LocalGame { scene, game, .. } = desk.run();
    let seat_owners = vec![SeatOwner::Guest; scene.seats.len()];
    let status =
        GuestStatus { seat_owners, seat: 0, acknowledged: 0, time_left: None, ending: Vec::new() };
    to_tree(&encoder.update(scene, game.content(), status))
}

#[test]
fn a_shot_into_an_unseen_enemy_does_not_tell_where_it_stands() {
    let rows = [format!("@{}&", ".".repeat(44))];
    let sent = |x| {
        // Both places are out of sight, and within a long shot's range.
        let mut desk = Desk::staged(&[&rows[0]], 1, vec![dummy("skitter", x, 0)]);
        let mut encoder = UpdateEncoder::default();
        let mut updates = vec![update(&desk, &mut encoder)];
        desk.keys("wllllw");
        updates.push(update(&desk, &mut encoder));
        assert_eq!(desk.play().scene().journal.flashes.len(), 1);
        desk.keys(".");
        let world = desk.run().game.inspect();
        assert!(
            !world.enemies[0].mind.beliefs.is_empty(),
            "the shot went unfelt in\n{}",
            desk.screen()
        );

        updates
    };
    assert_eq!(sent(36), sent(41));
}

#[test]
fn a_whole_fight_names_no_enemy_that_the_party_has_not_seen() {
    let (mut desk, mut encoder) = (Desk::default_game(86_420_975_319), UpdateEncoder::default());
    let (mut seen, mut hidden) = (BTreeSet::new(), 0);
    desk.press(KeyCode::F(1));
    while desk.now() < 300 {
        desk.app.advance();
        let (view, sent) = (desk.play().view(), update(&desk, &mut encoder));
        // One that showed itself only between two beats has been seen too.
        seen.extend(sent["scene"]["journal"]["met"].as_object().unwrap().keys().cloned());
        let sent = sent.to_string();
        assert!(!sent.contains("86420975319") && !sent.contains("\"rooted\":"));
        for body in desk.run().game.inspect().enemies.iter().map(|enemy| &enemy.body) {
            if view.enemies.iter().chain(&view.wildlife).any(|seen| seen.id == body.id) {
                continue;
            }
            hidden += 1;
            let (id, at) = (body.id.to_string(), to_tree(&body.at).to_string());
            assert!(seen.contains(&id) || !sent.contains(&format!("\"{id}\"")), "{id} is named");
            let is_known = view.explored.contains(body.at)
                || view.is_marked(body.at)
                || body.at == view.beacon.at;
            assert!(is_known || !sent.contains(&at), "{id}'s cell {at} is named");
        }
    }
    assert!(hidden > 500 && seen.len() > 2, "{hidden} hidden, {} seen", seen.len());
}

#[test]
fn the_hosts_own_troubles_stay_at_home() {
    let mut desk = Desk::default_map(1, 0, 1);
    std::fs::create_dir(desk.saves.trace()).unwrap();
    desk.app.record();
    desk.shows("not being recorded");
    assert!(!update(&desk, &mut UpdateEncoder::default()).to_string().contains("recorded:"));
}

fn leaves<'a>(tree: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match tree {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
        leaf => found.push(leaf),
    }
}

#[test]
fn a_mutated_update_is_refused_or_drawn_harmlessly() {
    let foes = vec![dummy("lancer", 8, 1), dummy("fusilier", 6, 0), dummy("fusilier", 6, 2)];
    let desk = Desk::staged(&["..........", "@.........", ".........&"], 1, foes);
    let Pair { mut host, mut guest } = Pair::gather(desk, 0, None).begin();
    let mut encoder = UpdateEncoder::default();
    update(&host, &mut encoder);
    host.press(KeyCode::F(1));
    host.run_until(48);
    host.press(KeyCode::F(1));
    let sound = update(&host, &mut encoder);
    let oddities = [
        json!(0),
        json!(-1),
        json!(77),
        json!(32_767),
        json!(u32::MAX),
        json!(1e30),
        json!("\u{1b}[2J"),
        json!("P9"),
        json!(null),
    ];
    let mut random = Seed(1).stream(Tick(0), 0, Purpose::Position);

    let mut drawn = 0;
    for _ in 0..1500 {
        let (mut mutated, mut found) = (sound.clone(), Vec::new());
        leaves(&mut mutated, &mut found);
        let place = random.random_range(..found.len());
        *found[place] = oddities[random.random_range(..oddities.len())].clone();
        let Some(Session::Joined(joined)) = guest.app.play.as_mut().map(|play| &mut play.session)
        else {
            unreachable!()
        };
        if from_tree(&mutated).is_ok_and(|update| joined.replica.apply(update).is_ok()) {
            drawn += 1;
            assert!(!guest.screen().contains('\u{1b}'));
        }
    }
    assert!(drawn > 200, "only {drawn} were drawn");
}
