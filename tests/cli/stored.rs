//! What earlier releases stored opens whole, and what this one stores has a known shape.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use skyholm_content::Source;
use skyholm_core::{Tick, to_tree};
use skyholm_formats::{Save, Story};
use skyholm_lab::{Recording, ScenarioTest};
use skyholm_seats::Seats;

use crate::{Desk, in_project};

fn files_in(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(in_project(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension() == Some(ending.as_ref())).collect();
    paths.sort();
    paths
}

fn format_1(ending: &str) -> Vec<PathBuf> {
    let mut examples = files_in("saves/format-1", ending);
    examples.extend(files_in("saves", ending));
    assert_eq!(examples.len(), 5);
    examples
}

fn state_in(path: &Path) -> Value {
    serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()["state"].take()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

/// A save with this state, and a checksum that hides the edit.
fn sealed(format: u32, state: &Value) -> String {
    let checksum = xxhash_rust::xxh3::xxh3_64(state.to_string().as_bytes());
    format!(r#"{{"format":{format},"checksum":"{checksum:016x}","state":{state}}}"#)
}

#[test]
fn each_format_1_save_opens_with_every_actor_wound_upgrade_target_and_memory() {
    for path in format_1("save") {
        let (old, game) = (state_in(&path), Save::read(&path).unwrap().game);
        let (stage, world) = (&old["game"]["stage"], game.inspect());
        let actors = &stage["sim"]["actors"];

        let players =
            world.players.iter().map(|body| (body.id, body.at, body.health, &body.upgrades));
        let stored = items(&actors["players"]).map(|player| {
            let [body, parts] = [&player[1][0], &player[1][1]];
            json!([player[0], body["at"], body["health"], parts["upgrades"]])
        });
        assert_eq!(to_tree(&players.collect::<Vec<_>>()), stored.collect::<Value>());

        assert_eq!(world.enemies.len(), items(&actors["enemies"]).count());
        for (enemy, stored) in world.enemies.iter().zip(items(&actors["enemies"])) {
            let (body, [old_body, parts]) = (&enemy.body, [&stored[1][0], &stored[1][1]]);
            let kind = &old["game"]["content"]["kinds"][parts["kind"].as_u64().unwrap() as usize];
            assert_eq!(
                to_tree(&(
                    body.id,
                    &game.content()[body.kind].name,
                    body.at,
                    body.health,
                    body.windup
                )),
                json!([
                    stored[0],
                    kind["name"],
                    old_body["at"],
                    old_body["health"],
                    stored[2]["windup"]
                ])
            );
            let agent = items(&stage["minds"]["each"]).find(|agent| agent["id"] == stored[0]);
            let Some(mind) = agent.map(|agent| &agent["mind"]) else { continue };
            let beliefs = enemy.mind.beliefs.iter().map(|belief| (belief.player, belief.latest));
            let records = items(&mind["knowledge"]["records"]);
            let records: Value = records.map(|pair| json!([pair[0], pair[1]["latest"]])).collect();
            assert_eq!(
                to_tree(&(enemy.mind.target, &enemy.mind.stack, beliefs.collect::<Vec<_>>())),
                json!([mind["aggro"]["target"], mind["conduct"]["stack"], records])
            );
        }
        let vehicles: Value =
            items(&stage["sim"]["machines"]).map(|old| old["vehicle"].clone()).collect();
        assert_eq!(to_tree(&world.vehicles), vehicles);
        assert_eq!(world.projectiles.len(), items(&actors["projectiles"]).count());
        assert_eq!(game.view().grenades.len(), items(&stage["sim"]["grenades"]).count());
    }
}

#[test]
fn each_format_1_save_plays_on_under_the_audit_and_is_the_same_once_saved_again() {
    let desk = Desk::new();
    for path in format_1("save") {
        std::fs::copy(&path, desk.path("old.save")).unwrap();
        let straight = desk.run("auto --load old.save --seconds 12 --audit").summary();
        desk.run("auto --load old.save --seconds 0 --save new.save").exits(0);
        assert_eq!(desk.run("auto --load new.save --seconds 12 --audit").summary(), straight);
        assert_eq!(straight["findings"], 0);
    }
}

#[test]
fn each_format_1_trace_opens_and_explains_itself() {
    let desk = Desk::new();
    desk.feed(&["check", &in_project("saves")], "").exits(0).says("(save)").says("(trace)");
    for path in format_1("gz") {
        std::fs::copy(&path, desk.path("old.jsonl.gz")).unwrap();
        // Its enemies now decide otherwise, so it cannot be played again. It can still be read.
        desk.run("verify old.jsonl.gz").exits(1).says("recorded under other rules");
        desk.run("report old.jsonl.gz").exits(0).says("findings");
    }
    let trace = in_project("saves/format-1.jsonl.gz");
    desk.feed(&["why", &trace, "--enemy", "E1"], "").exits(0).says("E1 ");
}

#[test]
fn the_content_that_format_1_exported_still_plays() {
    let (desk, content) = (Desk::new(), in_project("saves/format-1/content"));
    desk.feed(&["auto", "--content", &content, "--seconds", "20", "--audit"], "").exits(0);
    let scenario = format!("{content}/scenarios/two-bullets-steal-a-fusilier.ron");
    desk.feed(&["sim", &scenario, "--content", &content], "").exits(0);
}

#[test]
fn a_save_with_an_unknown_field_name_or_position_is_refused() {
    let desk = Desk::new();
    let path = in_project("saves/format-1/crews.save");
    desk.feed(&["auto", "--load", &path, "--seconds", "0", "--save", "new.save"], "").exits(0);
    let states = [state_in(path.as_ref()), state_in(&desk.path("new.save"))];
    assert!(states[1]["game"]["stage"]["sim"]["aftermath"]["corpses"][0]["kind"].is_string());
    for (format, state) in (1..).zip(&states) {
        desk.write("same.save", sealed(format, state)).run("check same.save").exits(0);
        let [beacon, corpse, enemy_body] = match format {
            1 => ["beacon", "corpses/0", "actors/enemies/0/1/0"],
            _ => ["objective/beacon", "aftermath/corpses/0", "world/enemies/0/body"],
        }
        .map(|record| format!("/game/stage/sim/{record}"));
        for (record, field, value, cause) in [
            ("/game/run", "luck", json!(3), "unknown field `game.run.luck`"),
            (&beacon, "barred", Value::Null, "`game.stage.sim.objective.beacon.barred`"),
            (&corpse, "kind", json!(31), "unknown enemy kind 31"),
            (&corpse, "kind", json!("yeti"), "unknown enemy kind \"yeti\""),
            (&enemy_body, "at", json!([-5, 0]), "is off the map"),
        ] {
            let mut edited = state.clone();
            edited.pointer_mut(record).unwrap()[field] = value;
            desk.write("bad.save", sealed(format, &edited));
            desk.run("auto --load bad.save --seconds 1").refuses("bad.save:1", cause);
        }
    }
}

/// The sorts of value that are seen at each path.
#[derive(Default)]
struct Shape(BTreeMap<String, BTreeSet<&'static str>>);

impl Shape {
    fn note(&mut self, path: &str, value: &Value) {
        let sort = match value {
            Value::Object(fields) => {
                let is_table = ["ready", "statuses", "kills"].iter().any(|end| path.ends_with(end));
                for (name, inner) in fields {
                    let is_id = name.parse::<skyholm_core::ActorId>().is_ok();
                    self.note(
                        &format!("{path}.{}", if is_table || is_id { "*" } else { name }),
                        inner,
                    );
                }
                return;
            }
            Value::Array(list) if list.len() == 2 && list.iter().all(Value::is_i64) => "pair",
            Value::Array(list) => {
                return list.iter().for_each(|inner| self.note(&format!("{path}[]"), inner));
            }
            Value::Null => return,
            Value::Bool(_) => "flag",
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "whole number",
            Value::String(_) => "text",
        };
        self.0.entry(path.to_owned()).or_default().insert(sort);
    }

    /// It must also come back as it was.
    fn note_save(&mut self, save: &Save) {
        let state = save.to_state().unwrap();
        self.note("", &state);
        assert_eq!(Save::from_state(state, 2).unwrap().game.hash(), save.game.hash());
    }
}

/// A field that is renamed, dropped or given another type needs a new format and a migration.
/// `docs/formats.md` has the steps.
#[test]
fn the_stored_shape_is_that_of_this_format() {
    let (mut shape, mut seen) = (Shape::default(), BTreeSet::new());
    for path in format_1("save") {
        shape.note_save(&Save::read(&path).unwrap());
    }
    // The first release's scenarios and content, so that retuning the game leaves this alone.
    let content = Save::read(&format_1("save")[0]).unwrap().game.content().without_maps();
    for path in files_in("saves/format-1/content/scenarios", "ron") {
        let Ok(trial) = ScenarioTest::load(Source::read(&path).unwrap(), &content, &[]) else {
            continue;
        };
        let (_, mut game, mut plan) =
            Recording::of_scenario(&trial).unwrap().split(Tick(0)).unwrap();
        while game.now() < plan.until.min(Tick(400)) {
            let events = game.step(&plan.inputs.remove(&game.now()).unwrap_or_default());
            let sorts = events.iter().map(to_tree).map(|line| {
                ["type", "stack", "name", "phase", "purpose", "outcome"]
                    .map(|key| line[key].to_string())
            });
            if sorts.filter(|sort| seen.insert(sort.clone())).count() > 0 {
                let seats = Seats::new(&game.players(), 1);
                shape.note_save(&Save { game: game.clone(), seats, story: Story::default() });
            }
        }
    }
    let line = |(path, sorts): (String, BTreeSet<_>)| {
        format!("{path}: {}", Vec::from_iter(sorts).join(", "))
    };
    insta::assert_snapshot!(
        "format-2",
        shape.0.into_iter().map(line).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn each_format_2_example_opens_whole_and_plays_on() {
    let (desk, saves) = (Desk::new(), files_in("saves/format-2", "save"));
    assert_eq!(saves.len(), 2);
    for path in saves {
        let stored = state_in(&path);
        let (view, sim) = (Save::read(&path).unwrap().game.view(), &stored["game"]["stage"]["sim"]);
        assert_eq!(to_tree(&view.beacon), sim["objective"]["beacon"]);
        assert_eq!(to_tree(&view.sites), sim["objective"]["sites"]);
        assert_eq!(to_tree(&view.charge), sim["objective"]["charge"]);
        for (body, old) in view.players.iter().zip(items(&sim["world"]["players"])) {
            assert_eq!(to_tree(&body.upgrades), old["player"]["upgrades"]);
        }
        desk.feed(&["auto", "--seconds", "5", "--audit", "--load", path.to_str().unwrap()], "")
            .exits(0);
    }
    let trace = in_project("saves/format-2/run.jsonl.gz");
    desk.feed(&["check", &trace], "").exits(0);
    desk.feed(&["report", &trace], "").exits(0).says("findings");
}
