//! The enemies' minds.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::tree::{each, name_fields, put, rename, take};

pub fn from_format_1(game: &mut Value) -> Result<(), String> {
    let behaviours: Vec<_> =
        each(game, "content.kinds.*").into_iter().map(|kind| behaviour_list(kind)).collect();
    let kind_of =
        |enemy: &mut Value| Some((enemy[0].to_string(), enemy[1][1]["kind"].as_u64()? as usize));
    let kinds: BTreeMap<_, _> =
        each(game, "stage.sim.actors.enemies.*").into_iter().filter_map(kind_of).collect();

    for minds in each(game, "stage.minds") {
        rename(minds, "each", "agents");
    }
    for agent in each(game, "stage.minds.agents.*") {
        let id = take(agent, "id");
        rename(agent, "resolve", "cached_intent");
        let list = kinds.get(&id.to_string()).and_then(|kind| behaviours.get(*kind));
        for mind in each(agent, "mind") {
            rename(mind, "legs", "navigation");
            knowledge(mind);
            targeting(mind);
            runner(mind, list)?;
            blackboard(mind);
        }
    }
    Ok(())
}

fn knowledge(mind: &mut Value) {
    for record in each(mind, "knowledge.records.*.1") {
        rename(record, "checked", "searched");
        *record = json!({"latest": take(record, "latest"), "notes": record});
    }
}

fn targeting(mind: &mut Value) {
    let mut selector = take(mind, "aggro");
    let mut threat = take(&mut selector, "hits");
    for hit in each(&mut threat, "recent.*") {
        *hit = json!({"landed": take(hit, "landed"), "is_spent": take(hit, "spent"), "hit": hit});
    }
    for firing in each(&mut selector, "pending") {
        seconds_to_ticks(firing, "span");
        *firing = json!({"outcome": take(firing, "outcome"), "firing": firing});
    }
    put(&mut selector, "top_dealer", take(&mut threat, "top_dealer"));
    put(&mut threat, "ledgers", take(&mut selector, "ledgers"));
    put(&mut selector, "threat", threat);
    let [selection, last_switch] =
        ["selection", "last_switch"].map(|field| take(&mut selector, field));
    put(
        mind,
        "targeting",
        json!({"selector": selector, "selection": selection, "last_switch": last_switch}),
    );
}

/// Takes what each behaviour now owns out of `conduct`. `list` is `None` for an enemy that has
/// just died, whose mind never decides again.
fn runner(mind: &mut Value, list: Option<&Vec<String>>) -> Result<(), String> {
    let Some(conduct) = mind.get_mut("conduct") else { return Ok(()) };
    let [running, step, mut cooldowns, crowded_since, mut drift, sweep, way_in] =
        ["running", "step", "resting", "crowded_since", "drift", "sweep", "way_in"]
            .map(|field| take(conduct, field));
    let response = conduct.get_mut("composure").map(|composure| take(composure, "under_way"));
    let Some(list) = list else {
        put(mind, "runner", json!({"running": null, "cooldowns": [], "kept": []}));
        return Ok(());
    };
    let name_of = |place: &Value| {
        let name = place.as_u64().and_then(|place| list.get(place as usize));
        name.map(String::as_str)
            .ok_or_else(|| format!("unknown behaviour {:.20}", place.to_string()))
    };
    for place in each(&mut cooldowns, "*.0") {
        *place = name_of(place)?.into();
    }

    name_fields(&mut drift, &["roost", "whim", "is_frightened"]);
    let mut kept = BTreeMap::new();
    kept.extend((!drift.is_null()).then_some(("flight_wander", drift)));
    let has_plan = !sweep.is_null() || !way_in.is_null();
    let plan = json!({"way_in": way_in, "sweep": sweep});
    kept.extend(has_plan.then(|| ("advance", plan.clone())));

    let running = match running.get(0).map(name_of).transpose()? {
        None => Value::Null,
        Some(name) => {
            let footing = match step.get("Waiting") {
                Some(until) => json!({"Settled": until}),
                None => json!(if step == "Escaping" { "Escaping" } else { "Moving" }),
            };
            let state = match name {
                "advance" => kept.remove(name).unwrap_or(plan),
                "flight_wander" => kept.remove(name).unwrap_or_default(),
                "recover" => json!({"response": response, "began": running[1], "step": step}),
                "fight" => footing,
                "bombard" => json!({"footing": footing, "crowded_since": crowded_since}),
                // These two steps have no counterpart, so they are begun again.
                "guard" | "uncover" if step == "Pestering" || step.get("Rounding").is_some() => {
                    json!("Start")
                }
                "guard" | "uncover" | "pursuit" | "postsearch" | "postcombat" => step,
                "regroup" | "leap_on_cover" | "cure_isolation" => json!(step != "Start"),
                "deploy_turret" => json!({"planted": step["Waiting"], "idle_since": null}),
                "obey_script" | "infect" => step["Waiting"].clone(),
                "investigate" | "pair_up" => step["Looking"].clone(),
                "vehicle_cover" | "vehicle_charge" => step["Rounding"].clone(),
                _ => Value::Null,
            };
            json!({"since": running[1], "state": {name: state}})
        }
    };
    let kept: Vec<_> = kept.into_iter().map(|(name, state)| json!({name: state})).collect();
    put(mind, "runner", json!({"running": running, "cooldowns": cooldowns, "kept": kept}));
    Ok(())
}

fn blackboard(mind: &mut Value) {
    let mut board = take(mind, "conduct");
    for (old, new) in [("nerve", "morale"), ("composure", "recovery"), ("joined", "joined_rout")] {
        rename(&mut board, old, new);
    }
    for (record, old, new) in
        [("urges", "resting", "cooldowns"), ("recovery", "recoveries", "count")]
    {
        for record in each(&mut board, record) {
            rename(record, old, new);
        }
    }
    for (record, fields) in [
        ("engagement", &["met", "is_ready", "has_given_up", "has_stood_down"][..]),
        ("climb", &["perched_until", "pen"]),
        ("support", &["charge", "wards"]),
    ] {
        let gathered = fields.iter().map(|field| (*field, take(&mut board, field))).collect();
        put(&mut board, record, gathered);
    }
    for allowance in each(mind, "pursuit.*.1") {
        rename(allowance, "failed_sector", "failed_side");
        seconds_to_ticks(allowance, "spent");
        seconds_to_ticks(allowance, "without_progress");
    }
    for (old, new) in [("pursuit", "chases"), ("stranding", "stranding"), ("post", "post")] {
        put(&mut board, new, take(mind, old));
    }
    put(mind, "blackboard", board);
}

fn seconds_to_ticks(record: &mut Value, field: &str) {
    if let Some(seconds) = record[field].as_f64() {
        put(record, field, ((seconds * 10.0).round() as u32).into());
    }
}

/// Format 1 referred to a behaviour by its place in this list.
fn behaviour_list(kind: &Value) -> Vec<String> {
    const FIRST: &str = "stunned perch recover obey_ambush obey_script right_vehicle enter_vehicle \
        guard board grapple frenzy stalk_under_orders";
    const LAST: &str = "withdraw find_way stranded alert turtle vehicle_avoid vehicle_cover pickup \
        ram vehicle_charge vehicle_fight cruise ride dismount";
    let listed = kind["behaviours"].as_array().into_iter().flatten().map(|spec| {
        let with_parameters = spec.as_object().and_then(|variant| variant.keys().next());
        snake_case(with_parameters.map(String::as_str).or(spec.as_str()).unwrap_or_default())
    });
    let names = |list: &'static str| list.split(' ').map(str::to_owned);
    names(FIRST).chain(listed).chain(names(LAST)).collect()
}

fn snake_case(name: &str) -> String {
    let words = name.chars().flat_map(|letter| {
        letter.is_uppercase().then_some('_').into_iter().chain(letter.to_lowercase())
    });
    words.skip(1).collect()
}
