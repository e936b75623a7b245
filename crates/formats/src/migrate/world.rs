//! The world, the director and the seats.

use serde_json::{Value, json};

use crate::tree::{each, name_fields, put, rename, take};

pub fn from_format_1(state: &mut Value) {
    for sim in each(state, "game.stage.sim") {
        gather_entities(sim);
        gather_resources(sim);
    }
    for director in each(state, "game.stage.director") {
        rename(director, "mandate", "settings");
        rename_at(director, "admission", "lacking", "deferred_for");
    }
    rename_at(state, "seats", "lookout", "alarms");
    rename_at(state, "seats.in_order.*.driver.Bot", "haunt", "pinned_at");
    rename_at(state, "seats.in_order.*.driver.Bot", "at_ease", "last_calm");
}

/// Actors were tuples, and vehicles and grenades were kept outside the hecs world.
fn gather_entities(sim: &mut Value) {
    let mut world = take(sim, "actors");
    // The terrain says how large it is.
    take(&mut world, "map");
    for player in each(&mut world, "players.*") {
        flatten_tuple(player, &["id", "body", "player", "tokens"]);
    }
    for enemy in each(&mut world, "enemies.*") {
        flatten_tuple(enemy, &["id", "body", "enemy", "locomotion", "inbox", "links", "attack"]);
        name_fields_at(enemy, "locomotion.swapped.*", &["ally", "until"]);
    }
    rename_at(&mut world, "projectiles.*", "course", "trajectory");

    for vehicle in each(sim, "machines.*") {
        let (mut steering, mut righting) = (take(vehicle, "helm"), take(vehicle, "lifting"));
        name_fields(&mut steering, &["helm", "helm_until"]);
        put(&mut steering, "turn_ready", take(vehicle, "turn_ready"));
        name_fields(&mut righting, &["lifters", "lifted_for"]);
        put(vehicle, "steering", steering);
        put(vehicle, "righting", righting);
    }
    for grenade in each(sim, "grenades.*") {
        let (fuse, stuck_to) = (take(grenade, "bursts"), take(grenade, "stuck_to"));
        *grenade = json!({"grenade": grenade.take(), "fuse": fuse, "stuck_to": stuck_to});
    }
    put(&mut world, "vehicles", take(sim, "machines"));
    put(&mut world, "grenades", take(sim, "grenades"));
    put(sim, "world", world);
}

/// The rest was one flat record.
fn gather_resources(sim: &mut Value) {
    let mut tally = take(sim, "tally");
    put(sim, "score", take(&mut tally, "score"));
    put(sim, "earned", take(&mut tally, "earned"));
    // These three only repeated the run's seed and difficulty, and the stage's number.
    take(sim, "seed");
    take(sim, "difficulty");
    take(&mut tally, "stages_cleared");
    if let Some(world) = sim.get_mut("world") {
        put(world, "ids", tally);
    }

    name_fields_at(sim, "dents.*", &["at", "damage"]);
    name_fields_at(sim, "viewpoints.*", &["at", "last_used"]);
    rename(sim, "dents", "damaged_crates");
    rename(sim, "harm", "party_damage");
    rename(sim, "exploits", "witnessed");
    group(sim, "ground", &["terrain", "damaged_crates"]);
    group(sim, "fog", &["explored", "viewpoints"]);
    group(sim, "aftermath", &["score", "corpses", "party_damage", "witnessed"]);
    group(sim, "objective", &["beacon", "cleared"]);
    group(sim, "loot", &["caches", "earned"]);
}

/// Turns `[id, [components...], rest...]` into a record with these fields.
fn flatten_tuple(tuple: &mut Value, fields: &[&str]) {
    if let Some(items) = tuple.as_array_mut()
        && let Some(components) = items.get(1).and_then(Value::as_array).cloned()
    {
        items.splice(1..2, components);
        name_fields(tuple, fields);
    }
}

/// Moves these fields of a record into a new record inside it.
fn group(record: &mut Value, name: &str, fields: &[&str]) {
    let inner = fields.iter().map(|field| (*field, take(record, field))).collect();
    put(record, name, inner);
}

fn rename_at(tree: &mut Value, path: &str, old: &str, new: &str) {
    for record in each(tree, path) {
        rename(record, old, new);
    }
}

fn name_fields_at(tree: &mut Value, path: &str, fields: &[&str]) {
    for tuple in each(tree, path) {
        name_fields(tuple, fields);
    }
}
